"""Rows as they stand in a CSV file or a workbook, before the header has been found."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from basics.errors import InputError

MAX_COLUMNS = 500
MAX_ROWS = 200_000
"""This limit counts the header and any titles too."""
ROWS_SEARCHED = 30
"""The header is looked for among this many rows that are not empty."""

HeaderMeaning: TypeAlias = Callable[[str], object]
"""Such a function returns what a text would mean as a header, or None if the caller expects no such header."""


class RawRow(NamedTuple):
    """A raw row is a row's number, the text of its cells, and what is wrong with it, if anything."""

    number: int
    cells: list[str]
    problem: str = ""

    @property
    def filled(self) -> int:
        """Return how many of the cells hold something."""
        return sum(1 for cell in self.cells if cell.strip())


def most_known_headers(rows: Iterable[RawRow], known: HeaderMeaning | None) -> int:
    """Return the highest number of different expected headers that any one of the rows holds."""
    if known is None:
        return 0
    most = 0
    for row in rows:
        meanings = set(map(known, row.cells[:MAX_COLUMNS])) - {None, False}
        most = max(most, len(meanings))
    return most


def too_many_rows(name: str) -> InputError:
    """Return the error for a sheet that is past the limit on rows."""
    return InputError(f"There are more than {MAX_ROWS:,} rows, the limit.", "Split the file.", name)
