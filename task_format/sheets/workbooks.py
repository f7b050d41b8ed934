"""Excel workbooks as rows of text, and back."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from basics.errors import InputError
from basics.text_files import ALWAYS_UNPACKED_BYTES, MB

MAX_UNPACKED_BYTES = 256 * MB
MAX_UNPACKED_RATIO = 50
MAX_PARTS = 2000
MAX_CELL = 32_767
MAX_COLUMNS = 500
MAX_ROWS = 200_000
"""With the header and any titles."""
_LAST_ROW = 1_048_576

RawRow: TypeAlias = tuple[int, list[str], str]
"""Its number, its cells, and what is wrong with it, if anything."""


def workbook_rows(content: bytes, name: str) -> dict[str, Iterator[RawRow]]:
    """For each visible sheet, its rows, which are read only when asked for."""
    try:
        has_formulas = _inspect(content, name)
        values = _opened(content, data_only=True)
        formulas = _opened(content, data_only=False) if has_formulas else None
        sheets = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        return {s.title: _rows(s, formulas[s.title] if formulas else None, name) for s in sheets}
    except InputError:
        raise
    except Exception:  # openpyxl and zipfile raise nearly every type on a damaged file
        raise _damaged(name) from None


def to_xlsx(rows: Iterable[Sequence[object]], title: str = "Tasks") -> bytes:
    """The first row is the header. Text is stored as text, so it never becomes a formula, a number or a date."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    alignment, widths = Alignment(vertical="top", wrap_text=True), dict[str, int]()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell: Any = sheet.cell(number, column)
            if isinstance(value, int | float | None):
                cell.value = value
            elif len(text := _escaped(str(value))) > MAX_CELL:
                problem = f"Cell {cell.coordinate} would have {len(text):,} characters; Excel's limit is {MAX_CELL:,}."
                raise InputError(problem, "Write CSV instead.")
            else:
                cell.value = text
                cell.data_type, cell.number_format = "s", "@"
            if len(str(value)) < 1000:
                cell.alignment = alignment
            if number == 1:
                cell.font = Font(bold=True)
            widths[cell.column_letter] = max(widths.get(cell.column_letter, 10), min(len(str(value)) + 2, 60))
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = width
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def too_many_rows(name: str) -> InputError:
    return InputError(f"There are more than {MAX_ROWS:,} rows, the limit.", "Split the file.", name)


def _inspect(content: bytes, name: str) -> bool:
    """Refuses an archive that is past the limits, and says whether it has formulas."""
    most = min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, len(content) * MAX_UNPACKED_RATIO))
    if content.count(b"PK\x01\x02") > MAX_PARTS:
        raise InputError(f"The workbook has more than {MAX_PARTS:,} parts, the limit.", "Save one sheet as CSV.", name)
    has_formulas = False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > most:
            raise InputError(f"The workbook unpacks to more than {most // MB} MB, the limit.", "Split it.", name)
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged(name)
            with archive.open(part) as stream:
                tail, rows = b"", 0
                while chunk := stream.read(MB):
                    if b"<!ENTITY" in (tail + chunk).replace(b"\0", b""):
                        raise _damaged(name)
                    if (rows := rows + (tail[-5:] + chunk).count(b"</row>")) > MAX_ROWS:
                        raise too_many_rows(name)
                    has_formulas = has_formulas or bool(re.search(rb"[<:]f[ >]", tail + chunk))
                    tail = chunk[-32:]
    return has_formulas


def _opened(content: bytes, data_only: bool) -> Any:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)


def _rows(sheet: Any, formulas: Any, name: str) -> Iterator[RawRow]:
    try:
        # Some programs state a size that is too small, and rows past it would be lost.
        sheet.reset_dimensions()
        if formulas:
            formulas.reset_dimensions()
        written = formulas.iter_rows() if formulas else None
        for number, row in enumerate(sheet.iter_rows(), 1):
            sources = next(written) if written else ()
            if number > _LAST_ROW:
                raise _damaged(name)
            if len(row) > MAX_COLUMNS and any(cell.value is not None for cell in row[MAX_COLUMNS:]):
                raise InputError(f"There are more than {MAX_COLUMNS} columns, the limit.", "", name, f"row {number}")
            if row:
                yield number, [_text(cell) for cell in row[:MAX_COLUMNS]], _problem(row[:MAX_COLUMNS], sources)
    except InputError:
        raise
    except Exception:
        raise _damaged(name) from None


def _problem(row: Sequence[Any], sources: Sequence[Any]) -> str:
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
        if abs(value) >= 1e15:
            return f"{value:.14E}"  # Excel keeps 15 digits: this shows that the rest are gone
        # A format such as 00000 is how a spreadsheet shows a zip code's leading zeros.
        zeros = re.fullmatch(r"0+", cell.number_format or "")
        return f"{value:.15g}".zfill(len(zeros[0]) if zeros else 0)
    text = re.sub(r"_x((?![dD][89a-fA-F])[0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _escaped(text: str) -> str:
    unsafe = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})"
    return re.sub(unsafe, lambda match: f"_x{ord(match[0]):04X}_", text)


def _damaged(name: str) -> InputError:
    return InputError("This is not an Excel workbook, or it is damaged.", "Save it again as .xlsx or CSV.", name)
