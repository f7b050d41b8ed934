"""Reading a sheet of tasks, with the guess about its columns in plain view."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from basics.errors import InputError
from basics.text_files import Source
from task_format.entries import Item, Loaded
from task_format.finding_domains import DomainFinder, find_domain
from task_format.restoring import argument_schema
from task_format.sheets.columns import ARGUMENT, PROMPT_FIELDS, Column, field_for, map_columns, missing_column
from task_format.sheets.exporting import Layout
from task_format.sheets.rows import TaskRows
from task_format.sheets.tables import Row, SheetTable, read_table
from task_format.spellings import as_keyword, is_day_first


@dataclass(frozen=True)
class Preview:
    """What importing a sheet would give. Nothing has been stored."""

    table: SheetTable
    columns: list[Column]
    layout: Layout
    items: list[Item]

    @property
    def mapping(self) -> dict[str, str]:
        """To correct, and pass to `preview_sheet` again."""
        return {column.header: column.field for column in self.columns}

    @property
    def loaded(self) -> Loaded:
        return Loaded.of(self.items)

    @property
    def holds_tasks(self) -> bool:
        """Whether it was meant to, as a table of data or of results was not."""
        return any(column.field in ("golden", *PROMPT_FIELDS) for column in self.columns)


def preview_sheet(
    source: Source,
    name: str = "",
    domain: str | None = None,
    mapping: Mapping[str, str] | None = None,
    sheet: str | None = None,
    find: DomainFinder | None = None,
) -> Preview:
    """`mapping` is from headers to fields. Raises `InputError` only if there is no table, or the mapping is wrong."""
    given = {header.strip().casefold(): field for header, field in (mapping or {}).items()}
    table = read_table(source, name, sheet, lambda header: given.get(header.strip().casefold()) or field_for(header))
    finder = find or find_domain
    named = next((n for n, h in enumerate(table.header) if given.get(h.casefold(), field_for(h)) == "domain"), None)
    domains = {row.cells[named] for row in table.rows if named is not None} | {domain or ""}
    domains |= set(map(as_keyword, domains))

    @cache
    def arguments_of(tool: str) -> Collection[str]:
        names: set[str] = set()
        for each in sorted(domains - {""})[:20]:
            try:
                names.update(argument_schema(finder(each), tool).get("properties", ()))
            except InputError:
                continue
        return names

    columns = map_columns(table, mapping or {}, lambda row, tool: arguments_of(row.cells[tool]))
    if error := missing_column(table, columns):
        return Preview(table, columns, "task", [error])
    layout = _layout(table, columns)
    arguments = [n for n, column in enumerate(columns) if column.field.startswith(ARGUMENT)]
    day_first = is_day_first(row.cells[n] for row in table.rows for n in arguments)
    items: list[Item] = []
    for rows in _by_task(table, columns, layout):
        try:
            items.append(TaskRows(table, columns, rows, day_first).entry(domain, finder))
        except InputError as failure:
            items.append(failure)
    empty = InputError("There are no tasks under the header.", "Add a row for each.", table.file)
    return Preview(table, columns, layout, items or [empty])


def _layout(table: SheetTable, columns: list[Column]) -> Layout:
    if any(column.field in ("tool", "step") for column in columns):
        return "step"
    prompts = [n for n, column in enumerate(columns) if column.field in PROMPT_FIELDS]
    golden = next(n for n, column in enumerate(columns) if column.field == "golden")
    continues = (row.cells[golden] and not any(row.cells[n] for n in prompts) for row in table.rows[1:])
    return "step" if any(continues) else "task"


def _by_task(table: SheetTable, columns: list[Column], layout: Layout) -> Iterator[list[Row]]:
    """With a row a step, one without an id continues the task above it."""
    index = {column.field: n for n, column in enumerate(columns)}
    prompts = [index[field] for field in PROMPT_FIELDS if field in index]
    tasks: dict[object, list[Row]] = {}
    key: object = None
    domain = ""
    for row in table.rows:
        id = row.cells[index["id"]]
        has_prompt = any(row.cells[n] for n in prompts)
        if "domain" in index and (row.cells[index["domain"]] or has_prompt):
            domain = as_keyword(row.cells[index["domain"]]) or (domain if (domain, id) in tasks else "")
        if layout == "task" or key is None or id or has_prompt:
            key = (domain, id) if id and layout == "step" else row.number
        tasks.setdefault(key, []).append(row)
    return iter(tasks.values())
