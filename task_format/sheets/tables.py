"""A CSV or Excel file as a header and rows of text, however it was saved; and CSV that is safe to open."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from basics.errors import InputError
from basics.text_files import MB, Source, decode, read_bytes, unfenced
from task_format.sheets.workbooks import MAX_COLUMNS, MAX_ROWS, RawRow, too_many_rows, workbook_rows

MAX_TABLE_BYTES = 64 * MB
MAX_CSV_LINES = 1_100_000
MAX_CSV_CELL = 1_000_000
_ROWS_SEARCHED = 30
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Recognises = Callable[[str], object]


class EmptyTableError(InputError):
    """A file or a sheet holds nothing at all."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: tuple[str, ...]
    """One for each column of the header, trimmed."""
    error: InputError | None = None
    """Why this row can't be trusted. The others still can."""


@dataclass(frozen=True)
class SheetTable:
    file: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_row: int = 1
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """All the visible sheets of a workbook."""

    def records(self) -> list[dict[str, str]]:
        """Each row by its headers. Raises the error of the first row that has one."""
        for row in self.rows:
            if row.error:
                raise row.error
        return [dict(zip(self.header, row.cells, strict=True)) for row in self.rows]

    def place(self, row: int) -> str:
        return f"sheet {self.sheet}, row {row}" if len(self.sheets) > 1 else f"row {row}"


def read_table(source: Source, name: str = "", sheet: str | None = None, known: Recognises | None = None) -> SheetTable:
    """Skips titles above the header and empty rows. Raises `InputError`.

    `known` says whether a text is a header that the caller expects. It helps to find the header, and the sheet.
    """
    name = name or (str(source) if isinstance(source, Path) else "")
    content = read_bytes(source, name, MAX_TABLE_BYTES)
    if content.startswith(_OLD_EXCEL):
        raise InputError("This workbook is in the old .xls format, or has a password.", "Save it as .xlsx.", name)
    if not content.startswith(b"PK\x03\x04"):
        return _table(_csv_rows(unfenced(decode(content, name)), name, known), SheetTable(name, (), ()), known)
    sheets = workbook_rows(content, name)
    if sheet is not None and sheet not in sheets:
        raise InputError(f"There is no sheet {sheet}.", f"The sheets are {', '.join(sheets)}.", name)
    starts = {title: _start(rows) for title, rows in sheets.items() if sheet in (None, title)}
    title = max(starts, key=lambda title: (_known_in(starts[title], known), bool(starts[title])), default="")
    rows = chain(starts.get(title, ()), sheets.get(title, ()))
    return _table(rows, SheetTable(name, (), (), sheet=title, sheets=tuple(sheets)), known)


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets a ', which `read_table` takes off."""
    stream = io.StringIO()
    for row in rows:
        cells = [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        # All text is quoted, or a spreadsheet that splits at semicolons would start a cell in the middle of one.
        csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return stream.getvalue().encode("utf-8-sig")


def _csv_rows(text: str, name: str, known: Recognises | None) -> Iterator[RawRow]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CSV_CELL))
    if text.count("\n") > MAX_CSV_LINES:
        raise InputError(f"There are more than {MAX_CSV_LINES:,} lines, the limit.", "Split the file.", name)
    if stated := re.match(r'"?sep=(.)"?[,;]*\n', text, re.IGNORECASE):
        text = text[stated.end() :]
    delimiter = stated[1] if stated else max(",;\t|", key=lambda mark: _fit(text[:100_000], mark, known))
    if text.count("\n") > MAX_ROWS:
        with suppress(csv.Error):
            if next(islice(filter(any, _parsed(text, delimiter)), MAX_ROWS, None), None):
                raise too_many_rows(name)
    number = 0
    try:
        for number, cells in enumerate(_parsed(text, delimiter), 1):
            yield number, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell for cell in cells], ""
    except (csv.Error, ValueError) as error:
        if "limit" in str(error):
            problem, fix = f"A cell or row is longer than {MAX_CSV_CELL:,} characters, the limit.", "Shorten it."
        else:
            problem, fix = "A quotation mark is not closed, or stands inside a cell.", 'Write one inside a cell as "".'
        raise InputError(problem, fix, name, f"row {number + 1}") from None


def _parsed(text: str, delimiter: str) -> Iterator[list[str]]:
    def lines() -> Iterator[str]:
        for line in re.finditer(r".*\n|.+", text):
            if line.end() - line.start() > MAX_CSV_CELL:
                raise csv.Error("limit")
            yield line[0]

    return csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)


def _fit(sample: str, delimiter: str, known: Recognises | None) -> tuple[int, bool, int, int]:
    """How well a delimiter reads the sample: headers found, quotes in order, then rows of one width."""
    rows: list[RawRow] = []
    in_order = False
    with suppress(csv.Error):
        for cells in islice(_parsed(sample, delimiter), _ROWS_SEARCHED):
            rows.append((0, cells, ""))
        in_order = True
    widths = Counter(len(cells) for _, cells, _ in rows if len(cells) > 1)
    count, width = max(((count, width) for width, count in widths.items()), default=(0, 0))
    return _known_in(rows, known), in_order and count > 0, count, width


def _start(rows: Iterator[RawRow]) -> list[RawRow]:
    return list(islice((row for row in rows if _filled(row[1])), _ROWS_SEARCHED))


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _known_in(rows: Sequence[RawRow], known: Recognises | None) -> int:
    if not known:
        return 0
    return max((len({known(cell) for cell in cells[:MAX_COLUMNS]} - {None, False}) for _, cells, _ in rows), default=0)


def _table(rows: Iterator[RawRow], table: SheetTable, known: Recognises | None) -> SheetTable:
    if not (start := _start(rows)):
        raise EmptyTableError("The file is empty.", "Check that it was saved.", table.file)
    if (best := _known_in(start, known)) > 1:
        top = next(row for row in start if _known_in([row], known) == best)
    else:
        widest = max(_filled(cells) for _, cells, _ in start)
        top = next(row for row in start if _filled(row[1]) > widest * 0.7)
    header = _trimmed(top[1])
    _check_header(header, table.file, table.place(top[0]))
    body: list[Row] = []
    for number, raw, problem in chain(start[start.index(top) + 1 :], rows):
        if len(body) >= MAX_ROWS:
            raise too_many_rows(table.file)
        cells = _trimmed(raw)
        if len(cells) > len(header):
            problem = "This row has more cells than the header. Name each column, and put text with commas in quotes."
        if (cells or problem) and cells != header:
            error = InputError(problem, "", table.file, table.place(number)) if problem else None
            body.append(Row(number, (*cells, *[""] * len(header))[: len(header)], error))
    used = [n for n, title in enumerate(header) if title or any(row.cells[n] for row in body)]
    if len(used) < len(header):
        body = [Row(row.number, tuple(row.cells[n] for n in used), row.error) for row in body]
    titles = tuple(header[n] or f"column {n + 1}" for n in used)
    return SheetTable(table.file, titles, tuple(body), top[0], table.sheet, table.sheets)


def _trimmed(cells: Sequence[str]) -> list[str]:
    trimmed = [cell.strip() for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed


def _check_header(header: Sequence[str], file: str, place: str) -> None:
    if len(header) > MAX_COLUMNS:
        raise InputError(f"There are more than {MAX_COLUMNS} columns, the limit.", "Remove some.", file, place)
    seen: dict[str, int] = {}
    for number, title in enumerate(header, 1):
        if title and (first := seen.setdefault(title.casefold(), number)) != number:
            raise InputError(f"Columns {first} and {number} are both headed “{title}”.", "Rename one.", file, place)
