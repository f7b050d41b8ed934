"""Importing a file: what it would do comes first, and nothing is stored until the user says so."""

from collections import Counter
from html import escape

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from basics.english.plurals import counted
from basics.text_encodings import choosing_encoding, describe_encoding
from goldsmith.pages.import_export import columns, database
from goldsmith.pages.import_export.readings import readings_input
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.encodings import encoding_picker
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import Tone, escaped, html, notify, table, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.tasks import search
from review_queue.tasks.importing import Imported, Result, import_tasks
from review_queue.tasks.summaries import DRAFT
from review_queue.tasks.task_files import Upload, read_upload
from task_format import Loaded, LoadedTask
from task_format.call_text import call_text
from task_format.detection import MAX_JSON_BYTES
from validation.readings.files import ReadingIndex

_ON_A_PAGE = 20
_ERRORS_SHOWN = 20
_STEPS_SHOWN = 4
_RESULTS: dict[Result, tuple[str, Tone]] = {
    "refused": ("Can't be imported", "bad"),
    "conflict": ("Changed in both", "warn"),
    "kept": ("Edited here", "warn"),
    "updated": ("Updated", "info"),
    "added": ("New", "good"),
    "unchanged": ("Unchanged", "quiet"),
}


def show() -> None:
    with st.container(horizontal=True, wrap=False):
        file = st.file_uploader(
            "A spreadsheet (CSV or Excel), or a task file (YAML, JSON or JSON Lines; Goldsmith's or τ²'s)",
            max_upload_size=MAX_JSON_BYTES >> 20,
        )
        domain = st.selectbox(
            "Domain, where the file names none",
            sorted({*domain_names(to_write_in=True), *database.domains_that_need_data()}),
            None,
            placeholder="As in the file",
            width=260,
        )
        encoding = encoding_picker("import:encoding")
    if file is None:
        text(
            "A sheet needs a column each for the task's id, the prompt and the golden steps, with a row for each task "
            'or for each step. Write a step like cancel_pending_order(order_id="#W1", reason="no longer needed"). '
            "You will see what the file holds before anything is stored. Importing it again updates its tasks.",
            "muted",
        )
        return
    sheet_key = f"import:{file.file_id}:sheet"
    mapping_key = keyed(f"import:{file.file_id}:mapping", st.session_state.get(sheet_key), encoding)
    upload, guess = _read(file, domain, st.session_state.get(mapping_key), st.session_state.get(sheet_key), encoding)
    if guess:
        st.info(
            f"This file is not UTF-8, and was read as {describe_encoding(guess)}. "
            "If its letters look wrong, choose another encoding above."
        )
    if not database.is_settled(upload.loaded.tasks, encoding):
        return
    if upload.sheet is None:
        _preview(upload.loaded, file)
        return
    left, right = st.columns([1, 2.4], gap="large")
    with left:
        if len(sheets := upload.sheet.table.sheets) > 1:
            st.selectbox("Sheet", sheets, sheets.index(upload.sheet.table.sheet), key=sheet_key)
            st.warning(f"This workbook has {len(sheets)} sheets. Only the one chosen here is imported.")
        columns.show(upload.sheet, mapping_key)
    with right:
        _preview(upload.loaded, file)


def _read(
    file: UploadedFile, domain: str | None, mapping: dict[str, str] | None, sheet: str | None, encoding: str | None
) -> tuple[Upload, str | None]:
    """Return what the file holds, and its encoding if that was guessed. It is read again only if a choice changes."""
    asked = (file.file_id, domain, mapping, sheet, encoding)
    if st.session_state.get("import:read", (None,))[0] != asked:
        with st.spinner("Reading the file"), choosing_encoding(encoding) as choice:
            upload = read_upload(session.workspace(), file.getvalue(), file.name, domain, mapping, sheet)
        st.session_state["import:read"] = (asked, upload, choice.guesses.get(file.name))
    return st.session_state["import:read"][1:]


def _preview(loaded: Loaded, file: UploadedFile) -> None:
    text("What importing would do", "section")
    if loaded.errors:
        lines = [str(error) for error in loaded.errors[:_ERRORS_SHOWN]]
        if loaded.entries:
            lines.insert(0, "These are left out:")
        if len(loaded.errors) > _ERRORS_SHOWN:
            lines.append(f"There are {len(loaded.errors) - _ERRORS_SHOWN:,} more.")
        st.error(escaped("\n".join(lines)))
    if not loaded.entries:
        return
    readings = readings_input(f"import:{file.file_id}", loaded.tasks)
    overwrite_key = f"import:{file.file_id}:overwrite"
    overwrite = st.session_state.get(overwrite_key, False)
    plan = import_tasks(session.workspace(), session.who(), loaded.tasks, overwrite=overwrite, preview=True)
    counts = Counter(planned.result for planned in plan)
    if costly := sum(bool(planned.cost) for planned in plan):
        st.warning(
            f"Updating would send {counted(costly, 'task')} back to being a draft. Each says below what it loses."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(" ".join(tag(f"{words}: {counts[r]:,}", tone) for r, (words, tone) in _RESULTS.items() if counts[r]))
        if overwrite or counts["conflict"] or counts["kept"]:
            st.checkbox("Replace edits made here", key=overwrite_key, help="They stay in each task's history.")
        submit = st.checkbox("Submit for review", help="Otherwise they are your drafts.")
        number = counts["added"] + counts["updated"]
        if submit or readings is not None:
            number += counts["unchanged"]
        if st.button(
            f"Import {counted(number, 'task')}" if number else "Nothing to import", type="primary", disabled=not number
        ):
            _store(loaded, file.name, submit, overwrite, readings or ReadingIndex())
    order = list(_RESULTS)
    rows = sorted(
        zip(loaded.entries, plan, strict=True),
        key=lambda row: (order.index(row[1].result), not row[1].cost, not row[0].notes),
    )
    key = keyed("import:page", file.file_id, len(rows))
    start = (st.session_state.get(key, 1) - 1) * _ON_A_PAGE
    st.html(
        table((_cells(*row) for row in rows[start : start + _ON_A_PAGE]), ("Task", "Prompt", "Golden path"), "import")
    )
    if len(rows) > _ON_A_PAGE:
        st.pagination(-(-len(rows) // _ON_A_PAGE), key=key)


def _store(loaded: Loaded, name: str, submit: bool, overwrite: bool, readings: ReadingIndex) -> None:
    bar = st.progress(0.0)
    done = import_tasks(
        session.workspace(),
        session.who(),
        loaded.tasks,
        name,
        submit=submit,
        overwrite=overwrite,
        progress=lambda number: bar.progress(number / len(loaded.entries)),
        readings_of=readings.of,
    )
    counts = Counter(imported.result for imported in done)
    notify(f"Imported {name}: {counts['added']:,} new, {counts['updated']:,} updated.")
    if left_out := counts["refused"] + counts["conflict"] + counts["kept"] + len(loaded.errors):
        notify(f"Left out: {left_out:,}.")
    if kept := sum(imported.readings for imported in done):
        notify(f"{counted(kept, 'new reading')} came with them.")
    if submit:
        drafts = set(search.refs(session.workspace(), search.Filter(stage=DRAFT)))
        if unsent := sum(imported.ref in drafts for imported in done):
            notify(f"Not submitted, and still drafts: {unsent:,}.")
    del st.session_state["import:read"]
    go("tasks")


def _cells(entry: LoadedTask, planned: Imported) -> tuple[str, str, str]:
    task = entry.task
    calls = [escape(_clipped(call_text(step.tool, step.arguments), 140)) for step in task.golden[:_STEPS_SHOWN]]
    if len(task.golden) > _STEPS_SHOWN:
        calls.append(f"and {counted(len(task.golden) - _STEPS_SHOWN, 'more step')}")
    remarks = "".join(html(remark, "quote") for remark in (planned.reason, planned.cost, *entry.notes) if remark)
    return (
        html(task.id, "strong") + html(f"{task.domain} · {entry.place}", "muted") + tag(*_RESULTS[planned.result]),
        html(_clipped(task.prompt.request or task.prompt.text, 220)),
        ("<br>".join(calls) or html("No steps", "muted")) + remarks,
    )


def _clipped(words: str, most: int) -> str:
    words = " ".join(words.split())
    return words if len(words) <= most else f"{words[:most]}…"
