"""A CSV or Excel file as a header and rows of text, however it was saved.

People put titles and notes above a table. The header is the first row that holds the most of the headers that the
caller expects. Where no row holds two of those, it is the first row that is nearly as full as the fullest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from basics.errors import InputError
from basics.text_files import MB, Source, decode, read_bytes, unfenced
from task_format.sheets.csv_files import csv_rows
from task_format.sheets.raw_rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    ROWS_SEARCHED,
    HeaderMeaning,
    RawRow,
    most_known_headers,
    too_many_rows,
)
from task_format.sheets.workbooks import workbook_rows

MAX_TABLE_BYTES = 64 * MB
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_ZIP_MARK = b"PK\x03\x04"
# A header may leave a few columns unnamed, but a title fills only a cell or two.
_HEADER_FULLNESS = 0.7


class EmptyTableError(InputError):
    """A file or a sheet holds nothing at all."""


@dataclass(frozen=True, slots=True)
class Row:
    """A row is one line of a table, below its header."""

    number: int
    """This is the number that a spreadsheet shows beside it."""
    cells: tuple[str, ...]
    """There is one for each column of the header, without the spaces around it."""
    error: InputError | None = None
    """This says why the row can't be trusted. The other rows still can."""


@dataclass(frozen=True)
class SheetTable:
    """A sheet table is the header and the rows of a CSV file, or of one sheet of a workbook."""

    file: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_row: int = 1
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """These are the titles of all the visible sheets of the workbook."""

    def records(self) -> list[dict[str, str]]:
        """Return each row as a mapping from header to cell. Raise the error of the first row that has one."""
        records = []
        for row in self.rows:
            if row.error:
                raise row.error
            records.append(dict(zip(self.header, row.cells, strict=True)))
        return records

    def filled_cells(self, column: int) -> Iterator[str]:
        """Yield the cells of a column that are not empty."""
        for row in self.rows:
            if row.cells[column]:
                yield row.cells[column]

    def place(self, row: int) -> str:
        """Return the words that tell a user where a row is."""
        if len(self.sheets) > 1:
            return f"sheet {self.sheet}, row {row}"
        return f"row {row}"


class OpenSheet:
    """An open sheet is a CSV file or a sheet of a workbook, of which only the first rows have been read."""

    def __init__(
        self,
        rows: Iterator[RawRow],
        known: HeaderMeaning | None,
        file: str,
        title: str = "",
        titles: Sequence[str] = (),
    ) -> None:
        self.title = title
        self._known = known
        self._blank = SheetTable(file, (), (), sheet=title, sheets=tuple(titles))
        self._first_rows = list(islice(filter(lambda row: row.filled, rows), ROWS_SEARCHED))
        self._other_rows = rows
        self.is_empty = not self._first_rows
        self.known_headers = most_known_headers(self._first_rows, known)

    def read(self) -> SheetTable:
        """Read the rest of the sheet, which can be done only once, and return its table. Raise `InputError`."""
        file = self._blank.file
        if self.is_empty:
            raise EmptyTableError("The file is empty.", "Check that it was saved.", file)
        position = self._header_position()
        top = self._first_rows[position]
        header = _trimmed(top.cells)
        _check_header(header, file, self._blank.place(top.number))
        rows: list[Row] = []
        for raw in chain(self._first_rows[position + 1 :], self._other_rows):
            if len(rows) >= MAX_ROWS:
                raise too_many_rows(file)
            if row := self._row(raw, header):
                rows.append(row)
        return _without_blank_columns(
            replace(self._blank, header=tuple(header), rows=tuple(rows), header_row=top.number)
        )

    def _header_position(self) -> int:
        if self.known_headers > 1:
            counts = [most_known_headers([row], self._known) for row in self._first_rows]
            return counts.index(self.known_headers)
        fullest = max(row.filled for row in self._first_rows)
        position = 0
        while self._first_rows[position].filled <= fullest * _HEADER_FULLNESS:
            position += 1
        return position

    def _row(self, raw: RawRow, header: list[str]) -> Row | None:
        """Return the row with a cell for each column, or None if it is empty or only repeats the header."""
        cells = _trimmed(raw.cells)
        problem = raw.problem
        if len(cells) > len(header):
            problem = "This row has more cells than the header. Name each column, and put text with commas in quotes."
        if cells == header or not (cells or problem):
            return None
        error = None
        if problem:
            error = InputError(problem, "", self._blank.file, self._blank.place(raw.number))
        padding = [""] * (len(header) - len(cells))
        return Row(raw.number, tuple(cells[: len(header)] + padding), error)


def read_table(
    source: Source, name: str = "", sheet: str | None = None, known: HeaderMeaning | None = None
) -> SheetTable:
    """Return the table in a file, without the titles above it and without empty rows. Raise `InputError`.

    `known` tells which texts the caller expects as headers. It helps to find the header, and the likeliest sheet.
    """
    return likeliest_sheet(open_sheets(source, name, sheet, known)).read()


def open_sheets(source: Source, name: str, sheet: str | None, known: HeaderMeaning | None) -> list[OpenSheet]:
    """Return the visible sheets of a workbook in order, or only the one named. A CSV file is a single sheet."""
    if not name and isinstance(source, Path):
        name = str(source)
    content = read_bytes(source, name, MAX_TABLE_BYTES)
    if content.startswith(_OLD_EXCEL_MARK):
        raise InputError("This workbook is in the old .xls format, or has a password.", "Save it as .xlsx.", name)
    if not content.startswith(_ZIP_MARK):
        return [OpenSheet(csv_rows(unfenced(decode(content, name)), name, known), known, name)]
    rows_by_title = workbook_rows(content, name)
    titles = tuple(rows_by_title)
    if sheet is not None and sheet not in titles:
        raise InputError(f"There is no sheet {sheet}.", f"The sheets are {', '.join(titles)}.", name)
    if not titles:
        raise EmptyTableError("The file is empty.", "Check that it was saved.", name)
    sheets = []
    for title, rows in rows_by_title.items():
        if sheet in (None, title):
            sheets.append(OpenSheet(rows, known, name, title, titles))
    return sheets


def likeliest_sheet(sheets: Sequence[OpenSheet]) -> OpenSheet:
    """Return the sheet with the most expected headers or, among equals, the first that is not empty."""
    return max(sheets, key=lambda sheet: (sheet.known_headers, not sheet.is_empty))


def _without_blank_columns(table: SheetTable) -> SheetTable:
    """Drop the columns that have neither header nor cells, and give a name to those that only lack a header."""
    used = []
    titles = []
    for column, title in enumerate(table.header):
        if title or any(table.filled_cells(column)):
            used.append(column)
            titles.append(title or f"column {column + 1}")
    if len(used) == len(table.header):
        return replace(table, header=tuple(titles))
    rows = []
    for row in table.rows:
        rows.append(replace(row, cells=tuple(row.cells[column] for column in used)))
    return replace(table, header=tuple(titles), rows=tuple(rows))


def _trimmed(cells: Sequence[str]) -> list[str]:
    trimmed = list(map(str.strip, cells))
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed


def _check_header(header: Sequence[str], file: str, place: str) -> None:
    if len(header) > MAX_COLUMNS:
        raise InputError(f"There are more than {MAX_COLUMNS} columns, the limit.", "Remove some.", file, place)
    first_numbers: dict[str, int] = {}
    for number, title in enumerate(header, 1):
        first = first_numbers.setdefault(title.casefold(), number)
        if title and first != number:
            raise InputError(f"Columns {first} and {number} are both headed “{title}”.", "Rename one.", file, place)
