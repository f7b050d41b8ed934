"""The task on the review screen, and moving on from it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NoReturn

import streamlit as st

from goldsmith.pages.parts.task.changes import subject_of
from goldsmith.pages.parts.task.tasks import address_of
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import notify
from goldsmith.pages.shell import fragments, session
from goldsmith.pages.shell.fragments import AsDrawn
from goldsmith.pages.shell.page import go
from review_queue import Person, Refused, TaskRef
from review_queue.domains import catalog
from review_queue.review import checks, claims, review_screen
from review_queue.review.review_screen import Screen
from validation.reports import Report
from validation.subject import Subject

_LAST_SEEN, _LEASE_ENDS = "review:last-seen", "review:lease-ends"
_QUEUE, _QUEUE_STAGE = "queue", "queue-stage"
"""These parameters of the address say from which part of the queue the task came, so that a reload forgets nothing."""
_ANY_DOMAIN = "*"


@dataclass(frozen=True)
class Reviewing:
    person: Person
    screen: Screen
    subject: Subject
    drawn: AsDrawn

    @classmethod
    def open(cls, ref: TaskRef) -> "Reviewing":
        workspace, person = session.workspace(), session.person()
        domain = catalog.domain(workspace, ref.domain)
        screen = review_screen.open_review(workspace, person.name, ref)
        if screen.summary.check is None:
            checks.check_now(workspace, ref)
            screen = review_screen.open_review(workspace, person.name, ref)
        summary = screen.summary
        reviewing = cls(person, screen, subject_of(screen.task, domain), AsDrawn.now(ref))
        st.session_state[_LEASE_ENDS] = summary.lease_ends if summary.holder == person.name else None
        reviewing._keep_lease()
        last = st.session_state.get(_LAST_SEEN)
        if last and last[0] == ref and last[1] != summary.revision:
            st.toast("This task has been changed since you last saw it.")
        st.session_state[_LAST_SEEN] = (ref, summary.revision)
        return reviewing

    def on_its_own(self, draw: Callable[["Reviewing"], None]) -> None:
        """Draw a part of the screen, which a click in it draws again without the rest."""

        def keep_lease_and_draw() -> None:
            self._keep_lease()
            draw(self)

        fragments.on_its_own(self.drawn, keep_lease_and_draw)

    def _keep_lease(self) -> None:
        """Renew this person's lease, once a tenth of it has run."""
        ends, now = st.session_state[_LEASE_ENDS], datetime.now(UTC)
        if ends and now < ends < now + claims.LEASE * 0.9:
            with suppress(Refused):
                renewed = claims.claim(session.workspace(), self.who, self.screen.summary.ref)
                st.session_state[_LEASE_ENDS] = renewed.lease_ends

    @property
    def who(self) -> str:
        return self.person.name

    @property
    def key(self) -> str:
        """Changes when the task does, so that a tick or a click can't land on a task that was never on the screen."""
        seen = self.screen.summary
        return keyed("review", seen.domain, seen.id, seen.revision, seen.round, seen.stage, seen.check).replace(
            ":", "-"
        )

    @property
    def report(self) -> Report | None:
        return self.screen.standing.report if self.screen.standing else None

    @property
    def deciding(self) -> bool:
        return not self.screen.why_not or self.screen.can_settle

    def move_on(self, notice: str) -> NoReturn:
        """To the next task, if this one came from the queue. One opened by a link stays on the screen."""
        notify(notice)
        if domain := st.query_params.get(_QUEUE):
            take_next(None if domain == _ANY_DOMAIN else domain, st.query_params.get(_QUEUE_STAGE))
        st.rerun()


def take_next(domain: str | None = None, stage: str | None = None) -> NoReturn:
    """Claims the next task and opens it; with none left, opens the queue."""
    found = claims.next_task(session.workspace(), session.who(), domain, stage)
    if found is None:
        go("queue")
    blind = review_screen.solution_is_hidden(session.workspace(), session.who(), found.ref)
    parameters = {**address_of(found.ref, blind), _QUEUE: domain or _ANY_DOMAIN}
    if stage:
        parameters[_QUEUE_STAGE] = stage
    go("review", **parameters)
