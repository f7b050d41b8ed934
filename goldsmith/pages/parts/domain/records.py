"""Records, tools' results and diffs. Each function returns HTML, for `st.html`."""

from collections.abc import Mapping
from html import escape
from itertools import groupby

from authoring.wording import path_words, value_words
from basics.values import Json
from domains.kit import Change, Domain, State, diff
from goldsmith.pages.parts.widgets.text import html, table

_MOST_ROWS = 60


def record_html(value: Json) -> str:
    """Any JSON value: fields as rows, and a list of like records as a table."""
    if not isinstance(value, dict | list) or not value:
        return escape(value_words(value))
    parts = list(value.values()) if isinstance(value, dict) else value
    more = html(f"and {len(parts) - _MOST_ROWS} more", "muted") if len(parts) > _MOST_ROWS else ""
    if all(isinstance(part, dict) for part in parts) and (isinstance(value, list) or len(parts) > 2):
        columns = list(dict.fromkeys(key for part in parts for key in part))
        keyed = isinstance(value, dict) and not all(key in part.values() for key, part in value.items())
        rows = [[escape(value_words(part[c])) if c in part else "" for c in columns] for part in parts[:_MOST_ROWS]]
        if keyed:
            rows, columns = [[escape(key), *row] for key, row in zip(value, rows, strict=False)], ["", *columns]
        return f'<div class="gs-scroll">{table(rows, (path_words([c]) for c in columns), "list")}</div>{more}'
    if isinstance(value, list):
        nested = any(isinstance(part, dict | list) for part in parts)
        return "".join(map(record_html, parts[:_MOST_ROWS])) + more if nested else escape(value_words(value))
    if all(isinstance(part, dict) and key in part.values() for key, part in value.items()):
        return "".join(f'<div class="gs-block">{_field_html(part)}</div>' for part in parts)
    shown = [(key, part) for key, part in value.items() if part is not None][:_MOST_ROWS]
    return table((escape(path_words([key])), _field_html(part)) for key, part in shown) + more


def _field_html(value: Json) -> str:
    flat = isinstance(value, dict) and not any(isinstance(part, dict | list) for part in value.values())
    return escape(value_words(value)) if flat else record_html(value)


def diff_html(domain: Domain, before: State, after: State, names: Mapping[str, str] | None = None) -> str:
    """What changed, record by record. `names` has what to call ids, as a `Sandbox` gives it."""
    blocks = []
    for (name, id), changes in groupby(diff(before, after), lambda change: (change.table, change.id)):
        label = domain.label(before if before.record(name, id) else after, name, id)
        rows = table(_change_row(change, names) for change in changes)
        blocks.append(f'<div class="gs-diff">{html(label, "strong")}{rows}</div>')
    return "".join(blocks) or html("Nothing changes in the database.", "muted")


def _change_row(change: Change, names: Mapping[str, str] | None) -> tuple[str, str]:
    if not change.path:
        return ("removed", "") if change.after is None else ("new", record_html(change.after))
    old = "" if change.before is None else f"<del>{escape(value_words(change.before, names))}</del> "
    new = "" if change.after is None else f"<ins>{escape(value_words(change.after, names))}</ins>"
    return escape(path_words(change.path)), old + new
