"""A task's set-up and its assertions: built from a record's fields, and said in plain words."""

from collections.abc import Sequence

from authoring.conditions import Comparison, condition_words, reference
from authoring.edits import edited
from authoring.wording import call_words, path_words, value_words
from domains.kit import Call, Case, Domain, GoldsmithError, Json, State
from domains.kit.values import at_path, leaves, thaw
from task_format import After, Assertion, Patch, Task, ToolCall

Path = Sequence[str | int]


def fields_of(record: Json) -> dict[tuple[str | int, ...], Json]:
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
            name, record = domain.label(state, table, id), state.record(table, id)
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


def assertion_words(assertion: Assertion, domain: Domain, state: State, case: Case) -> str:
    if assertion.tool:
        call = call_words(domain, state, Call(assertion.tool, assertion.arguments, assertion.actor), case)
        return f"“{call}” answers {value_words(assertion.equals)}"
    name = domain.label(state, assertion.table or "", assertion.id or "")
    if assertion.that:
        return f"In {name}: {condition_words(assertion.that)}"
    path = [int(part) if part.isdecimal() and len(part) < 3 else part for part in (assertion.field or "").split(".")]
    return f"In {name}: {path_words(path)} is {value_words(assertion.equals)}"
