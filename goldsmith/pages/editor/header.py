"""The top of the editor: where the task stands, and sending it to review."""

from collections import Counter
from html import escape

import streamlit as st

from authoring.edits import copy_of
from authoring.wording import counted
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.tasks import stage_tag
from goldsmith.pages.parts.text import errors_shown, escaped, html, notify, tag, text, verdict_tag
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue import Conflict, drafts
from review_queue.summaries import APPROVED, ARCHIVED, CHECKS, DRAFT, REJECTED, RETURNED


def show(editing: Editing) -> None:
    task, summary = editing.task, editing.summary
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(html(task.metadata.title or task.id, "title") + f'<div class="gs-line">{_standing(editing)}</div>')
        st.button("Undo", icon=":material/undo:", type="tertiary", disabled=not editing.earlier, on_click=editing.undo)
        with st.popover("More", type="tertiary"), errors_shown():
            _more(editing)
        can_submit = summary.stage in (DRAFT, RETURNED) and not (editing.is_blank or summary.faulty_on_purpose)
        label = "Submit again" if summary.stage == RETURNED else "Submit"
        submitted = st.button(label, type="primary", disabled=not can_submit or bool(editing.unsaved))
    if submitted:
        with errors_shown():
            after = drafts.submit(session.workspace(), session.who(), summary.ref)
            notify("It failed the checks, and came back." if after.stage == RETURNED else "Submitted for review.")
            st.rerun()
    if editing.unsaved:
        _unsaved(editing)
    elif task.metadata.faulty_on_purpose:
        st.info(escaped(f"This example is faulty on purpose. {task.metadata.faulty_on_purpose}"))
    elif summary.in_review or summary.stage == CHECKS:
        st.info("This task is in review. If you change it, it becomes a draft and you will need to submit it again.")
    elif summary.stage == APPROVED:
        st.success("This task is approved. If you change it, it becomes a draft and will need a new review.")


def _standing(editing: Editing) -> str:
    task = editing.task
    found = Counter(finding.severity for finding in editing.report.findings)
    counts = [counted(found[severity], severity) for severity in ("error", "question") if found[severity]]
    counts += [f"{found['confirm']} to confirm"] * bool(found["confirm"])
    checked = "" if editing.is_blank else f"{verdict_tag(editing.report.verdict)}<span>{', '.join(counts)}</span>"
    saved = tag("Not saved", "bad") if editing.unsaved else "<span>· Saved</span>"
    return f"<span>{escape(task.domain)} · {escape(task.id)}</span>{stage_tag(editing.summary)}{checked}{saved}"


def _unsaved(editing: Editing) -> None:
    st.error(escaped(str(editing.unsaved)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(editing.unsaved, Conflict):
            st.button("Take their version", on_click=editing.discard)
            st.button("Save mine over theirs", on_click=editing.save, args=(True,))
            text("Theirs stays in the task's history either way.", "muted")
        else:
            st.button("Try to save again", on_click=editing.save)
            st.button("Drop my edit", on_click=editing.discard)


def _more(editing: Editing) -> None:
    workspace, who, summary = session.workspace(), session.who(), editing.summary
    if st.button("Make a copy", type="tertiary"):
        copy = copy_of(editing.task, drafts.free_id(workspace, summary.domain, summary.id[:180]))
        drafts.save(workspace, who, copy)
        notify("This is the copy.")
        go("editor", domain=copy.domain, id=copy.id)
    if summary.stage in (DRAFT, RETURNED, REJECTED) and st.button("Archive", type="tertiary"):
        drafts.archive(workspace, who, summary.ref)
        notify(f"Task {summary.id} is archived. Filter by that stage to find it again.")
        go("tasks")
    if summary.stage == ARCHIVED and st.button("Bring it back", type="tertiary"):
        drafts.revive(workspace, who, summary.ref)
        st.rerun()
    if summary.in_review and st.button("Take it out of review", type="tertiary"):
        drafts.withdraw(workspace, who, summary.ref)
        st.rerun()
    if not summary.round:
        id = st.text_input("Id", summary.id, help="It can change until the task is first submitted.")
        if st.button("Change the id"):
            go("editor", domain=summary.domain, id=drafts.rename(workspace, who, summary.ref, id).id)
