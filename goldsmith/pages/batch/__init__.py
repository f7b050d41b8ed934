"""One batch of generated tasks: reviewing it by sample, what it covers, and how hard its tasks are."""

from functools import partial
from html import escape

import streamlit as st

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.errors import GoldsmithError
from goldsmith.pages.batch import sample
from goldsmith.pages.parts.batches.bands import agent_and_band
from goldsmith.pages.parts.trials.trial_runs import run_button, show_jobs
from goldsmith.pages.parts.widgets.confirming import confirmed
from goldsmith.pages.parts.widgets.lists import rows_csv, section, show_tabs
from goldsmith.pages.parts.widgets.text import errors_shown, html, moment, notify, table, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue.background import jobs
from review_queue.batches import batches, difficulty, generating
from review_queue.batches.batches import Batch
from review_queue.tasks.summaries import CHECKS, DRAFT, FIXED_STAGES
from review_queue.trials import trial_runs

_MOST_DIGITS = 9


def show() -> None:
    """Draw the batch that the address names."""
    id = st.query_params.get("id", "")
    if not (id.isdecimal() and len(id) <= _MOST_DIGITS):
        raise GoldsmithError("This link names no batch. Open one from Generate tasks.")
    batch = batches.batch(session.workspace(), session.who(), int(id))
    _header(batch)
    views = {"Review by sample": sample.show, "What it covers": _coverage, "Difficulty": _difficulty}
    show_tabs({name: partial(draw, batch) for name, draw in views.items()})


def _header(batch: Batch) -> None:
    stages = "".join(tag(_at_stage(count, stage)) for stage, count in batch.stages.items())
    facts = escape(f"{batch.domain} · {batch.who} · {moment(batch.at)}")
    with st.container(horizontal=True, vertical_alignment="center", key="gs-wrapping-header"):
        st.html(html(f"Batch {batch.id}: {batch.title}", "title") + f'<div class="gs-line">{stages}{facts}</div>')
        link("tasks", "See its tasks", domain=batch.domain, tag=batch.tag)
        link("generate", "All batches", domain=batch.domain)
        if not batch.decision:
            _discarding(batch)


def _at_stage(count: int, stage: str) -> str:
    if stage == DRAFT:
        return counted(count, "draft")
    if stage in FIXED_STAGES and stage != CHECKS:
        return f"{count:,} {stage}"
    return f"{count:,} in {stage}"


def _discarding(batch: Batch) -> None:
    unedited = counted(batches.count_unedited(session.workspace(), batch.id), "draft")
    consequence = f"This archives {unedited} that nobody has edited. The batch can then never be reviewed by sample."
    if confirmed("Discard", consequence, "Discard the batch", "batch:discard"):
        with errors_shown():
            archived = batches.discard(session.workspace(), session.who(), batch.id)
            notify(f"Archived {counted(archived, 'draft')}.")
            st.rerun()


def _coverage(batch: Batch) -> None:
    report = generating.report_of(jobs.job(session.workspace(), batch.job)) if batch.job else None
    if report is None or not (report.covered or report.gaps):
        text("This batch was not aimed at covering the domain, so it has no report.", "muted")
        return
    if report.shortfall:
        st.html(html(report.shortfall, "strong"))
    left, right = st.columns([3, 2], gap="large")
    with left:
        gaps = [(gap.target, gap.reason) for gap in report.gaps]
        section(f"Not covered: {len(gaps):,}", csv=partial(rows_csv, ("Target", "Why"), gaps))
        for reason in dict.fromkeys(reason for _, reason in gaps):
            targets = [target for target, its_reason in gaps if its_reason == reason]
            listed = html("\n".join(targets), "muted")
            st.html(html(reason) + f'<div class="gs-tall gs-quote">{listed}</div>')
    with right:
        covered = list(report.covered.items())
        section(f"Covered: {len(covered):,}", csv=partial(rows_csv, ("Target", "Tasks"), covered))
        rows = [(escape(target), f"{count:,}") for target, count in covered]
        st.html(f'<div class="gs-tall">{table(rows, ("Target", "Tasks"), "list")}</div>')


def _difficulty(batch: Batch) -> None:
    workspace = session.workspace()
    revisions = trial_runs.latest(workspace, batches.task_refs(workspace, batch.id))
    if not revisions:
        text("Every task of this batch is archived.", "muted")
        return
    text("Have a model play the batch, and then keep only the tasks that are as hard as you want.", "muted")
    run_button(lambda: revisions, "batch:trials")
    show_jobs(trial_runs.jobs_on(workspace, revisions))
    played = difficulty.played_in(workspace, batch.domain, batch.id)
    if not played or batch.decision:
        return
    with st.container(width=520):
        agent, band = agent_and_band(played, "batch")
        within, total = len(played[agent].within(band)), len(played[agent].tasks)
        text(f"{within:,} of the {counted(total, 'draft')} that it has played are in that band.")
        if within == total:
            return
        outside = sorted(played[agent].rates.keys() - {task.id for task in played[agent].within(band)})
        consequence = f"This archives {first_few(outside)}. The generator will not make them again."
        if confirmed(f"Archive the other {total - within:,}", consequence, "Archive them", "batch:archive"):
            archived = difficulty.keep_within(workspace, session.who(), batch.id, agent, band)
            notify(f"Archived {counted(archived, 'draft')}.")
            st.rerun()


PAGE = Page("Batch", show, role="author", listed=False)
