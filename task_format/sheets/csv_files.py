"""Reading CSV with any of the usual delimiters, and writing CSV that is safe to open in a spreadsheet.

Python's `csv` does the parsing. Its `Sniffer` is not used, because title rows and cells full of calls mislead it.
Instead the start of the file is parsed with each delimiter in turn, and the one that shows the most expected headers
wins. Sound quoting, and then many rows of one width, break a tie.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from basics.errors import InputError
from task_format.sheets.raw_rows import (
    MAX_ROWS,
    ROWS_SEARCHED,
    HeaderMeaning,
    RawRow,
    most_known_headers,
    too_many_rows,
)

MAX_CSV_LINES = 1_100_000
MAX_CSV_CELL = 1_000_000
_DELIMITERS = ",;\t|"
_SAMPLE_LENGTH = 100_000
_STATED_DELIMITER = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]")


class _RowTooLongError(csv.Error):
    """A cell or a row is past `MAX_CSV_CELL`."""


def csv_rows(text: str, name: str, known: HeaderMeaning | None) -> Iterator[RawRow]:
    """Yield the rows of a CSV file. Raise `InputError` at a row that can't be parsed, or at a limit."""
    # The csv module has only this one limit for the whole process. Raising it takes nothing from another reader.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CSV_CELL))
    if text.count("\n") > MAX_CSV_LINES:
        raise InputError(f"There are more than {MAX_CSV_LINES:,} lines, the limit.", "Split the file.", name)
    if stated := _STATED_DELIMITER.match(text):
        delimiter = stated[1]
        text = text[stated.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _score(text[:_SAMPLE_LENGTH], mark, known))
    _check_row_count(text, delimiter, name)
    number = 0
    try:
        for number, cells in enumerate(_parsed(text, delimiter), 1):
            yield RawRow(number, list(map(_unguarded, cells)))
    except _RowTooLongError:
        problem = f"A cell or row is longer than {MAX_CSV_CELL:,} characters, the limit."
        raise InputError(problem, "Shorten it.", name, f"row {number + 1}") from None
    except (csv.Error, ValueError):
        problem = "A quotation mark is not closed, or stands inside a cell."
        raise InputError(problem, 'Write one inside a cell as "".', name, f"row {number + 1}") from None


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Return the rows as CSV, in UTF-8 with the mark that Excel needs.

    Text that would run as a formula gets a ' in front, which reading takes off again.
    """
    stream = io.StringIO()
    # All text is quoted, or a spreadsheet that splits at semicolons would start a cell in the middle of one.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(map(_guarded, row))
    return stream.getvalue().encode("utf-8-sig")


def _guarded(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell, 1):
        return cell[1:]
    return cell


def _check_row_count(text: str, delimiter: str, name: str) -> None:
    """Refuse too many rows before any is kept, which is quick and takes no memory."""
    if text.count("\n") <= MAX_ROWS:
        return
    # A fault of syntax is reported later, with its row.
    with suppress(csv.Error):
        filled_rows = filter(any, _parsed(text, delimiter))
        if next(islice(filled_rows, MAX_ROWS, None), None):
            raise too_many_rows(name)


def _parsed(text: str, delimiter: str) -> Iterator[list[str]]:
    row_length = 0

    def lines() -> Iterator[str]:
        nonlocal row_length
        for line in re.finditer(r".*\n|.+", text):
            length = line.end() - line.start()
            row_length += length
            if length > MAX_CSV_CELL:
                raise _RowTooLongError
            yield line[0]

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
            row_length = 0
            yield cells
    except csv.Error:
        # The csv module raises the same class for its limit as for bad quoting.
        if row_length > MAX_CSV_CELL:
            raise _RowTooLongError from None
        raise


def _score(sample: str, delimiter: str, known: HeaderMeaning | None) -> tuple[int, bool, int, int]:
    """Return how well a delimiter reads the sample. Of two scores, the greater is the better."""
    rows = []
    is_well_quoted = True
    try:
        for number, cells in enumerate(islice(_parsed(sample, delimiter), ROWS_SEARCHED), 1):
            rows.append(RawRow(number, cells))
    except csv.Error:
        is_well_quoted = False
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    usual_width = max(widths, key=lambda width: (widths[width], width), default=0)
    rows_of_that_width = widths[usual_width]
    return most_known_headers(rows, known), is_well_quoted and rows_of_that_width > 0, rows_of_that_width, usual_width
