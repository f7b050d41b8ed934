"""Widgets for one value: picked by its human name, or typed into fields that follow its shape."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from authoring.forms import Shape
from basics.values import Json, canonical, canonical_json
from domains.kit import Option, Ref
from goldsmith.pages.parts.widgets.text import escaped, text

T = TypeVar("T")
Records = Callable[[Ref], Sequence[Option]]


def keyed(key: str, *depends_on: Json) -> str:
    """A widget's key that changes with these values, so that the widget starts afresh when they do."""
    return f"{key}:{hashlib.sha256(canonical_json(depends_on).encode()).hexdigest()[:8]}"


def distinct(labels: Iterable[str]) -> list[str]:
    """Streamlit knows an option by its label, so no two may be alike."""
    seen: Counter[str] = Counter()
    found = []
    for label in labels:
        seen[label] += 1
        found.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return found


def pick(
    label: str,
    items: Sequence[T],
    words: Callable[[T], str],
    key: str,
    start: T | None = None,
    placeholder: str = "Choose",
    help: str = "",
) -> T | None:
    """One of `items`, or None until one is chosen."""
    labels = distinct(map(words, items))
    index = items.index(start) if start in items else None
    chosen = st.selectbox(
        escaped(label), labels, index, key=keyed(key, labels), placeholder=placeholder, help=escaped(help) or None
    )
    return None if chosen is None else items[labels.index(chosen)]


def pick_some(
    label: str, items: Sequence[T], words: Callable[[T], str], key: str, start: Iterable[int] = (), help: str = ""
) -> list[T]:
    """Some of `items`, in the order chosen. `start` holds positions."""
    labels = distinct(map(words, items))
    chosen = st.multiselect(
        escaped(label),
        labels,
        [labels[position] for position in start],
        key=keyed(key, labels),
        placeholder="Choose one or more",
        help=escaped(help) or None,
        select_all=False,
        wrap=True,
    )
    return [items[labels.index(one)] for one in chosen]


def icon_button(label: str, icon: str, key: str, **more: Any) -> bool:
    """The style sheet shows only the icon; a screen reader still has the label."""
    return st.button(label, key=f"gs-icon-{key}", icon=f":material/{icon}:", help=label, type="tertiary", **more)


def rows(key: str, start: Sequence[T], noun: str) -> Iterator[tuple[str, T | None]]:
    """Rows that can be added and removed. Yields each one's key and starting value, inside its container."""
    numbers: list[int] = st.session_state.setdefault(f"{key}:rows", list(range(len(start))))
    for number in numbers:
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            yield f"{key}:{number}", start[number] if number < len(start) else None
            remove = partial(numbers.remove, number)
            icon_button(escaped(f"Remove this {noun}"), "close", f"{key}:{number}:remove", on_click=remove)
    article = "an" if noun[0] in "aeiou" else "a"
    label = escaped(f"Add another {noun}" if numbers else f"Add {article} {noun}")
    fresh = len(start)
    st.button(
        label,
        key=f"{key}:add",
        icon=":material/add:",
        type="tertiary",
        on_click=lambda: numbers.append(max([fresh - 1, *numbers]) + 1),
    )


def typed(shape: Shape, key: str, start: Json = None, records: Records | None = None) -> Json:
    """A value entered by hand; None while it is incomplete, or optional and left empty."""
    label = escaped(f"{shape.label} (optional)" if shape.optional else shape.label)
    help = escaped(shape.description) or None
    if shape.kind == "pick":
        options = [*shape.options]
        if start is not None and all(option.value != start for option in options):
            options.append(Option(start, str(start)))
        first = next((option for option in options if option.value == start), None)
        chosen = pick(shape.label, options, lambda option: option.label, key, first, help=shape.description)
        return chosen.value if chosen else None
    if shape.kind in ("whole", "number"):
        number = start if isinstance(start, int | float) else None
        if shape.kind == "whole":
            return st.number_input(label, value=None if number is None else int(number), step=1, key=key, help=help)
        value = None if number is None else float(number)
        return canonical(st.number_input(label, value=value, step=1.0, format="%f", key=key, help=help))
    if shape.kind == "group":
        with st.container(horizontal=True):
            return group(shape.parts, key, start, records)
    if shape.kind in ("list", "pairs"):
        return _several(shape, key, start, records)
    start = "" if start is None else str(start)
    if shape.ref and records:
        names = {option.value: option.label for option in records(shape.ref)}
        names |= {start: start} if start and start not in names else {}
        ids = dict(zip(distinct(names.values()), names, strict=True))
        index = list(names).index(start) if start else None
        hint = "Choose, or type an id"
        entered = st.selectbox(label, ids, index, key=key, help=help, placeholder=hint, accept_new_options=True)
        return ids.get(entered, entered) if entered else None
    return st.text_input(label, start, key=key, placeholder=shape.description) or (None if shape.optional else "")


def group(shapes: Sequence[Shape], key: str, start: Json, records: Records | None) -> dict[str, Json] | None:
    start = start if isinstance(start, dict) else {}
    values = {shape.name: typed(shape, f"{key}:{shape.name}", start.get(shape.name), records) for shape in shapes}
    if any(values[shape.name] is None and not shape.optional for shape in shapes):
        return None
    return {name: value for name, value in values.items() if value is not None}


def _several(shape: Shape, key: str, start: Json, records: Records | None) -> Json:
    entry = shape.parts[0]
    if shape.kind == "pairs":
        pairs = start.items() if isinstance(start, dict) else ()
        start = [{"name": name, entry.name: value} for name, value in pairs]
        entry = Shape("entry", "group", parts=(Shape("name", "text"), entry))
    if not isinstance(start, list) or not start:
        start = [] if shape.optional else [None]
    with st.container(border=True, gap="xsmall"):
        text(shape.label, "muted")
        values = [typed(entry, row, first, records) for row, first in rows(key, start, entry.label.lower())]
    if any(value is None for value in values) or (shape.optional and not values):
        return None
    return {value["name"]: value[shape.parts[0].name] for value in values} if shape.kind == "pairs" else values
