"""Why a service did nothing."""

from basics.errors import GoldsmithError


class Refused(GoldsmithError):
    """The rules of the queue don't allow this, or not by this person."""


class Missing(GoldsmithError):
    """There is no such task, account, thread or pack."""


class Conflict(Refused):
    """Someone else got there first. Load the latest and try again."""


def needed(text: str, what: str) -> str:
    """The text without the space around it; refuses if none is left."""
    if not text.strip():
        raise Refused(f"Write {what} first.")
    return text.strip()
