"""The small controls that all the forms share: pickers that keep their choice, and rows with room below them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from basics.values import Json
from goldsmith.pages.parts.widgets.inputs import icon_button, keyed, pick, pick_some
from goldsmith.pages.parts.widgets.text import escaped, text

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """A row has a line for its pickers, and room below for the details of what is picked."""

    key: str
    line: DeltaGenerator
    below: DeltaGenerator

    def part(self, name: str) -> "Row":
        """Return the same row, with a key of its own for one part of it."""
        return replace(self, key=f"{self.key}:{name}")


def new_row(key: str) -> Row:
    """Draw an empty row here, and return it."""
    line = st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall", key=f"gs-row-{key}")
    return Row(key, line, st.container(gap="xsmall"))


def rows(
    key: str, start: Sequence[T], adding: str, *, at_least_one: bool = False, boxed: bool = False
) -> Iterator[tuple[Row, T | None]]:
    """Yield rows that can be added and removed, each with its starting value. `adding` is what one is: "a refusal"."""
    count = max(len(start), 1) if at_least_one else len(start)
    numbers: list[int] = st.session_state.setdefault(f"{key}:rows", list(range(count)))
    # A number is never used twice, or a new row would start with the choices of one that was removed.
    st.session_state.setdefault(f"{key}:next", count)

    def add() -> None:
        numbers.append(st.session_state[f"{key}:next"])
        st.session_state[f"{key}:next"] += 1

    def remove(number: int) -> None:
        numbers[:] = [other for other in numbers if other != number]

    for number in numbers:
        with st.container(border=boxed, gap="xsmall"):
            row = new_row(f"{key}:{number}")
        yield row, start[number] if number < len(start) else None
        if len(numbers) > 1 or not at_least_one:
            with row.line:
                label = f"Remove this {adding.partition(' ')[2]}"
                icon_button(label, "close", f"{row.key}:remove", on_click=partial(remove, number))
    st.button(f"Add {adding}", key=f"{key}:add", icon=":material/add:", type="tertiary", on_click=add)


def choose(label: str, options: Mapping[str, str], key: str, start: str | None = None, help: str = "") -> str | None:
    """Return one key of `options`, which gives the words for each.

    The options change as other parts of the form do, and the choice outlives that for as long as it is among them.
    """
    kept = st.session_state.get(f"{key}:kept")
    chosen = pick(label, list(options), options.__getitem__, key, kept if kept in options else start, help=help)
    if chosen is not None:
        st.session_state[f"{key}:kept"] = chosen
    return chosen


def choose_some(label: str, options: Mapping[str, str], key: str, start: Sequence[str] = ()) -> list[str]:
    """Return some keys of `options`. As with `choose`, the choice outlives a change of the options."""
    names = list(options)
    positions = [names.index(name) for name in st.session_state.get(f"{key}:kept", start) if name in options]
    chosen = st.session_state[f"{key}:kept"] = pick_some(label, names, options.__getitem__, key, positions)
    return chosen


def choose_or_type(label: str, options: Sequence[str], key: str, start: str | None = None) -> str | None:
    """Return one of `options`, or a text that is typed in their place."""
    kept = st.session_state.get(f"{key}:kept", start)
    offered = list(options)
    chosen = st.selectbox(
        escaped(label),
        offered if not kept or kept in offered else [*offered, kept],
        None if not kept else [*offered, kept].index(kept),
        key=keyed(key, offered),
        placeholder="Choose, or type a new one",
        accept_new_options=True,
    )
    st.session_state[f"{key}:kept"] = chosen
    return chosen


def phrases(label: str, key: str, start: Sequence[str] = (), offered: Sequence[str] = (), help: str = "") -> list[str]:
    """Return words or phrases that are typed one by one, or picked from `offered`."""
    kept = list(dict.fromkeys(st.session_state.get(f"{key}:kept", start)))
    chosen = st.multiselect(
        escaped(label),
        list(dict.fromkeys([*offered, *kept])),
        kept,
        key=keyed(key, list(offered)),
        placeholder="Type one, and press Enter",
        accept_new_options=True,
        help=help or None,
        select_all=False,
        wrap=True,
    )
    st.session_state[f"{key}:kept"] = chosen
    return chosen


def name_input(label: str, key: str, start: str = "", usual: str = "", example: str = "") -> str:
    """Return a name as formulas write it: "Cancel booking" is `cancel_booking`. Left empty, it is `usual`."""
    typed = st.text_input(label, start, key=key, placeholder=usual or example).strip()
    if typed.isidentifier() and (typed == start or typed.islower()):
        return typed
    return re.sub(r"\W+", "_", typed.lower()).strip("_") or usual


def heading(words: str, explanation: str = "") -> None:
    """Start a part of a form."""
    with st.container(gap=None):
        text(words, "strong")
        if explanation:
            text(explanation, "muted")


def in_words(names: Sequence[str] | Mapping[str, object]) -> dict[str, str]:
    """Return names as a picker's options, each with its underscores as spaces."""
    return {name: name.replace("_", " ").replace(".", " › ") for name in names}


def all_complete(parts: list[dict[str, Json]]) -> list[dict[str, Json]] | None:
    """Return the values of some rows, or None if a value in any of them is still to be filled in."""
    return None if any(None in part.values() for part in parts) else parts
