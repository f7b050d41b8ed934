"""A whole task, to be read on one screen: the customer's side, and the agent's."""

from collections.abc import Iterable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authoring.must_say import source_words
from authoring.sandbox import golden_path
from authoring.start_and_end import assertion_words, setup_words
from authoring.unaccounted import unaccounted_sentences
from authoring.wording import heading, value_words
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.domain.guidelines import show_guidelines
from goldsmith.pages.parts.domain.policy import policy_html
from goldsmith.pages.parts.domain.records import diff_html, record_html
from goldsmith.pages.parts.task.asks import ask_html
from goldsmith.pages.parts.task.keys import guard_shortcuts
from goldsmith.pages.parts.task.steps import call_html, clause_html, decisions_html, folded, outcome_html, show_prompt
from goldsmith.pages.parts.widgets.scrolling import start_at_top
from goldsmith.pages.parts.widgets.text import html, text
from validation.reports import Report
from validation.subject import Subject

REFERENCES = ("Guidelines", "Policy", "Records")


def panes(key: str, widths: Sequence[float] = (28, 38, 34)) -> list[DeltaGenerator]:
    """Columns that scroll on their own. A new `key` scrolls them back to the top, and the page too."""
    columns = st.columns(widths, gap="medium")
    start_at_top(key)
    return [column.container(key=f"gs-pane-{number}-{key}", gap="xsmall") for number, column in enumerate(columns)]


def decision_bar(within: DeltaGenerator | None = None) -> DeltaGenerator:
    """The bar at the foot of the window, for buttons with shortcuts. A fragment draws it `within` itself."""
    bar = (within or st.bottom).container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center", wrap=False, key="gs-decision"
    )
    with bar:
        guard_shortcuts()
    return bar


def section(title: str, blocks: Iterable[str]) -> str:
    """HTML; empty if there are no blocks."""
    body = "".join(f'<div class="gs-block">{block}</div>' for block in blocks if block)
    return body and f'<div class="gs-part">{html(title, "section")}{body}</div>'


def show_customer_side(subject: Subject, report: Report | None = None, outcomes: bool = True) -> None:
    """Draw the prompt and the set-up. Without `outcomes`, nothing says what should come of the requests."""
    task, domain = subject.task, subject.domain
    if outcomes:
        text("Prompt", "section")
    if report:
        show_prompt(task, report.decisions, unaccounted_sentences(subject, report))
    else:
        show_prompt(task)
    facts = [html(f"{heading(fact.name)}: {value_words(fact.value)}") for fact in task.facts]
    setup = [html(setup_words(entry, domain, subject.replay.start, subject.case)) for entry in task.setup]
    parts = [section("Set-up", setup)]
    if outcomes:
        parts += [section("Requests", (ask_html(subject, ask) for ask in task.asks)), section("Facts", facts)]
        imported = [folded(f"From the {name} file", record_html(part)) for name, part in task.imported.items()]
        parts.append(section("Notes", [task.metadata.notes and html(task.metadata.notes), *imported]))
    if any(parts):
        st.html("".join(parts))


def agent_side_html(subject: Subject, report: Report | None = None) -> str:
    """Without `report`, nothing that the checks found shows."""
    task, domain, replay = subject.task, subject.domain, subject.replay
    said = [
        html(value_words(entry.value), "strong")
        + html(source_words(entry.source, subject) if entry.source else "", "muted")
        for entry in task.must_say
    ]
    held = [html(assertion_words(assertion, domain, replay.end, subject.case)) for assertion in task.assertions]
    parts = [
        section("Golden path", [_path_html(subject, report)]),
        section("What changes", [end_state_html(subject)]),
        section("The agent must say", said),
        section("The agent must not say", [html(value_words(entry.value), "strong") for entry in task.must_not_say]),
        section("At the end", held),
    ]
    return "".join(parts)


def end_state_html(subject: Subject) -> str:
    return diff_html(subject.domain, subject.replay.start, subject.replay.end, golden_path(subject).names)


def show_reference(name: str, subject: Subject) -> None:
    """One of `REFERENCES`."""
    if name == "Guidelines":
        show_guidelines(subject.domain.name)
    elif name == "Policy":
        hint = "Search the policy"
        words = st.text_input(hint, type="search", placeholder=hint, label_visibility="collapsed")
        st.html(policy_html(subject.domain, words))
    elif subject.customer:
        show_records(subject.domain, subject.replay.start, subject.customer)
    else:
        text("This task names no customer.", "muted")


def _path_html(subject: Subject, report: Report | None) -> str:
    domain, blocks = subject.domain, []
    for played, tried in zip(subject.steps, golden_path(subject).tried, strict=True):
        call = call_html(domain, tried, played.number)
        if played.kind == "read" and tried.outcome.ok and not (report and tried.broken):
            result = f'<div class="gs-indent">{record_html(tried.outcome.result)}</div>'
            blocks.append(
                f'<details class="gs-look-up"><summary title="Show the result">{call}</summary>{result}</details>'
            )
            continue
        settled = decisions_html([d for d in report.decisions if d.step == played.step.id], report) if report else ""
        meant = html("This look-up is meant to fail.", "muted") * played.step.fails
        body = settled + meant + outcome_html(domain, tried, rulings=report is not None)
        blocks.append(f'<div class="gs-act">{call}<div class="gs-indent">{body}</div></div>')
    return "".join(blocks) or html("The golden path has no steps.", "muted")


def clauses_html(subject: Subject, report: Report) -> str:
    """Those that the task cites, then the others whose rules judged it."""
    task, domain = subject.task, subject.domain
    cited = [id for id in dict.fromkeys((task.tests, *(ask.clause for ask in task.asks))) if id]
    rest = [id for id in report.clauses if id not in cited]
    others = "".join(clause_html(domain, id) for id in rest)
    more = folded(f"Also checked ({len(rest)})", others) if cited and rest else others
    return section("Clauses", [*(clause_html(domain, id) for id in cited), more])
