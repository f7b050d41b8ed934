"""Calls in plain words, with what came of them; and the prompt with its deciding words marked."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import streamlit as st

from authoring.sandbox import Tried, golden_path
from domains.kit import Domain
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.domain.records import diff_html, record_html
from goldsmith.pages.parts.widgets.text import Tone, html, marked, table, tag
from task_format import Task
from validation.reports import Decision, Report
from validation.subject import Subject

PROMPT_PARTS = {
    "known": "What the customer knows",
    "request": "What the customer wants",
    "unknown": "What the customer doesn't know",
    "persona": "Who the customer is",
    "instructions": "How the customer behaves",
}
_STATUSES: dict[str, tuple[str, Tone]] = {
    "forced": ("only choice", "good"),
    "stated": ("stated", "good"),
    "pinned": ("pinned", "good"),
    "derived": ("worked out", "good"),
    "proposed": ("to confirm", "info"),
    "contradicted": ("contradicted", "bad"),
    "open": ("open", "warn"),
}
_DOUBTS = ("proposed", "contradicted", "open")


def folded(summary: str, body: str, open: bool = False) -> str:
    """HTML that opens on a click, with no trip to the server."""
    state = " open" if open else ""
    return f'<details class="gs-fold"{state}><summary>{escape(summary)}</summary>{body}</details>'


def clause_html(domain: Domain, id: str) -> str:
    clause = domain.policy.clauses.get(id)
    words = clause_text(clause.text) if clause else "The policy has no such clause."
    return f'<div class="gs-text gs-quote">{escape(words)} <span class="gs-muted">{escape(id)}</span></div>'


def call_html(domain: Domain, tried: Tried, number: int | None = None) -> str:
    tags = [tag("by the customer", "info")] if tried.call.actor == "customer" else []
    weight = "plain" if domain.kind_of(tried.call.tool) == "read" else "strong"
    lead = f'<span class="gs-number">{number}</span>' if number else ""
    sentence, _, rest = tried.words.partition("\n")
    first = f'<div class="gs-text gs-{weight}">{escape(sentence)} {"".join(tags)}</div>'
    return f'<div class="gs-call">{lead}<div>{first}{rest and html(rest)}</div></div>'


def outcome_html(domain: Domain, tried: Tried, rulings: bool = True, open: bool = False) -> str:
    """A call's failure, the clauses that it breaks, its result and its diff."""
    outcome, parts = tried.outcome, []
    for ruling in tried.rulings if rulings else ():
        if ruling.answer != "allowed":
            verdict = tag("Against the policy", "bad") if ruling.answer == "broken" else tag("Can't tell", "warn")
            parts.append(f"<div>{verdict} {escape(ruling.reason)}</div>{clause_html(domain, ruling.clause)}")
    if tried.stopped:
        return "".join(parts)
    if outcome.failure:
        parts.append(f"<div>{tag('Fails', 'bad')} {escape(outcome.failure.message)}</div>")
    changed = bool(tried.changes)
    if changed:
        parts.append(folded("What it changes", diff_html(domain, outcome.before, outcome.after, tried.names), open))
    if isinstance(outcome.result, dict | list):
        parts.append(folded("Result", record_html(outcome.result), open and not changed))
    elif outcome.result is not None:
        parts.append(f'<div class="gs-text gs-muted">Result: {record_html(outcome.result)}</div>')
    return "".join(parts)


def decisions_html(decisions: Iterable[Decision], report: Report | None = None) -> str:
    """Return which words settle which argument. With `report`, a doubt that its witness settled shows as settled."""
    is_witnessed = report is not None and report.verdict == "valid" and report.witness_is_blind
    rows = []
    for decision in decisions:
        quotes = " ".join(f"<mark>{escape(quote)}</mark>" for quote in decision.quotes)
        status = tag(*_STATUSES[decision.status])
        if is_witnessed and decision.status in _DOUBTS:
            status = tag("witnessed", "good")
        why = f'{status} {quotes} <span class="gs-muted">{escape(decision.working)}</span>'
        rows.append((escape(decision.what), escape(decision.label), why))
    return table(rows, kind="decisions") if rows else ""


def show_golden_path(subject: Subject, decisions: Sequence[Decision] = (), rulings: bool = True) -> None:
    blocks = []
    for played, tried in zip(subject.steps, golden_path(subject).tried, strict=True):
        settled = decisions_html(decision for decision in decisions if decision.step == played.step.id)
        body = settled + outcome_html(subject.domain, tried, rulings)
        blocks.append(f'{call_html(subject.domain, tried, played.number)}<div class="gs-indent">{body}</div>')
    st.html("".join(blocks) or html("The golden path has no steps.", "muted"))


def show_prompt(
    task: Task, decisions: Sequence[Decision] = (), unaccounted: Mapping[str, Sequence[tuple[int, int]]] | None = None
) -> None:
    """Draw the prompt with its deciding words marked, and with the `unaccounted` sentences of each part underlined."""
    notes: dict[str, list[str]] = {}
    for decision in decisions:
        for quote in decision.quotes:
            notes.setdefault(quote, []).append(f"Settles the {decision.what}: {decision.label}")
    quotes = {quote: "\n".join(dict.fromkeys(lines)) for quote, lines in notes.items()}
    unaccounted = unaccounted or {}
    blocks = []
    for name, title in PROMPT_PARTS.items():
        if words := getattr(task.prompt, name).strip():
            body = marked(words, quotes, unaccounted.get(name, ()))
            blocks.append(f'<div class="gs-block">{html(title, "muted")}{body}</div>')
    if any(unaccounted.values()):
        meaning = "No step, refusal or answer accounts for an underlined sentence. Does it ask for something?"
        blocks.append(f'<div class="gs-block gs-inset">{html(meaning, "muted")}</div>')
    st.html("".join(blocks) or html("The prompt is empty.", "muted"))
