"""A task's set-up and its assertions: built from a record's fields, and said in plain words."""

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


class FieldValue(NamedTuple):
    """What a form holds for a change to one field, or for an assertion on one."""

    record: tuple[str, str]
    path: Path
    how: str
    value: Json


def fields_of(record: Json) -> dict[Path, Json]:
    """Each single value of a record, by its path."""
    return {path: value for path, value in leaves(record) if value is not None}


def values_seen(state: State, table: str, path: Path) -> list[str]:
    """The texts that this field has in the table, if they are few enough to be a fixed list, such as statuses."""
    pattern = ["*" if isinstance(part, int) else part for part in path]
    rows = state.base.tables[table].values()
    seen = {value for record in rows for value in at_path(record, pattern) if isinstance(value, str)}
    return sorted(seen) if len(seen) <= 12 else []


def field_patch(state: State, table: str, id: str, path: Path, value: Json) -> Patch:
    """Sets one field. A patch replaces a list as a whole, so one inside a list carries the rest of that list."""
    record = here = thaw(state.record(table, id))
    for part in path[:-1]:
        here = here[part]
    here[path[-1]] = value
    keys = path[: next((n for n, part in enumerate(path) if isinstance(part, int)), len(path))]
    [fields] = at_path(record, [str(key) for key in keys])
    for key in reversed(keys):
        fields = {key: fields}
    return Patch(patch={table: {id: fields}})


def patched_field(patch: Patch, before: State) -> FieldValue | None:
    """None unless it changes just one field, as the form does."""
    found = [
        FieldValue((table, id), path, "is", value)
        for table, records in patch.patch.items()
        for id, fields in records.items()
        for path, value in leaves(fields)
        if table not in before.base.tables or fields_of(before.record(table, id)).get(path) != value
    ]
    if len(found) != 1 or found[0].record[0] not in before.base.tables:
        return None
    record, path, _, value = found[0]
    same = path in fields_of(before.record(*record)) and field_patch(before, *record, path, value) == patch
    return found[0] if same else None


def state_before(task: Task, index: int, domain: Domain, siblings: Siblings) -> State:
    """Before one entry of the set-up. Where an earlier entry fails, the domain's own data."""
    earlier = [entry for n, entry in enumerate(task.setup) if n < index or isinstance(entry, After)]
    try:
        return start_state(edited(task, setup=tuple(earlier)), domain, siblings)
    except SetupError:
        return domain.start


def copy_patch(state: State, table: str, id: str, new_id: str) -> Patch:
    """Adds a record that is like another but for its id."""
    if not new_id.strip() or state.record(table, new_id.strip()):
        raise GoldsmithError("Give the copy an id that no record has yet.")
    record = thaw(state.record(table, id))
    return Patch(patch={table: {new_id.strip(): {k: new_id.strip() if v == id else v for k, v in record.items()}}})


def starting_after(task: Task, earlier: str | None) -> Task:
    rest = [entry for entry in task.setup if not isinstance(entry, After)]
    return edited(task, setup=(After(after=earlier), *rest) if earlier else tuple(rest))


def setup_words(entry: After | Patch | ToolCall, domain: Domain, state: State, case: Case) -> str:
    """`state` is the one before the entry."""
    if isinstance(entry, After):
        return f"Start from the end of task {entry.after}"
    if isinstance(entry, ToolCall):
        return call_words(domain, state, entry.call, case)
    parts = []
    for table, records in entry.patch.items():
        for id, fields in records.items():
            record = state.record(table, id) if table in state.base.tables else None
            name = domain.label(state, table, id) if record else id
            if fields is None or record is None:
                parts.append(f"Remove {name}" if fields is None else f"Add {state.base.nouns.get(table, table)} {id}")
                continue
            old = fields_of(record)
            sets = [f"{path_words(p)} is {value_words(v)}" for p, v in leaves(fields) if old.get(p) != v]
            parts.append(f"In {name}: {', '.join(sets) or value_words(fields)}")
    return ". ".join(parts)


def field_assertion(table: str, id: str, path: Path, how: str, value: Json) -> Assertion:
    if how == "is":
        return Assertion(table=table, id=id, field=".".join(map(str, path)), equals=value)
    return Assertion(table=table, id=id, that=Comparison(reference("record", path), how, value).expression)


def asserted_field(assertion: Assertion, state: State) -> FieldValue | None:
    """None unless it is about one field that `state` has, as the form makes it."""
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
    if assertion.tool:
        call = call_words(domain, state, Call(assertion.tool, assertion.arguments, assertion.actor), case)
        return f"“{call}” answers {value_words(assertion.equals)}"
    name = domain.label(state, assertion.table or "", assertion.id or "")
    if assertion.that:
        return f"In {name}: {condition_words(assertion.that)}"
    path = [int(part) if part.isdecimal() and len(part) < 3 else part for part in (assertion.field or "").split(".")]
    return f"In {name}: {path_words(path)} is {value_words(assertion.equals)}"
