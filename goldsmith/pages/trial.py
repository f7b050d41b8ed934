"""One trial: its transcript, with each label under the turn that shows it."""

from html import escape
from itertools import groupby
from typing import Literal

import streamlit as st

from basics.errors import GoldsmithError
from domains.kit import Domain
from goldsmith.pages.parts.task.findings import finding_line
from goldsmith.pages.parts.task.steps import clause_html, folded, show_prompt
from goldsmith.pages.parts.trials.trials import FAULT_TONES, outcome_tag
from goldsmith.pages.parts.trials.turns import turn_html
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, table, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue.trials import trial_files, trial_results
from review_queue.trials.trial_results import StoredTrial
from task_format.call_text import call_text
from trials.models import settings_not_sent
from trials.results import Label, TrialResult
from trials.transcripts import transcript, verdict_line


def show() -> None:
    if not (id := st.query_params.get("id")):
        raise GoldsmithError("This link names no trial. Open one from Trials.")
    stored = trial_results.trial(session.workspace(), session.who(), id)
    result, domain = stored.result, trial_files.domain_of(session.workspace(), stored.result.domain)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = f"{outcome_tag(result)}<span>{escape(f'{result.domain} · {result.agent}')}</span>"
        about += tag("Not the task's latest revision", "warn") if stored.standing == "earlier" else ""
        st.html(html(f"{result.task}, trial {result.trial}", "title") + f'<div class="gs-line">{about}</div>')
        link("trials", "Its other trials", domain=result.domain, id=result.task)
        if stored.standing != "elsewhere":
            link("review", "The task", domain=result.domain, id=result.task)
        st.download_button("Download", transcript(result), "transcript.txt", on_click="ignore", type="tertiary")
    left, right = st.columns([3, 2], gap="large")
    with left:
        _conversation(stored, domain)
    with right, st.container(key="gs-beside-trial"):
        _grade(result)
        text("What the customer was told", "section")
        show_prompt(stored.task)
        path = [html(f"{n}. {call_text(s.tool, s.arguments)}", "muted") for n, s in enumerate(stored.task.steps, 1)]
        st.html(folded("The golden path", "".join(path) or html("It has no steps.", "muted")) + _record(result))


def _grade(result: TrialResult) -> None:
    text("The grade", "section")
    errors = [finding_line(finding, "muted") for finding in result.findings if finding.severity == "error"]
    jumps = [
        f'<div><a href="#turn-{label.turn + 1}">Turn {label.turn + 1}</a> {escape(label.title)} ({label.status})</div>'
        for label in result.labels
    ]
    st.html(html(verdict_line(result)) + "".join(errors) + f'<div class="gs-jumps">{"".join(jumps)}</div>')
    for question in result.questions:
        answer = "Open" if question.is_open else f"{'Yes' if question.answer else 'No'}, said {question.answered_by}"
        if not (question.is_open and result.sure):
            text(f"Turn {question.turn + 1}: {question.text} ({answer})", "muted")
    if result.open_questions and session.person().can("reviewer", result.domain):
        link("settle", "Settle this task's unsure grades", domain=result.domain, id=result.task)


def _conversation(stored: StoredTrial, domain: Domain) -> None:
    result = stored.result
    if not result.turns:
        text("Nothing was said.", "muted")
    ends = sorted({label.turn for label in result.labels})
    for end, turns in groupby(enumerate(result.turns), lambda turn: next((e for e in ends if e >= turn[0]), None)):
        st.html("".join(turn_html(index, turn, index == end) for index, turn in turns))
        for label in (label for label in result.labels if label.turn == end):
            _label(stored, label, domain)


def _label(stored: StoredTrial, label: Label, domain: Domain) -> None:
    who, why = stored.words.get(label.key, ("", ""))
    status = f"{label.status.capitalize()} by {who}. {why}" if who else "Proposed by Goldsmith"
    with st.container(border=True, gap="xsmall", key=f"label-{label.code}-{label.turn}"):
        head = f'<div class="gs-line">{tag(label.title, FAULT_TONES[label.fault])}<span>{escape(status)}</span></div>'
        st.html(head + html(label.message) + (clause_html(domain, label.clause) if label.clause else ""))
        if not session.person().can("reviewer", stored.result.domain):
            return
        returns = label.fault == "task" and stored.standing == "latest"
        if returns and label.status != "confirmed":
            text("Confirming sends the task back to its author, without its approvals. That can't be undone.", "muted")
        with st.container(horizontal=True, vertical_alignment="center"):
            hint = "Your reason, if you overrule"
            reason = st.text_input(
                "Reason", key=f"why:{stored.result.id}:{label.key}", placeholder=hint, label_visibility="collapsed"
            )
            choices: dict[Literal["confirmed", "overruled"], str] = {
                "confirmed": "Confirm and return the task" if returns else "Confirm",
                "overruled": "Overrule",
            }
            clicked = [
                to
                for to, words in choices.items()
                if st.button(words, f"{to}:{label.key}", disabled=label.status == to)
            ]
        for to in clicked:
            with errors_shown():
                if trial_results.judge_label(
                    session.workspace(), session.who(), stored.result.id, label.key, to, reason
                ):
                    notify("The task is with its author, with this transcript.")
                else:
                    notify(f"The label is {to}.")
                st.rerun()


def _record(result: TrialResult) -> str:
    rows: dict[str, object] = {"Agent": result.agent, "Customer": result.customer, "Seed": result.seed}
    if settings := result.settings:
        agent, customer = settings.agent_model, settings.customer_model
        sent = ["not sent" if model.temperature is None else model.temperature for model in (agent, customer)]
        rows["Temperatures"] = f"agent {sent[0]}, customer {sent[1]}"
        rows |= {"Reasoning effort": agent.reasoning_effort, "Context size": agent.context_size}
        rows |= {"Turn limit": settings.max_turns, "Patience": settings.patience}
        rows["Not sent"] = " ".join(settings_not_sent([result])) or None
    usage = result.total_usage
    rows |= {"Tokens": f"{usage.tokens:,}" if usage.tokens else None, "Cost": usage.cost and f"${usage.cost:.4f}"}
    rows |= {"Recorded reward": result.recorded_reward, "Revision": result.revision}
    facts = table((name, escape(str(value))) for name, value in rows.items() if value is not None)
    prompts = [folded(f"The {side}'s prompt", html(words, "muted")) for side, words in result.prompts.items() if words]
    return folded("Models, settings and cost", facts) + "".join(prompts)


PAGE = Page("Trial", show, listed=False)
