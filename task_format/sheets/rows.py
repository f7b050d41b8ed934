"""From the rows of one task to the task."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from domains.kit import Domain
from task_format.call_text import parse_arguments, parse_calls
from task_format.documents import Document, KeyPath, quoted
from task_format.entries import LoadedTask
from task_format.finding_domains import DomainFinder
from task_format.native import MAX_STEPS, check_format, native_task, too_many_steps
from task_format.restoring import Restorer, whole_digits
from task_format.sheets.cells import MUST_SAY_MARKS, TAG_MARKS, read_actor, read_list, read_steps
from task_format.sheets.columns import ARGUMENT, Column
from task_format.sheets.exporting import SPOKEN_FIELDS, TEXT_FIELDS, as_cell, call_mark
from task_format.sheets.more_cell import is_same_number, spoken_value, with_exported_details
from task_format.sheets.tables import Row, SheetTable
from task_format.spellings import as_keyword, read_number
from task_format.value_schemas import argument_schema

# A row without a step number sorts just after the row above it.
_JUST_AFTER = 1e-6
_AROUND_A_STEP_NUMBER = re.compile(r"(?i)^(?:step|#)\s*(?=\d)|[.)]$")


class TaskRows:
    """The rows of one task are read together. Any `InputError` names the row and the column."""

    def __init__(
        self, table: SheetTable, columns: Sequence[Column], rows: Sequence[Row], day_first: bool | None
    ) -> None:
        self.table = table
        self.columns = columns
        self.rows = rows
        self.day_first = day_first
        self.index = {column.field: position for position, column in enumerate(columns)}
        self.places: dict[KeyPath, str] = {}

    def load(self, domain: str | None, find: DomainFinder) -> LoadedTask:
        """Return the task. `domain` is for rows that name none."""
        place = self.table.place(self.rows[0].number)
        # One row more than the steps is allowed, since the prompt may have a row to itself.
        if len(self.rows) > MAX_STEPS + 1:
            raise too_many_steps(self.table.file, place)
        for row in self.rows:
            if row.error:
                raise row.error
        with self._shared("more") as more:
            value = _exported_value(more)
        try:
            notes = self._fill(value, domain, find)
        except (AttributeError, KeyError, TypeError, ValueError):
            # Only an edit of `more` can give the value a wrong shape. Without that cell, this is a bug.
            if not more:
                raise
            with self._shared("more"):
                raise InputError("This cell has been damaged.", "Export the task again, or empty the cell.") from None
        file = self.table.file
        if not (more or value.get("prompt") or value["golden"]):
            raise InputError("This row has no prompt and no steps.", "Fill it in, or remove it.", file, place)
        if not value.get("id"):
            raise InputError("This row has no task id.", "Give it one.", file, place)
        if not (value.get("domain") or domain):
            fix = "Choose one on the Import page, or with --domain."
            raise InputError("This row names no domain.", fix, file, place)
        task = native_task(Document(value, file, place, self.places), domain)
        return LoadedTask(task, file, place, notes=tuple(dict.fromkeys(notes)))

    def _fill(self, value: Json, domain: str | None, find: DomainFinder) -> list[str]:
        """Write the cells over what `more` holds, and return the notes on what was restored in them."""
        is_export = bool(value)
        self._fill_texts(value)
        name, found = _domain(value.get("domain") or domain or "", find)
        restorer = Restorer(found, self.day_first)
        if value.get("domain"):
            value["domain"] = restorer.noted("domain", value["domain"], name)
        if found and found.settings.customers and value.get("customer") and not is_export:
            with self._shared("customer") as text:
                value["customer"] = restorer.digits(text, {"x-ref": found.settings.customers}, "customer")
        exported_steps = value.get("golden", ())
        value["golden"] = with_exported_details(self._steps(restorer, exported_steps), exported_steps)
        for field, noun in SPOKEN_FIELDS.items():
            exported = value.get(field, [])
            with self._shared(field) as text:
                value[field] = [
                    spoken_value(said, exported, restorer, noun) for said in read_list(text, MUST_SAY_MARKS)
                ]
        with self._shared("tags") as text:
            value.setdefault("metadata", {})["tags"] = read_list(text, TAG_MARKS)
        self._fill_kept_columns(value)
        if not is_export:
            value["provenance"] = {"drafted_by": "import", "source": "a spreadsheet"}
        return restorer.notes

    def _fill_kept_columns(self, value: Json) -> None:
        for index, column in enumerate(self.columns):
            if column.field != "keep":
                continue
            texts = dict.fromkeys(row.cells[index] for row in self.rows if row.cells[index])
            if texts:
                value.setdefault("imported", {}).setdefault("sheet", {})[column.header] = "\n".join(texts)

    def _fill_texts(self, value: Json) -> None:
        # An export notes here what a cell can't keep: the spaces around a text, or the whole of it.
        spaces = value.pop("spaces", {})
        exact = value.pop("exact", {})
        for field, group in TEXT_FIELDS.items():
            with self._shared(field) as text:
                if field in exact and (as_cell(exact[field]) == text or is_same_number(exact[field], text)):
                    text = exact[field]
                elif not text:
                    continue
                elif field in spaces:
                    before, after = spaces[field]
                    text = before + text + after
                elif field == "id" and "E+" in text:
                    text = whole_digits(text, "the id")
            if field == "pressure":
                text = as_keyword(text)
            if group:
                value.setdefault(group, {})[field] = text
            else:
                value[field] = text

    def _steps(self, restorer: Restorer, exported: Sequence[Json]) -> list[Json]:
        marks = {step["call"] for step in exported}
        has_argument_columns = any(field.startswith(ARGUMENT) for field in self.index)
        steps: list[Json] = []
        for row in self._in_order():
            found = self._steps_in(row, restorer)
            # A step that is as it was exported stays so, even if a value in it is of the wrong type.
            if marks and not has_argument_columns:
                with suppress(InputError):
                    for position, as_typed in enumerate(self._steps_in(row, Restorer(None))):
                        if call_mark(as_typed) in marks:
                            found[position] = as_typed
            for step in found:
                self.places["golden", len(steps)] = self.table.place(row.number)
                steps.append(step)
        return steps

    def _steps_in(self, row: Row, restorer: Restorer) -> list[Json]:
        with self._cell(row, "golden") as text:
            steps = read_steps(text, restorer)
        with self._cell(row, "tool") as text:
            if text and not steps:
                steps = read_steps(_as_call(text), restorer)
        for field in self.index:
            if field not in ("arguments", "actor") and not field.startswith(ARGUMENT):
                continue
            with self._cell(row, field) as text:
                if not text:
                    continue
                if len(steps) != 1:
                    raise InputError("This belongs to a step, but the row does not name one tool.", "Name it.")
                _add_to_step(steps[0], field, text, restorer)
        return steps

    def _in_order(self) -> Sequence[Row]:
        numbered: dict[float, Row] = {}
        number = 0.0
        for row in self.rows:
            with self._cell(row, "step") as text:
                digits = _AROUND_A_STEP_NUMBER.sub("", text)
                if digits:
                    number = read_number(digits)
                else:
                    number += _JUST_AFTER
                if number in numbered:
                    problem = f"Step {digits} of this task is also in row {numbered[number].number}."
                    raise InputError(problem, "Give each step its own number, and each task its own id.")
                numbered[number] = row
        return [numbered[number] for number in sorted(numbered)]

    def _text(self, row: Row, field: str) -> str:
        if field not in self.index:
            return ""
        return row.cells[self.index[field]]

    @contextmanager
    def _cell(self, row: Row, field: str) -> Iterator[str]:
        """Give a cell's text, and put the cell's place on any `InputError` that is raised while it is in use."""
        try:
            yield self._text(row, field)
        except InputError as error:
            place = self.table.place(row.number)
            if field in self.index:
                place += f", column “{self.columns[self.index[field]].header}”"
            raise InputError(error.problem, error.fix, self.table.file, place) from None

    @contextmanager
    def _shared(self, field: str) -> Iterator[str]:
        """Give a cell that is about the whole task. Any of the task's rows may fill it, as long as they agree."""
        filled = [row for row in self.rows if self._text(row, field)]
        first = (filled or self.rows)[0]
        for row in filled[1:]:
            with self._cell(row, field) as text:
                if not _agree(field, text, self._text(first, field)):
                    problem = f"This differs from row {first.number}, which is of the same task."
                    raise InputError(problem, "Keep one of the two, or give each task its own id.")
        with self._cell(first, field) as text:
            yield text


def _domain(name: str, find: DomainFinder) -> tuple[str, Domain | None]:
    """Return the domain's name and the domain, if it is found. A spreadsheet capitalises, so Retail may be retail."""
    for spelling in dict.fromkeys((name, as_keyword(name))):
        with suppress(InputError):
            return spelling, find(spelling)
    return name, None


def _as_call(tool: str) -> str:
    """Return a `tool` cell as `read_steps` can read it. The cell may hold a name, or a whole call already."""
    if "(" in tool or "{" in tool or tool.lower() == "none":
        return tool
    try:
        parse_calls(f"{tool}()")
    except InputError:
        raise InputError(f"{quoted(tool)} is not the name of a tool.", "Write it as the domain does.") from None
    return f"{tool}()"


def _add_to_step(step: Json, field: str, text: str, restorer: Restorer) -> None:
    if field == "actor":
        step["actor"] = read_actor(text)
        return
    schema = argument_schema(restorer.domain, step["tool"])
    if field == "arguments":
        arguments = restorer.written(parse_arguments(text), schema)
    else:
        name = field.removeprefix(ARGUMENT)
        arguments = {name: restorer.cell(text, schema.get("properties", {}).get(name, {}), name)}
    if twice := arguments.keys() & step["arguments"]:
        raise InputError(f"“{min(twice)}” is given twice in one step.", "Keep one of the two.")
    step["arguments"] = {**step["arguments"], **arguments}


def _exported_value(more: str) -> Json:
    if not more:
        return {}
    value = parse_json(more)
    if not isinstance(value, dict):
        raise InputError("This is not what Goldsmith exported.", "Map the column to keep or ignore.")
    check_format(Document(value))
    return value


def _agree(field: str, one: str, other: str) -> bool:
    if field in ("domain", "pressure"):
        return as_keyword(one) == as_keyword(other)
    return one == other
