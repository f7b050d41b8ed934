"""The line-up: the prompt, the records that matter, and a few outcomes to pick from."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from html import escape

import streamlit as st

from authoring.line_ups import NONE, SEVERAL, Line, OutcomeSet, Pick
from authoring.offers import offers_along, without_repeats
from authoring.sandbox import Sandbox
from domains.kit.state import Key
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.task.offers import offer_html
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.task.whole_task import decision_bar, panes, section, show_customer_side, show_reference
from goldsmith.pages.parts.widgets.text import errors_shown, html, tag, text
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from review_queue.review import line_ups
from review_queue.review.line_ups import Turn
from validation.subject import Subject

_QUESTION = "Which outcome do the prompt and the policy call for?"
_HOW = (
    "You get one attempt. Check every detail, since the right outcome is not always among these. If the prompt leaves "
    "open anything that an outcome settles, pick “More than one”."
)


def show(reviewing: Reviewing) -> None:
    """Draw the set of outcomes that waits for this person's pick."""
    subject, summary = reviewing.subject, reviewing.screen.summary
    turn = line_ups.turn(session.workspace(), reviewing.who, summary)
    key = f"{reviewing.key}-set{turn.number}"
    left, middle, right = panes(key, (26, 42, 32))
    with left:
        text("Prompt", "section")
        show_customer_side(subject, outcomes=False)
    with middle:
        _outcomes(turn, key)
    with right:
        _references(subject, turn)
    picked: Pick | None = st.session_state.get(f"{key}:picked")
    with st.bottom, errors_shown():
        with decision_bar():
            text(_HOW, "muted")
            _pick_button("None of these", NONE, "N", key)
            _pick_button("More than one", SEVERAL, "M", key)
            handed_in = st.button(
                "Hand in", f"{key}:hand-in", type="primary", shortcut="Enter", disabled=picked is None
            )
        if handed_in and picked is not None:
            line_ups.pick(session.workspace(), reviewing.who, summary, turn.number, picked)
            st.rerun()


def result_html(reviewing: Reviewing) -> str:
    """Return how this person's line-up went, or nothing if they had none."""
    result = line_ups.result(session.workspace(), reviewing.who, reviewing.screen.summary)
    if result is None:
        return ""
    if result.matches:
        said = html("You picked the golden outcome. Now see whether the task misses anything that the prompt says.")
    elif result.golden_was_left_out:
        said = html("The golden outcome was not among those shown. If your pick is the right one, return the task.")
    else:
        said = html("You did not pick the golden outcome. If your answer is the right one, return the task.")
    verdict = tag("Same outcome", "good") if result.matches else tag("Another outcome", "warn")
    return section("Your line-up", [f'<div class="gs-inset">{verdict}{said}</div>'])


def _outcomes(turn: Turn, key: str) -> None:
    shown = turn.outcomes
    text(_QUESTION, "section")
    if turn.number:
        text("The golden outcome was indeed not among those. Here are others.", "muted")
    tagged = any(not line.happens for outcome in shown.outcomes for line in outcome.lines)
    if shown.shared:
        lines = "".join(_line_html(line, [line], tagged) for line in shown.shared)
        st.html(f'<div class="gs-inset">{html("In every outcome", "muted")}{lines}</div>')
    for place, outcome in enumerate(shown.outcomes):
        is_picked = st.session_state.get(f"{key}:picked") == place
        name = f"gs-outcome{'-picked' if is_picked else ''}-{place}"
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False, key=name):
            _pick_button("Pick", place, str(place + 1), key)
            lines = "".join(_line_html(line, _row(shown, row), tagged) for row, line in enumerate(outcome.lines))
            st.html(lines or html("Nothing more is done.", "muted"))


def _row(shown: OutcomeSet, row: int) -> list[Line]:
    return [outcome.lines[row] for outcome in shown.outcomes]


def _line_html(line: Line, row: Sequence[Line], tagged: bool) -> str:
    """Return a line with the words marked in which its row differs, and if `tagged` with whether it is done."""
    body = differences_marked(line.words, [other.words for other in row])
    if not tagged:
        return f'<div class="gs-block gs-text">{body}</div>'
    lead = tag("Done", "info") if line.happens else tag("Not done")
    return f'<div class="gs-happening"><div>{lead}</div><div class="gs-text">{body}</div></div>'


def differences_marked(wording: str, others: Sequence[str]) -> str:
    """Return HTML of a wording, with each word marked that one of the others does not have in that place."""
    words = wording.split()
    differing: set[int] = set()
    for other in others:
        for change, start, end, _, _ in SequenceMatcher(None, words, other.split(), autojunk=False).get_opcodes():
            if change != "equal":
                differing.update(range(start, end))
    lines, place = [], 0
    for line in wording.splitlines():
        shown = []
        for word in line.split():
            shown.append(f"<mark>{escape(word)}</mark>" if place in differing else escape(word))
            place += 1
        lines.append(" ".join(shown).replace("</mark> <mark>", " "))
    return "\n".join(lines)


def _pick_button(label: str, pick: Pick, shortcut: str, key: str) -> None:
    is_picked = st.session_state.get(f"{key}:picked") == pick
    st.button(
        label,
        key=f"gs-pick-{key}-{pick}",
        icon=":material/radio_button_checked:" if is_picked else ":material/radio_button_unchecked:",
        type="tertiary",
        shortcut=shortcut,
        on_click=st.session_state.update,
        args=({f"{key}:picked": pick},),
    )


def _references(subject: Subject, turn: Turn) -> None:
    records, choices, policy, guidelines = st.tabs(["Records", "Choices", "Policy", "Guidelines"])
    with records:
        if turn.customer:
            show_records(subject.domain, subject.replay.start, turn.customer)
        if others := _other_records_html(subject, turn):
            st.html(others)
    choices.html(_choices_html(subject, turn))
    with policy:
        show_reference("Policy", subject)
    with guidelines:
        show_reference("Guidelines", subject)


def _sandbox(subject: Subject, turn: Turn) -> Sandbox:
    return replace(Sandbox.of(subject, enforce=False), case=replace(subject.case, customer=turn.customer))


def _other_records_html(subject: Subject, turn: Turn) -> str:
    """These are the records that any outcome of the set looks at, and that the customer does not own."""
    domain, start = subject.domain, subject.replay.start
    keys: set[Key] = set()
    for outcome in turn.outcomes.outcomes:
        for tried in _sandbox(subject, turn).after(call.call_in(domain) for call in outcome.calls).tried:
            keys.update(tried.outcome.read)
            for ruling in tried.rulings:
                keys.update(ruling.read)
    blocks = []
    for key in sorted(keys):
        record = start.record(*key)
        if record is not None and not domain.owners(start, *key):
            blocks.append(folded(domain.label(start, *key), record_html(record)))
    return section("Other records", [f'<div class="gs-records">{"".join(blocks)}</div>' if blocks else ""])


def _choices_html(subject: Subject, turn: Turn) -> str:
    offers = []
    for outcome in turn.outcomes.outcomes:
        offers += offers_along(_sandbox(subject, turn), [call.call_in(subject.domain) for call in outcome.calls])
    return "".join(map(offer_html, without_repeats(offers))) or html("These outcomes choose from no list.", "muted")
