"""Which column of a sheet holds which part of a task."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from basics.errors import InputError
from task_format.documents import closest
from task_format.sheets.tables import Row, SheetTable

ARGUMENT = "argument:"
"""As in `argument:order_id`: in a sheet with a row a step, the column holds that one argument."""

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
_NAMES = {
    field: [name.replace("_", "") for name in (field, *_OTHER_NAMES.get(field, "").split())]
    for field in FIELDS
    if field not in ("keep", "ignore")
}
_ALL_NAMES = [name for names in _NAMES.values() for name in names]
_MAP_FIX = 'Rename a column, or say which it is: on the Import page, or as in --map "{header}={field}".'


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    field: str
    """One of `FIELDS`, or `argument:NAME`."""
    sample: str = ""


@lru_cache(maxsize=4096)
def field_for(header: str) -> str | None:
    """The field that a header suggests by itself."""
    return min(_claims(header), default=(0, None), key=lambda claim: claim[0])[1]


def argument_for(header: str) -> str:
    """The field of a column that holds one argument, and is named after it."""
    return ARGUMENT + (re.sub(r"^arg(?:ument)?s?_", "", _snake(header)) or header)


def corrected(mapping: Mapping[str, str], header: str, field: str) -> dict[str, str]:
    """With one column changed. Another that held this field is only kept."""
    is_single = field not in ("keep", "ignore")
    return {
        **{title: "keep" if is_single and held == field else held for title, held in mapping.items()},
        header: field,
    }


def map_columns(
    table: SheetTable, given: Mapping[str, str], takes: Callable[[Row, int], Collection[str]]
) -> list[Column]:
    """`given` corrects the guess, by header. `takes` gives the arguments of the tool in a row's given cell."""
    fields = _given(table, given)
    claims = [(rank, n, field) for n, header in enumerate(table.header) for rank, field in _claims(header)]
    for _, index, field in sorted(claims):
        if index not in fields and field not in fields.values():
            fields[index] = field
    tool = next((n for n, field in fields.items() if field == "tool"), None)
    # An exported sheet has all of a step's arguments in one cell.
    if tool is not None and not {"more", "arguments"} <= set(fields.values()):
        chosen = _given(table, given)
        for index, header in enumerate(table.header):
            if index not in chosen and fields.get(index) not in ("id", "tool", "step", "arguments", "more"):
                name = argument_for(header).removeprefix(ARGUMENT)
                fits = [name in takes(row, tool) for row in table.rows if row.cells[index]]
                if any(fits) and (all(fits) or index not in fields):
                    fields[index] = ARGUMENT + name
    samples = [next((row.cells[n] for row in table.rows if row.cells[n]), "") for n in range(len(table.header))]
    return [Column(header, fields.get(n, "keep"), samples[n]) for n, header in enumerate(table.header)]


def missing_column(table: SheetTable, columns: list[Column]) -> InputError | None:
    fields = {column.field for column in columns}
    spare = next((column.header for column in columns if column.field == "keep"), "Header")
    for wanted, what in (
        (("id",), "the task's id"),
        (("request", *PROMPT_FIELDS), "the prompt"),
        (("golden", "tool"), "the golden steps"),
    ):
        if not fields.intersection(wanted):
            problem = f"No column seems to hold {what}: the headers are {', '.join(table.header)[:300]}."
            fix = _MAP_FIX.format(header=spare, field=wanted[0])
            return InputError(problem, fix, table.file, table.place(table.header_row))
    return None


def _claims(header: str) -> list[tuple[int, str]]:
    if len(header) > 60:
        return []
    name = _snake(re.sub(r"\(.*?\)", "", header.replace("#", " no"))).replace("_", "")
    misspelt = name not in _ALL_NAMES
    meant = closest(name, _ALL_NAMES, 0.85) if misspelt and len(name) > 4 else name
    return [(names.index(meant) + 100 * misspelt, field) for field, names in _NAMES.items() if meant in names]


def _snake(header: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", header).casefold()).strip("_")


def _given(table: SheetTable, given: Mapping[str, str]) -> dict[int, str]:
    headers = [header.casefold() for header in table.header]
    fields: dict[int, str] = {}
    for header, field in given.items():
        if header.strip().casefold() not in headers:
            raise InputError(
                f"There is no column “{header}”.", f"The headers are {', '.join(table.header)}.", table.file
            )
        if field not in FIELDS and not (field.startswith(ARGUMENT) and field != ARGUMENT):
            meant = closest(field, FIELDS) or field_for(field)
            fix = f"Did you mean “{meant}”?" if meant else f"Use one of {', '.join(FIELDS)}, or {ARGUMENT}NAME."
            raise InputError(f"A column can't be mapped to “{field}”.", fix, table.file)
        if field in fields.values() and field not in ("keep", "ignore"):
            raise InputError(f"Two columns are mapped to “{field}”.", "Choose one of them.", table.file)
        fields[headers.index(header.strip().casefold())] = field
    return fields
