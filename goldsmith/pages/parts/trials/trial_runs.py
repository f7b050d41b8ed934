"""Starting trials, and watching them run."""

from collections.abc import Callable

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.trials.model_fields import reasoning_effort_field, temperature_field
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, moment, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.background import jobs
from review_queue.trials import models, trial_runs
from review_queue.trials.trial_runs import Revisions
from trials.jobs import DEFAULT_TRIALS, MOST_TRIALS
from trials.settings import AGENTS, MAX_TURNS, PATIENCE, ModelSettings, TrialSettings


def models_or_advice(purpose: str, key: str = "page") -> list[ModelSettings]:
    """Return the models that are set up. With none, show how to get one."""
    if not (ready := models.available(session.workspace())):
        with st.container(border=True, gap="xsmall"):
            text(f"No model is set up, and {purpose} needs one.", "strong")
            text("Name a provider's model or a server of your own. The rest of Goldsmith works without one.", "muted")
            if st.button("Set up a model", key=f"set-up:{key}"):
                go("models")
    return ready


def pick_model(label: str, ready: list[ModelSettings], key: str) -> ModelSettings:
    """Return the model that the user picks, which is the first until they pick another."""
    return pick(label, ready, lambda model: model.name, key, ready[0]) or ready[0]


@st.dialog("Run trials", width="medium")
def run_dialog(choose: Callable[[], tuple[Revisions, int]]) -> None:
    """Open the dialog. `choose` gives the tasks and the number of trials to offer. It may draw widgets."""
    with errors_shown():
        if ready := models_or_advice("running trials", "dialog"):
            _run_form(ready, *choose())


def run_button(tasks: Callable[[], Revisions], key: str) -> None:
    """Show a button that opens the dialog for these tasks."""
    if st.button("Run trials", icon=":material/play_arrow:", key=key):
        run_dialog(lambda: (tasks(), DEFAULT_TRIALS))


def show_jobs(shown: list[jobs.Job]) -> None:
    """Show the jobs. Those under way keep themselves up to date, and draw the page again when they end."""
    for job in shown:
        if job.active:
            _watch(job.id)
        elif job.state != jobs.DONE or job.message:
            _ended(job)


def show_runs_under_way() -> None:
    """Show the progress of every run that has not ended."""
    show_jobs([job for job in jobs.recent(session.workspace(), trial_runs.KIND) if job.active])


def _run_form(ready: list[ModelSettings], tasks: Revisions, offered: int) -> None:
    with st.container(horizontal=True):
        agent_model = pick_model("The agent's model", ready, "trials:agent-model")
        customer_model = pick_model("The customer's model", ready, "trials:customer-model")
    with st.container(gap="xxsmall"):
        text("Agents to compare", "muted")
        agents = [name for name, words in AGENTS.items() if st.checkbox(words, name == "prompt")]
    with st.container(horizontal=True):
        help = "Trials already scored with the same settings count, and are not paid for again."
        k = st.number_input("Trials of each task", 1, MOST_TRIALS, min(offered, MOST_TRIALS), help=help)
        dollars = st.number_input("Spending cap, in dollars", 0.01, None, None, 1.0, placeholder="No cap")
    with st.expander("More settings"):
        agent_model = _adjusted("Agent's", agent_model)
        customer_model = _adjusted("Customer's", customer_model)
        with st.container(horizontal=True):
            seed = st.number_input("Seed", 0, 2**30, 0)
            turns = st.number_input("Turn limit", 2, 1000, MAX_TURNS)
            help = "How many replies in a row the customer sits through while nothing new is looked up or done."
            patience = st.number_input("Customer's patience", 1, 1000, PATIENCE, help=help)
            workers = st.number_input("Trials at a time", 1, 64, 4)
    settings = [
        TrialSettings(
            agent_model=agent_model,
            customer_model=customer_model,
            agent=agent,
            max_turns=turns,
            patience=patience,
            seed=seed,
        )
        for agent in agents
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        started = st.button("Start", type="primary", disabled=not (tasks and agents))
        text(f"{counted(k * len(tasks) * len(agents), 'conversation')}, on {counted(len(tasks), 'task')}", "muted")
    if started:
        job = trial_runs.start(session.workspace(), session.who(), tasks, settings, k, dollars, workers)
        notify(f"Started {counted(job.total, 'conversation')}. The results will be under More, in Trials.")
        st.rerun()


def _adjusted(side: str, model: ModelSettings) -> ModelSettings:
    """Return the model with this run's temperature and reasoning effort, which start as the model's own."""
    key = f"trials:{side}:{model.name}"
    with st.container(horizontal=True):
        temperature = temperature_field(f"{side} temperature", model.temperature, f"{key}:temperature")
        effort = reasoning_effort_field(f"{side} reasoning effort", model.reasoning_effort, f"{key}:effort")
    return model.model_copy(update={"temperature": temperature, "reasoning_effort": effort})


@st.fragment(run_every=2)
def _watch(id: int) -> None:
    job = jobs.job(session.workspace(), id)
    if not job.active:
        st.rerun()
    doing = "Waiting for its turn" if job.state == jobs.QUEUED else _tally(job)
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(job.done / job.total, escaped(f"{job.title}. {doing}. You can leave this page."))
        if st.button("Stop", key=f"stop:{id}", type="tertiary"):
            with errors_shown():
                jobs.cancel(session.workspace(), session.who(), id)
                st.rerun()


def _ended(job: jobs.Job) -> None:
    how = {jobs.CANCELLED: "It was stopped.", jobs.FAILED: f"It failed. {job.message}"}.get(job.state, job.message)
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        st.html(html(how) + html(f"{job.title}. {_tally(job)}. Started {moment(job.at)}.", "muted"))
        if job.done < job.total and st.button("Run the rest", key=f"resume:{job.id}"):
            with errors_shown():
                trial_runs.resume(session.workspace(), session.who(), job.id)
                st.rerun()


def _tally(job: jobs.Job) -> str:
    return f"{job.done:,} of {job.total:,} scored" + (f", ${job.spent:,.2f} spent" if job.spent else "")
