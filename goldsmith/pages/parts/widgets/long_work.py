"""Work whose result only this tab wants. If it is long it runs on a thread, under a progress bar."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from basics.progress import Progress
from goldsmith.pages.parts.widgets.text import escaped

AT_ONCE = 100
"""Work on this many tasks takes about a second: too short to watch."""


@dataclass
class _Work:
    about: object
    doing: str
    total: int
    done: int = 0
    outcome: Future[Any] = field(default_factory=Future)

    def run(self, call: Callable[[Progress], object]) -> None:
        try:
            self.outcome.set_result(call(self.note))
        except Exception as error:
            self.outcome.set_exception(error)

    def note(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def start(key: str, about: object, doing: str, tasks: int, call: Callable[[Progress], object]) -> None:
    """Unless it is under way already. `about` names what it is done to. `call` must not use Streamlit."""
    if (old := st.session_state.get(key)) and old.about == about and not old.outcome.done():
        return
    work = st.session_state[key] = _Work(about, doing, tasks)
    if tasks <= AT_ONCE:
        with st.spinner(doing):
            work.run(call)
    else:
        threading.Thread(target=work.run, args=(call,), daemon=True).start()


def started(key: str, about: object) -> bool:
    return key in st.session_state and st.session_state[key].about == about


def result(key: str, about: object) -> Any:
    """What the call returned or raised. None if it was not started, and while its bar shows here."""
    if not started(key, about):
        return None
    if (work := st.session_state[key]).outcome.done():
        return work.outcome.result()
    _watch(work)
    return None


@st.fragment(run_every=1)
def _watch(work: _Work) -> None:
    if work.outcome.done():
        st.rerun()
    st.progress(work.done / work.total, escaped(f"{work.doing}: {work.done:,} of {work.total:,}"))
