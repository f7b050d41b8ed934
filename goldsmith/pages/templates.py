"""More tasks like a valid one, for other customers and records."""

import streamlit as st

from authoring.sandbox import golden_path
from authoring.templates.files import SUFFIX, template_text
from authoring.templates.finding import Found
from authoring.wording import call_words
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.parts.task.steps import call_html, folded
from goldsmith.pages.parts.task.tasks import show_tasks, task_in_address
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, html, notify, text, verdict_tag
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from packs.formats.format import slug
from review_queue import TaskRef
from review_queue.domains import catalog
from review_queue.tasks import drafts, families
from review_queue.tasks.families import Family
from task_format import Task
from validation.subject import Subject

_MOST = 50


def show() -> None:
    workspace, ref = session.workspace(), task_in_address()
    about = "Goldsmith finds other customers and records that fit, works out each golden path, and checks each result."
    st.html(html("Make more like this", "title") + html(about, "muted"))
    family = families.family_of(workspace, session.who(), ref)
    key = keyed("templates:found", list(ref), family.original.revision, len(family.relatives))
    left, right = st.columns([2, 3], gap="large")
    with left:
        _original(family)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            count = st.number_input("How many", 1, _MOST, 5, width=140)
            wanted = st.button("Find cases", type="secondary" if key in st.session_state else "primary")
    with right:
        if wanted:
            bar = st.progress(0.0, "Looking for cases")
            found = families.propose(workspace, family, count, lambda n: bar.progress(n / count, f"Found {n}"))
            st.session_state[key] = (found, count)
            st.rerun()
        if key in st.session_state:
            _proposals(family, *st.session_state[key])
    if family.relatives and key not in st.session_state:
        text("Made from it so far", "section")
        show_tasks(drafts.load(workspace, TaskRef(task.domain, task.id)).summary for task in family.relatives[-_MOST:])


def _original(family: Family) -> None:
    task, made = family.original, family.made
    link("editor", task.metadata.title or task.id, domain=task.domain, id=task.id)
    text(task.prompt.request or task.prompt.text, "quote")
    if made is None:
        about = "Each new task has the same kinds of request and the same outcomes, on other records and in new words."
        st.html(html("This task was composed", "strong") + html(f"{about} None needs a reading."))
        return
    st.html(html("Each new task has its own in place of", "strong") + html("\n".join(made.varying)))
    if made.fixed_words:
        st.html(html("Each one repeats", "strong") + html("; ".join(made.fixed_words)))
    text("The story stays as it is, so read each new task to see that it still makes sense.", "muted")


def _proposals(family: Family, found: Found, count: int) -> None:
    workspace = session.workspace()
    domain = catalog.domain(workspace, family.original.domain)
    actions = st.container(horizontal=True, vertical_alignment="center")
    if len(found.tasks) < count:
        st.info(escaped("\n".join([f"Found {len(found.tasks)} of {count}.", *found.shortfall()])))
    chosen = {number: task for number, task in found.tasks.items() if _proposal(domain, task)}
    if not found.tasks:
        return
    with actions:
        if st.button(f"Add {counted(len(chosen), 'draft')}", type="primary", disabled=not chosen):
            families.add(workspace, session.who(), chosen.values())
            notify(f"Added {counted(len(chosen), 'draft')}. In a pack, they stay in the same split as the original.")
            st.rerun()
        if family.made is None:
            return
        template = family.made.template.model_copy(update={"cases": {number: found.cases[number] for number in chosen}})
        name = slug(template.template) + SUFFIX
        st.download_button("Download as a template", template_text(template), name, type="tertiary", on_click="ignore")


def _proposal(domain: Domain, task: Task) -> bool:
    subject = Subject(task, domain)
    start = subject.replay.start
    name = domain.label(start, domain.settings.customers, subject.customer) if subject.customer else task.id
    refused = [
        html(f"Refused: {call_words(domain, start, ask.attempt.call, subject.case)}", "muted")
        for ask in task.asks
        if ask.attempt and ask.outcome == "refused"
    ]
    steps = [call_html(domain, tried, number) for number, tried in enumerate(golden_path(subject).tried, 1)]
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            keep = st.checkbox(escaped(name), True, key=f"templates:keep:{task.revision}")
            st.html(verdict_tag("valid") if task.intent else verdict_tag("undecided", only_unread=True))
        whole = folded("The whole prompt", html(task.prompt.text)) + folded("The golden path", "".join(steps + refused))
        st.html(html(task.prompt.request) + whole)
    return keep


PAGE = Page("Make more like this", show, role="author", listed=False)
