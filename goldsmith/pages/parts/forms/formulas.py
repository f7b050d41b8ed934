"""Building a value or a condition from pickers.

A value is one picker. It offers the vocabulary's terms, something to type, and ways to work a value out. Each of those
ways opens a box below the line, with more pickers of the same sort, so the boxes nest as the formula does. A formula
from a file that the pickers can't build is offered whole, and so is never lost. Every function here returns None while
something is still to be chosen.
"""

from collections.abc import Callable, Collection
from datetime import date

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authoring.form_building.comparisons import (
    AMONG,
    EMPTY,
    NONE_OF,
    NOT_AMONG,
    NOT_EMPTY,
    ONE_OF,
    Comparison,
    comparison_in,
    way_words,
    ways_for,
)
from authoring.form_building.offers import AS_WRITTEN, TYPED, WORKED_OUT, Offers, offers_for, steps_of
from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Vocabulary
from basics.cel import ExpressionError
from domains.form_kit.formulas import Apply, Constant, Formula, Loop, apply, written
from domains.form_kit.functions import FUNCTIONS
from domains.form_kit.parsing import LARGEST_NUMBER, parsed
from domains.form_kit.wording import ARITHMETIC_WORDS, capitalised, condition_words
from goldsmith.pages.parts.forms.controls import Row, choose, name_input, new_row, phrases, rows
from goldsmith.pages.parts.widgets.text import escaped, text

ALWAYS = Constant(True)
"""This is the condition that has no lines."""
_JOINERS = {"&&": "all of these are true", "||": "at least one of these is true"}
_GROUP = "group"
WHICH_ONES, WHICH_OFFERED, WHEN_CHANGED = (
    "a condition on which ones",
    "a condition on which ones are offered",
    "a condition for this change",
)
_TITLES = {WHICH_ONES: "Only those where", WHICH_OFFERED: "Offer only those where", WHEN_CHANGED: "Change it only if"}
"""A condition that stands among other pickers says what it is for, once it has a line."""
_PART_LABELS = {
    "days_between": ("From", "Until"),
    "days_after": ("Days", "After"),
    "percent": ("Per cent", "Of"),
    "rounded": ("Round", "Decimal places"),
    "part": ("Of", "From character", "To character"),
}


def value_input(
    label: str, vocabulary: Vocabulary, row: Row, start: Formula | None, like: Shape | None = None
) -> Formula | None:
    """Return a value. `like` is the shape of what it is compared with or put into."""
    offers = offers_for(vocabulary, start, like or Shape())
    with row.line:
        chosen = choose(label, offers.words, row.key, offers.first)
    return _chosen_value(chosen, offers, vocabulary, row, like or Shape())


def cel_value(label: str, vocabulary: Vocabulary, row: Row, start: str, like: Shape | None = None) -> str | None:
    """Return a value in CEL."""
    return in_cel(value_input(label, vocabulary, row, parsed(start) if start else None, like), row.below)


def cel_condition(vocabulary: Vocabulary, key: str, start: str, adding: str = "", needed: bool = False) -> str | None:
    """Return a condition in CEL, which is empty if it has no lines."""
    formula = condition_input(vocabulary, key, parsed(start) if start else None, adding, needed)
    return "" if formula is ALWAYS else in_cel(formula, st.container())


def in_cel(formula: Formula | None, place: DeltaGenerator) -> str | None:
    """Return a formula as text. If it is past the limits of length or nesting, say so in `place` and return None."""
    if formula is None:
        return None
    try:
        parsed(written(formula))
    except ExpressionError as error:
        place.error(escaped(str(error)))
        return None
    return written(formula)


def _chosen_value(chosen: str | None, offers: Offers, vocabulary: Vocabulary, row: Row, like: Shape) -> Formula | None:
    if chosen is None or chosen in offers.formulas:
        return offers.formulas.get(chosen or "")
    start = offers.start if chosen == offers.first else None
    key = f"{row.key}:{chosen}"
    if chosen in TYPED:
        with row.line:
            return _typed(chosen, key, start)
    parts = start.parts if isinstance(start, Apply) else ()
    with row.below, st.container(border=True, gap="xsmall"):
        text(WORKED_OUT[chosen], "muted")
        if chosen == "calculation":
            return _calculation(vocabulary, key, start)
        if chosen == "?":
            return _one_or_another(vocabulary, key, parts, like)
        if chosen == "joined":
            return _joined(vocabulary, key, parts[0].parts if parts and isinstance(parts[0], Apply) else ())
        if chosen == "size":
            counted = list_input("Of", vocabulary, new_row(key), parts[0] if parts else None)
            return counted and apply("size", counted)
        if chosen in ("sum", "highest", "lowest"):
            return _over_a_list(chosen, vocabulary, key, parts[0] if parts else None)
        return _function(chosen, vocabulary, key, parts)


def _typed(kind: str, key: str, start: Formula | None) -> Formula | None:
    # A box is not drawn while something before it is incomplete, and Streamlit then forgets what was typed in it.
    if key not in st.session_state:
        st.session_state[f"{key}:first"] = st.session_state.get(f"{key}:kept", start)
    typed = st.session_state[f"{key}:kept"] = _box(kind, key, st.session_state.get(f"{key}:first", start))
    return typed


def _box(kind: str, key: str, start: Formula | None) -> Formula | None:
    value = start.value if isinstance(start, Constant) else None
    if kind == "number":
        first = float(value) if isinstance(value, int | float) else None
        most = float(LARGEST_NUMBER)
        number = st.number_input("Number", -most, most, first, step=1.0, format="%.15g", key=key)
        return None if number is None else Constant(number)
    if kind == "date":
        first_day = date.fromisoformat(value) if isinstance(value, str) else None
        day = st.date_input("Date", first_day, date.min, date.max, key=key, format="YYYY-MM-DD")
        return None if day is None else Constant(day.isoformat())
    typed = st.text_input("Text", value if isinstance(value, str) else "", key=key)
    return Constant(typed) if typed or value == "" else None


def _complete(operator: str, parts: list[Formula | None]) -> Formula | None:
    present = [part for part in parts if part is not None]
    return apply(operator, *present) if len(present) == len(parts) else None


def _function(name: str, vocabulary: Vocabulary, key: str, start: tuple[Formula, ...]) -> Formula | None:
    takes = FUNCTIONS[name].takes if name in FUNCTIONS else ("number",)
    labels = _PART_LABELS.get(name, ("Of",) if len(takes) == 1 else ("First", "Second", "Third"))
    row, parts = new_row(key), []
    for position, kind in enumerate(takes):
        first = start[position] if start else None
        parts.append(value_input(labels[position], vocabulary, row.part(str(position)), first, Shape(kind)))
    return _complete(name, parts)


def _calculation(vocabulary: Vocabulary, key: str, start: Formula | None) -> Formula | None:
    first, steps = steps_of(start)
    result = value_input("Start with", vocabulary, new_row(f"{key}:first"), first, Shape("number"))
    for row, step in rows(key, steps, "a step", at_least_one=True):
        with row.line:
            operator = choose("Then", ARITHMETIC_WORDS, f"{row.key}:operator", step[0] if step else "+")
        operand = value_input("What", vocabulary, row, step[1] if step else None, Shape("number"))
        result = _complete(operator, [result, operand]) if operator else None
    return result


def _one_or_another(vocabulary: Vocabulary, key: str, start: tuple[Formula, ...], like: Shape) -> Formula | None:
    test, then, otherwise = start or (None, None, None)
    test = condition_input(vocabulary, f"{key}:if", test, needed=True)
    then = value_input("If so", vocabulary, new_row(f"{key}:then"), then, like)
    otherwise = value_input("If not", vocabulary, new_row(f"{key}:otherwise"), otherwise, like)
    return _complete("?", [test, then, otherwise])


def _joined(vocabulary: Vocabulary, key: str, start: tuple[Formula, ...]) -> Formula | None:
    pieces = []
    for row, first in rows(key, start, "a piece", at_least_one=True):
        pieces.append(value_input("Piece", vocabulary, row, first))
    whole = _complete("list", pieces)
    return whole and apply("joined", whole)


def _over_a_list(function: str, vocabulary: Vocabulary, key: str, start: Formula | None) -> Formula | None:
    loop = start if isinstance(start, Loop) else None
    over = list_input("Over", vocabulary, new_row(key), loop.over if loop else None)
    if over is None:
        return None
    variable = loop.variable if loop else vocabulary.new_variable(over)
    like = Shape("number") if function == "sum" else Shape()
    inner = vocabulary.inside(over, variable)
    each = value_input("Taking", inner, new_row(f"{key}:each"), loop.body if loop else None, like)
    return each and apply(function, Loop("map", over, variable, each))


def list_input(
    label: str,
    vocabulary: Vocabulary,
    row: Row,
    start: Formula | None,
    fits: Callable[[Shape], bool] = lambda shape: shape.kind == "list",
) -> Formula | None:
    """Return one of the terms whose shape fits. A list can then be narrowed by a condition on its entries."""
    loop = start if isinstance(start, Loop) and start.kind == "filter" else None
    whole = loop.over if loop else start
    offers = Offers(whole)
    offers.add_terms(term for term in vocabulary.terms if fits(term.shape))
    offers.add_start(vocabulary)
    with row.line:
        chosen = offers.formulas.get(choose(label, offers.words, row.key, offers.first) or "")
    if chosen is None or (vocabulary.shape(chosen).kind != "list" and not (loop and chosen == whole)):
        return chosen
    variable = loop.variable if loop else vocabulary.new_variable(chosen)
    inner = vocabulary.inside(chosen, variable)
    with row.below:
        condition = condition_input(inner, f"{row.key}:which", loop.body if loop else None, WHICH_ONES)
    if condition is ALWAYS:
        return chosen
    return condition and Loop("filter", chosen, variable, condition)


def condition_input(
    vocabulary: Vocabulary, key: str, start: Formula | None, adding: str = "", needed: bool = False
) -> Formula | None:
    """Return a condition of one or more lines, or `ALWAYS` if it has none. `adding` names a line on its button."""
    joiner, lines = "&&", [start] if start else []
    if isinstance(start, Apply) and start.operator in _JOINERS:
        joiner, lines = start.operator, list(start.parts)
    with st.container(gap="xsmall"):
        title, top = st.container(), st.container(width=300)
        each_row = rows(key, lines, adding or "a condition", at_least_one=needed)
        parts = [_line(vocabulary, row, first) for row, first in each_row]
    if parts and adding in _TITLES:
        with title:
            text(_TITLES[adding], "muted")
    if len(parts) < 2:
        return parts[0] if parts else ALWAYS
    with top:
        return _complete(choose("Together", _JOINERS, f"{key}:joiner", joiner) or joiner, parts)


def _line(vocabulary: Vocabulary, row: Row, start: Formula | None) -> Formula | None:
    comparison = comparison_in(start) if start else None
    offers = offers_for(vocabulary, comparison.left if comparison else None, Shape(), to_compare=True)
    offers.words[_GROUP] = "A group of conditions…"
    if isinstance(start, Apply) and start.operator in _JOINERS:
        offers.first = _GROUP
    elif start and not comparison:
        offers.first = "whole"
        offers.words["whole"] = AS_WRITTEN + capitalised(condition_words(start, vocabulary.it))
    with row.line:
        chosen = choose("Look at", offers.words, f"{row.key}:left", offers.first)
    if chosen == "whole":
        return start
    if chosen == _GROUP:
        with row.below, st.container(border=True):
            first = start if offers.first == _GROUP else None
            return condition_input(vocabulary, f"{row.key}:group", first, "a condition to the group", needed=True)
    left = _chosen_value(chosen, offers, vocabulary, row.part("left"), Shape())
    return None if left is None else _compared(vocabulary, row, left, comparison)


def _compared(vocabulary: Vocabulary, row: Row, left: Formula, start: Comparison | None) -> Formula | None:
    shape = vocabulary.shape(left)
    ways: Collection[str] = [*ways_for(shape), *([start.how] if start and start.left == left else [])]
    with row.line, st.container(width=170):
        words = {how: way_words(how, shape) for how in ways}
        how = choose("Comparison", words, f"{row.key}:how", start.how if start and start.how in words else "==")
    if how is None or how in (EMPTY, NOT_EMPTY):
        return Comparison(left, how).formula if how else None
    # The value at the start may be no use for another thing, or with another sort of comparison.
    is_same = start and start.left == left and _sort_of(start.how) == _sort_of(how)
    first = start.right if start and is_same else None
    right: Formula | None
    if how in (ONE_OF, NONE_OF):
        known = [option for option in shape.options if isinstance(option, str)]
        constants = first.parts if isinstance(first, Apply) else ()
        with row.line:
            values = phrases(
                "Values", f"{row.key}:values", [str(c.value) for c in constants if isinstance(c, Constant)], known
            )
        right = apply("list", *map(Constant, values)) if values else None
    elif how in (AMONG, NOT_AMONG):
        right = value_input("List", vocabulary, row.part("list"), first, Shape("list"))
    else:
        right = value_input("Value", vocabulary, row.part("right"), first, shape)
    return right and Comparison(left, how, right).formula


def _sort_of(how: str) -> tuple[bool, bool]:
    return how in (ONE_OF, NONE_OF), how in (AMONG, NOT_AMONG)


def named_values(vocabulary: Vocabulary, key: str, start: dict[str, str]) -> tuple[dict[str, str] | None, Vocabulary]:
    """Return worked-out values by name, or None while one is incomplete, and the vocabulary that has them."""
    values: dict[str, str] = {}
    is_complete = True
    for row, first in rows(key, list(start.items()), "a worked-out value", boxed=True):
        with row.line:
            name = name_input("Call it", f"{row.key}:name", first[0] if first else "", example="such as fee")
        formula = cel_value("It is", vocabulary, row, first[1] if first else "")
        if name in vocabulary.names:
            row.below.error(escaped(f"Something is called {name} already."))
        if name and formula and name not in vocabulary.names:
            values[name] = formula
            vocabulary = vocabulary.plus(name, vocabulary.shape(parsed(formula)))
        else:
            is_complete = False
    return values if is_complete else None, vocabulary
