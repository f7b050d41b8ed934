"""What the pages with long lists and tables share: paging, periods, tabs, and a table's download."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from review_queue import Page as Found

T = TypeVar("T")
_PERIODS = {"All time": None, "Last 24 hours": 1, "Last 7 days": 7, "Last 30 days": 30, "Last 90 days": 90}


def page_of(fetch: Callable[[int, int], Found[T]], key: str, size: int) -> Found[T]:
    """The page that `pager` stands at, or the last if the list has shrunk. `fetch` takes an offset and a limit."""
    number = st.session_state.get(key, 1)
    found = fetch((number - 1) * size, size)
    if found.total and not found.items:
        number = st.session_state[key] = -(-found.total // size)
        return fetch((number - 1) * size, size)
    return found


def page_among(items: Sequence[T], key: str, size: int) -> Found[T]:
    return page_of(lambda offset, limit: Found(tuple(items[offset : offset + limit]), len(items)), key, size)


def pager(total: int, noun: str, key: str, size: int) -> None:
    if total > size:
        with st.container(horizontal=True, vertical_alignment="center"):
            first = (st.session_state.get(key, 1) - 1) * size
            text(f"{first + 1:,} to {min(first + size, total):,} of {counted(total, noun)}", "muted")
            st.pagination(-(-total // size), key=key, persist_state="session")


def period(key: str) -> datetime | None:
    """When the chosen period began."""
    name = st.selectbox("Period", _PERIODS, key=key, width=170, label_visibility="collapsed", persist_state="session")
    return datetime.now(UTC) - timedelta(days=days) if (days := _PERIODS[name]) else None


def in_address(name: str, options: Sequence[str], key: str | None = None) -> dict[str, Any]:
    """Arguments that keep a widget's choice in the address.

    Streamlit's own `bind` also takes that parameter out of every link to another page.
    """
    key = key or keyed(name, list(options))
    if (asked := st.query_params.get(name)) in options and st.session_state.get(key) != asked:
        st.session_state[key] = asked
    return {"key": key, "on_change": lambda: st.query_params.update({name: st.session_state[key]})}


def domain_in_address(names: Sequence[str]) -> dict[str, Any]:
    """Return the arguments that keep a picker's domain in the address, where a link may call it `name` or `domain`."""
    return in_address("domain" if "domain" in st.query_params else "name", names, key="name")


def show_tabs(views: Mapping[str, Callable[[], None]]) -> None:
    """Draws only the open one, which the address names as `view`."""
    tabs = st.tabs(list(views), **in_address("view", list(views)))
    for draw, tab in zip(views.values(), tabs, strict=True):
        if tab.open:
            with tab, errors_shown():
                draw()


def rows_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    import pandas as pd  # Pages open sooner without it.

    from review_queue.figures.csv_files import frame_csv

    return frame_csv(pd.DataFrame(rows, columns=[name.lower() for name in header]))


def csv_button(name: str, content: Callable[[], bytes]) -> None:
    """`content` runs on a click, in another thread, so it must not use the session."""
    file = f"{name.lower().replace(' ', '-')}.csv"
    icon = ":material/download:"
    st.download_button(
        "CSV", content, file, "text/csv", f"gs-csv-{file}", on_click="ignore", type="tertiary", icon=icon
    )


def section(title: str, hint: str = "", csv: Callable[[], bytes] | None = None) -> None:
    """A heading, with the download of the table under it."""
    with st.container(horizontal=True, wrap=False):
        st.html(html(title, "section") + html(hint, "muted"))
        if csv:
            csv_button(title, csv)
