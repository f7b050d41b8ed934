"""Forms for an edit that someone suggests, and the author can accept."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from authoring import edits
from authoring.sandbox import golden_path
from basics.findings import Remedy
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.task.changes import edits_html, subject_of
from goldsmith.pages.parts.task.steps import PROMPT_PARTS
from goldsmith.pages.parts.widgets.inputs import keyed, pick
from goldsmith.pages.parts.widgets.text import html, report_tag
from review_queue.review.threads import Anchor
from task_format import Task
from validation.checking import check_task
from validation.subject import PlayedStep, Subject


def suggestion_form(subject: Subject, anchor: Anchor, key: str, remedies: Sequence[Remedy] = ()) -> Task | None:
    """The task as they would have it, with a preview; None for no edit, and unchanged while a form is unfinished."""
    task = subject.task
    ways: dict[str, Callable[[], Task | None]] = {r.label: partial(edits.apply_remedy, task, r) for r in remedies}
    ways["Reword the prompt"] = partial(_reworded, task, anchor, key)
    played = next((p for p in subject.steps if anchor == Anchor("step", p.step.id)), None)
    if played:
        ways["Change this step"] = partial(_changed, subject, played, key)
        ways["Remove this step"] = partial(edits.delete_step, task, played.step.id)
    ways["Add a step before this one" if played else "Add a step at the end"] = partial(_added, subject, played, key)
    hint = "To change or remove a step, make the comment about that step."
    way = pick("Suggest an edit (optional)", ["No edit", *ways], str, f"{key}:way", "No edit", help=hint)
    if way not in ways:
        return None
    suggested = ways[way]() or task
    if suggested.revision == task.revision:
        return task
    report = check_task(suggested, subject.domain, subject_of(suggested, subject.domain).siblings)
    with st.container(border=True):
        after = f'<div class="gs-block gs-line">{html("With this edit:", "muted")}{report_tag(report)}</div>'
        st.html(edits_html(subject.domain, task, suggested) + after)
    return suggested


def _reworded(task: Task, anchor: Anchor, key: str) -> Task | None:
    quoted = (p for p in PROMPT_PARTS if anchor.kind == "quote" and anchor.value in getattr(task.prompt, p))
    first = next(quoted, "request")
    part = pick("Part of the prompt", list(PROMPT_PARTS), PROMPT_PARTS.__getitem__, f"{key}:part:{first}", first)
    if part is None:
        return None
    words = st.text_area("As it should read", getattr(task.prompt, part), height=120, key=f"{key}:words:{part}")
    return edits.edited(task, prompt=edits.edited(task.prompt, **{part: words}))


def _changed(subject: Subject, played: PlayedStep, key: str) -> Task | None:
    step = played.step
    call = call_form(subject.domain, played.outcome.before, played.case, keyed(f"{key}:change", step.id), step.call)
    return edits.edit_step(subject.task, step.id, call) if call and call != step.call else None


def _added(subject: Subject, before: PlayedStep | None, key: str) -> Task | None:
    end = golden_path(subject)
    state, case, at = (before.outcome.before, before.case, before.number - 1) if before else (end.state, end.case, None)
    call = call_form(subject.domain, state, case, keyed(f"{key}:add", at))
    return edits.add_step(subject.task, call, at) if call else None
