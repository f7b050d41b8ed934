"""From the rows of one task to the task."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from domains.kit import Domain
from task_format.call_text import parse_arguments, parse_calls
from task_format.documents import Document, KeyPath
from task_format.entries import LoadedTask
from task_format.finding_domains import DomainFinder
from task_format.native import MAX_STEPS, check_format, native_task, too_many_steps
from task_format.restoring import Restorer, argument_schema, whole_digits
from task_format.sheets.cells import MUST_SAY_MARKS, TAG_MARKS, read_actor, read_list, read_steps
from task_format.sheets.columns import ARGUMENT, Column
from task_format.sheets.exporting import TEXT_FIELDS, as_cell, call_mark
from task_format.sheets.tables import Row, SheetTable
from task_format.spellings import as_keyword, read_number, with_decimal_point


class TaskRows:
    """Its methods raise `InputError` with the row and the column."""

    def __init__(
        self, table: SheetTable, columns: Sequence[Column], rows: Sequence[Row], day_first: bool | None
    ) -> None:
        self.table, self.columns, self.rows, self.day_first = table, columns, rows, day_first
        self.index = {column.field: n for n, column in enumerate(columns)}
        self.places: dict[KeyPath, str] = {}

    def entry(self, domain: str | None, find: DomainFinder) -> LoadedTask:
        if len(self.rows) > MAX_STEPS + 1:
            raise too_many_steps(self.table.file, self.table.place(self.rows[0].number))
        for row in self.rows:
            if row.error:
                raise row.error
        with self._shared("more") as text:
            value = parse_json(text) if text else {}
            if not isinstance(value, dict):
                raise InputError("This is not what Goldsmith exported.", "Map the column to keep or ignore.")
            check_format(Document(value))
        try:
            notes = self._fill(value, domain, find)
        except (AttributeError, KeyError, TypeError, ValueError):
            if not text:
                raise
            with self._shared("more"):
                raise InputError("This cell has been damaged.", "Export the task again, or empty the cell.") from None
        place = self.table.place(self.rows[0].number)
        for is_there, problem, fix in (
            (text or value.get("prompt") or value["golden"], "has no prompt and no steps", "Fill it in, or remove it."),
            (value.get("id"), "has no task id", "Give it one."),
            (value.get("domain") or domain, "names no domain", "Choose one on the Import page, or with --domain."),
        ):
            if not is_there:
                raise InputError(f"This row {problem}.", fix, self.table.file, place)
        task = native_task(Document(value, self.table.file, place, self.places), domain)
        return LoadedTask(task, self.table.file, place, notes=tuple(dict.fromkeys(notes)))

    def _fill(self, value: Json, domain: str | None, find: DomainFinder) -> list[str]:
        """Writes the cells over what `more` holds."""
        is_export = bool(value)
        self._fill_texts(value)
        name, found = _domain(value.get("domain") or domain or "", find)
        restorer = Restorer(found, self.day_first)
        if value.get("domain"):
            value["domain"] = restorer.noted("domain", value["domain"], name)
        if found and found.settings.customers and value.get("customer") and not is_export:
            with self._shared("customer") as text:
                value["customer"] = restorer.digits(text, {"x-ref": found.settings.customers}, "customer")
        value["golden"] = _with_extras(self._steps(restorer, value.get("golden", ())), value.get("golden", ()))
        for field in ("must_say", "must_not_say"):
            with self._shared(field) as text:
                earlier = value.get(field, [])
                value[field] = [_must_say(said, earlier, restorer) for said in read_list(text, MUST_SAY_MARKS)]
        with self._shared("tags") as text:
            value.setdefault("metadata", {})["tags"] = read_list(text, TAG_MARKS)
        for index, column in enumerate(self.columns):
            texts = dict.fromkeys(row.cells[index] for row in self.rows if row.cells[index])
            if column.field == "keep" and texts:
                value.setdefault("imported", {}).setdefault("sheet", {})[column.header] = "\n".join(texts)
        if not is_export:
            value["provenance"] = {"drafted_by": "import", "source": "a spreadsheet"}
        return restorer.notes

    def _fill_texts(self, value: Json) -> None:
        spaces, exact = value.pop("spaces", {}), value.pop("exact", {})
        for field, group in TEXT_FIELDS.items():
            with self._shared(field) as text:
                if field in exact and (as_cell(exact[field]) == text or _same_number(exact[field], text)):
                    text = exact[field]
                elif not text:
                    continue
                elif field in spaces:
                    text = text.join(spaces[field])
                elif field == "id" and "E+" in text:
                    text = whole_digits(text, "the id")
                (value.setdefault(group, {}) if group else value)[field] = (
                    as_keyword(text) if field == "pressure" else text
                )

    def _steps(self, restorer: Restorer, exported: Sequence[Json]) -> list[Json]:
        # A step that is as it was exported stays so, even if a value in it is of the wrong type.
        marks = {step["call"] for step in exported}
        steps: list[Json] = []
        for row in self._in_order():
            found = self._steps_in(row, restorer)
            if marks and not any(column.field.startswith(ARGUMENT) for column in self.columns):
                with suppress(InputError):
                    plain = zip(self._steps_in(row, Restorer(None)), found, strict=True)
                    found = [as_typed if call_mark(as_typed) in marks else step for as_typed, step in plain]
            for step in found:
                self.places["golden", len(steps)] = self.table.place(row.number)
                steps.append(step)
        return steps

    def _steps_in(self, row: Row, restorer: Restorer) -> list[Json]:
        with self._cell(row, "golden") as text:
            steps = read_steps(text, restorer)
        with self._cell(row, "tool") as text:
            if text and not steps:
                steps = read_steps(text if "(" in text or "{" in text else _as_call(text), restorer)
        schema = argument_schema(restorer.domain, steps[0]["tool"]) if steps else {}
        for field in self.index:
            if field in ("arguments", "actor") or field.startswith(ARGUMENT):
                with self._cell(row, field) as text:
                    if text and len(steps) != 1:
                        raise InputError("This belongs to a step, but the row does not name one tool.", "Name it.")
                    if text:
                        _add(steps[0], field, text, schema, restorer)
        return steps

    def _in_order(self) -> Sequence[Row]:
        numbered: dict[float, Row] = {}
        number = 0.0
        for row in self.rows:
            with self._cell(row, "step") as text:
                digits = re.sub(r"(?i)^(?:step|#)\s*(?=\d)|[.)]$", "", text)
                # A row without a number follows the one above it.
                number = read_number(digits) if digits else number + 1e-6
                if number in numbered:
                    problem = f"Step {digits} of this task is also in row {numbered[number].number}."
                    raise InputError(problem, "Give each step its own number, and each task its own id.")
                numbered[number] = row
        return [numbered[number] for number in sorted(numbered)]

    @contextmanager
    def _cell(self, row: Row, field: str) -> Iterator[str]:
        try:
            yield row.cells[self.index[field]] if field in self.index else ""
        except InputError as error:
            column = f", column “{self.columns[self.index[field]].header}”" if field in self.index else ""
            raise InputError(error.problem, error.fix, self.table.file, self.table.place(row.number) + column) from None

    @contextmanager
    def _shared(self, field: str) -> Iterator[str]:
        """A cell of the whole task: any of its rows may fill it, as long as they agree."""
        index = self.index.get(field, -1)
        filled = [row for row in self.rows if index >= 0 and row.cells[index]]
        meaning = as_keyword if field in ("domain", "pressure") else str
        for row in filled:
            if meaning(row.cells[index]) != meaning(filled[0].cells[index]):
                with self._cell(row, field):
                    problem = f"This differs from row {filled[0].number}, which is of the same task."
                    raise InputError(problem, "Keep one of the two, or give each task its own id.")
        with self._cell((filled or self.rows)[0], field) as text:
            yield text


def _domain(name: str, find: DomainFinder) -> tuple[str, Domain | None]:
    """A spreadsheet capitalises what is typed, so Retail is retail unless it is a domain itself."""
    for spelling in dict.fromkeys((name, as_keyword(name))):
        with suppress(InputError):
            return spelling, find(spelling)
    return name, None


def _as_call(tool: str) -> str:
    try:
        parse_calls(f"{tool}()")
    except InputError:
        raise InputError(f"“{tool[:60]}” is not the name of a tool.", "Write it as the domain does.") from None
    return tool if tool.lower() == "none" else f"{tool}()"


def _add(step: Json, field: str, text: str, schema: Json, restorer: Restorer) -> None:
    if field == "actor":
        step["actor"] = read_actor(text)
        return
    name = field.removeprefix(ARGUMENT)
    if field == "arguments":
        arguments = restorer.written(parse_arguments(text), schema)
    else:
        arguments = {name: restorer.cell(text, schema.get("properties", {}).get(name, {}), name)}
    if twice := arguments.keys() & step["arguments"]:
        raise InputError(f"“{min(twice)}” is given twice in one step.", "Keep one of the two.")
    step["arguments"] = {**step["arguments"], **arguments}


def _with_extras(steps: list[Json], exported: Sequence[Json]) -> list[Json]:
    """Gives ids, asks and pins back: first to the steps that are unchanged, then to edited ones of the same tool."""
    waiting, extras = list(exported), dict[int, Json]()
    for key, of in (("call", call_mark), ("tool", lambda step: step["tool"])):
        for index, step in enumerate(steps):
            wanted = of(step) if waiting and index not in extras else None
            if (found := next((extra for extra in waiting if extra[key] == wanted), None)) is not None:
                waiting.remove(found)
                extras[index] = {name: part for name, part in found.items() if name != "call"}
    return [extras.get(index, {}) | step for index, step in enumerate(steps)]


def _must_say(said: Json, exported: list[Json], restorer: Restorer) -> Json:
    if isinstance(said, dict):
        return said
    for entry in exported:
        if str(entry["value"]) == said or _same_number(str(entry["value"]), str(said)):
            exported.remove(entry)
            return entry
    if isinstance(said, str):
        meant = whole_digits(said, "a must-say") if "E+" in said else with_decimal_point(said)
        said = restorer.noted("must-say", said, meant)
    return {"value": said}


def _same_number(exported: str, cell: str) -> bool:
    """Whether the cell is what a spreadsheet makes of the exported text, as 7 is of 007."""
    return bool(re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", exported)) and f"{float(exported):.15g}" == cell
