"""Reading a sheet of tasks, with the guess about its columns in plain view."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from basics.errors import InputError
from basics.text_files import Source
from task_format.entries import Item, Loaded
from task_format.finding_domains import DomainFinder, find_domain
from task_format.sheets.columns import ARGUMENT, PROMPT_FIELDS, Column, field_for, map_columns, missing_column
from task_format.sheets.exporting import Layout
from task_format.sheets.rows import TaskRows
from task_format.sheets.tables import OpenSheet, Row, SheetTable, likeliest_sheet, open_sheets, read_table
from task_format.spellings import as_keyword, is_day_first
from task_format.value_schemas import argument_schema

# A sheet of tasks needs a column each for the id, the prompt and the golden steps.
_NEEDED_COLUMNS = 3
# A column that is wrongly taken for the domain could name thousands, and each costs a search on disk.
_MOST_DOMAINS = 20


@dataclass(frozen=True)
class Preview:
    """A preview is what importing one sheet would give. Nothing has been stored."""

    table: SheetTable
    columns: list[Column]
    layout: Layout
    items: list[Item]

    @property
    def mapping(self) -> dict[str, str]:
        """Return each header's field, for the caller to correct and pass to `preview_sheet` again."""
        return {column.header: column.field for column in self.columns}

    @property
    def loaded(self) -> Loaded:
        """Return the sheet's tasks and its errors."""
        return Loaded.of(self.items)

    @property
    def holds_tasks(self) -> bool:
        """Return whether the sheet was meant to hold tasks, which a table of data or of results was not."""
        return any(column.field in ("golden", *PROMPT_FIELDS) for column in self.columns)


@dataclass(frozen=True)
class WorkbookPreview:
    """A workbook preview is what importing every sheet of a file would give."""

    previews: list[Preview]
    passed_over: list[str]
    """These are the titles of the sheets that hold something other than tasks."""


def preview_sheet(
    source: Source,
    name: str = "",
    domain: str | None = None,
    mapping: Mapping[str, str] | None = None,
    sheet: str | None = None,
    find: DomainFinder | None = None,
) -> Preview:
    """Return the preview of one sheet: the one named, or else the likeliest to hold tasks.

    `mapping` is from headers to fields. Raise `InputError` only if there is no table, or if the mapping is wrong.
    """
    mapping = mapping or {}
    table = read_table(source, name, sheet, partial(_field_of, mapping))
    return _preview(table, domain, mapping, find or find_domain)


def preview_workbook(
    source: Source,
    name: str = "",
    domain: str | None = None,
    mapping: Mapping[str, str] | None = None,
    sheet: str | None = None,
    find: DomainFinder | None = None,
) -> WorkbookPreview:
    """Return a preview of each sheet that holds tasks, or only of the one named.

    The likeliest sheet is read as `preview_sheet` reads it, so that a file without tasks gets an error that says why.
    """
    mapping = mapping or {}
    find = find or find_domain
    sheets = open_sheets(source, name, sheet, partial(_field_of, mapping))
    likeliest = likeliest_sheet(sheets)
    previews = []
    passed_over = []
    for opened in sheets:
        if opened is likeliest:
            previews.append(_preview(opened.read(), domain, mapping, find))
        elif preview := _preview_if_tasks(opened, domain, mapping, find):
            previews.append(preview)
        elif not opened.is_empty:
            passed_over.append(opened.title)
    return WorkbookPreview(previews, passed_over)


def _preview_if_tasks(
    sheet: OpenSheet, domain: str | None, mapping: Mapping[str, str], find: DomainFinder
) -> Preview | None:
    if sheet.known_headers < _NEEDED_COLUMNS:
        return None
    table = sheet.read()
    # The mapping is for the whole workbook, and may name columns that only other sheets have.
    headers = set(map(str.casefold, table.header))
    own_mapping = {header: field for header, field in mapping.items() if header.strip().casefold() in headers}
    preview = _preview(table, domain, own_mapping, find)
    if not table.rows or missing_column(table, preview.columns):
        return None
    return preview


def _field_of(mapping: Mapping[str, str], header: str) -> str | None:
    for mapped, field in mapping.items():
        if mapped.strip().casefold() == header.strip().casefold():
            return field
    return field_for(header)


def _preview(table: SheetTable, domain: str | None, mapping: Mapping[str, str], find: DomainFinder) -> Preview:
    domains = _domain_names(table, domain, mapping)

    @cache
    def arguments_of(tool: str) -> Collection[str]:
        names: set[str] = set()
        for name in domains:
            with suppress(InputError):
                names.update(argument_schema(find(name), tool).get("properties", ()))
        return names

    columns = map_columns(table, mapping, arguments_of)
    if error := missing_column(table, columns):
        return Preview(table, columns, "task", [error])
    layout = _layout(table, columns)
    day_first = is_day_first(_argument_cells(table, columns))
    items: list[Item] = []
    for rows in _rows_by_task(table, columns, layout):
        try:
            items.append(TaskRows(table, columns, rows, day_first).load(domain, find))
        except InputError as failure:
            items.append(failure)
    if not items:
        items.append(InputError("There are no tasks under the header.", "Add a row for each.", table.file))
    return Preview(table, columns, layout, items)


def _domain_names(table: SheetTable, default: str | None, mapping: Mapping[str, str]) -> list[str]:
    """Return the domains that the sheet may mean. Their tools tell which columns hold arguments."""
    names = {default or ""}
    for column, header in enumerate(table.header):
        if _field_of(mapping, header) == "domain":
            names.update(table.filled_cells(column))
            break
    names |= set(map(as_keyword, names))
    return sorted(names - {""})[:_MOST_DOMAINS]


def _argument_cells(table: SheetTable, columns: list[Column]) -> Iterable[str]:
    for index, column in enumerate(columns):
        if column.field.startswith(ARGUMENT):
            yield from table.filled_cells(index)


def _positions(columns: list[Column]) -> dict[str, int]:
    return {column.field: index for index, column in enumerate(columns)}


def _has_prompt(row: Row, positions: Mapping[str, int]) -> bool:
    return any(row.cells[positions[field]] for field in PROMPT_FIELDS if field in positions)


def _layout(table: SheetTable, columns: list[Column]) -> Layout:
    positions = _positions(columns)
    if "tool" in positions or "step" in positions:
        return "step"
    for row in table.rows[1:]:
        # Steps without a prompt must continue the task above them.
        if row.cells[positions["golden"]] and not _has_prompt(row, positions):
            return "step"
    return "task"


def _rows_by_task(table: SheetTable, columns: list[Column], layout: Layout) -> list[list[Row]]:
    """Group the rows by task.

    With a row a step, rows with the same domain and id belong together wherever they stand, and a row with neither an
    id nor a prompt continues the task above it. People write the domain only on a task's first row, so an empty
    domain cell means the one above, unless the row starts a new task.
    """
    if layout == "task":
        return [[row] for row in table.rows]
    positions = _positions(columns)
    tasks: dict[object, list[Row]] = {}
    key: object = None
    domain = ""
    for row in table.rows:
        id = row.cells[positions["id"]]
        has_prompt = _has_prompt(row, positions)
        domain_cell = row.cells[positions["domain"]] if "domain" in positions else ""
        if domain_cell:
            domain = as_keyword(domain_cell)
        elif has_prompt and (domain, id) not in tasks:
            domain = ""
        if id:
            key = (domain, id)
        elif has_prompt or key is None:
            key = row.number
        tasks.setdefault(key, []).append(row)
    return list(tasks.values())
