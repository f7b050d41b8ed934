"""A task's set-up and its assertions: built from a record's fields, and said in plain words."""

from itertools import takewhile
from typing import NamedTuple, TypeAlias

from authoring.conditions import Comparison, comparisons_in, condition_words, path_in, reference
from authoring.edits import edited
from authoring.wording import call_words, path_words, value_words
from basics.errors import GoldsmithError
from basics.values import Json, at_path, leaves, thaw
from domains.kit import Call, Case, Domain, State
from task_format import After, Assertion, Patch, Task, ToolCall
from validation.replay import SetupError, Siblings, start_state

Path: TypeAlias = tuple[str | int, ...]
_LONGEST_FIXED_LIST = 12
"""A field with more different texts than this is taken for free text."""


class FieldValue(NamedTuple):
    """A field value is what a form holds for a change to one field, or for an assertion on one."""

    record: tuple[str, str]
    path: Path
    how: str
    value: Json


def fields_of(record: Json) -> dict[Path, Json]:
    """Return each single value of a record, by its path."""
    return {path: value for path, value in leaves(record) if value is not None}


def values_seen(state: State, table: str, path: Path) -> list[str]:
    """Return the texts that a field has in the table, if they are few enough to be a fixed list."""
    pattern = ["*" if isinstance(part, int) else part for part in path]
    seen = set()
    for record in state.base.tables[table].values():
        for value in at_path(record, pattern):
            if isinstance(value, str):
                seen.add(value)
    return sorted(seen) if len(seen) <= _LONGEST_FIXED_LIST else []


def field_patch(state: State, table: str, id: str, path: Path, value: Json) -> Patch:
    """Return a patch that sets one field. A patch replaces a list whole, so it may carry the rest of a list."""
    record = here = thaw(state.record(table, id))
    for part in path[:-1]:
        here = here[part]
    here[path[-1]] = value
    keys = list(takewhile(lambda part: isinstance(part, str), path))
    [fields] = at_path(record, [str(key) for key in keys])
    for key in reversed(keys):
        fields = {key: fields}
    return Patch(patch={table: {id: fields}})


def patched_field(patch: Patch, before: State) -> FieldValue | None:
    """Return the one field that a patch changes, or None if the patch is not one that the form would make."""
    changed = []
    for table, records in patch.patch.items():
        if table not in before.base.tables:
            return None
        for id, fields in records.items():
            old = fields_of(before.record(table, id))
            for path, value in leaves(fields):
                if old.get(path) != value:
                    changed.append(FieldValue((table, id), path, "is", value))
    if len(changed) != 1:
        return None
    record, path, _, value = changed[0]
    if path in fields_of(before.record(*record)) and field_patch(before, *record, path, value) == patch:
        return changed[0]
    return None


def state_before(task: Task, index: int, domain: Domain, siblings: Siblings) -> State:
    """Return the state before one entry of the set-up, or the domain's data if an earlier entry fails."""
    earlier = [entry for n, entry in enumerate(task.setup) if n < index or isinstance(entry, After)]
    try:
        return start_state(edited(task, setup=tuple(earlier)), domain, siblings)
    except SetupError:
        return domain.start


def copy_patch(state: State, table: str, id: str, new_id: str) -> Patch:
    """Return a patch that adds a record which is like another but for its id."""
    new_id = new_id.strip()
    if not new_id or state.record(table, new_id):
        raise GoldsmithError("Give the copy an id that no record has yet.")
    record = thaw(state.record(table, id))
    for field, value in record.items():
        if value == id:
            record[field] = new_id
    return Patch(patch={table: {new_id: record}})


def starting_after(task: Task, earlier: str | None) -> Task:
    """Return the task starting from the end of another, or from the domain's data if `earlier` is None."""
    rest = [entry for entry in task.setup if not isinstance(entry, After)]
    return edited(task, setup=(After(after=earlier), *rest) if earlier else tuple(rest))


def setup_words(entry: After | Patch | ToolCall, domain: Domain, state: State, case: Case) -> str:
    """Return one entry of a set-up in plain words. `state` is the one before the entry."""
    if isinstance(entry, After):
        return f"Start from the end of task {entry.after}"
    if isinstance(entry, ToolCall):
        return call_words(domain, state, entry.call, case)
    parts = []
    for table, records in entry.patch.items():
        for id, fields in records.items():
            parts.append(_patch_words(domain, state, table, id, fields))
    return ". ".join(parts)


def _patch_words(domain: Domain, state: State, table: str, id: str, fields: Json) -> str:
    record = state.record(table, id) if table in state.base.tables else None
    name = domain.label(state, table, id) if record else id
    if fields is None:
        return f"Remove {name}"
    if record is None:
        return f"Add {state.base.nouns.get(table, table)} {id}"
    old = fields_of(record)
    changes = []
    for path, value in leaves(fields):
        if old.get(path) != value:
            changes.append(f"{path_words(path)} is {value_words(value)}")
    return f"In {name}: {', '.join(changes) or value_words(fields)}"


def field_assertion(table: str, id: str, path: Path, how: str, value: Json) -> Assertion:
    """Return an assertion that compares one field of a record with a value."""
    if how == "is":
        return Assertion(table=table, id=id, field=".".join(map(str, path)), equals=value)
    return Assertion(table=table, id=id, that=Comparison(reference("record", path), how, value).expression)


def asserted_field(assertion: Assertion, state: State) -> FieldValue | None:
    """Return the one field that an assertion is about, or None if the form would not make that assertion."""
    record = (assertion.table or "", assertion.id or "")
    fields = fields_of(state.record(*record)) if record[0] in state.base.tables else {}
    if not assertion.that:
        path = next((path for path in fields if ".".join(map(str, path)) == assertion.field), None)
        return FieldValue(record, path, "is", assertion.equals) if path else None
    lines = comparisons_in(assertion.that) or []
    if len(lines) != 1 or (compared := tuple(path_in(lines[0].field)[1:])) not in fields:
        return None
    return FieldValue(record, compared, lines[0].how, lines[0].value)


def assertion_words(assertion: Assertion, domain: Domain, state: State, case: Case) -> str:
    """Return an assertion in plain words."""
    if assertion.tool:
        call = call_words(domain, state, Call(assertion.tool, assertion.arguments, assertion.actor), case)
        return f"“{call}” answers {value_words(assertion.equals)}"
    name = domain.label(state, assertion.table or "", assertion.id or "")
    if assertion.that:
        return f"In {name}: {condition_words(assertion.that)}"
    path: list[str | int] = []
    for part in (assertion.field or "").split("."):
        # One or two digits are a position in a list; more are an id.
        is_position = part.isdecimal() and len(part) <= 2
        path.append(int(part) if is_position else part)
    return f"In {name}: {path_words(path)} is {value_words(assertion.equals)}"
