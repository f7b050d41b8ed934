"""The exceptions by which a tool refuses a call."""

from basics.errors import GoldsmithError, InputError


class DomainUnavailable(InputError):
    """A domain's tools run in another program, and that can't be reached. This says nothing about the call."""


class ToolError(GoldsmithError):
    """A tool raises this to refuse a call. Any other exception from a tool is a fault of the domain.

    `kind` is a stable name for the refusal, `argument` the argument to blame. `keep_changes` opts out of atomicity.
    """

    def __init__(
        self, message: str, kind: str = "refused", argument: str | None = None, keep_changes: bool = False
    ) -> None:
        super().__init__(message)
        self.kind, self.argument, self.keep_changes = kind, argument, keep_changes


class NotFound(ToolError):
    """A tool raises this for a record, or a part of one, that does not exist."""

    def __init__(self, noun: str, id: object, argument: str | None = None) -> None:
        super().__init__(f"There is no {noun} {id}.", f"{noun.replace(' ', '_')}_not_found", argument)
        self.id = id
