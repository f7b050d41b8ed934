"""A domain's review stages: a card for each, and a dialog to change one."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.widgets.inputs import icon_button, keyed
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, notify, tag, text
from goldsmith.pages.shell import session
from review_queue import Conflict
from review_queue.people import accounts
from review_queue.review import configuring
from review_queue.review.stages import Stage, with_stage_added
from review_queue.tasks import search

_KINDS = {
    "review": "A reviewer reads the task, answers its open questions, and decides.",
    "blind solve": "A reviewer sees only the prompt and the policy and works the tools. The end states are compared.",
    "trials": "Models play the task. It comes back as too easy or too hard if their pass rate is outside the band.",
}


def show(domain: str) -> None:
    workspace = session.workspace()
    stages = configuring.stages(workspace, domain)
    there = search.counts(workspace, "stage", search.Filter(domain=domain))
    _staffing(domain, stages)
    with st.container(border=True):
        always = html("Always first. An invalid task goes back to its author with the findings.", "muted")
        st.html(_numbered(1, html("automated checks", "strong") + always))
    for place, stage in enumerate(stages):
        key, waiting = keyed("stage", domain, stage.name), there.get(stage.name, 0)
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False, key=f"stage-{place}"):
            st.html(_numbered(place + 2, _stage_html(stage, waiting)))
            with st.container(horizontal=True, vertical_alignment="center", width="content", key=f"gs-tools-{place}"):
                up = icon_button("Move up", "arrow_upward", f"{key}:up", disabled=not place)
                down = icon_button("Move down", "arrow_downward", f"{key}:down", disabled=stage == stages[-1])
            if st.button("Edit", key=f"{key}:edit"):
                _edit(domain, stages, stage, waiting)
        if up or down:
            others, to = [one for one in stages if one != stage], place + down - up
            _save(domain, stages, [*others[:to], stage, *others[to:]])
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Add a stage", icon=":material/add:"):
            _edit(domain, stages, None, 0)
        text("Changing the stages leaves approved tasks approved.", "muted")


def _staffing(domain: str, stages: Sequence[Stage]) -> None:
    if session.person().solo:
        text("While you work alone, you sign every stage once, and those for a share of tasks are left out.", "muted")
        return
    needed = sum(stage.approvals for stage in stages if stage.kind != "trials")
    if (able := len(accounts.people(session.workspace(), "reviewer", domain))) < needed:
        problem = f"These stages take {counted(needed, 'reviewer')} besides a task's author, and {domain} has {able}."
        st.warning(escaped(f"{problem} Tasks will wait until you ask for fewer approvals, or an admin adds people."))


def _numbered(number: int, body: str) -> str:
    return f'<div class="gs-call"><span class="gs-number">{number}</span><div>{body}</div></div>'


def _stage_html(stage: Stage, waiting: int) -> str:
    facts = ["Every task" if stage.sample == 1 else f"{stage.sample:.0%} of tasks"]
    if stage.kind == "trials":
        facts.append(f"{counted(stage.trials, 'trial')}, of which {stage.band[0]:.0%} to {stage.band[1]:.0%} may pass")
    else:
        facts.append(f"approved by {counted(stage.approvals, stage.role)}")
        if stage.double:
            facts.append(f"{stage.double:.0%} reviewed twice")
    if waiting:
        facts.append(f"{counted(waiting, 'task')} here now")
    kind = "" if stage.kind == "review" else tag(stage.kind.capitalize(), "info")
    checklist = "".join(html(f"☐ {item}") for item in stage.checklist)
    return f"<span class='gs-strong'>{escape(stage.name)}</span> {kind}{html(' · '.join(facts), 'muted')}{checklist}"


@st.dialog("A stage of review", width="medium")
def _edit(domain: str, stages: Sequence[Stage], old: Stage | None, waiting: int) -> None:
    new = _form(old or Stage(""))
    if old and waiting:
        at_stake = f"{counted(waiting, 'task')} at this stage will start review again"
        if (new.name, new.kind) != (old.name, old.kind):
            st.warning(f"With a new name or kind, {at_stake}.")
        else:
            text(f"If you remove it, {at_stake}.", "muted")
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        saving = st.button("Save the stage", type="primary")
        removing = old and st.button("Remove the stage", type="tertiary")
    with errors_shown():
        if removing:
            _save(domain, stages, [one for one in stages if one != old])
        if saving and old:
            _save(domain, stages, [new if one == old else one for one in stages])
        elif saving:
            _save(domain, stages, with_stage_added(stages, new))


def _form(stage: Stage) -> Stage:
    with st.container(horizontal=True):
        name = st.text_input("Name", stage.name, 40, placeholder="legal review").strip()
        kind = st.radio("Kind", list(_KINDS), list(_KINDS).index(stage.kind), horizontal=True)
    text(_KINDS[kind], "muted")
    row = st.container(horizontal=True)
    hint = "Below 100, a sample goes through this stage, as for an audit."
    sample = _share(row, "Share of tasks, %", stage.sample, hint)
    changed = replace(stage, name=name, kind=kind, sample=sample)  # type: ignore[arg-type]
    if kind == "trials":
        trials = row.number_input("Trials", 1, max(100, stage.trials), stage.trials)
        band = (_share(row, "Lowest pass rate, %", stage.band[0]), _share(row, "Highest pass rate, %", stage.band[1]))
        return replace(changed, trials=trials, band=band, checklist=(), double=0, approvals=1)
    role = row.selectbox("Signed by", ("reviewer", "lead"), int(stage.role == "lead"), lambda role: f"{role}s")
    approvals = row.number_input("Approvals", 1, 10, stage.approvals)
    hint = "Two people review these, and neither sees the other's work. It measures agreement."
    double = _share(row, "Reviewed twice, %", stage.double, hint)
    lines = st.text_area("Checklist", "\n".join(stage.checklist), placeholder="An item a line. An approval ticks each.")
    checklist = tuple(dict.fromkeys(filter(None, map(str.strip, lines.splitlines()))))
    return replace(changed, role=role, approvals=approvals, double=double, checklist=checklist)  # type: ignore[arg-type]


def _share(row: "st.delta_generator.DeltaGenerator", label: str, share: float, hint: str | None = None) -> float:
    return row.number_input(label, 0, 100, round(share * 100), 5, help=hint) / 100


def _save(domain: str, seen: Sequence[Stage], new: Sequence[Stage]) -> None:
    workspace, who = session.workspace(), session.who()
    with workspace.write():
        if configuring.stages(workspace, domain) != tuple(seen):
            raise Conflict("Someone else has changed the stages. Close this, and look at them again.")
        restarted = configuring.set_stages(workspace, who, domain, new)
    more = f" Starting review again: {counted(restarted, 'task')}." if restarted else ""
    notify(f"The stages are saved.{more}")
    st.rerun()
