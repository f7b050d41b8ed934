"""A line of progress on the terminal. In a pipe or a log there is none."""

import sys
import time
from typing import Self

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1


class ProgressLine:
    def __init__(self, verb: str) -> None:
        self._verb, self._width = verb, 0
        self._next = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._first: tuple[float, int] | None = None

    def __call__(self, done: int, total: int = 0) -> None:
        now = time.monotonic()
        began, already = self._first = self._first or (now, done)
        if now < self._next:
            return
        self._next = now + _REDRAW_SECONDS
        line = f"{self._verb} {done:,}" + (f" of {total:,}" if total else "")
        if already < done < total and now - began > 2:
            left = (now - began) * (total - done) / (done - already)
            line += f", about {left / 60:.0f} min left" if left > 90 else f", about {left:.0f} s left"
        print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = max(self._width, len(line))

    def make_way(self) -> None:
        """Before printing to standard output, which may be the same terminal."""
        if self._width and sys.stdout.isatty():
            self._clear()

    def _clear(self) -> None:
        print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._clear()
