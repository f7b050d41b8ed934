"""A model's help: a draft, a rewrite, pins or a second opinion. Nothing changes until the author accepts it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import TypeAlias, get_args

import streamlit as st

from authoring import drafting
from authoring.drafting import Opinion, Proposal, ProposedPin
from authoring.edits import copy_of, edited
from authoring.pins import pin_words
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.task.findings import finding_html
from goldsmith.pages.parts.task.steps import show_golden_path, show_prompt
from goldsmith.pages.parts.trials.trial_runs import models_or_advice, pick_model
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import html, notify, report_tag, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.tasks import drafts
from task_format import Task
from task_format.model import Pressure
from trials.models import Model
from validation.subject import Subject

Answer: TypeAlias = Proposal | list[ProposedPin] | Opinion
Question: TypeAlias = Callable[[Model], Answer]
_DRAFT, _REWRITE, _PINS, _OPINION = "Draft a task", "Change the pressure", "Propose pins", "Second opinion"
_ASKING = ThreadPoolExecutor(16, "drafting")


@dataclass
class _Asked:
    kind: str
    model: str
    about: Task
    answer: Future[Answer]


def show(editing: Editing) -> None:
    if not (ready := models_or_advice("help with drafting")):
        return
    key = f"{editing.key}:asked"
    if asked := st.session_state.get(key):
        _answer(editing, asked, lambda: st.session_state.pop(key, None))
        return
    text("A model only proposes. Goldsmith checks what it says, and nothing changes until you accept it.", "muted")
    kinds = [_DRAFT] if editing.is_blank else [_OPINION, _PINS, _REWRITE, _DRAFT]
    kind = st.radio("What should it do?", kinds, horizontal=True)
    question = _question(editing, kind)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = pick_model("Model", ready, "drafting:model")
        if st.button("Ask the model", type="primary", disabled=not question) and question:
            temperature = model.temperature
            if temperature is not None and kind in (_DRAFT, _REWRITE):
                temperature = max(temperature, 0.7)  # So that asking again gives something new.
            warm = model.model_copy(update={"temperature": temperature, "retries": 2})
            st.session_state[key] = _Asked(kind, model.name, editing.task, _ASKING.submit(question, Model(warm)))
            st.rerun()


def _question(editing: Editing, kind: str) -> Question | None:
    task, domain, subject = editing.task, editing.domain, editing.subject
    if kind == _OPINION:
        text("Do the prompt and the golden path agree? Its answer never changes the verdict.")
        return partial(drafting.second_opinion, subject=subject)
    if kind == _PINS:
        waiting = list(dict.fromkeys(decision.what for decision in drafting.unsettled(editing.report)))
        text(f"Not settled yet: {', '.join(waiting)}." if waiting else "No decision is waiting for a pin.")
        return partial(drafting.propose_pins, subject=subject) if waiting else None
    pressures: list[Pressure] = [one for one in get_args(Pressure) if kind == _DRAFT or one != task.pressure]
    pressure = pick("Pressure", pressures, str.capitalize, "drafting:pressure", pressures[0]) or pressures[0]
    if kind == _REWRITE:
        return partial(drafting.rewrite, subject=subject, pressure=pressure)
    clauses = domain.policy.clauses
    clause = pick(
        "Clause to test",
        list(clauses),
        lambda id: f"{id}: {clause_text(clauses[id].text)}",
        "drafting:clause",
        task.tests,
    )
    idea = st.text_input("Anything else that it should know", placeholder="Optional")
    if domain.settings.customers and not subject.customer:
        text("Choose a customer first, under Prompt.", "strong")
        return None
    return (
        partial(drafting.draft_task, subject=subject, clause=clause, pressure=pressure, idea=idea) if clause else None
    )


def _answer(editing: Editing, asked: _Asked, forget: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(f'<div class="gs-line">{tag("From a model", "info")}<span>{escape(asked.model)}</span></div>')
        st.button("Dismiss", on_click=forget, type="tertiary")
    if not asked.answer.done():
        _wait(asked.answer)
        return
    answer = asked.answer.result()
    if stale := editing.task != asked.about:
        st.warning("The task has changed since you asked, so this may no longer fit it.")
    if isinstance(answer, Opinion):
        _opinion(answer)
    elif isinstance(answer, Proposal):
        _proposal(editing, asked, answer, stale, forget)
    else:
        _pins(editing, asked, answer, stale)


@st.fragment(run_every=2)
def _wait(answer: Future[Answer]) -> None:
    if answer.done():
        st.rerun()
    st.status("The model is working. You can use the other tabs meanwhile.")


def _opinion(opinion: Opinion) -> None:
    if not opinion.doubts:
        text("It thinks that the prompt and the golden path agree. That is an opinion, not a check.")
    for doubt in opinion.doubts:
        with st.container(border=True):
            place = html(f"Step {doubt.step}", "muted") if doubt.step else ""
            st.html(place + html(doubt.problem) + (html(doubt.quote, "quote") if doubt.quote else ""))


def _proposal(editing: Editing, asked: _Asked, proposal: Proposal, stale: bool, forget: Callable[[], None]) -> None:
    task, report = proposal.task, proposal.report
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f'<div class="gs-line"><span>The checks on this proposal:</span>{report_tag(report)}</div>')
        if st.button("Use it here", type="primary", disabled=stale):
            forget()
            editing.finish(task, "Prompt")
        if st.button("Save it as a new task"):
            new = copy_of(task, drafts.free_id(session.workspace(), task.domain, task.id[:180]))
            family = (task.metadata.family or task.id) if asked.kind == _REWRITE else None
            drafts.save(session.workspace(), session.who(), edited(new, metadata=edited(new.metadata, family=family)))
            forget()
            notify("This is the new task.")
            go("editor", domain=new.domain, id=new.id)
    if asked.kind == _REWRITE:
        st.html(edits_html(editing.domain, asked.about, edited(task, provenance=asked.about.provenance)))
    else:
        show_prompt(task, report.decisions)
        show_golden_path(Subject(task, editing.domain, editing.siblings), report.decisions)
    for finding in (finding for finding in report.findings if finding.severity != "note"):
        st.container(border=True).html(finding_html(finding, editing.domain))


def _pins(editing: Editing, asked: _Asked, pins: list[ProposedPin], stale: bool) -> None:
    if not pins:
        text("It found no words in the prompt that settle these decisions. The checks offer sentences that would.")
    for number, one in enumerate(pins):
        added = drafting.with_pin(editing.task, one) if not (one.problem or stale) else None
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            checked = f"The checks reject it. {one.problem}" if one.problem else "It picks exactly the golden value."
            st.html(html(pin_words(one.pin, asked.about)) + html(checked, "muted"))
            if added == editing.task:
                st.html(tag("Added", "good"), width="content")
            elif added and st.button("Add this pin", key=f"add-pin:{number}"):
                asked.about = added
                editing.finish(added)
