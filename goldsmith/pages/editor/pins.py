"""The pin builder: which words of the prompt pick a value, and by what."""

import streamlit as st

from authoring import edits
from authoring.conditions import comparisons_in, condition_words, expression_of
from authoring.pins import Pinnable, earlier_values, pin_words, pinnables, same_as_words
from authoring.wording import heading
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.editor.quotes import quote_input, when_input
from goldsmith.pages.parts.task.conditions import conditions_input
from goldsmith.pages.parts.task.findings import finding_html
from goldsmith.pages.parts.task.steps import decisions_html
from goldsmith.pages.parts.widgets.inputs import keyed, pick, pick_some, rows
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from task_format import Criterion, Pin
from validation.subject import PlayedStep


@st.dialog("Pin a value to the prompt", width="medium")
def pin_dialog(editing: Editing, played: PlayedStep, key: str) -> None:
    task, step = editing.task, played.step
    text(
        "A pin says which words of the prompt single out a value, and how. Goldsmith then checks that they do.", "muted"
    )
    choices = pinnables(editing.subject, played)
    labels = {choice.key: choice.label for choice in choices}
    for name in step.pins:
        for pin in edits.pins_on(step, name):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                text(pin_words(pin, task, labels.get(name, "")))
                if st.button("Remove", key=keyed(key, name, pin.model_dump()), type="tertiary"):
                    editing.finish(
                        edits.with_pins(task, step.id, name, [p for p in edits.pins_on(step, name) if p != pin])
                    )
    unsettled = [d.argument for d in editing.report.decisions if d.step == step.id and d.status in ("open", "proposed")]
    first = next((choice for choice in choices if choice.key in unsettled), choices[0] if len(choices) == 1 else None)
    target = pick("Which value?", choices, lambda c: f"{heading(c.what)}: {c.label}", f"{key}:value", first)
    if target is None:
        return
    pin = _pin(editing, step.id, target, f"{key}:{target.key}", next(iter(edits.pins_on(step, target.key)), None))
    pinned = edits.add_pin(task, step.id, target.key, pin)
    if pin.quote:
        report = editing.checked(pinned)
        argument = target.key.partition("[")[0]
        findings = [f for f in report.findings if (f.step, f.argument) == (step.id, argument) and f.severity != "note"]
        with st.container(border=True):
            decisions = decisions_html(d for d in report.decisions if (d.step, d.argument) == (step.id, target.key))
            st.html(
                html(pin_words(pin, task, target.label), "strong") + decisions + "".join(map(finding_html, findings))
            )
    if st.button("Save the pin", type="primary", disabled=not pin.quote):
        with errors_shown():
            edits.require_quote(task, pin.quote)
            editing.finish(pinned)


def _pin(editing: Editing, step: str, target: Pinnable, key: str, start: Pin | None) -> Pin:
    start = start or Pin(quote="")
    quote = quote_input("Which words of the prompt pick it?", editing.task, f"{key}:quote", start.quote)
    main = _criterion(editing, step, target, key, start)
    fallbacks: list[Criterion] = []
    with st.expander("Preferences and conditions", expanded=bool(start.prefer or start.when)):
        text("For “red if there is one, otherwise blue”: the first preference that any option meets decides.", "muted")
        for row, first in rows(f"{key}:prefer", start.prefer, "preference"):
            with st.container(border=True):
                text("Otherwise" if fallbacks else "First choice", "strong")
                fallbacks.append(_criterion(editing, step, target, row, first or Criterion()))
        when = when_input("When does the pin apply?", editing.task.asks, f"{key}:when", start.when)
    prefer = tuple(fallback for fallback in fallbacks if fallback != Criterion())
    return Pin(quote=quote, prefer=prefer, all=target.is_list, when=when, **dict(main))


def _criterion(editing: Editing, step: str, target: Pinnable, key: str, start: Criterion) -> Criterion:
    lines = comparisons_in(start.where)
    if lines is None:
        kept = st.checkbox("Keep the condition that came with the task", True, key=f"{key}:keep")
        text(condition_words(start.where or ""), "muted")
        where = start.where if kept else None
    if lines is not None or not where:
        where = expression_of(conditions_input(target.facts, _fact_words, f"{key}:where", lines or ()))
    with st.container(horizontal=True):
        order = _order(target, key, start)
        same_as = _same_as(editing, step, target, key, start)
    return Criterion(where=where, same_as=same_as, **order)


def _order(target: Pinnable, key: str, start: Criterion) -> dict[str, object]:
    orders = [("", ""), *((end, fact) for fact in target.rankable for end in ("lowest", "highest"))]
    first = ("", "")
    if start.lowest:
        first = ("lowest", start.lowest)
    elif start.highest:
        first = ("highest", start.highest)
    if len(orders) == 1 or target.is_list:
        return {}

    def words(order: tuple[str, str]) -> str:
        return f"The {order[0]} {_fact_words(order[1])}" if order[0] else "No ranking"

    end, fact = pick("Of those, take", orders, words, f"{key}:order", first) or orders[0]
    if not end:
        return {}
    help = "1 is the lowest or highest itself, 2 the one after it."
    return {end: fact, "rank": st.number_input("Rank", 1, value=start.rank, key=f"{key}:rank", help=help, width=110)}


def _same_as(editing: Editing, step: str, target: Pinnable, key: str, start: Criterion) -> str | None:
    names = [*target.keepable, *earlier_values(editing.task, step, target.key)]
    given = [name.strip() for name in (start.same_as or "").split(",") if name.strip()]
    names += [name for name in given if name not in names]
    if not names:
        return None
    label, start_at = "And keep the same", [names.index(name) for name in given]
    chosen = pick_some(label, names, lambda name: same_as_words(name, editing.task), f"{key}:same", start_at)
    return next((name for name in chosen if "." in name), ", ".join(chosen) or None)


def _fact_words(name: str) -> str:
    return name.replace("_", " ")
