"""The exceptions that Goldsmith raises on purpose."""

from os import PathLike


class GoldsmithError(Exception):
    """The root of every error that is meant for a user's eyes: show its message, never a traceback."""


class InputError(GoldsmithError):
    """Something that a user supplied can't be used. Says which file, where in it, and what to do."""

    def __init__(self, problem: str, fix: str = "", file: str | PathLike[str] = "", place: str = "") -> None:
        super().__init__(problem, fix, str(file), place)
        self.problem, self.fix, self.file, self.place = problem, fix, str(file), place

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        return " ".join(part for part in (where and f"{where}:", self.problem, self.fix) if part)
