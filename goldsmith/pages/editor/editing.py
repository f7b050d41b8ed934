"""The task that is open in this browser tab: its edits, which save themselves, and its live checks."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

import streamlit as st

from authoring.must_say import following_results
from basics.errors import GoldsmithError
from domains.kit import Domain
from goldsmith.pages.parts.task.changes import subject_of
from goldsmith.pages.parts.widgets.inputs import icon_button, keyed
from goldsmith.pages.shell import session
from goldsmith.pages.shell.fragments import AsDrawn
from goldsmith.pages.shell.kept_text import fresh_key
from review_queue import TaskRef, TaskSummary
from review_queue.domains import catalog
from review_queue.readings import witnesses
from review_queue.review import checks
from review_queue.tasks import drafts, search
from review_queue.tasks.drafts import Stored
from task_format import Task
from validation.crashes import check_safely, crash_report
from validation.rehearsals import rehearse_task
from validation.reports import Report
from validation.subject import Subject

_MOST_UNDONE = 50


@dataclass
class Editing:
    domain: Domain
    task: Task
    saved: Stored
    """The stored revision on which `task` builds."""
    latest: Stored
    """What the store held at the start of this run. In a conflict, that is the other person's version."""
    earlier: list[Task] = field(default_factory=list)
    unsaved: GoldsmithError | None = None
    """Why `task` is not stored, if it isn't."""
    overtaken: bool = False
    """Whether this run took up a revision that was saved elsewhere, which the person has not seen yet."""
    next_tab: str | None = None
    session: str = field(default_factory=secrets.token_hex)
    """The browser sees from this that the editor has started afresh, and knows nothing of what was not stored."""
    received: dict[str, str] = field(default_factory=dict)
    """The last text that came from each box."""
    taken_back: str = ""
    """The id of what the browser last handed back."""
    drawn: AsDrawn = field(init=False)
    _stored_report: Report | None = None
    """The report of `latest`, if it has been checked."""
    _subject: tuple[object, Subject] | None = None
    _checked: tuple[object, Report] | None = None
    _comparison: witnesses.Comparison | None = None
    """The task's readings, and its report without them. It is gathered once a run, unless the task changes."""
    _compared: tuple[witnesses.Comparison, Report] | None = None

    @classmethod
    def open(cls, ref: TaskRef) -> "Editing":
        """Takes up what others have saved, unless there is an edit here that isn't."""
        workspace = session.workspace()
        domain = catalog.domain(workspace, ref.domain)
        stored = _load_checked(ref, domain)
        fresh = cls(domain, stored.task, stored, stored)
        editing: Editing = st.session_state.setdefault(fresh.key, fresh)
        editing.domain, editing.latest, editing._comparison = fresh.domain, stored, None
        editing.drawn, editing._stored_report = AsDrawn.now(ref), drafts.stored_report(workspace, stored.summary)
        editing.overtaken = editing.unsaved is None and editing.summary.revision != stored.summary.revision
        if editing.overtaken:
            editing.earlier.clear()
        if editing.unsaved is None:
            editing.task, editing.saved = stored.task, stored
        return editing

    @property
    def key(self) -> str:
        return keyed("editing", session.who(), self.task.domain, self.task.id)

    @property
    def tab_key(self) -> str:
        return f"{self.key}:tab"

    @property
    def summary(self) -> TaskSummary:
        return self.saved.summary

    @property
    def siblings(self) -> dict[str, Task]:
        return drafts.siblings(session.workspace(), self.task) if self.task.after else {}

    @property
    def is_blank(self) -> bool:
        return not (self.task.prompt.request.strip() or self.task.prompt.instructions.strip() or self.task.golden)

    @property
    def subject(self) -> Subject:
        """While the set-up fails, the task without it: the report says so, and the forms still work."""
        inputs = (self.task, self.domain, self.latest.siblings)
        if self._subject is None or self._subject[0] != inputs:
            self._subject = (inputs, subject_of(self.task, self.domain))
        return self._subject[1]

    @property
    def report(self) -> Report:
        """Return the task's report, as its stored readings leave it."""
        if self._stored_report and self.task is self.latest.task:
            return self._stored_report
        inputs = (self.task, self.domain, self.latest.siblings)
        if self._checked is None or self._checked[0] != inputs:
            self._checked = (inputs, self.checked(self.task))
        report = self._checked[1]
        if self._comparison is None or self._comparison.report is not report:
            self._comparison = witnesses.comparison_now(session.workspace(), self.summary.ref, self.task, report)
        if not self._comparison.readings:
            return report
        if self._compared is None or self._compared[0] != self._comparison:
            [compared] = witnesses.compare(self.domain, [self._comparison]).values()
            self._compared = (self._comparison, compared.report)
        return self._compared[1]

    def checked(self, task: Task) -> Report:
        """Return a task's report. A check that does not finish must not lock the author out, nor out of Undo."""
        siblings = self.siblings
        if crash := rehearse_task(task, self.domain, siblings):  # Its answer is remembered, and a check's is not.
            return crash_report(task, self.domain, crash)
        return check_safely(task, self.domain, siblings)

    def other_tasks(self) -> list[str]:
        refs = search.refs(session.workspace(), search.Filter(domain=self.task.domain))
        return [ref.id for ref in refs if ref.id != self.task.id]

    def change(self, task: Task) -> None:
        if task == self.task:
            return
        if any(said.source for said in task.must_say) and (after := subject_of(task, self.domain)).task is task:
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

    def save(self) -> None:
        try:
            summary = drafts.save(session.workspace(), session.who(), self.task, self.summary.revision)
            self.saved, self.unsaved = replace(self.saved, task=self.task, summary=summary), None
        except GoldsmithError as error:
            self.unsaved = error

    def save_over(self, theirs: Stored, task: Task) -> None:
        """Settles a conflict with the version that was shown. If a still newer one exists, that is a new conflict."""
        self.saved, self.task, self.earlier = theirs, task, []
        self.save()

    def hold_back(self, base: Task, task: Task, reason: GoldsmithError) -> None:
        """Take up an edit of `base` without saving it. Until the author decides, it can't overwrite anything newer."""
        summary = replace(self.summary, revision=base.revision)
        self.saved = replace(self.saved, task=base, summary=summary)
        self.task, self.unsaved, self.earlier = task, reason, []

    def discard(self) -> None:
        """Go on from the stored version. The edit was never stored, so only Undo can bring it back."""
        self.earlier = [self.task]
        self.task, self.saved, self.unsaved = self.latest.task, self.latest, None


def _load_checked(ref: TaskRef, domain: Domain) -> Stored:
    """Return the latest revision, once it has been checked. The result is stored, so the worker need not check it."""
    workspace = session.workspace()
    stored = drafts.load(workspace, ref)
    if stored.summary.check is not None or rehearse_task(stored.task, domain, stored.siblings):
        return stored
    with suppress(GoldsmithError):  # If the disk is full, say, the editor checks it without storing anything.
        checks.check_now(workspace, ref)
    return drafts.load(workspace, ref)


def dialog_key() -> str:
    """A new key for a dialog's widgets, so that nothing is left from the last time that it was open."""
    return fresh_key("dialog")


def bound(editing: Editing, name: str, value: object, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `save` with what is entered."""
    key = f"gs-autosave-{editing.key}:{name}"
    # Setting it on every run would wipe out what is being typed.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def on_change() -> None:
        entered = st.session_state[key]
        if isinstance(entered, str):
            editing.received[name] = entered
        save(entered)

    return {"key": key, "on_change": on_change}


def entry(
    editing: Editing, body: str, key: str, remove: Callable[[Task], Task] | None, edit: str | None = "Edit"
) -> bool:
    """A card of HTML for one entry of a list, with a button to remove it. Returns whether `edit` was clicked."""
    with st.container(border=True, horizontal=True, wrap=False):
        st.html(body)
        with st.container(horizontal=True, width="content", wrap=False, key=f"gs-tools-{key}"):
            clicked = edit is not None and st.button(edit, key=keyed(f"edit:{key}", body), type="tertiary")
            if remove and icon_button("Remove", "delete", keyed(key, body)):
                editing.finish(remove(editing.task))
    return clicked
