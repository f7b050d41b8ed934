"""Calling a user's own code so that it can neither hang Goldsmith nor end it.

Each call of a user's tool, rule, choice or label has the time limit, and so has the import of each of their modules.
Code that overruns or exits raises `CodeStopped`, which ends the piece of work that it was part of: one trial, one
grade, one page. Goldsmith's own domains are called directly, at no cost. In a worker, the item's own limit holds.
"""

import logging
import traceback
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from basics.errors import GoldsmithError
from basics.time_limits import TIME_LIMIT_VARIABLE, OutOfTime, call_within, default_time_limit, has_time_limit
from domains.kit.tool_errors import CodeStopped

SECONDS_AFTER_AN_OVERRUN = 2
"""A function that has run out of time gets no more than this from then on, so that nobody waits it out twice."""
MOST_ANSWERS = 1_000_000
"""A function that yields without end would fill the memory before its time is up."""
_log = logging.getLogger(__name__)
_OWN_CODE = Path(__file__).parent.parent


class Guarded:
    """A guarded function is a user's function under the time limit. `name` and `folder` say where it was stuck."""

    def __init__(self, function: Callable[..., Any], name: str, folder: Path | None) -> None:
        self._function, self._name = function, name
        self._folders = [folder] if folder else []
        self._has_overrun = False
        self._has_crashed = False

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        """Return what the function does, with all that it yields as a list. Raises `CodeStopped`."""
        if has_time_limit():
            return self._answer(args, kwargs)
        seconds = default_time_limit()
        if self._has_overrun:
            seconds = min(seconds, SECONDS_AFTER_AN_OVERRUN)
        try:
            return call_within(seconds, partial(self._answer, args, kwargs), partial(self._stuck, seconds))
        except OutOfTime as error:
            self._has_overrun = True
            raise _overrun(seconds, self._place_of(error)) from None
        except SystemExit as error:
            raise CodeStopped(f"It tried to end the program{self._place_of(error)}.") from None
        except Exception as error:
            # Many callers go on without this function's answer, so someone is told, once.
            if not isinstance(error, GoldsmithError) and not self._has_crashed:
                self._has_crashed = True
                _log.warning("The domain's code stopped with %r%s.", error, self._place_of(error))
            raise

    def _answer(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        answer = self._function(*args, **kwargs)
        if not isinstance(answer, Generator):
            return answer
        # The body of a function that yields runs only now.
        answers = list(islice(answer, MOST_ANSWERS + 1))
        if len(answers) > MOST_ANSWERS:
            raise CodeStopped(f"{self._name} gave more than {MOST_ANSWERS:,} answers.")
        return answers

    def _stuck(self, seconds: float) -> CodeStopped:
        self._has_overrun = True
        return _overrun(seconds, f", in {self._name}")

    def _place_of(self, error: BaseException) -> str:
        return place_in(self._folders, error) or f", in {self._name}"


def guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a user's function under the time limit, and one of Goldsmith's own as it is."""
    code = getattr(function, "__code__", None)
    if code is None:
        return Guarded(function, function.__name__, None)
    file = Path(code.co_filename)
    if file.is_relative_to(_OWN_CODE):
        return function
    return Guarded(function, function.__name__, file.parent)


def place_in(folders: Iterable[Path], error: BaseException) -> str:
    """Return ", in paint (tools.py, line 7)" for the last line in these folders that an error came through, if any."""
    folders = list(folders)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        for folder in folders:
            if file.is_relative_to(folder):
                return f", in {frame.name} ({file.relative_to(folder).as_posix()}, line {frame.lineno})"
    return ""


def _overrun(seconds: float, place: str) -> CodeStopped:
    fix = f"If it only needs longer, they can set {TIME_LIMIT_VARIABLE} to more seconds."
    return CodeStopped(f"It was still running after {seconds:g} s{place}.", fix)
