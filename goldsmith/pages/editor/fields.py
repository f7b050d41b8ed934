"""Picking a record, and a field of it."""

from authoring.start_and_end import Path, fields_of
from authoring.wording import heading, path_words, value_words
from basics.values import Json
from domains.kit import State
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.widgets.inputs import pick


def record_picker(
    editing: Editing, state: State, key: str, start: tuple[str, str] | None = None
) -> tuple[str, str] | None:
    """A table and an id. Where records have owners, only the customer's are offered, and `start`."""
    domain, tables = editing.domain, list(state.base.tables)
    table = pick("Kind of record", tables, lambda t: heading(state.base.nouns[t]), f"{key}:table", start and start[0])
    if table is None:
        return None
    given = [start[1]] if start and start[0] == table and state.record(*start) else []
    ids = list(dict.fromkeys([*domain.records_of(state, editing.subject.customer, table), *given]))
    first = next(iter(given or (ids if len(ids) == 1 else ())), None)
    id = pick("Record", ids, lambda id: domain.label(state, table, id), f"{key}:id", first)
    return (table, id) if id else None


def field_picker(record: Json, key: str, start: Path | None = None) -> tuple[Path, Json] | None:
    """A path and the value that it has now."""
    fields = fields_of(record)
    path = pick("Field", list(fields), lambda p: f"{path_words(p)} ({value_words(fields[p])})", f"{key}:field", start)
    return None if path is None else (path, fields[path])
