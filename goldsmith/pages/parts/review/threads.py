"""The comments on a task: reading, answering and starting threads, and accepting the edits that they suggest."""

from html import escape

import streamlit as st

from authoring.edits import quotable
from authoring.sandbox import golden_path
from basics.findings import Finding
from goldsmith.pages.parts.review.flags import clause_names
from goldsmith.pages.parts.review.suggestions import suggestion_form
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.widgets.inputs import keyed, pick
from goldsmith.pages.parts.widgets.text import errors_shown, html, moment, notify, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue import Refused, TaskSummary
from review_queue.review import threads
from review_queue.review.reviews import CATEGORIES
from review_queue.review.threads import WHOLE_TASK, Anchor, Thread
from review_queue.tasks.summaries import APPROVED
from validation.subject import Subject

_KINDS = {"task": "The whole task", "step": "A step", "quote": "Words of the prompt", "clause": "A clause"}


def open_count(summary: TaskSummary) -> int:
    return sum(thread.state == "open" for thread in threads.threads(session.workspace(), session.who(), summary.ref))


def show_threads(subject: Subject, summary: TaskSummary) -> None:
    found = threads.threads(session.workspace(), session.who(), summary.ref)
    for thread in found:
        if thread.state == "open":
            _thread(subject, summary, thread)
    if not found:
        text("No comments yet. One can be about a step, words of the prompt or a clause, and suggest an edit.", "muted")
    if st.button("Add a comment", icon=":material/add_comment:"):
        start_comment(subject, summary)
    if closed := [thread for thread in found if thread.state != "open"]:
        with st.expander(f"Closed ({len(closed)})"):
            for thread in closed:
                _thread(subject, summary, thread)


def start_comment(subject: Subject, summary: TaskSummary, about: Finding | None = None) -> None:
    """Opens the dialog. A finding fills it in, and offers its remedies as edits."""
    _comment(subject, summary, about, keyed("comment", summary.revision, about and about.key))


def category_input(key: str) -> str:
    chosen = st.pills("Reason", CATEGORIES, format_func=str.capitalize, key=f"{key}:category")
    return chosen or ""


def _thread(subject: Subject, summary: TaskSummary, thread: Thread) -> None:
    workspace, person, key = session.workspace(), session.person(), f"thread-{thread.id}"
    with st.container(border=True, gap="xsmall", key=key), errors_shown():
        st.html(thread_html(subject, thread))
        if thread.trial:
            link("trial", "Read the transcript", id=thread.trial)
        if thread.state == "resolved" and st.button("Open it again", key=f"{key}:reopen", type="tertiary"):
            threads.resolve(workspace, person.name, thread.id, False)
            st.rerun()
        if thread.state != "open":
            return
        with st.form(f"{key}:reply", clear_on_submit=True, border=False), st.container(horizontal=True, wrap=False):
            body = st.text_input("Reply", key=f"{key}:body", placeholder="Write a reply", label_visibility="collapsed")
            replied = st.form_submit_button("Reply")
        # A reviewer who accepted an edit would have a hand in the task, and could no longer review it.
        own = person.name in (summary.author, summary.editor) or not summary.in_review
        acceptable = thread.suggestion and own and person.can("author", summary.domain)
        if acceptable and (summary.in_review or summary.stage == APPROVED):
            text("Accepting makes the task a draft, which needs a new review.", "muted")
        with st.container(horizontal=True):
            accepted = acceptable and st.button("Accept the edit", key=f"{key}:accept", type="primary")
            resolved = st.button("Resolve", key=f"{key}:resolve", type="tertiary", icon=":material/check:")
        if replied:
            threads.reply(workspace, person.name, thread.id, body)
        elif accepted:
            after = threads.accept(workspace, person.name, thread.id)
            notify(
                "The edit is made." if after.stage == summary.stage else "The edit is made. The task is a draft again."
            )
        elif resolved:
            threads.resolve(workspace, person.name, thread.id)
        if replied or accepted or resolved:
            st.rerun()


def thread_html(subject: Subject, thread: Thread) -> str:
    tags = [tag(thread.category.capitalize(), "warn")] if thread.category else []
    if thread.state == "accepted":
        tags.append(tag("Edit accepted", "good"))
    elif thread.outdated:
        tags.append(tag("Changed since"))
    parts = [f'<div class="gs-line">{"".join(tags)}</div>' if tags else "", _anchor_html(subject, thread.anchor)]
    for number, comment in enumerate(thread.comments):
        by = f'<b>{escape(comment.who)}</b> <span class="gs-muted">{moment(comment.at)}</span>'
        parts.append(f'<div class="gs-block">{by}{html(comment.body)}</div>')
        if thread.suggestion and not number:
            edit = html("Suggested edit", "strong") + edits_html(subject.domain, *thread.suggestion)
            parts.append(f'<div class="gs-block gs-inset">{edit}</div>')
    return "".join(parts)


def _anchor_html(subject: Subject, anchor: Anchor) -> str:
    if anchor.kind == "clause":
        return clause_html(subject.domain, anchor.value)
    if anchor.kind == "step":
        return html(_step_names(subject).get(anchor.value, "A step that has since been removed"), "quote")
    return html(f"“{anchor.value}”", "quote") if anchor.kind == "quote" else ""


def _step_names(subject: Subject) -> dict[str, str]:
    steps = zip(subject.steps, golden_path(subject).tried, strict=True)
    return {played.step.id: f"Step {played.number}: {tried.words.splitlines()[0]}" for played, tried in steps}


@st.dialog("Comment", width="medium")
def _comment(subject: Subject, summary: TaskSummary, about: Finding | None, key: str) -> None:
    anchor = _anchor_input(subject, key, Anchor("step", about.step) if about and about.step else WHOLE_TASK)
    body = st.text_area("Your comment", about.message if about else "", key=f"{key}:body", height=90)
    category = category_input(key)
    suggestion = suggestion_form(subject, anchor, key, about.remedies if about else ())
    if st.button("Post the comment", type="primary", shortcut="Ctrl+Enter"):
        with errors_shown():
            if suggestion is subject.task:
                raise Refused("Finish the edit that you suggest, or choose “No edit”.")
            threads.start(session.workspace(), session.who(), summary, body, anchor, category, suggestion)
            notify("Your comment is posted.")
            st.rerun()


def _anchor_input(subject: Subject, key: str, start: Anchor) -> Anchor:
    task = subject.task
    kinds = [kind for kind in _KINDS if kind != "step" or task.golden]
    first = kinds.index(start.kind)
    kind = st.radio("About", kinds, first, format_func=_KINDS.__getitem__, horizontal=True, key=f"{key}:kind")
    if kind == "task":
        return WHOLE_TASK
    if kind == "quote":
        hint = "Choose a sentence, or type a few of the prompt's words"
        words = st.selectbox("Which words", quotable(task), placeholder=hint, accept_new_options=True)
        return Anchor("quote", words or "")
    names = _step_names(subject) if kind == "step" else clause_names(subject.domain, [task.tests or ""])
    chosen = start.value if start.value in names else list(names)[-1 if kind == "step" else 0]
    chosen = pick(f"Which {kind}", list(names), names.__getitem__, f"{key}:{kind}", chosen) or chosen
    return Anchor("step" if kind == "step" else "clause", chosen)
