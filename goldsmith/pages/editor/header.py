"""The top of the editor: where the task stands, and sending it to review."""

from collections import Counter
from html import escape

import streamlit as st

from authoring.edits import copy_of
from basics.english.plurals import counted
from goldsmith.pages.editor import conflicts, recovery
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.review.feedback import show_feedback
from goldsmith.pages.parts.task.tasks import stage_tag
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, notify, report_tag, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import discovered, go, link
from review_queue.tasks import drafts
from review_queue.tasks.summaries import APPROVED, ARCHIVED, CHECKS, DRAFT, REJECTED, RETURNED
from validation.readings import UNREAD, passes_checks

_ELSEWHERE = {"review": "Open the review screen", "history": "History", "templates": "Make more like this"}
_LEAVING_REVIEW = (
    "If you submit it again, its review starts from the first stage, and approvals that it has now no longer count. "
    "Its comments stay."
)


def show(editing: Editing) -> None:
    task, summary = editing.task, editing.summary
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="gs-task-header"):
        st.html(html(summary.title or task.id, "title") + f'<div class="gs-line">{_standing(editing)}</div>')
        st.button("Undo", icon=":material/undo:", type="tertiary", disabled=not editing.earlier, on_click=editing.undo)
        with st.popover("More", type="tertiary"), st.container(gap=None, key="gs-more"), errors_shown():
            _more(editing)
        can_submit = summary.stage in (DRAFT, RETURNED) and not (editing.is_blank or editing.unsaved)
        label = "Submit again" if summary.stage == RETURNED else "Submit"
        if summary.faulty_on_purpose and st.button("Work on a copy", type="primary"):
            _copy(editing)
        submitted = not summary.faulty_on_purpose and st.button(label, type="primary", disabled=not can_submit)
    recovery.listen(editing)
    if submitted and editing.overtaken:
        st.warning("This task was changed elsewhere just now, so it was not submitted. Look it over first.")
    elif submitted:
        with errors_shown():
            after = drafts.submit(session.workspace(), session.who(), summary.ref)
            notify("It failed the checks, and came back." if after.stage == RETURNED else "Submitted for review.")
            st.rerun()
    show_feedback(summary)
    if editing.unsaved:
        conflicts.show(editing)
    elif task.metadata.faulty_on_purpose:
        fault = task.metadata.faulty_on_purpose
        st.info(escaped(f"This example is faulty on purpose. {fault} It can't be submitted; a copy can."))
    elif summary.in_review or summary.stage == CHECKS:
        st.info("This task is in review. If you change it, it becomes a draft and you will need to submit it again.")
    elif summary.stage == APPROVED:
        st.success("This task is approved. If you change it, it becomes a draft and will need a new review.")
    elif summary.stage == REJECTED:
        st.info("This task was rejected. Only a lead can change it, and that makes it a draft again.")
    elif summary.stage == ARCHIVED:
        st.info("This task is archived. If you change it, it comes back.")


def _standing(editing: Editing) -> str:
    task = editing.task
    found = Counter(finding.severity for finding in editing.report.findings if finding.code != UNREAD)
    counts = [counted(found[severity], severity) for severity in ("error", "question") if found[severity]]
    if found["confirm"]:
        counts.append(f"{found['confirm']} to confirm")
    verdict, counts = ("", []) if editing.is_blank else (report_tag(editing.report), counts)
    saved = tag("Not saved", "bad") if editing.unsaved else '<span class="gs-saved"><span>Saved</span></span>'
    facts = " · ".join([*counts, saved])
    name = f"{task.domain} · {task.id}" if editing.summary.title else task.domain
    facts = f'<span data-receipt="{recovery.receipt(editing)}">{facts}</span>'
    return f"<span>{escape(name)}</span>{stage_tag(editing.summary)}{verdict}{facts}"


def _more(editing: Editing) -> None:
    workspace, who, summary = session.workspace(), session.who(), editing.summary
    for page, label in _ELSEWHERE.items():
        if page in discovered() and (page != "templates" or passes_checks(editing.report)):
            link(page, label, domain=summary.domain, id=summary.id)
    if st.button("Make a copy", type="tertiary"):
        _copy(editing)
    if summary.stage in (DRAFT, RETURNED, REJECTED) and st.button("Archive", type="tertiary"):
        drafts.archive(workspace, who, summary.ref)
        notify(f"Task {summary.id} is archived. Filter by that stage to find it again.")
        go("tasks")
    if summary.stage == ARCHIVED and st.button("Bring it back", type="tertiary"):
        drafts.revive(workspace, who, summary.ref)
        st.rerun()
    if summary.in_review:
        with st.expander("Take it out of review", type="compact", width=300):
            text(_LEAVING_REVIEW, "muted")
            if st.button("Make it a draft"):
                drafts.withdraw(workspace, who, summary.ref)
                st.rerun()


def _copy(editing: Editing) -> None:
    workspace, task = session.workspace(), editing.task
    copy = copy_of(task, drafts.free_id(workspace, task.domain, task.id[:180]))
    drafts.save(workspace, session.who(), copy)
    notify("This is the copy.")
    go("editor", domain=copy.domain, id=copy.id)
