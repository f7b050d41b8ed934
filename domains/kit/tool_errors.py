"""The exceptions by which a tool refuses a call, and those that say that a domain's code failed."""

from basics.errors import GoldsmithError, InputError


class DomainUnavailable(InputError):
    """A domain's code gave no answer, as when the program that runs it is gone. This says nothing about the call."""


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


class CodeStopped(DomainUnavailable):
    """A user's own code ran out of time or tried to end the program. The work that called it can't go on."""

    def __init__(self, reason: str, more: str = "") -> None:
        fix = f"Pass this on to whoever looks after the domain. {more}".strip()
        super().__init__(f"The domain's code did not finish (check-crashed). {reason}", fix)
        self.args = (reason, more)  # Pickle makes an exception again from these.
        self.reason = reason


class ChoiceFailed(InputError):
    """A domain's function for a choice raised an exception, which is this one's cause."""
