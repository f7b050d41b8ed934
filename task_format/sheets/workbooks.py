"""Excel workbooks as rows of text, and back.

openpyxl does the work. It parses through defusedxml, which refuses the XML entities that could make a small file huge.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from basics.errors import InputError
from basics.text_files import ALWAYS_UNPACKED_BYTES, MB
from task_format.sheets.raw_rows import MAX_COLUMNS, MAX_ROWS, RawRow, too_many_rows

MAX_UNPACKED_BYTES = 256 * MB
MAX_UNPACKED_RATIO = 50
MAX_PARTS = 2000
MAX_CELL = 32_767
_LAST_ROW = 1_048_576
_ZIP_PART_MARK = b"PK\x01\x02"
_ROW_END = b"</row>"
_FORMULA_TAG = re.compile(rb"[<:]f[ >]")
_FIRST_INEXACT_NUMBER = 1e15
# Widths are in characters.
_NARROWEST_COLUMN = 10
_WIDEST_COLUMN = 60
_COLUMN_MARGIN = 2
# A longer text, if it were wrapped, would make its row taller than the screen.
_LONGEST_WRAPPED = 1000
# Excel writes a character that XML can't hold as _x0007_, and so has to escape a _ that only looks like that.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
# The escape of a lone surrogate stays as it is written, since that is not a character that can be stored.
_ESCAPE = re.compile(r"_x((?![dD][89a-fA-F])[0-9A-Fa-f]{4})_")


def workbook_rows(content: bytes, name: str) -> dict[str, Iterator[RawRow]]:
    """Return the rows of each visible sheet, by its title. They are read only when they are asked for."""
    try:
        has_formulas = _inspect(content, name)
        values = _opened(content, data_only=True)
        # openpyxl gives either a formula or its result. Both are needed to see that a result is missing.
        formulas = {}
        if has_formulas:
            formulas = {sheet.title: sheet for sheet in _opened(content, data_only=False).worksheets}
        rows_by_title = {}
        for sheet in values.worksheets:
            if sheet.sheet_state == "visible":
                rows_by_title[sheet.title] = _rows(sheet, formulas.get(sheet.title), name)
        return rows_by_title
    except InputError:
        raise
    except Exception:  # openpyxl and zipfile raise nearly every type on a damaged file
        raise _damaged(name) from None


def to_xlsx(rows: Iterable[Sequence[object]], title: str = "Tasks") -> bytes:
    """Return a workbook of the rows, the first of which is the header.

    Text is stored as text, so it never becomes a formula, a number or a date.
    """
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "B2"
    wrapped = Alignment(vertical="top", wrap_text=True)
    widths: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell: Any = sheet.cell(number, column)
            _store(cell, value)
            length = len(str(value))
            if length < _LONGEST_WRAPPED:
                cell.alignment = wrapped
            if number == 1:
                cell.font = Font(bold=True)
            width = widths.get(cell.column_letter, _NARROWEST_COLUMN)
            widths[cell.column_letter] = max(width, length + _COLUMN_MARGIN)
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = min(width, _WIDEST_COLUMN)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _store(cell: Any, value: object) -> None:
    if isinstance(value, int | float | None):
        cell.value = value
        return
    text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", str(value))
    if len(text) > MAX_CELL:
        problem = f"Cell {cell.coordinate} would have {len(text):,} characters; Excel's limit is {MAX_CELL:,}."
        raise InputError(problem, "Write CSV instead.")
    cell.value = text
    # Otherwise openpyxl takes a text that starts with = for a formula, and Excel turns an edited id into a number.
    cell.data_type = "s"
    cell.number_format = "@"


def _inspect(content: bytes, name: str) -> bool:
    """Refuse an archive that is past the limits before openpyxl spends time on it. Return whether it has formulas."""
    most = min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, len(content) * MAX_UNPACKED_RATIO))
    if content.count(_ZIP_PART_MARK) > MAX_PARTS:
        raise InputError(f"The workbook has more than {MAX_PARTS:,} parts, the limit.", "Save one sheet as CSV.", name)
    has_formulas = False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > most:
            raise InputError(f"The workbook unpacks to more than {most // MB} MB, the limit.", "Split it.", name)
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged(name)
            rows = 0
            for chunk in _overlapping_chunks(archive, part):
                rows += chunk.count(_ROW_END)
                if rows > MAX_ROWS:
                    raise too_many_rows(name)
                if _FORMULA_TAG.search(chunk):
                    has_formulas = True
    return has_formulas


def _overlapping_chunks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yield a part in chunks that overlap by just enough for each row's end to lie whole in exactly one."""
    overlap = b""
    with archive.open(part) as stream:
        while chunk := stream.read(MB):
            yield overlap + chunk
            overlap = chunk[-(len(_ROW_END) - 1) :]


def _opened(content: bytes, data_only: bool) -> Any:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)


def _rows(sheet: Any, formulas: Any, name: str) -> Iterator[RawRow]:
    try:
        # Some programs state a size that is too small, and rows past it would be lost.
        sheet.reset_dimensions()
        formula_rows: Iterator[Sequence[Any]] = iter(())
        if formulas:
            formulas.reset_dimensions()
            formula_rows = formulas.iter_rows()
        for number, row in enumerate(sheet.iter_rows(), 1):
            sources = next(formula_rows, ())
            if number > _LAST_ROW:
                raise _damaged(name)
            if any(cell.value is not None for cell in row[MAX_COLUMNS:]):
                raise InputError(f"There are more than {MAX_COLUMNS} columns, the limit.", "", name, f"row {number}")
            if cells := row[:MAX_COLUMNS]:
                yield RawRow(number, list(map(_text, cells)), _problem(cells, sources))
    except InputError:
        raise
    except Exception:
        raise _damaged(name) from None


def _problem(row: Sequence[Any], sources: Sequence[Any]) -> str:
    # In openpyxl, the type "e" is an error, "f" a formula, and "n" a number or nothing.
    for cell in row:
        if cell.data_type == "e":
            return f"Cell {cell.coordinate} shows the error {cell.value}. Correct it there."
    for cell, source in zip(row, sources, strict=False):
        if source.data_type == "f" and cell.value is None and cell.data_type == "n":
            return f"Cell {source.coordinate} is a formula with no result. Open the workbook and save it again."
    return ""


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, int | float):
        return _number_text(value, cell.number_format or "")
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _number_text(number: float, number_format: str) -> str:
    # Excel keeps 15 digits. Past that, the scientific form shows the reader that the rest are gone.
    if abs(number) >= _FIRST_INEXACT_NUMBER:
        return f"{number:.14E}"
    text = f"{number:.15g}"
    # A format such as 00000 is how a spreadsheet shows a zip code's leading zeros.
    if re.fullmatch(r"0+", number_format):
        return text.zfill(len(number_format))
    return text


def _damaged(name: str) -> InputError:
    return InputError("This is not an Excel workbook, or it is damaged.", "Save it again as .xlsx or CSV.", name)
