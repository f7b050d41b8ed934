"""The blind solve: working the tools from the prompt and the policy alone, and how the end states compare."""

from html import escape
from itertools import groupby

import streamlit as st

from authoring.sandbox import Sandbox
from authoring.wording import heading, path_words, value_words
from domains.kit import Change
from goldsmith.pages.parts.task.sandbox import show_sandbox
from goldsmith.pages.parts.task.steps import call_html, folded
from goldsmith.pages.parts.task.whole_task import decision_bar, panes, section, show_customer_side, show_reference
from goldsmith.pages.parts.widgets.text import errors_shown, html, table, tag, text
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from review_queue.review import blind_solve
from review_queue.review.blind_solve import Solve
from validation.subject import Subject


def show(reviewing: Reviewing) -> None:
    screen, subject = reviewing.screen, reviewing.subject
    left, right = panes(f"{reviewing.key}-blind", (32, 68))
    with left:
        prompt, *references = st.tabs(["Prompt", "Policy", "Guidelines"])
        with prompt:
            show_customer_side(subject, outcomes=False)
        for name, tab in zip(("Policy", "Guidelines"), references, strict=True):
            with tab:
                show_reference(name, subject)
    if screen.why_not:
        right.html(html(f"The golden path is hidden until the task has been solved blind. {screen.why_not}", "muted"))
        return
    with right:
        sandbox = show_sandbox(Sandbox.of(subject, enforce=False), f"{reviewing.key}:solve")
    with st.bottom, errors_shown():
        with decision_bar():
            text(
                "Do what a perfect agent would; the tools won't stop you from breaking the policy. If the answer is "
                "no, change nothing. You get one attempt, and then see the golden path.",
                "muted",
            )
            handed_in = st.button("Compare with the golden path", key=f"{reviewing.key}:hand-in", type="primary")
        if handed_in:
            blind_solve.solve(session.workspace(), reviewing.who, screen.summary, sandbox.kept)
            st.rerun()


def solves_html(reviewing: Reviewing) -> str:
    return section("Blind solve", (_solve_html(reviewing, solve) for solve in reviewing.screen.solves))


def _solve_html(reviewing: Reviewing, solve: Solve) -> str:
    subject = reviewing.subject
    whose = "Your" if solve.who == reviewing.who else f"{solve.who}'s"
    verdict = tag("Same end state", "good") if solve.matches else tag("Another end state", "bad")
    tried = Sandbox.of(subject, enforce=False).after(solve.calls).tried
    calls = "".join(call_html(subject.domain, one, number) for number, one in enumerate(tried, 1))
    parts = [verdict]
    for _, group in groupby(solve.differences, lambda change: (change.table, change.id)):
        parts.append(_differences_html(subject, list(group), f"{whose} solve"))
    parts.append(folded(f"{whose} calls ({len(tried)})", calls or html("None.", "muted")))
    return f'<div class="gs-inset">{"".join(parts)}</div>'


def _differences_html(subject: Subject, changes: list[Change], theirs: str) -> str:
    name, id = changes[0].table, changes[0].id
    known = name in subject.replay.end.base.tables and subject.replay.end.record(name, id)
    label = subject.domain.label(subject.replay.end, name, id) if known else f"{heading(name)}: {path_words([id])}"
    rows = [map(escape, (path_words(c.path), value_words(c.before), value_words(c.after))) for c in changes]
    return f'<div class="gs-block">{html(label, "strong")}{table(rows, ("", "Golden path", theirs), "sides")}</div>'
