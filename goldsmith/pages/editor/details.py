"""What a task is filed under."""

from collections.abc import Callable
from typing import Any, get_args

import streamlit as st

from authoring.edits import edited
from goldsmith.pages.editor.editing import Editing, bound
from goldsmith.pages.editor.quotes import clause_words
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.tasks import drafts
from task_format.model import Pressure

_ORIGINS = {"person": "", "model": "Drafted by a model", "import": "Imported", "generator": "Generated"}


def show(editing: Editing) -> None:
    task, domain = editing.task, editing.domain

    def field(name: str) -> dict[str, Any]:
        return bound(editing, name, getattr(task, name), lambda v: editing.change(edited(editing.task, **{name: v})))

    def about(name: str, value: object, stored: Callable[[Any], object] = str) -> dict[str, Any]:
        def save(new: object) -> None:
            editing.change(edited(editing.task, metadata=edited(editing.task.metadata, **{name: stored(new)})))

        return bound(editing, name, value, save)

    st.text_input("Title", placeholder="A few words for the task list", **about("title", task.metadata.title))
    clauses = list(dict.fromkeys([*domain.policy.clauses, *([task.tests] if task.tests else [])]))
    label, hint = "The clause that this task tests", "None in particular"
    st.selectbox(label, clauses, None, lambda id: clause_words(domain, id), placeholder=hint, **field("tests"))
    pressures = get_args(Pressure)
    st.radio(
        "How hard the customer pushes", pressures, format_func=str.capitalize, horizontal=True, **field("pressure")
    )
    tags = list(task.metadata.tags)
    st.multiselect("Tags", tags, accept_new_options=True, placeholder="Type a tag", **about("tags", tags, tuple))
    st.text_area("Notes for reviewers", **about("notes", task.metadata.notes))
    if not editing.summary.round:
        _rename(editing)
    origin = _ORIGINS[task.provenance.drafted_by]
    if credit := ". ".join(part for part in (origin, task.provenance.name, task.provenance.source) if part):
        text(credit, "muted")
    if task.imported:
        st.html(folded("What else the import brought", record_html(task.imported)))


def _rename(editing: Editing) -> None:
    ref = editing.summary.ref
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        id = st.text_input("Id", ref.id, help="Links and packs know the task by it. It can change until you submit.")
        clicked = st.button("Change the id", disabled=bool(editing.unsaved))
    if clicked:
        go("editor", domain=ref.domain, id=drafts.rename(session.workspace(), session.who(), ref, id).id)
