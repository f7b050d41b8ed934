"""Tasks and domains in addresses and lists."""

from collections.abc import Iterable
from html import escape
from typing import NoReturn

import streamlit as st

from authoring.customers import with_customer
from domains.kit import Domain, GoldsmithError
from goldsmith.pages.parts.text import Tone, tag, verdict_tag
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go, link
from review_queue import TaskRef, TaskSummary, catalog, drafts
from review_queue.summaries import APPROVED, REJECTED, RETURNED
from task_format import Task

_STAGE_TONES: dict[str, Tone] = {RETURNED: "warn", REJECTED: "bad", APPROVED: "good"}


def task_in_address() -> TaskRef:
    """The task of a link such as `editor?domain=retail&id=task-1`."""
    domain, id = st.query_params.get("domain"), st.query_params.get("id")
    if not domain or not id:
        raise GoldsmithError("This link names no task. Open one from Tasks.")
    return TaskRef(domain, id)


def stage_tag(summary: TaskSummary) -> str:
    if summary.in_review:
        return tag(f"In {summary.stage}", "info")
    return tag(summary.stage.capitalize(), _STAGE_TONES.get(summary.stage, "quiet"))


def show_tasks(summaries: Iterable[TaskSummary], page: str = "editor") -> None:
    """A line for each task, with a link to it on `page`."""
    with st.container(gap=None, key=f"gs-list-{page}"):
        for summary in summaries:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container():
                    link(page, summary.title or summary.id, domain=summary.domain, id=summary.id)
                example = tag("Faulty on purpose") if summary.faulty_on_purpose else stage_tag(summary)
                cells = (escape(f"{summary.domain} · {summary.id}"), example, verdict_tag(summary.verdict))
                st.html(f'<div class="gs-cells">{"".join(f"<div>{cell}</div>" for cell in cells)}</div>', width=560)


def domain_names(to_write_in: bool = False) -> list[str]:
    person = session.person()
    return [name for name in catalog.names(session.workspace()) if not to_write_in or person.can("author", name)]


def start_task(domain: Domain, customer: str | None = None) -> NoReturn:
    """Makes an empty draft, and opens it."""
    task = Task(id=drafts.free_id(session.workspace(), domain.name), domain=domain.name)
    drafts.save(session.workspace(), session.who(), with_customer(task, domain, customer) if customer else task)
    go("editor", domain=task.domain, id=task.id)
