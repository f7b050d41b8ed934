"""Making a domain repeatable: its clock stands still, and its random numbers come from a seed.

A domain may hold on to the clock's functions, as `Field(default_factory=datetime.now)` does, so giving their names to
other functions is not enough. The libraries that solve this are compiled, and nothing can be installed in τ²'s Python.
So this does what they do, through `ctypes`: it points CPython's own entry for each function at a replacement.
"""

import ctypes
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

_NANOSECONDS = 10**9
_NO_ARGUMENTS = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_void_p)
_ANY_ARGUMENTS = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.py_object, ctypes.POINTER(ctypes.py_object), ctypes.c_ssize_t, ctypes.c_void_p
)
_replacements: list[object] = []
"""CPython holds only their addresses, so they are kept alive here."""

unrepeatable: set[str] = set()
"""This gains `clock` or `chance` whenever a domain uses one."""


class _MethodEntry(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("function", ctypes.c_void_p))


class _BuiltInFunction(ctypes.Structure):
    _fields_ = (("head", ctypes.c_byte * object.__basicsize__), ("entry", ctypes.POINTER(_MethodEntry)))


def fix_clock(clock: datetime) -> None:
    """Make it always this time, for the rest of the process. A time with no zone counts as UTC."""
    moment = clock if clock.tzinfo else clock.replace(tzinfo=UTC)

    def seconds() -> float:
        unrepeatable.add("clock")
        return moment.timestamp()

    def now(kind: type[datetime], arguments: Any, positional: int, keywords: int | None) -> datetime:
        if (positional or keywords) and arguments[0] is not None:
            return kind.fromtimestamp(seconds(), arguments[0])
        return kind.fromtimestamp(seconds(), moment.tzinfo).replace(tzinfo=None)

    def utc_now(*_: object) -> datetime:
        return datetime.fromtimestamp(seconds(), UTC).replace(tzinfo=None)

    _redirect(datetime.now, _ANY_ARGUMENTS(now))
    _redirect(datetime.utcnow, _NO_ARGUMENTS(utc_now))
    # `date.today` asks `time.time`.
    _redirect(time.time, _NO_ARGUMENTS(lambda *_: seconds()))
    _redirect(time.time_ns, _NO_ARGUMENTS(lambda *_: int(seconds()) * _NANOSECONDS))

    for name in ("gmtime", "localtime", "ctime"):
        setattr(time, name, _defaulting(getattr(time, name), seconds))
    strftime = time.strftime
    time.strftime = lambda format, when=None: strftime(format, when or time.localtime())


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Draw what `random`, `uuid` and `secrets` give from this seed, until the exit."""
    source = random.Random(seed)

    def random_bytes(size: int) -> bytes:
        unrepeatable.add("chance")
        return source.randbytes(size)

    real = os.urandom
    os.urandom = random._urandom = random_bytes  # type: ignore[attr-defined]
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(source.getrandbits(32))
    before = random.getstate()
    try:
        yield
    finally:
        os.urandom = random._urandom = real  # type: ignore[attr-defined]
        if random.getstate() != before:
            unrepeatable.add("chance")


def _redirect(function: object, replacement: Any) -> None:
    _replacements.append(replacement)
    entry = _BuiltInFunction.from_address(id(function)).entry.contents
    entry.function = ctypes.cast(replacement, ctypes.c_void_p).value


def _defaulting(function: Callable[[float], Any], seconds: Callable[[], float]) -> Callable[..., Any]:
    return lambda given=None: function(seconds() if given is None else given)
