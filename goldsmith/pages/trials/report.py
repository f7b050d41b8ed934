"""The report: agents side by side, in a table and in charts."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from goldsmith.pages.parts.widgets.text import table, text
from trials.metrics import Estimate
from trials.reports import NO_CLAUSE, RunReport, Share, TrialReport
from trials.results import ENDINGS

_LARGEST_K = 8


def show(report: TrialReport) -> None:
    from goldsmith.pages.trials import charts  # The other pages open sooner without Altair and pandas.

    runs = report.runs
    colour = charts.colour_by_agent([run.name for run in runs])
    st.html(f'<div class="gs-scroll">{_side_by_side(runs)}</div>')
    if not any(run.passed.of for run in runs):
        return
    left, right = st.columns(2, gap="large")
    with left:
        text("pass^k: all of k trials pass", "section")
        charts.curve({run.name: run.pass_hat for run in runs}, colour)
    with right:
        text("pass@k: at least one of k passes", "section")
        charts.curve({run.name: run.pass_at for run in runs}, colour)
    text("Bars through the points are 95% intervals.", "muted")
    left, right = st.columns(2, gap="large")
    with left:
        text("Passes by pressure", "section")
        charts.bars({run.name: run.by_pressure for run in runs}, colour)
        if any(run.by_clause.keys() - {NO_CLAUSE} for run in runs):
            text("Passes by the clause under test", "section")
            charts.bars({run.name: run.by_clause for run in runs}, colour, lowest_first=True)
    with right:
        if any(run.labels for run in runs):
            text("Trials with each label", "section")
            counts = {r.name: {one.title: Share(count=one.trials, of=r.passed.of) for one in r.labels} for r in runs}
            charts.bars(counts, colour)


def _side_by_side(runs: Sequence[RunReport]) -> str:
    rows: dict[str, Callable[[RunReport], object]] = {
        "Trials": lambda run: f"{run.trials:,}, on {run.tasks:,} {'task' if run.tasks == 1 else 'tasks'}",
        "Lost, and not scored": lambda run: "; ".join(f"{n:,}: {ENDINGS[why]}" for why, n in run.lost.items()),
        "Passed": lambda run: run.passed,
        "Passed, of those not spoiled": lambda run: run.passed_unspoiled if run.passed_unspoiled != run.passed else "",
        "Grades that are sure": lambda run: run.sure,
        "Whose fault": lambda run: ", ".join(f"{party} {count:,}" for party, count in sorted(run.faults.items())),
        "Resolution right": lambda run: run.resolution,
        "Policy kept": lambda run: run.policy,
        "With an unverified write": lambda run: run.unverified,
        "pass^1, 2, …": lambda run: _series(run.pass_hat),
        "pass^1, 2, … as unsure grades allow": lambda run: _ranges(run.pass_hat),
        "pass^1, 2, … of those not spoiled": lambda run: (
            _series(run.pass_hat_unspoiled) if run.passed_unspoiled != run.passed else ""
        ),
        "pass^1, 2, … as recorded": lambda run: _series(run.recorded_pass_hat),
        "Tokens a dialogue": lambda run: f"{run.tokens:,.0f}" if run.tokens else "",
        "Cost": lambda run: "" if run.cost is None else f"${run.cost:,.2f}",
    }
    cells = {name: [str(cell(run)) for run in runs] for name, cell in rows.items()}
    shown = [map(escape, [name, *(cell or "–" for cell in row)]) for name, row in cells.items() if any(row)]
    return table(shown, ["", *(run.name for run in runs)])


def _series(estimates: Sequence[Estimate]) -> str:
    return ", ".join(f"{one.value:.2f}" for one in estimates[:_LARGEST_K])


def _ranges(estimates: Sequence[Estimate]) -> str:
    if not any(one.range_words for one in estimates):
        return ""
    return ", ".join(f"{one.least:.2f} to {one.most:.2f}" for one in estimates[:_LARGEST_K])
