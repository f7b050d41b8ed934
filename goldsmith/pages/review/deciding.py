"""The bar at the foot of the review screen: the checklist, and approving, returning or rejecting."""

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.review.threads import category_input, start_comment
from goldsmith.pages.parts.task.whole_task import decision_bar
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, text
from goldsmith.pages.review.reviewing import Reviewing, take_next
from goldsmith.pages.shell import session
from review_queue import TaskSummary
from review_queue.review import reviews
from review_queue.review.review_screen import Screen
from review_queue.review.reviews import Decision
from review_queue.tasks.summaries import APPROVED, DRAFT, REJECTED, RETURNED

_OUT_OF_REVIEW = {
    DRAFT: "This is a draft. It can be reviewed once it is submitted.",
    RETURNED: "This task is back with its author.",
    REJECTED: "This task was rejected.",
    APPROVED: "This task is approved.",
}
_FINAL = "A decision is final."
_PRESS_Q = '<span class="gs-key"> (press Q)</span>'
_FIELDS: dict[Decision, str] = {
    "approve": "Why is the task right?",
    "return": "What should the author change?",
    "reject": "Why is it not worth correcting?",
}


def show(reviewing: Reviewing) -> None:
    """Draw the bar. Call this inside `st.bottom`."""
    screen, key = reviewing.screen, reviewing.key
    with decision_bar(st.container()):
        if not reviewing.deciding:
            _looking_on(reviewing)
            return
        with st.container(gap=None, key="gs-checklist"):
            if screen.can_settle:
                stuck = "Its reviewers disagree." if screen.summary.disputed else "It is waiting for model trials."
                text(f"{stuck} As a lead, you can decide this stage.")
            ticked, unticked = _checklist(reviewing)
        left = _left_to_do(screen, unticked)
        with st.container(key="gs-effect"):
            first = f"To approve, {' and '.join(left)}." if left else _FINAL
            st.html(f'<div class="gs-text gs-muted">{first}</div>' + html(screen.effects["approve"], "muted"))
        _comment_button(reviewing)
        if st.button("Reject", key=f"{key}:reject", type="tertiary", shortcut="X"):
            _reject(reviewing, ticked)
        if st.button("Return", key=f"{key}:return", shortcut="B"):
            _return(reviewing, ticked)
        approved = st.button("Approve", key=f"{key}:approve", type="primary", shortcut="A", disabled=bool(left))
    differs = any(solve.who == reviewing.who and not solve.matches for solve in screen.solves)
    if approved and (screen.can_settle or differs):
        _approve(reviewing, ticked)
    elif approved:
        _decide(reviewing, "approve", ticked)


def _left_to_do(screen: Screen, unticked: list[str]) -> list[str]:
    """Return what has to be done before approving, each as HTML."""
    left = []
    if screen.standing and screen.standing.questions and screen.stage and screen.stage.kind == "review":
        left.append(f"answer {counted(len(screen.standing.questions), 'question')}{_PRESS_Q}")
    if unticked:
        left.append("tick the checklist")
    return left


def _looking_on(reviewing: Reviewing) -> None:
    summary = reviewing.screen.summary
    text(_OUT_OF_REVIEW.get(summary.stage, reviewing.screen.why_not), "muted")
    _comment_button(reviewing)
    if reviewing.person.can("reviewer") and st.button("Next task", shortcut="N"):
        take_next()


def _comment_button(reviewing: Reviewing) -> None:
    if st.button("Comment", key=f"{reviewing.key}:comment", type="tertiary", shortcut="M"):
        start_comment(reviewing.subject, reviewing.screen.summary)


def _checklist(reviewing: Reviewing) -> tuple[list[str], list[str]]:
    """The items that are ticked, and the rest. They are buttons, as a checkbox takes no shortcut."""
    stage = reviewing.screen.stage
    items = stage.checklist if stage and not reviewing.screen.can_settle else ()
    ticks: set[str] = st.session_state.setdefault(f"{reviewing.key}:ticks", set())
    for number, item in enumerate(items, 1):
        st.button(
            escaped(item),
            key=f"{reviewing.key}:tick{number}",
            icon=":material/check_box:" if item in ticks else ":material/check_box_outline_blank:",
            type="tertiary",
            shortcut=str(number) if number < 10 else None,
            wrap=True,
            on_click=ticks.symmetric_difference_update,
            args=({item},),
        )
    return [item for item in items if item in ticks], [item for item in items if item not in ticks]


@st.dialog("Approve the task", width="medium")
def _approve(reviewing: Reviewing, ticked: list[str]) -> None:
    _explained(reviewing, "approve", ticked)


@st.dialog("Return the task to its author", width="medium")
def _return(reviewing: Reviewing, ticked: list[str]) -> None:
    _explained(reviewing, "return", ticked)


@st.dialog("Reject the task", width="medium")
def _reject(reviewing: Reviewing, ticked: list[str]) -> None:
    text("If it can be corrected, return it instead.", "muted")
    _explained(reviewing, "reject", ticked)


def _explained(reviewing: Reviewing, decision: Decision, ticked: list[str]) -> None:
    key = f"{reviewing.key}:{decision}"
    comment = st.text_area(_FIELDS[decision], key=f"{key}:comment", persist_state="session")
    category = category_input(key) if decision != "approve" else ""
    mine = sum(t.state == "open" and t.comments[0].who == reviewing.who for t in reviewing.screen.threads)
    if mine and decision != "approve":
        text(f"The author will also get your {counted(mine, 'open comment')}.", "muted")
    text(f"{_FINAL} {reviewing.screen.effects[decision]}", "muted")
    if st.button(f"{decision.capitalize()} it", type="primary", shortcut="Ctrl+Enter"):
        _decide(reviewing, decision, ticked, comment, category)


def _decide(reviewing: Reviewing, decision: Decision, ticked: list[str], comment: str = "", category: str = "") -> None:
    workspace, who, seen = session.workspace(), session.who(), reviewing.screen.summary
    with errors_shown():
        if reviewing.screen.can_settle:
            after = reviews.settle(workspace, who, seen, decision, comment, category)
        else:
            after = reviews.decide(workspace, who, seen, decision, comment, category, ticked)
        reviewing.move_on(_what_came_of_it(seen, after))


def _what_came_of_it(seen: TaskSummary, after: TaskSummary) -> str:
    if after.disputed:
        return "Another reviewer decided otherwise, so a lead will settle it."
    if after.stage == seen.stage:
        return "Your review is in. The task waits for another reviewer."
    if after.in_review:
        return f"Approved. It goes on to {after.stage}."
    ends = {APPROVED: "Approved. It is ready for a pack.", RETURNED: "Returned to its author.", REJECTED: "Rejected."}
    return ends.get(after.stage, "Your review is in.")
