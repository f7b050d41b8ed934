"""The edits that a specialist makes to a domain in the browser, and the differences between two versions.

An edit is a function that takes the latest version of a domain and returns the files to write over its own. It is
made to the latest version, and not to the one that its author saw, so two people's edits to different things are both
kept. Where it would overwrite something that its author has not seen, it raises `ChangedMeanwhile`.
"""

from collections.abc import Callable
from typing import TypeAlias

from basics.errors import GoldsmithError
from domains.kit import Domain

Files: TypeAlias = dict[str, bytes]
Edit: TypeAlias = Callable[[Domain], Files]


class ChangedMeanwhile(GoldsmithError):
    """Someone else has changed the very thing that an edit changes."""

    def __init__(self, what: str) -> None:
        super().__init__(f"Someone else has changed {what} since you opened it, so your edit is not saved yet.")
