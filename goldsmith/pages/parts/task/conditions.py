"""Building a condition from pickers: a field, a comparison and a value to a line."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from authoring.conditions import Comparison, ways_to_compare
from authoring.wording import value_words
from basics.values import Json, canonical, is_number
from goldsmith.pages.parts.widgets.inputs import keyed, pick, rows


def conditions_input(
    fields: Mapping[str, Sequence[Json]], words: Callable[[str], str], key: str, start: Sequence[Comparison] = ()
) -> list[Comparison]:
    """The lines that are complete. `fields` gives each field's known values, the likeliest first."""
    found = []
    for row, first in rows(key, start, "condition"):
        field = pick("Where", list(fields), words, f"{row}:field", first.field if first else None)
        if field is not None:
            same = first if first and first.field == field else None
            found.append(comparison_input(field, fields[field], keyed(row, field), same))
    return [comparison for comparison in found if comparison.value is not None]


def comparison_input(field: str, values: Sequence[Json], key: str, start: Comparison | None = None) -> Comparison:
    ways = list(ways_to_compare(values))
    if start and start.how not in ways:
        ways.append(start.how)
    how = st.selectbox("Comparison", ways, ways.index(start.how) if start else 0, key=f"{key}:how", width=150)
    known = [start.value] if start else []
    for value in values:
        known += value if isinstance(value, list | tuple) else [value]
    known = [value for value in known if value is not None]
    if known and all(map(is_number, known)):
        number = st.number_input("Value", value=float(known[0]), step=1.0, format="%f", key=f"{key}:number")
        return Comparison(field, how, canonical(number))
    by_words = {value_words(value): value for value in known}
    can_type = not all(isinstance(value, bool) for value in known)
    chosen = st.selectbox("Value", by_words, key=f"{key}:value", accept_new_options=can_type)
    return Comparison(field, how, by_words.get(chosen, chosen) if chosen else None)
