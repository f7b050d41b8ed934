"""Which column of a sheet holds which part of a task.

Each header claims the fields that it is a name for. The claims of all the headers are then granted best first, so that
in a sheet with both "Task ID" and "Task", the first is the id and the second the prompt. What the user has mapped
comes before any claim. Last, in a sheet with a row a step, a column that is named after an argument of its rows' tools
holds that argument.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from basics.errors import InputError
from task_format.documents import closest
from task_format.sheets.tables import SheetTable

ARGUMENT = "argument:"
"""A field such as `argument:order_id` starts with this. Its column holds that one argument of a step."""

FIELDS = {
    "id": "the task's id",
    "domain": "the task's domain",
    "title": "the task's title",
    "tests": "the clause under test",
    "pressure": "how hard the customer pushes",
    "customer": "the customer's id",
    "persona": "who the customer is",
    "known": "what the customer knows",
    "unknown": "what the customer doesn't know",
    "request": "what the customer wants, or the whole prompt",
    "instructions": "how the customer behaves",
    "golden": "the golden steps, as calls or JSON",
    "must_say": "what the agent must say, one a line",
    "must_not_say": "what the agent must not say, one a line",
    "tags": "tags, with commas between",
    "notes": "notes",
    "step": "a step's number",
    "tool": "a step's tool",
    "arguments": "a step's arguments",
    "actor": "who takes a step: agent or customer",
    "more": "the rest of an exported task",
    "keep": "other: keep it with the task",
    "ignore": "other: leave it out",
}
PROMPT_FIELDS = ("persona", "known", "unknown", "request", "instructions")
# Likeliest first: where two columns claim a field, the earlier name wins.
_OTHER_NAMES = {
    "id": "task_id case_id test_id scenario_id task_no task_number task_name task case",
    "domain": "environment env",
    "title": "task_title name",
    "tests": "clause policy_clause clause_under_test",
    "customer": "customer_id user_id user",
    "persona": "personality",
    "known": "known_info known_information",
    "unknown": "unknown_info unknown_information",
    "request": "prompt reason_for_call user_prompt customer_prompt customer_request user_request instruction "
    "user_instruction user_scenario scenario task",
    "instructions": "task_instructions behaviour behavior",
    "golden": "golden_path golden_steps golden_actions golden_calls golden_sequence expected_actions expected_calls "
    "expected_tool_calls expected_steps tool_calls ground_truth actions steps calls tool_call call",
    "must_say": "communicate_info outputs expected_outputs expected_output must_mention",
    "must_not_say": "must_not_mention do_not_say never_say",
    "tags": "labels tag",
    "notes": "note comments comment purpose",
    "step": "step_no step_number step_order sequence seq",
    "tool": "tool_name action action_name function function_name",
    "arguments": "args kwargs parameters params tool_arguments",
    "actor": "requestor",
}
_SHARED_FIELDS = ("keep", "ignore")
"""Any number of columns may have one of these fields. Each other field belongs to a single column."""
_NEVER_ARGUMENTS = ("id", "tool", "step", "arguments", "more")
_NEEDED = {
    "the task's id": ("id",),
    "the prompt": ("request", *PROMPT_FIELDS),
    "the golden steps": ("golden", "tool"),
}
_LONGEST_HEADER = 60
_LONGEST_LIST_OF_HEADERS = 300
# In a shorter header, one changed letter makes another word and not a misspelling.
_SHORTEST_MISSPELT = 5
_MISSPELLING_LIKENESS = 0.85
_MAP_FIX = 'Rename a column, or say which it is: on the Import page, or as in --map "{header}={field}".'


@dataclass(frozen=True, slots=True)
class Column:
    """A column is a header, the field that it is taken for, and its first cell as a sample."""

    header: str
    field: str
    """This is one of `FIELDS`, or `argument:NAME`."""
    sample: str = ""


class _Claim(NamedTuple):
    """A claim is a header's bid for a field. Of two claims, the lesser is the better."""

    is_misspelt: bool
    rank: int
    column: int
    field: str


@lru_cache(maxsize=4096)
def field_for(header: str) -> str | None:
    """Return the field that a header suggests by itself, or None."""
    claims = _claims(header, column=0)
    if not claims:
        return None
    return min(claims, key=lambda claim: claim.rank).field


def argument_for(header: str) -> str:
    """Return the field of a column that holds one argument, and is named after it."""
    return ARGUMENT + (re.sub(r"^arg(?:ument)?s?_", "", _snake(header)) or header)


def corrected(mapping: Mapping[str, str], header: str, field: str) -> dict[str, str]:
    """Return the mapping with one column changed. Another column that held this field is now only kept."""
    result = dict(mapping)
    for other, held in mapping.items():
        if held == field and field not in _SHARED_FIELDS:
            result[other] = "keep"
    result[header] = field
    return result


def map_columns(
    table: SheetTable, given: Mapping[str, str], arguments_of: Callable[[str], Collection[str]]
) -> list[Column]:
    """Return what each column holds. `given` corrects the guess, and `arguments_of` names a tool's arguments."""
    chosen = _chosen_fields(table, given)
    fields = dict(chosen)
    claims = []
    for index, header in enumerate(table.header):
        claims += _claims(header, index)
    for claim in sorted(claims):
        if claim.column not in fields and claim.field not in fields.values():
            fields[claim.column] = claim.field
    # An exported sheet has all of a step's arguments in one cell.
    is_export = "more" in fields.values() and "arguments" in fields.values()
    if "tool" in fields.values() and not is_export:
        fields = fields | _argument_fields(table, fields, arguments_of) | chosen
    columns = []
    for index, header in enumerate(table.header):
        columns.append(Column(header, fields.get(index, "keep"), next(table.filled_cells(index), "")))
    return columns


def missing_column(table: SheetTable, columns: list[Column]) -> InputError | None:
    """Return the error for a sheet that lacks a column for the id, the prompt or the steps. Otherwise return None."""
    fields = {column.field for column in columns}
    spare = next((column.header for column in columns if column.field == "keep"), "Header")
    for what, wanted in _NEEDED.items():
        if fields.isdisjoint(wanted):
            headers = ", ".join(table.header)[:_LONGEST_LIST_OF_HEADERS]
            problem = f"No column seems to hold {what}: the headers are {headers}."
            fix = _MAP_FIX.format(header=spare, field=wanted[0])
            return InputError(problem, fix, table.file, table.place(table.header_row))
    return None


def _argument_fields(
    table: SheetTable, fields: Mapping[int, str], arguments_of: Callable[[str], Collection[str]]
) -> dict[int, str]:
    tool_column = next(index for index, field in fields.items() if field == "tool")
    found = {}
    for index, header in enumerate(table.header):
        if fields.get(index) in _NEVER_ARGUMENTS:
            continue
        name = argument_for(header).removeprefix(ARGUMENT)
        fits = [name in arguments_of(row.cells[tool_column]) for row in table.rows if row.cells[index]]
        # A header such as user_id also names a field. It is an argument then only if every row's tool takes it.
        if any(fits) and (all(fits) or index not in fields):
            found[index] = ARGUMENT + name
    return found


@cache
def _fields_by_name() -> dict[str, dict[str, int]]:
    """Return, for each name without its underscores, the fields that it can mean and its rank among their names."""
    found: dict[str, dict[str, int]] = {}
    for field in FIELDS:
        if field not in _SHARED_FIELDS:
            for rank, name in enumerate([field, *_OTHER_NAMES.get(field, "").split()]):
                found.setdefault(name.replace("_", ""), {}).setdefault(field, rank)
    return found


def _claims(header: str, column: int) -> list[_Claim]:
    if len(header) > _LONGEST_HEADER:
        return []
    without_remarks = re.sub(r"\(.*?\)", "", header.replace("#", " no"))
    name = _snake(without_remarks).replace("_", "")
    known = _fields_by_name()
    is_misspelt = name not in known
    if is_misspelt and len(name) >= _SHORTEST_MISSPELT:
        name = closest(name, known, _MISSPELLING_LIKENESS) or name
    return [_Claim(is_misspelt, rank, column, field) for field, rank in known.get(name, {}).items()]


def _snake(header: str) -> str:
    words_apart = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", header)
    return re.sub(r"[\W_]+", "_", words_apart.casefold()).strip("_")


def _chosen_fields(table: SheetTable, given: Mapping[str, str]) -> dict[int, str]:
    """Return the user's mapping by the position of each column. Raise `InputError` if it can't be followed."""
    headers = list(map(str.casefold, table.header))
    fields: dict[int, str] = {}
    for header, field in given.items():
        wanted = header.strip().casefold()
        if wanted not in headers:
            fix = f"The headers are {', '.join(table.header)}."
            raise InputError(f"There is no column “{header}”.", fix, table.file)
        is_argument = field.startswith(ARGUMENT) and field != ARGUMENT
        if field not in FIELDS and not is_argument:
            fix = f"Use one of {', '.join(FIELDS)}, or {ARGUMENT}NAME."
            if meant := closest(field, FIELDS) or field_for(field):
                fix = f"Did you mean “{meant}”?"
            raise InputError(f"A column can't be mapped to “{field}”.", fix, table.file)
        if field in fields.values() and field not in _SHARED_FIELDS:
            raise InputError(f"Two columns are mapped to “{field}”.", "Choose one of them.", table.file)
        fields[headers.index(wanted)] = field
    return fields
