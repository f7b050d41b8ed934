"""How long the work on one item may take."""

import math
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from basics.errors import InputError

NO_TIME_LIMIT = math.inf
LONGEST_TIME_LIMIT = 24 * 60 * 60
GRACE_SECONDS = 3
"""A worker that has not stopped by itself this long after the limit is killed."""
_DEFAULT_SECONDS = 25
"""With the grace and a worker's start, the answer comes within 30 seconds."""


class OutOfTime(BaseException):
    """Work has passed its time limit. This is no `Exception`, so that `except Exception` lets it through."""


def default_time_limit() -> float:
    """Return the seconds that GOLDSMITH_TIME_LIMIT gives, or else the default."""
    text = os.environ.get("GOLDSMITH_TIME_LIMIT", "").strip()
    if not text:
        return _DEFAULT_SECONDS
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 1 <= seconds <= LONGEST_TIME_LIMIT:
        fix = f"Set it to a number of seconds from 1 to {LONGEST_TIME_LIMIT}."
        raise InputError(f"GOLDSMITH_TIME_LIMIT is {text!r}.", fix)
    return seconds


@contextmanager
def interrupted_after(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` inside the block once it has run that long. Only a main thread may set a limit.

    The traceback then shows where the code was stuck, which killing its process can't. Windows has no such timer.
    """
    if sys.platform == "win32" or seconds == NO_TIME_LIMIT:
        yield
        return
    signal.signal(signal.SIGALRM, _interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise OutOfTime
