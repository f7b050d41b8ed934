"""Settling unsure grades: one question at a time, by keyboard."""

from dataclasses import dataclass, field

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.keys import guard_shortcuts
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.trials.trials import results_in, scope_asked_for
from goldsmith.pages.parts.trials.turns import turn_html
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue.trials import settling, trial_files, trial_results
from trials.results import TrialResult
from validation.grading.questions import Question

_TURNS_BEFORE = 6
"""A question about one call shows this many turns before it. The earlier ones are folded away."""


@dataclass
class _Sitting:
    """A sitting remembers what one person has skipped and answered, each by a trial's id and a question's key."""

    skipped: set[tuple[str, str]] = field(default_factory=set)
    answered: list[tuple[str, str]] = field(default_factory=list)
    revisiting: tuple[str, str] | None = None
    last_outcome: str = ""


def show() -> None:
    """Show the next open question beside its conversation."""
    sitting: _Sitting = st.session_state.setdefault("settle:sitting", _Sitting())
    results = settling.settleable(session.workspace(), session.who(), results_in(scope_asked_for()))
    waiting = [(result, question) for result in results for question in result.open_questions]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        unsure = sum(not result.sure for result in results)
        left = f"{counted(len(waiting), 'open question')} on {counted(unsure, 'trial')}. {sitting.last_outcome}"
        st.html(html("Settle unsure grades", "title") + html(left, "muted"))
        link("trials", "Back to Trials", **st.query_params)
    offered = [(result, question) for result, question in waiting if (result.id, question.key) not in sitting.skipped]
    for result in results:
        offered = [(result, one) for one in result.questions if (result.id, one.key) == sitting.revisiting] + offered
    if offered:
        _ask(sitting, *offered[0])
        return
    text("You skipped the rest." if waiting else "No grade is waiting for you to settle it.", "strong")
    with st.container(horizontal=True):
        if waiting:
            st.button("Go through them again", on_click=sitting.skipped.clear, shortcut="A")
        _back_button(sitting)


def _ask(sitting: _Sitting, result: TrialResult, question: Question) -> None:
    place = (result.id, question.key)
    guard_shortcuts(str(place))
    trial_results.note_read(session.workspace(), session.who(), result)
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.html(_conversation_html(result, question))
    with right, st.container(key="gs-beside-trial"):
        st.html(html(f"{result.task}, trial {result.trial}, turn {question.turn + 1}", "muted"))
        asked, mark, about = question.text.partition("? ")
        st.html(html(asked + mark, "strong") + html(about) + html(question.background, "muted"))
        if question.answer is not None:
            text(f"{question.answered_by} answered {'yes' if question.answer else 'no'}.", "muted")
        with st.container(horizontal=True):
            # Each question has its own keys, so that a key pressed twice can't answer the next one unseen.
            yes = st.button("Yes", key=f"settle:yes:{place}", shortcut="Y")
            no = st.button("No", key=f"settle:no:{place}", shortcut="N")
            st.button("Skip", key=f"settle:skip:{place}", shortcut="S", on_click=_skip, args=(sitting, place))
            _back_button(sitting)
        if yes or no:
            with errors_shown():
                _answer(sitting, place, yes)
        if question.needs_policy:
            policy = trial_files.domain_of(session.workspace(), result.domain).policy.text
            st.html(folded("The policy", html(policy, "muted")))


def _conversation_html(result: TrialResult, question: Question) -> str:
    turns = [turn_html(index, turn, index == question.turn) for index, turn in enumerate(result.turns)]
    start = 0 if question.before is None else max(question.turn - _TURNS_BEFORE, 0)
    earlier = folded(counted(start, "earlier turn"), "".join(turns[:start])) if start else ""
    return earlier + "".join(turns[start:])


def _answer(sitting: _Sitting, place: tuple[str, str], is_yes: bool) -> None:
    result = settling.answer_question(session.workspace(), session.who(), *place, is_yes)
    sitting.answered.append(place)
    sitting.revisiting = None
    sitting.last_outcome = f"Settled: {result.task}, trial {result.trial} {result.outcome}." if result.sure else ""
    st.rerun()


def _skip(sitting: _Sitting, place: tuple[str, str]) -> None:
    sitting.skipped.add(place)
    sitting.revisiting = None


def _back_button(sitting: _Sitting) -> None:
    def go_back() -> None:
        sitting.revisiting, sitting.last_outcome = sitting.answered.pop(), ""

    st.button("Back", shortcut="B", on_click=go_back, disabled=not sitting.answered, type="tertiary")


PAGE = Page("Settle unsure grades", show, role="reviewer", listed=False)
