"""What the customer asks for, and what should come of each request."""

from functools import partial

import streamlit as st

from authoring import edits
from authoring.conditions import asks_named
from authoring.sandbox import Sandbox, Tried, golden_path
from goldsmith.pages.editor.editing import Editing, dialog_key, entry
from goldsmith.pages.editor.quotes import clause_words, quote_input, when_input
from goldsmith.pages.parts.task.asks import OUTCOMES, ask_html
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.task.steps import call_html, clause_html, outcome_html
from goldsmith.pages.parts.widgets.inputs import keyed, pick, pick_some
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, text
from task_format import Ask
from validation.subject import PlayedStep


def show(editing: Editing) -> None:
    text(
        "Goldsmith reads plain requests from the prompt by itself. Mark one when it should be refused, when the "
        "customer takes it back, or when it depends on another.",
        "muted",
    )
    for ask in editing.task.asks:
        if entry(editing, _ask_html(editing, ask), f"ask:{ask.id}", partial(edits.delete_ask, id=ask.id)):
            edit_request(editing, ask, dialog_key())
    if st.button("Mark a request", icon=":material/add:"):
        add_request(editing)
    if proposed := editing.report.proposed_asks:
        about = "These are not marked. Accept one to keep this reading with the task."
        st.html(html("How Goldsmith reads the prompt", "section") + html(about, "muted"))
    for reading in proposed:
        ask, key = edits.edited(reading, id=edits.new_ask_id(editing.task)), keyed("reading", reading.model_dump())
        waits = bool(asks_named(ask.when) - {marked.id for marked in editing.task.asks})
        hint = "First accept the request that this one depends on." if waits else None
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.html(_ask_html(editing, ask))
            if st.button("Correct it", key=f"{key}:correct", type="tertiary"):
                edit_request(editing, edits.edited(ask, when=None) if waits else ask, dialog_key())
            if st.button("Accept", key=f"{key}:accept", disabled=waits, help=hint):
                editing.finish(edits.with_ask(editing.task, ask))


def add_request(editing: Editing, quote: str = "") -> None:
    edit_request(editing, Ask(id=edits.new_ask_id(editing.task), quote=quote), dialog_key())


@st.dialog("Tie the step to a request", width="medium")
def tie_step(editing: Editing, played: PlayedStep, key: str) -> None:
    task = editing.task
    st.html(call_html(editing.domain, golden_path(editing.subject).tried[played.number - 1], played.number))
    marked = [ask.quote for ask in task.asks]
    quote = quote_input("Which words of the prompt call for it?", task, f"{key}:quote", first=marked)
    if st.button("Tie it to these words", type="primary", disabled=not quote):
        with errors_shown():
            editing.finish(edits.tie_step(task, played.step.id, quote))


@st.dialog("Make the step a refusal", width="medium")
def refuse_step(editing: Editing, played: PlayedStep, key: str) -> None:
    tried = golden_path(editing.subject).tried[played.number - 1]
    about = html("The step leaves the golden path, and the agent must say no instead.", "muted")
    st.html(about + call_html(editing.domain, tried, played.number))
    refusal_form(editing, tried, key, played.step.id)


def refusal_form(editing: Editing, tried: Tried, key: str, step: str | None = None) -> None:
    """Turns a call that a clause stops into a refused request. `step` is the golden step that made it, if one did."""
    clauses = list(dict.fromkeys(ruling.clause for ruling in tried.broken))
    clause = clauses[0]
    if len(clauses) > 1:
        label = "Which clause is the reason to refuse?"
        clause = pick(label, clauses, lambda id: clause_words(editing.domain, id), f"{key}:clause", clause) or clause
    cited = step and edits.step_of(editing.task, step).ask
    asked = next((ask.quote for ask in editing.task.asks if ask.id == cited), "")
    quote = quote_input("Which words of the prompt ask for this?", editing.task, f"{key}:quote", asked)
    if st.button("Save as a refused request", type="primary"):
        with errors_shown():
            task = edits.refuse(
                edits.delete_step(editing.task, step) if step else editing.task, quote, tried.call, clause
            )
            notify("The agent must now refuse this request.")
            editing.finish(task, tab="Requests")


def _ask_html(editing: Editing, ask: Ask) -> str:
    clause = clause_html(editing.domain, ask.clause) if ask.clause else ""
    return ask_html(editing.subject, ask, editing.report.proposed_asks) + clause


@st.dialog("A request", width="medium")
def edit_request(editing: Editing, ask: Ask, key: str) -> None:
    task = editing.task
    quote = quote_input("Which words of the prompt ask for it?", task, f"{key}:quote", ask.quote)
    outcome = st.radio(
        "What should come of it?",
        list(OUTCOMES),
        list(OUTCOMES).index(ask.outcome),
        lambda name: OUTCOMES[name][0],
        key=f"{key}:outcome",
        horizontal=True,
    )
    when = when_input("When does the customer ask it?", [a for a in task.asks if a.id != ask.id], f"{key}:if", ask.when)
    steps = _steps(editing, ask, key, outcome == "done")
    ask = edits.edited(ask, outcome=outcome, when=when)
    ask = edits.edited(ask, attempt=None, clause=None) if outcome == "done" else _with_attempt(editing, ask, key)
    if st.button("Save the request", type="primary"):
        with errors_shown():
            editing.finish(edits.with_ask(task, edits.edited(ask, quote=edits.require_quote(task, quote)), steps))


def _steps(editing: Editing, ask: Ask, key: str, done: bool) -> list[str]:
    """A request that is not done can still be why the customer is handed over."""
    played, tried = editing.subject.steps, golden_path(editing.subject).tried
    if done:
        places = [n for n, step in enumerate(played) if step.kind != "read" or step.step.ask == ask.id]
    else:
        places = [n for n, step in enumerate(played) if step.kind == "handoff"]
    if not places:
        return []
    label = "Which steps carry it out?" if done else "Is the customer handed over because of it? (optional)"
    start = [position for position, n in enumerate(places) if played[n].step.ask == ask.id]
    chosen = pick_some(label, places, lambda n: f"{n + 1}. {tried[n].words}", f"{key}:steps:{done}", start)
    return [played[n].step.id for n in chosen]


def _with_attempt(editing: Editing, ask: Ask, key: str) -> Ask:
    domain, sandbox = editing.domain, Sandbox.of(editing.subject)
    text("The call that would do it", "strong")
    call = call_form(domain, sandbox.state, sandbox.case, key, ask.attempt.call if ask.attempt else None)
    ask = edits.edited(ask, attempt=edits.tool_call(call) if call else None)
    if ask.outcome != "refused":
        return edits.edited(ask, clause=None)
    tried = sandbox.attempt(call) if call else None
    broken = [ruling.clause for ruling in tried.broken] if tried else []
    if tried:
        st.html(outcome_html(domain, tried) if broken else html("No rule stops this call at the start.", "muted"))
    clauses = list(dict.fromkeys([*broken, *domain.policy.clauses]))
    first = ask.clause if ask.clause in broken or not broken else broken[0]
    clause = pick("Which clause forbids it?", clauses, lambda id: clause_words(domain, id), f"{key}:clause", first)
    return edits.edited(ask, clause=clause)
