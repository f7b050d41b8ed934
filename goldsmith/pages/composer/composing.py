"""The task that is being composed in this browser tab. All of it is in the address."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, Self
from zlib import crc32

import streamlit as st

from authoring import outlines
from authoring.outlines import Outline
from basics.errors import GoldsmithError
from domains.kit import Domain
from goldsmith.pages.parts.task.tasks import address_of
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import notify
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue import TaskRef
from review_queue.review.review_screen import note_shown, solution_is_hidden
from review_queue.tasks import drafts
from review_queue.tasks.drafts import Stored
from task_format import Task
from validation.crashes import check_safely
from validation.reports import Report


@dataclass
class Composing:
    """Composing holds an outline, and the stored task that it will replace if one was opened."""

    domain: Domain
    outline: Outline
    stored: Stored | None = None
    base: str | None = None
    """The stored task's revision when it was first changed here. Saving over any other is a conflict."""

    @classmethod
    def from_address(cls, domain: Domain) -> Self:
        """Return what the address names: an outline, a stored task, a customer to start with, or nothing yet."""
        parameters = st.query_params
        composing = cls(domain, Outline())
        if customer := parameters.get("customer"):
            composing.outline = Outline(customer=customer, seed=crc32(customer.encode(errors="replace")))
        if id := parameters.get("id"):
            ref = TaskRef(domain.name, id)
            if not session.person().solo and solution_is_hidden(session.workspace(), session.who(), ref):
                go("review", **address_of(ref, blind=True))
            note_shown(session.workspace(), session.who(), ref)
            composing.stored = drafts.load(session.workspace(), ref)
            composing.base = parameters.get("base") or composing.stored.summary.revision
            composing.outline = outlines.outline_of(domain, composing.stored.task)
        if code := parameters.get("outline"):
            composing.outline = Outline.from_code(code)
        return composing

    @property
    def has_started(self) -> bool:
        """Return whether there is a customer, where the domain has any."""
        return bool(self.outline.customer) or not self.domain.settings.customers

    @property
    def task(self) -> Task | None:
        """Return the task as it would be saved, or None if there is none yet."""
        return self._composed[0]

    @property
    def problem(self) -> str:
        """Return why the requests make no task, or nothing."""
        return self._composed[1]

    @cached_property
    def report(self) -> Report:
        """Return the report of the task, which must exist."""
        assert self.task
        return check_safely(self.task, self.domain, self.stored.siblings if self.stored else {})

    def key(self, name: str) -> str:
        """Return a key with which a widget starts afresh, from the outline, whenever that changes."""
        return keyed(f"composer:{name}", self.domain.name, self.outline.code)

    def filter(self, name: str, values: Mapping[str, object]) -> dict[str, Any]:
        """Return the arguments that keep a widget's value in the address, until the outline changes.

        `values` has each value under the word that stands for it there. The widget starts with the one under "".
        """
        key = self.key(name)
        st.session_state[key] = values.get(st.query_params.get(name, ""), values[""])

        def put_in_address() -> None:
            word = next(word for word, value in values.items() if value == st.session_state[key])
            if word:
                st.query_params[name] = word
            else:
                st.query_params.pop(name, None)

        return {"key": key, "on_change": put_in_address}

    def change(self, outline: Outline) -> NoReturn:
        """Put another outline in the address, and draw the page again."""
        parameters = {"domain": self.domain.name, "outline": outline.code}
        if self.stored and self.base:
            parameters.update(id=self.stored.task.id, base=self.base)
        st.query_params.from_dict(parameters)
        st.rerun()

    def change_if_provable(self, outline: Outline) -> NoReturn:
        """Change the outline if exactly one outcome still follows from it. Otherwise say why not."""
        try:
            outlines.task_of(self.domain, outline)
        except GoldsmithError as error:
            notify(f"That would not make a task. {error}")
            st.rerun()
        self.change(outline)

    @cached_property
    def _composed(self) -> tuple[Task | None, str]:
        if not self.outline.wishes:
            return None, ""
        try:
            task = outlines.task_of(self.domain, self.outline)
            if self.stored:
                task = self._in_place_of(self.stored, task)
        except GoldsmithError as error:
            return None, str(error)
        return task, ""

    def _in_place_of(self, stored: Stored, task: Task) -> Task:
        opened = outlines.outline_of(self.domain, stored.task)
        if opened == self.outline and check_safely(stored.task, self.domain, stored.siblings).witness == "composed":
            return stored.task
        return outlines.recomposed(stored.task, outlines.task_of(self.domain, opened), task)
