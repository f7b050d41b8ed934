"""The exceptions that Goldsmith raises on purpose."""

from os import PathLike


class GoldsmithError(Exception):
    """This is the root of every error that is meant for a user's eyes: show its message, never a traceback."""


class InputError(GoldsmithError):
    """Something that a user supplied can't be used. The error says which file, where in it, and what to do."""

    def __init__(self, problem: str, fix: str = "", file: str | PathLike[str] = "", place: str = "") -> None:
        super().__init__(problem, fix, str(file), place)
        self.problem = problem
        self.fix = fix
        self.file = str(file)
        self.place = place

    def __str__(self) -> str:
        parts = [self.problem, self.fix]
        if where := ", ".join(filter(None, (self.file, self.place))):
            parts.insert(0, f"{where}:")
        return " ".join(filter(None, parts))
