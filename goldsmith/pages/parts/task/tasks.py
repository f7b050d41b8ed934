"""Tasks and domains in addresses and lists."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from html import escape
from typing import NoReturn

import streamlit as st

from authoring.customers import with_customer
from basics.errors import GoldsmithError
from domains.kit import Domain
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import Tone, tag, verdict_tag
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go, link
from review_queue import TaskRef, TaskSummary
from review_queue.domains import catalog
from review_queue.review import review_screen
from review_queue.tasks import drafts, search
from review_queue.tasks.summaries import APPROVED, REJECTED, RETURNED
from task_format import Task

HIDDEN_TITLE = "A task to judge blind"
WHY_HIDDEN = "Not shown, since you may yet judge it blind."
_SHORT_CODE = 6
_STAGE_TONES: dict[str, Tone] = {RETURNED: "warn", REJECTED: "bad", APPROVED: "good"}


def task_in_address() -> TaskRef:
    """The task of a link such as `editor?domain=retail&id=task-1`, or of a blind one."""
    domain, id = st.query_params.get("domain"), st.query_params.get("id")
    if domain and not id and (code := st.query_params.get("blind")):
        refs = search.refs(session.workspace(), search.Filter(domain=domain))
        id = next((ref.id for ref in refs if _code(ref) == code), None)
    if not domain or not id:
        raise GoldsmithError("This link names no task. Open one from Tasks.")
    return TaskRef(domain, id)


def address_of(ref: TaskRef, blind: bool) -> dict[str, str]:
    """A link's parameters. An id often says how the task should end, so a blind link has a code in its place."""
    return {"domain": ref.domain, "blind": _code(ref)} if blind else ref._asdict()


def blind_name(ref: TaskRef) -> str:
    """Return what stands for a task's id while that is hidden, so that people can still tell such tasks apart."""
    return f"hidden task {_code(ref)[:_SHORT_CODE]}"


def hidden_here(refs: Iterable[TaskRef]) -> set[TaskRef]:
    """Return those of the tasks that the person at this browser may yet judge blind."""
    return review_screen.hidden_among(session.workspace(), session.who(), list(refs))


def shown_ids(refs: Iterable[TaskRef]) -> dict[TaskRef, str]:
    """Return each task's id, or its blind name if this person may yet judge it blind."""
    refs = list(refs)
    hidden = hidden_here(refs)
    return {ref: blind_name(ref) if ref in hidden else ref.id for ref in refs}


def _code(ref: TaskRef) -> str:
    return sha256(repr(tuple(ref)).encode()).hexdigest()[:12]


def stage_tag(summary: TaskSummary) -> str:
    if summary.in_review:
        return tag(f"In {summary.stage}", "info")
    return tag(summary.stage.capitalize(), _STAGE_TONES.get(summary.stage, "quiet"))


def show_tasks(
    summaries: Iterable[TaskSummary],
    page: str = "editor",
    key: str = "",
    action: Callable[[TaskSummary], None] | None = None,
) -> None:
    """A line for each task, with a link to it on `page`. `action` draws a button at the end of each line.

    Someone else's task that is in review opens on the review screen, where a stray key can't edit it.
    """
    workspace, person = session.workspace(), session.person()
    summaries = list(summaries)
    blind = review_screen.hidden_among(workspace, person.name, [summary.ref for summary in summaries])
    with st.container(gap=None, key=keyed("gs-list", page, key)):
        for summary in summaries:
            hidden = summary.ref in blind
            theirs = summary.in_review and not person.solo and person.name not in (summary.author, summary.editor)
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container():
                    title = HIDDEN_TITLE if hidden else summary.title or summary.id
                    target = "review" if hidden or (theirs and page == "editor") else page
                    link(target, title, **address_of(summary.ref, hidden))
                example = tag("Faulty on purpose") if summary.faulty_on_purpose else stage_tag(summary)
                name = f"{summary.domain} · {blind_name(summary.ref) if hidden else summary.id}"
                cells = (escape(name), example, "" if hidden else verdict_tag(summary.verdict, summary.only_unread))
                st.html(f'<div class="gs-cells">{"".join(f"<div>{cell}</div>" for cell in cells)}</div>', width=640)
                if action:
                    action(summary)


def domain_names(to_write_in: bool = False) -> list[str]:
    person = session.person()
    return [name for name in catalog.names(session.workspace()) if not to_write_in or person.can("author", name)]


def start_task(domain: Domain, customer: str | None = None) -> NoReturn:
    """Makes an empty draft, and opens it."""
    task = Task(id=drafts.free_id(session.workspace(), domain.name), domain=domain.name)
    drafts.save(session.workspace(), session.who(), with_customer(task, domain, customer) if customer else task)
    go("editor", domain=task.domain, id=task.id)
