"""Stopping Python code that runs for too long, on whichever thread it runs.

Work is stopped by raising `OutOfTime` inside it, so the traceback shows where it was stuck. On the main thread an alarm
signal does that, which also ends a sleep or a wait. No signal reaches any other thread, and Windows has no alarm. There
a watchdog thread has the interpreter raise the exception, which it can do only between two lines of Python.

Either way, time is counted in ticks, so a machine that was suspended has used none of it. Work that swallows the
exception gets it again at each tick. If it is still running after the grace, it is stuck, and whoever asked is told.
"""

import ctypes
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from types import FrameType
from typing import TypeVar

from basics.errors import GoldsmithError, InputError

T = TypeVar("T")

TIME_LIMIT_VARIABLE = "GOLDSMITH_TIME_LIMIT"
NO_TIME_LIMIT = math.inf
LONGEST_TIME_LIMIT = 24 * 60 * 60
GRACE_SECONDS = 3
"""Work that has not stopped this long after its limit is given up, and a worker process is killed."""
_DEFAULT_SECONDS = 25
"""With the grace and a worker's start, the answer comes within 30 seconds."""
_TICK_SECONDS = 0.5


class OutOfTime(BaseException):
    """Work has passed its time limit. This is no `Exception`, so that `except Exception` lets it through."""


@dataclass(slots=True)
class _Limit:
    seconds_left: float
    tell: Callable[[GoldsmithError], None] | None
    stuck_error: Callable[[], GoldsmithError] | None
    has_ended: bool = False

    def pass_time(self, seconds: float) -> bool:
        """Use up some of the time, and return whether the work must be interrupted."""
        if self.has_ended:
            return False
        self.seconds_left -= seconds
        if self.seconds_left <= -GRACE_SECONDS and self.tell and self.stuck_error:
            tell, self.tell = self.tell, None
            tell(self.stuck_error())
        return self.seconds_left <= 0 and not self.has_ended


_alarmed: dict[int, _Limit] = {}
_watched: dict[int, _Limit] = {}
"""These hold the latest limit of each thread, by the thread's id and by what enforces it."""
_watchdog: threading.Thread | None = None
_watching = threading.Lock()
_tell_if_stuck: ContextVar[Callable[[GoldsmithError], None] | None] = ContextVar("tell_if_stuck", default=None)


def default_time_limit() -> float:
    """Return the seconds that GOLDSMITH_TIME_LIMIT gives, or else the default."""
    text = os.environ.get(TIME_LIMIT_VARIABLE, "").strip()
    if not text:
        return _DEFAULT_SECONDS
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 1 <= seconds <= LONGEST_TIME_LIMIT:
        fix = f"Set it to a number of seconds from 1 to {LONGEST_TIME_LIMIT}."
        raise InputError(f"{TIME_LIMIT_VARIABLE} is {text!r}.", fix)
    return seconds


def has_time_limit() -> bool:
    """Return whether this thread is inside `call_within`."""
    thread = threading.get_ident()
    for limits in (_alarmed, _watched):
        limit = limits.get(thread)
        if limit and not limit.has_ended:
            return True
    return False


def call_within(seconds: float, work: Callable[[], T], stuck_error: Callable[[], GoldsmithError] | None = None) -> T:
    """Return `work()`, or raise `OutOfTime` once it has run that long. Inside other such work, the outer limit holds.

    `stuck_error` makes the error that `if_stuck` hands on.
    """
    if seconds == NO_TIME_LIMIT or has_time_limit():
        return work()
    limit = _Limit(seconds, _tell_if_stuck.get(), stuck_error)
    if _may_use_alarm():
        return _call_with_alarm(limit, work)
    return _call_watched(limit, work)


@contextmanager
def if_stuck(tell: Callable[[GoldsmithError], None]) -> Iterator[None]:
    """Have `tell` called, perhaps on another thread, if work in this block is past its limit and can't be stopped."""
    token = _tell_if_stuck.set(tell)
    try:
        yield
    finally:
        _tell_if_stuck.reset(token)


def _may_use_alarm() -> bool:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        return False
    handler = signal.getsignal(signal.SIGALRM)
    if handler is signal.SIG_DFL:
        signal.signal(signal.SIGALRM, _on_alarm)
        return True
    # A program that has an alarm of its own keeps it.
    return handler is _on_alarm


def _call_with_alarm(limit: _Limit, work: Callable[[], T]) -> T:
    try:
        _alarmed[threading.get_ident()] = limit
        signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
        return work()
    finally:
        limit.has_ended = True
        signal.setitimer(signal.ITIMER_REAL, 0)


def _on_alarm(number: int, frame: FrameType | None) -> None:
    limit = _alarmed.get(threading.get_ident())
    if limit and limit.pass_time(_TICK_SECONDS):
        raise OutOfTime


def _call_watched(limit: _Limit, work: Callable[[], T]) -> T:
    global _watchdog
    try:
        with _watching:
            _watched[threading.get_ident()] = limit
            if _watchdog is None or not _watchdog.is_alive():
                _watchdog = threading.Thread(target=_watch, name="time limits", daemon=True)
                _watchdog.start()
        return work()
    finally:
        limit.has_ended = True
        # If the watchdog is interrupting this thread just now, that must land here, and not in the caller's code.
        with _watching:
            pass


def _watch() -> None:
    """Interrupt the threads that are out of time, and end once no thread has a limit."""
    global _watchdog
    while True:
        time.sleep(_TICK_SECONDS)
        with _watching:
            for thread, limit in list(_watched.items()):
                if limit.has_ended:
                    del _watched[thread]
                elif limit.pass_time(_TICK_SECONDS):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))
            if not _watched:
                _watchdog = None
                return
