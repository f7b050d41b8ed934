"""The blind solve: working the tools from the prompt and the policy alone, and how the end states compare."""

from dataclasses import replace
from html import escape
from itertools import groupby

import streamlit as st

from authoring.sandbox import Sandbox, golden_path
from authoring.wording import heading, path_words, value_words
from domains.kit import Call, Change
from goldsmith.pages.parts.task.sandbox import show_sandbox, tried_calls
from goldsmith.pages.parts.task.steps import call_html, folded
from goldsmith.pages.parts.task.whole_task import decision_bar, panes, section, show_customer_side, show_reference
from goldsmith.pages.parts.widgets.text import errors_shown, html, table, tag, text
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from review_queue.review import blind_solve
from review_queue.review.blind_solve import Solve
from validation.replay import customer_of
from validation.subject import Subject


def show(reviewing: Reviewing) -> None:
    subject = reviewing.subject
    left, right = panes(f"{reviewing.key}-blind", (32, 68))
    with left:
        prompt, *references = st.tabs(["Prompt", "Policy", "Guidelines"])
        with prompt:
            show_customer_side(subject, outcomes=False)
        for name, tab in zip(("Policy", "Guidelines"), references, strict=True):
            with tab:
                show_reference(name, subject)
    calls = _calls_so_far(reviewing)
    with right:
        empty = _empty_sandbox(subject, calls)
        if empty.case.customer:
            owner = empty.domain.label(empty.start, empty.domain.settings.customers, empty.case.customer)
            text(f"The pickers offer the records of {owner}.", "muted")
        sandbox = show_sandbox(empty, f"{reviewing.key}:solve")
    with decision_bar():
        text(
            "Do what a perfect agent would; the tools won't stop you from breaking the policy. If the answer is "
            "no, change nothing. Once you have looked the customer up, the pickers offer only their records.",
            "muted",
        )
        handing_in = st.button("Compare with the golden path", key=f"{reviewing.key}:hand-in", type="primary")
    if handing_in:
        _confirm(reviewing, sandbox)


def _calls_so_far(reviewing: Reviewing) -> list[Call]:
    """Return the sandbox's calls. The store has them too, for after a reload."""
    workspace, summary, key = session.workspace(), reviewing.screen.summary, f"{reviewing.key}:solve"
    calls = tried_calls(key)
    if f"{key}:stored" not in st.session_state:
        calls += blind_solve.calls_so_far(workspace, reviewing.who, summary)
    elif calls != st.session_state[f"{key}:stored"]:
        blind_solve.keep_calls(workspace, reviewing.who, summary, calls)
    st.session_state[f"{key}:stored"] = list(calls)
    return calls


def _empty_sandbox(subject: Subject, calls: list[Call]) -> Sandbox:
    """Return a sandbox for the customer whom the calls last looked up or acted for."""
    empty = Sandbox.of(subject, enforce=False)
    latest_first = [tried.outcome for tried in reversed(empty.after(calls).tried)]
    customer = customer_of(subject.task, subject.domain, latest_first) or subject.customer
    return replace(empty, case=replace(empty.case, customer=customer))


@st.dialog("Hand in your one attempt", width="medium")
def _confirm(reviewing: Reviewing, sandbox: Sandbox) -> None:
    domain = reviewing.subject.domain
    acts = [tried for tried in sandbox.tried if tried.outcome.ok and domain.kind_of(tried.call.tool) != "read"]
    listed = "".join(call_html(domain, tried, number) for number, tried in enumerate(acts, 1))
    st.html(listed or html("You have changed nothing, and transferred nobody.", "strong"))
    text("You will then see the golden path, and can't solve the task again.", "muted")
    if st.button("Hand it in", type="primary", shortcut="Ctrl+Enter"):
        with errors_shown():
            blind_solve.solve(session.workspace(), reviewing.who, reviewing.screen.summary, sandbox.kept)
            st.rerun()


def solves_html(reviewing: Reviewing) -> str:
    return section("Blind solve", (_solve_html(reviewing, solve) for solve in reviewing.screen.solves))


def _solve_html(reviewing: Reviewing, solve: Solve) -> str:
    subject = reviewing.subject
    whose = "Your" if solve.who == reviewing.who else f"{solve.who}'s"
    verdict = tag("Same end state", "good") if solve.matches else tag("Another end state", "bad")
    solved = Sandbox.of(subject, enforce=False).after(solve.calls)
    tried, names = solved.tried, golden_path(subject).names | solved.names
    calls = "".join(call_html(subject.domain, one, number) for number, one in enumerate(tried, 1))
    parts = [verdict]
    for _, group in groupby(solve.differences, lambda change: (change.table, change.id)):
        parts.append(_differences_html(subject, list(group), f"{whose} solve", names))
    parts.append(folded(f"{whose} calls ({len(tried)})", calls or html("None.", "muted")))
    return f'<div class="gs-inset">{"".join(parts)}</div>'


def _differences_html(subject: Subject, changes: list[Change], theirs: str, names: dict[str, str]) -> str:
    name, id = changes[0].table, changes[0].id
    known = name in subject.replay.end.base.tables and subject.replay.end.record(name, id)
    label = subject.domain.label(subject.replay.end, name, id) if known else f"{heading(name)}: {path_words([id])}"
    rows = []
    for change in field_by_field(changes):
        cells = (path_words(change.path), value_words(change.before, names), value_words(change.after, names))
        rows.append(map(escape, cells))
    return f'<div class="gs-block">{html(label, "strong")}{table(rows, ("", "Golden path", theirs), "sides")}</div>'


def field_by_field(changes: list[Change]) -> list[Change]:
    """Return the changes, with a record that only one side has taken apart into its fields."""
    fields = []
    for change in changes:
        if not change.path and isinstance(change.before, dict):
            fields += [replace(change, path=(name,), before=value) for name, value in change.before.items()]
        elif not change.path and isinstance(change.after, dict):
            fields += [replace(change, path=(name,), after=value) for name, value in change.after.items()]
        else:
            fields.append(change)
    return fields
