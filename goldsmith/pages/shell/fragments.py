"""Drawing only a part of a task's page again, for a click that changes nothing else.

Such a part is drawn from what the page read on its last full run. So each click first asks the store whether that
still holds: the same person with the same roles, and the same stamp on the task. If not, the whole page is drawn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import streamlit as st

from goldsmith.pages.parts.widgets.text import errors_shown, notify
from goldsmith.pages.shell import kept_text, session
from review_queue import Person, TaskRef
from review_queue.tasks.stamps import Stamp, stamp_of


@dataclass(frozen=True)
class AsDrawn:
    """This is for whom a task's page was drawn, and how the task then stood."""

    person: Person
    ref: TaskRef
    stamp: Stamp | None

    @classmethod
    def now(cls, ref: TaskRef) -> Self:
        """Call this in the snapshot in which the page reads the task."""
        return cls(session.person(), ref, stamp_of(session.workspace(), ref))


@st.fragment
def on_its_own(drawn: AsDrawn, draw: Callable[[], None]) -> None:
    """Call `draw` now, and again by itself at each click in it. A click that changes the task must call `st.rerun`."""
    if session.is_drawing():
        draw()
        return
    if session.signed_in() != drawn.person:
        st.rerun()
    workspace = session.workspace()
    with session.drawing_for(drawn.person), workspace.sharing_reads(), errors_shown():
        if stamp_of(workspace, drawn.ref) != drawn.stamp:
            notify("There is news on this task. Look it over before you go on.")
            kept_text.note_dropped_click()
            st.rerun()
        draw()
