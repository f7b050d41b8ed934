"""The charts of the report on trials."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd
import streamlit as st

from goldsmith.pages.parts.widgets.text import text
from trials.metrics import Estimate
from trials.reports import Share

_COLOURS = ["#8a6116", "#1f5290", "#1d6333", "#a1271b", "#6b4fa0", "#57534a", "#d08c1f", "#3d9bb3"]
_MOST_BARS = 25


def colour_by_agent(names: Sequence[str]) -> alt.Color:
    colour = alt.Color("Agent:N", scale=alt.Scale(domain=names, range=_COLOURS))
    if len(names) == 1:
        return colour.legend(None)
    return colour.legend(orient="bottom", title=None, labelLimit=400, columns=2)


def curve(runs: Mapping[str, Sequence[Estimate]], colour: alt.Color) -> None:
    rows = pd.DataFrame({"Agent": name, **one.model_dump()} for name, estimates in runs.items() for one in estimates)
    base = alt.Chart(rows).encode(x=alt.X("k:O", axis=alt.Axis(labelAngle=0)), xOffset="Agent:N", color=colour)
    share = alt.Y("value:Q", title=None, scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%"))
    figures = [alt.Tooltip(f"{name}:Q", format=".3f") for name in ("value", "low", "high")]
    line = base.mark_line(point=True).encode(
        y=share, tooltip=[alt.Tooltip("Agent:N"), *figures, alt.Tooltip("tasks:Q")]
    )
    st.altair_chart(base.mark_rule(opacity=0.5).encode(y="low:Q", y2="high:Q") + line, height=250)


def bars(runs: Mapping[str, Mapping[str, Share]], colour: alt.Color, lowest_first: bool = False) -> None:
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
    height = 40 + len(order) * (10 + 16 * len(runs))
    if len(runs) > 1:
        height += 50  # For the legend.
    st.altair_chart(base.mark_bar().encode(color=colour) + counts, height=height)
    if len(means) > len(order):
        text(f"{len(order)} of {len(means)} are shown.", "muted")
