"""The Progress and Team tabs: each figure as a chart or a table, with its download."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.lists import section
from goldsmith.pages.parts.widgets.text import table, text
from goldsmith.pages.shell import session
from review_queue.figures import dashboard
from review_queue.figures.csv_files import frame_csv

_DARK, _LIGHT = "#8a6116", "#e0cfa6"
_MOST_BARS = 10


def progress(domain: str | None, since: datetime | None) -> None:
    workspace = session.workspace()
    left, middle, right = st.columns(3, gap="large")
    with left:
        frame = dashboard.funnel(workspace, domain)
        if _headed("Funnel", "Tasks at each stage, whatever the period.", frame, frame["reached"].any(), "No tasks."):
            _bars(frame, "stage", {"reached": "ever reached it", "now": "there now"}, "{now:,} of {reached:,}".format)
    with middle:
        frame = dashboard.time_in_stage(workspace, domain, since)
        hint, empty = "How long tasks stayed before they moved on.", "No task has moved on yet."
        if _headed("Time in stage", hint, frame, frame["stays"].any(), empty):
            series = {"90th percentile hours": "9 in 10 within", "median hours": "median"}
            _bars(
                frame,
                "stage",
                series,
                lambda **row: " · ".join(filter(None, map(_span, map(row.get, [*series][::-1])))),
            )
    with right:
        frame = dashboard.return_reasons(workspace, domain, since)
        if _headed("Return reasons", "Why tasks came back, commonest first.", frame, len(frame), "None has come back."):
            sides = {side: frame["returns"].where(frame["from"] == side) for side in ("checks", "review")}
            series = {"checks": "from the checks", "review": "from review"}
            _bars(frame, "reason", series, "{returns:,}".format, sides)


def team(domain: str | None, since: datetime | None) -> None:
    workspace = session.workspace()
    left, right = st.columns([2, 3], gap="large")
    with left:
        frame = dashboard.first_pass_yield(workspace, domain, since).sort_values("yield", kind="stable")
        hint = "Tasks approved without ever coming back, lowest first."
        if _headed("First-pass yield", hint, frame, len(frame), "No task has been approved or returned yet."):
            st.html(_table(frame))
    with right:
        frame = dashboard.agreement(workspace, domain, since)
        hint = "On tasks reviewed twice. Kappa is 0 if reviewers agree only by chance, and 1 if they always agree."
        empty = "No task has been reviewed twice yet. To choose how many are, edit a stage under Settings."
        if _headed("Agreement", hint, frame, len(frame), empty):
            st.html(_table(frame))
        frame = dashboard.reviewers(workspace, domain, since).sort_values("overturned", ascending=False, kind="stable")
        hint = "A decision is overturned when a lead settles against it, or a task that it approved comes back."
        if _headed("Reviewers", hint, frame, len(frame), "No reviews yet."):
            st.html(_table(frame))


def _headed(title: str, hint: str, frame: pd.DataFrame, filled: object, empty: str) -> bool:
    section(title, hint, partial(frame_csv, frame) if filled else None)
    if not filled:
        text(empty)
    return bool(filled)


def _bars(
    frame: pd.DataFrame,
    by: str,
    series: Mapping[str, str],
    label: Callable[..., str],
    more: "Mapping[str, pd.Series[Any]] | None" = None,
) -> None:
    """Two columns as bars, the dark one over the light. Plain Vega-Lite, as Altair takes longer than the queries."""
    shown = frame.assign(**(more or {})).head(_MOST_BARS if more else len(frame))
    labels = [label(**{str(name): value for name, value in row.items()}) for row in shown.to_dict("records")]
    rows = shown.assign(label=labels, end=shown[list(series)].max(axis=1).fillna(0))
    colours = {"scale": {"domain": [*series.values()][::-1], "range": [_DARK, _LIGHT]}, "title": None}
    room = {"domainMax": float(rows["end"].max() or 1) * 1.6, "nice": False}
    layers: list[dict[str, Any]] = [
        {
            "mark": {"type": "bar", "height": 16},
            "encoding": {
                "x": {"field": column, "type": "quantitative", "axis": None, "scale": room, "stack": None},
                "color": {"datum": name, "legend": {"orient": "top"}, **colours},
            },
        }
        for column, name in series.items()
    ]
    at_the_end = {"x": {"field": "end", "type": "quantitative"}, "text": {"field": "label"}}
    layers.append(
        {"mark": {"type": "text", "align": "left", "dx": 5, "fontSize": 12, "color": "#26241f"}, "encoding": at_the_end}
    )
    names = {"field": by, "type": "nominal", "sort": list(dict.fromkeys(rows[by])), "title": None}
    spec = {
        "encoding": {"y": names | {"axis": {"labelLimit": 150, "labelFontSize": 13, "labelColor": "#26241f"}}},
        "layer": layers,
    }
    with st.container(key=keyed("gs-chart", list(series))):
        st.vega_lite_chart(rows, spec, height=60 + 28 * len(rows), alt=f"Bars by {by}, as in the table under it.")
    st.html(folded("As a table", _table(frame)))


def _table(frame: pd.DataFrame) -> str:
    names = [str(name) for name in frame.columns]
    rows = (map(_cell, names, row) for row in frame.itertuples(index=False))
    header = (name.removesuffix(" hours").capitalize() for name in names)
    return f'<div class="gs-tall">{table(rows, header, "list")}</div>'


def _cell(name: str, value: Any) -> str:
    if isinstance(value, str):
        return escape(value)
    if pd.isna(value):
        return "–"
    if name in ("yield", "agreement"):
        return f'<span class="gs-share"><span style="width: {value:.0%}"></span></span>{value:.0%}'
    if name.endswith("hours"):
        return _span(value)
    return f"{value:.2f}" if name == "kappa" else f"{value:,}"


def _span(hours: Any) -> str:
    if pd.isna(hours):
        return ""
    minutes = hours * 60
    if minutes < 1:
        return f"{minutes * 60:.0f} s"
    if hours < 1:
        return f"{minutes:.0f} min"
    days = hours / 24
    return f"{hours:.0f} h" if days < 2 else f"{days:.0f} days"
