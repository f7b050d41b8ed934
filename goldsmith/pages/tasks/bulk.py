"""Selecting tasks, and doing one thing to all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import NamedTuple

import streamlit as st

from basics.english.lists import listed
from basics.english.plurals import counted
from goldsmith.pages.parts.task.readings import start_reading
from goldsmith.pages.parts.task.tasks import shown_ids
from goldsmith.pages.parts.trials.trial_runs import run_dialog
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, notify, table, text
from goldsmith.pages.shell import session
from review_queue import TaskRef, TaskSummary
from review_queue.errors import needed
from review_queue.people import accounts
from review_queue.people.roles import Role
from review_queue.readings import settings
from review_queue.review import claims, reviews
from review_queue.review.machine import MOVES, REVIEW, place
from review_queue.tasks import bulk, drafts, search
from review_queue.tasks.summaries import APPROVED, ARCHIVED, DRAFT, FIXED_STAGES, REJECTED, RETURNED
from review_queue.trials import models, trial_runs
from trials.jobs import DEFAULT_TRIALS

_REFUSED, _MOST_REFUSALS = "tasks:refused", 100


class Action(NamedTuple):
    service: Callable[..., object]
    done: str
    role: Role | None
    stages: Sequence[str]
    """It is offered if any selected task is at one of these."""
    about: str
    needs: str = ""
    """What its dialog asks for, and its service takes last."""


_ANYWHERE = (*FIXED_STAGES, REVIEW)
_ACTIONS = {
    "Submit": Action(
        lambda *given: drafts.submit(*given, wait=False),
        "Submitted",
        "author",
        MOVES["submitted"].starts,
        "They are checked in the background. Those that pass go to review, and the rest come back.",
    ),
    "Assign": Action(
        claims.assign,
        "Assigned",
        "lead",
        (DRAFT, RETURNED, REVIEW),
        "A task in review goes to this person for its present stage. A draft or a returned task becomes theirs.",
        "a person's name",
    ),
    "Tag": Action(bulk.tag, "Tagged", None, _ANYWHERE, "A tag is no edit, so it costs no approval.", "a tag"),
    "Untag": Action(bulk.untag, "Untagged", None, _ANYWHERE, "A tag written in the task itself stays.", "a tag"),
    "Release": Action(claims.release, "Released", "lead", (REVIEW,), "Any reviewer may then take them."),
    "Reopen": Action(
        reviews.reopen,
        "Reopened",
        "lead",
        MOVES["reopened"].starts,
        "They lose their approvals, and go through every stage again.",
        "your reason",
    ),
    "Withdraw": Action(
        drafts.withdraw, "Withdrew", "author", MOVES["withdrawn"].starts, "They become drafts, and lose any approvals."
    ),
    "Archive": Action(
        drafts.archive,
        "Archived",
        "author",
        MOVES["archived"].starts,
        "They are hidden, not deleted. To find them again, choose the stage “archived”.",
    ),
    "Bring back": Action(
        drafts.revive,
        "Brought back",
        "author",
        (ARCHIVED, REJECTED),
        "Archived tasks come back into the list. A lead can make a rejected one a draft again.",
    ),
}


@dataclass
class Selection:
    """It lasts from page to page, and ends when the filter changes."""

    wanted: search.Filter
    ticked: dict[TaskRef, TaskSummary] = field(default_factory=dict)
    everything: bool = False

    def size(self, matches: int) -> int:
        return matches if self.everything else len(self.ticked)

    def refs(self) -> list[TaskRef]:
        return search.refs(session.workspace(), self.wanted) if self.everything else list(self.ticked)

    def stages(self) -> set[str]:
        if self.everything:
            return set(map(place, search.counts(session.workspace(), "stage", self.wanted)))
        return {place(task.stage) for task in self.ticked.values()}

    def reset(self, everything: bool = False) -> None:
        self.ticked, self.everything = {}, everything

    def tick(self, task: TaskSummary, label: str) -> None:
        self._box(label, keyed("gs-tick", *task.ref), [task], disabled=self.everything)

    def tick_page(self, tasks: Sequence[TaskSummary]) -> None:
        self._box("Select this page", "gs-tick-page", tasks)

    def _box(self, label: str, key: str, tasks: Sequence[TaskSummary], disabled: bool = False) -> None:
        def toggled() -> None:
            self.everything = False
            for task in tasks:
                self.ticked.pop(task.ref, None)
            self.ticked |= {task.ref: task for task in tasks if st.session_state[key]}

        st.session_state[key] = self.everything or all(task.ref in self.ticked for task in tasks)
        st.checkbox(label, key=key, on_change=toggled, label_visibility="collapsed", disabled=disabled)


def selection(wanted: search.Filter) -> Selection:
    if (kept := st.session_state.get("tasks:selection")) is None or kept.wanted != wanted:
        kept = st.session_state["tasks:selection"] = Selection(wanted)
    return kept


def show_actions(chosen: Selection, matches: int) -> None:
    person, stages, size = session.person(), chosen.stages(), chosen.size(matches)
    st.html(f"<b>{size:,} selected</b>", width="content")
    if size < matches:
        st.button(f"Select all {matches:,}", type="tertiary", on_click=chosen.reset, args=[True])
    st.button("Clear", type="tertiary", on_click=chosen.reset)
    text("")
    for name, action in _ACTIONS.items():
        if stages.intersection(action.stages) and (not action.role or person.can(action.role)) and st.button(name):
            st.dialog(f"{name} {counted(size, 'task')}")(_confirm)(name, chosen, chosen.refs())
    if person.can("author") and models.available(session.workspace()) and st.button("Read"):
        _confirm_reading(chosen.refs())
    if person.can("author") and st.button("Run trials"):
        run_dialog(lambda: (trial_runs.latest(session.workspace(), chosen.refs()), DEFAULT_TRIALS))


def offer_reading(wanted: search.Filter) -> None:
    """Draw the button that has a model read the listed tasks that lack only a witness, if a model is set up."""
    workspace, person = session.workspace(), session.person()
    if wanted.verdict not in (None, search.NOT_YET_READ) or not person.can("author") or not models.available(workspace):
        return
    # Only their number is shown, so those that are hidden from this person are among them.
    unread = replace(wanted, verdict=search.NOT_YET_READ)
    if not search.is_telling(replace(wanted, verdict=None)):
        unread = replace(unread, blind_to="")
    refs = [ref for ref in search.refs(workspace, unread) if person.can("author", ref.domain)]
    if refs and st.button(f"Read the {len(refs):,} not yet read", icon=":material/menu_book:", type="tertiary"):
        _confirm_reading(refs)


@st.dialog("Have a model read them")
def _confirm_reading(refs: list[TaskRef]) -> None:
    text("It sees the prompt, the policy and the data, never the golden path. It skips what it has read.")
    for domain in sorted({ref.domain for ref in refs}):
        names, cap = settings.reading_models(session.workspace(), domain), settings.current(session.workspace(), domain)
        limit = f"at most ${cap.dollars:,.2f}" if cap.dollars else "with no spending cap"
        text(f"{domain}: {listed(names) or 'no model'}, {limit}.", "muted")
    text("If a reading differs from a task that is approved, its review starts again.", "muted")
    if st.button(f"Read {counted(len(refs), 'task')}", type="primary"):
        with errors_shown():
            start_reading(refs)


def show_refusals() -> None:
    if refused := st.session_state.pop(_REFUSED, None):
        st.warning(f"Left as they were: {counted(len(refused), 'task')}.")
        ids = shown_ids(ref for ref, _ in refused[:_MOST_REFUSALS])
        rows = []
        for ref, why in refused[:_MOST_REFUSALS]:
            words = why if ids[ref] == ref.id else why.replace(f" {ref.id} ", " ")
            rows.append((escape(f"{ref.domain} · {ids[ref]}"), escape(words)))
        st.html(f'<div class="gs-tall">{table(rows)}</div>')


def _confirm(name: str, chosen: Selection, refs: list[TaskRef]) -> None:
    workspace, action = session.workspace(), _ACTIONS[name]
    text(action.about, "muted")
    if name in ("Reopen", "Withdraw"):
        approved = set(search.refs(workspace, search.Filter(stage=APPROVED))).intersection(refs)
        if approved:
            st.warning(f"This takes the approval from {counted(len(approved), 'task')}, and can't be undone.")
    with errors_shown():
        entered = _ask(name, chosen) or ""
        if st.button(f"{name} {counted(len(refs), 'task')}", type="primary"):
            who, more = session.who(), [needed(entered, action.needs)] if action.needs else []
            with st.spinner("Working. Keep this page open."):
                tally = bulk.each(refs, lambda ref: action.service(workspace, who, ref, *more))
            if tally.done:
                notify(f"{action.done} {counted(len(tally.done), 'task')}.")
            st.session_state[_REFUSED] = tally.refused
            chosen.reset()
            st.rerun()


def _ask(name: str, chosen: Selection) -> str | None:
    workspace = session.workspace()
    if name == "Assign":
        able = (accounts.people(workspace, role, chosen.wanted.domain) for role in ("author", "reviewer"))
        names = sorted({person.name for people in able for person in people}) or [session.who()]
        return st.selectbox("To", names, None, placeholder="Choose a person")
    if name in ("Tag", "Untag"):
        new, tags = name == "Tag", list(search.counts(workspace, "tag", search.Filter(blind_to=session.who())))
        hint = "Choose a tag, or type a new one" if new else "Choose a tag"
        return st.selectbox("Which tag", tags, None, placeholder=hint, accept_new_options=new)
    return st.text_input("Why") if _ACTIONS[name].needs else None
