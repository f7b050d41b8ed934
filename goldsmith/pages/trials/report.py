"""The report: agents side by side, in a table and in charts."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

import altair as alt
import pandas as pd
import streamlit as st

from goldsmith.pages.parts.widgets.text import table, text
from trials.metrics import Estimate
from trials.reports import NO_CLAUSE, RunReport, Share, TrialReport
from trials.results import ENDINGS

_COLOURS = ["#8a6116", "#1f5290", "#1d6333", "#a1271b", "#6b4fa0", "#57534a", "#d08c1f", "#3d9bb3"]
_MOST_BARS = 25
_LARGEST_K = 8


def show(report: TrialReport) -> None:
    runs = report.runs
    colour = alt.Color("Agent:N", scale=alt.Scale(domain=[run.name for run in runs], range=_COLOURS))
    colour = (
        colour.legend(orient="bottom", title=None, labelLimit=400, columns=2) if len(runs) > 1 else colour.legend(None)
    )
    st.html(f'<div class="gs-scroll">{_side_by_side(runs)}</div>')
    if not any(run.passed.of for run in runs):
        return
    left, right = st.columns(2, gap="large")
    with left:
        text("pass^k: all of k trials pass", "section")
        _curve({run.name: run.pass_hat for run in runs}, colour)
    with right:
        text("pass@k: at least one of k passes", "section")
        _curve({run.name: run.pass_at for run in runs}, colour)
    text("Bars through the points are 95% intervals.", "muted")
    left, right = st.columns(2, gap="large")
    with left:
        text("Passes by pressure", "section")
        _bars({run.name: run.by_pressure for run in runs}, colour)
        if any(run.by_clause.keys() - {NO_CLAUSE} for run in runs):
            text("Passes by the clause under test", "section")
            _bars({run.name: run.by_clause for run in runs}, colour, lowest_first=True)
    with right:
        if any(run.labels for run in runs):
            text("Trials with each label", "section")
            counts = {r.name: {one.title: Share(count=one.trials, of=r.passed.of) for one in r.labels} for r in runs}
            _bars(counts, colour)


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


def _curve(runs: Mapping[str, Sequence[Estimate]], colour: alt.Color) -> None:
    rows = pd.DataFrame({"Agent": name, **one.model_dump()} for name, estimates in runs.items() for one in estimates)
    base = alt.Chart(rows).encode(x=alt.X("k:O", axis=alt.Axis(labelAngle=0)), xOffset="Agent:N", color=colour)
    share = alt.Y("value:Q", title=None, scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%"))
    figures = [alt.Tooltip(f"{name}:Q", format=".3f") for name in ("value", "low", "high")]
    line = base.mark_line(point=True).encode(
        y=share, tooltip=[alt.Tooltip("Agent:N"), *figures, alt.Tooltip("tasks:Q")]
    )
    st.altair_chart(base.mark_rule(opacity=0.5).encode(y="low:Q", y2="high:Q") + line, height=250)


def _bars(runs: Mapping[str, Mapping[str, Share]], colour: alt.Color, lowest_first: bool = False) -> None:
    rows = pd.DataFrame(
        {"Agent": name, "Of": group, "Share": share.count / share.of, "Trials": f"{share.count} of {share.of}"}
        for name, shares in runs.items()
        for group, share in shares.items()
    )
    means = rows.groupby("Of", sort=False)["Share"].mean()
    order = list((means.sort_values() if lowest_first else means).index[:_MOST_BARS])
    base = alt.Chart(rows[rows["Of"].isin(order)]).encode(
        x=alt.X(
            "Share:Q", title=None, scale=alt.Scale(domain=[0, 1.15]), axis=alt.Axis(format="%", values=[0, 0.5, 1])
        ),
        y=alt.Y("Of:N", title=None, sort=order, axis=alt.Axis(labelLimit=380, maxExtent=400)),
        yOffset="Agent:N",
        tooltip=["Agent", "Of", "Trials"],
    )
    counts = base.mark_text(align="left", dx=4, fontSize=11).encode(text="Trials:N")
    height = 40 + 50 * (len(runs) > 1) + len(order) * (10 + 16 * len(runs))
    st.altair_chart(base.mark_bar().encode(color=colour) + counts, height=height)
    if len(means) > len(order):
        text(f"{len(order)} of {len(means)} are shown.", "muted")
