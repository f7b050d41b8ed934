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


class ToolError(GoldsmithError):
    """A tool's refusal. Any other exception from a tool is a fault of the domain.

    `kind` is a stable name for the refusal, `argument` the argument to blame. `keep_changes` opts out of atomicity.
    """

    def __init__(
        self, message: str, kind: str = "refused", argument: str | None = None, keep_changes: bool = False
    ) -> None:
        super().__init__(message)
        self.kind, self.argument, self.keep_changes = kind, argument, keep_changes


class NotFound(ToolError):
    """A record, or a part of one, that does not exist."""

    def __init__(self, noun: str, id: object, argument: str | None = None) -> None:
        super().__init__(f"There is no {noun} {id}.", f"{noun.replace(' ', '_')}_not_found", argument)
        self.id = id
