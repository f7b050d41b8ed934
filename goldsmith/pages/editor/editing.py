"""The task that is open in this browser tab: its edits, which save themselves, and its live checks."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authoring.edits import edited
from authoring.must_say import following_results
from domains.kit import Domain, GoldsmithError
from goldsmith.pages.parts.inputs import keyed
from goldsmith.pages.shell import session
from review_queue import TaskRef, TaskSummary, catalog, drafts, search
from task_format import Task
from validation.checking import check_task
from validation.replay import SetupError
from validation.reports import Report
from validation.subject import Subject

_MOST_UNDONE = 50


@dataclass
class Editing:
    domain: Domain
    task: Task
    summary: TaskSummary
    """Of the stored revision on which `task` builds."""
    siblings: dict[str, Task]
    earlier: list[Task] = field(default_factory=list)
    unsaved: GoldsmithError | None = None
    """Why `task` is not stored, if it isn't."""
    next_tab: str | None = None
    _examined: tuple[object, Subject, Report] | None = None

    @classmethod
    def open(cls, ref: TaskRef) -> "Editing":
        """Takes up what others have saved, unless there is an edit here that isn't."""
        stored = drafts.load(session.workspace(), ref)
        domain = catalog.domain(session.workspace(), ref.domain)
        fresh = cls(domain, stored.task, stored.summary, stored.siblings)
        editing: Editing = st.session_state.setdefault(fresh.key, fresh)
        if editing.unsaved is None:
            if editing.summary.revision != stored.summary.revision:
                editing.earlier.clear()
            editing.domain, editing.task, editing.summary, editing.siblings = (
                domain,
                fresh.task,
                fresh.summary,
                fresh.siblings,
            )
        return editing

    @property
    def key(self) -> str:
        return keyed("editing", session.who(), self.task.domain, self.task.id)

    @property
    def is_blank(self) -> bool:
        return not (self.task.prompt.request.strip() or self.task.prompt.instructions.strip() or self.task.golden)

    @property
    def subject(self) -> Subject:
        """While the set-up fails, the task without it: the report says so, and the forms still work."""
        return self._examine()[1]

    @property
    def report(self) -> Report:
        return self._examine()[2]

    def _examine(self) -> tuple[object, Subject, Report]:
        inputs = (self.task, self.domain, self.siblings)
        if self._examined is None or self._examined[0] != inputs:
            self._examined = (inputs, self._subject_of(self.task), check_task(*inputs))
        return self._examined

    def _subject_of(self, task: Task) -> Subject:
        try:
            return Subject(task, self.domain, drafts.siblings(session.workspace(), task))
        except SetupError:
            return Subject(edited(task, setup=()), self.domain)

    def other_tasks(self) -> list[str]:
        refs = search.refs(session.workspace(), search.Filter(domain=self.task.domain))
        return [ref.id for ref in refs if ref.id != self.task.id]

    def change(self, task: Task) -> None:
        if task == self.task:
            return
        if any(said.source for said in task.must_say) and (after := self._subject_of(task)).task is task:
            task = following_results(self.subject, after)
        self.earlier = [*self.earlier[-_MOST_UNDONE:], self.task]
        self.task = task
        self.save()

    def finish(self, task: Task, tab: str | None = None) -> NoReturn:
        """Makes a change and draws the page again, which closes any dialog."""
        self.change(task)
        self.next_tab = tab
        st.rerun()

    def undo(self) -> None:
        if self.earlier:
            self.task = self.earlier.pop()
            self.save()

    def save(self, over_theirs: bool = False) -> None:
        workspace = session.workspace()
        try:
            base = drafts.load(workspace, self.summary.ref).summary if over_theirs else self.summary
            self.summary, self.unsaved = drafts.save(workspace, session.who(), self.task, base.revision), None
        except GoldsmithError as error:
            self.unsaved = error

    def discard(self) -> None:
        self.unsaved = None


def dialog_key() -> str:
    """A new key for a dialog's widgets, so that nothing is left from the last time that it was open."""
    return f"dialog-{secrets.token_hex(4)}"


def bound(editing: Editing, name: str, value: object, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `save` with what is entered."""
    key = f"{editing.key}:{name}"
    # Setting it on every run would wipe out what is being typed.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: save(st.session_state[key])}


def entry(editing: Editing, body: str, key: str, remove: Callable[[Task], Task] | None) -> DeltaGenerator:
    """A card of HTML for one entry of a list, with a button to remove it. Returns the place for more buttons."""
    with st.container(border=True, horizontal=True, wrap=False):
        st.html(body)
        with st.container(horizontal=True, width="content", wrap=False, key=f"gs-tools-{key}"):
            more = st.container(width="content")
            icon = ":material/delete:"
            if remove and st.button("", key=keyed(key, body), icon=icon, help="Remove", type="tertiary"):
                editing.finish(remove(editing.task))
    return more
