"""Undoing an import: what that would do comes first."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import shown_ids
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import Tone, notify, table, tag, text
from goldsmith.pages.shell import session
from review_queue.tasks import undoing
from review_queue.tasks.undoing import Import, Undone

_MOST_LISTED = 200
_RESULTS: dict[str, tuple[str, Tone]] = {
    "left": ("Left as it is", "quiet"),
    "restored": ("Restored", "info"),
    "archived": ("Archived", "warn"),
}


def show() -> None:
    """Draw the latest imports, and what undoing the chosen one would do."""
    workspace, who = session.workspace(), session.who()
    imports = undoing.imports(workspace, who)
    if not imports:
        text("There is no import that you could undo.", "muted")
        return
    chosen = pick("Which import", imports, _import_words, "import:undo")
    if chosen is None:
        text("Undoing an import archives the tasks that it added, and takes back its changes to others.", "muted")
        return
    plan = undoing.preview(workspace, who, chosen.id)
    changing = sum(task.result != "left" for task in plan)
    text("What undoing would do", "section")
    if st.button(f"Undo it for {counted(changing, 'task')}", type="primary", disabled=not changing):
        with st.spinner("Working. Keep this page open."):
            counts = Counter(task.result for task in undoing.undo(workspace, who, chosen.id))
        notify(f"Archived: {counts['archived']:,}. Restored: {counts['restored']:,}. Left: {counts['left']:,}.")
        st.rerun()
    _show_plan(plan)


def _import_words(one: Import) -> str:
    return f"{one.source or 'Tasks'}: {counted(one.tasks, 'task')}, by {one.who}, {one.at:%d %b %Y, %H:%M} UTC"


def _show_plan(plan: Sequence[Undone]) -> None:
    listed = sorted(plan, key=lambda task: list(_RESULTS).index(task.result))[:_MOST_LISTED]
    ids = shown_ids(task.ref for task in listed)
    rows = []
    for task in listed:
        rows.append((escape(f"{task.ref.domain} · {ids[task.ref]}"), tag(*_RESULTS[task.result]), escape(task.words)))
    st.html(table(rows, ("Task", "", ""), "list"))
    if len(plan) > _MOST_LISTED:
        text(f"And {len(plan) - _MOST_LISTED:,} more.", "muted")
