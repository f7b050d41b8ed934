"""The task list's filter. It lives in the address, so any page can link to a list, and outlasts a visit elsewhere."""

from collections.abc import Iterable
from dataclasses import fields

import streamlit as st

from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.text import escaped
from goldsmith.pages.shell import session
from review_queue.figures.coverage import PRESSURES
from review_queue.people import accounts
from review_queue.review import configuring
from review_queue.tasks import search
from review_queue.tasks.revisions import OUTCOMES
from review_queue.tasks.search import Filter
from review_queue.tasks.summaries import APPROVED, ARCHIVED, CHECKS, DRAFT, REJECTED, RETURNED

_KEPT = "tasks:filter"
_NAMES = [field.name for field in fields(Filter) if field.name != "blind_to"]
_MORE = {
    "author": "Author",
    "assignee": "Assigned to",
    "tests": "Clause under test",
    "clause": "Turns on the clause",
    "outcome": "Outcome",
    "pressure": "Pressure",
    "tool": "Calls the tool",
    "finding": "Has the finding",
    "drafted_by": "Drafted by",
    "disputed": "Reviewers disagree",
}


def parameters(wanted: Filter) -> dict[str, str]:
    """For a link to the list: `link("tasks", label, **parameters(wanted))`."""
    return {name: "yes" if value is True else value for name in _NAMES if (value := getattr(wanted, name))}


def in_force() -> Filter:
    if asked := {name: value for name in _NAMES if (value := st.query_params.get(name))}:
        st.session_state[_KEPT] = asked
    elif asked := st.session_state.get(_KEPT, {}):
        st.query_params.from_dict(asked)
    return Filter(**{**asked, "disputed": "disputed" in asked}, blind_to=session.who())  # type: ignore[arg-type]


def change(**values: str | None) -> None:
    """For callbacks. An empty value lifts that part of the filter."""
    kept = {name: value for name, value in {**st.session_state.get(_KEPT, {}), **values}.items() if value}
    st.session_state[_KEPT] = kept
    st.query_params.from_dict(kept)


def show(wanted: Filter) -> None:
    workspace, person, held = session.workspace(), session.person(), parameters(wanted)
    domains = domain_names()
    reviews = (s.name for name in domains if wanted.domain in (None, name) for s in configuring.stages(workspace, name))
    options = {
        "domain": domains,
        "stage": (DRAFT, CHECKS, search.IN_REVIEW, *reviews, APPROVED, RETURNED, REJECTED, ARCHIVED),
        "verdict": ("valid", search.NOT_YET_READ, "undecided", "invalid", search.UNCHECKED),
        "tag": _options("tag", wanted),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text_input(
            "Search",
            key=_showing("text", wanted.text),
            placeholder="Search ids, prompts and tools",
            type="search",
            label_visibility="collapsed",
            on_change=_entered,
            args=["text"],
        )
        for name, values in options.items():
            _picker(name, name.capitalize(), values, held, in_the_bar=True)
        if (more := st.popover("More", icon=":material/filter_list:", key="tasks:more", on_change="rerun")).open:
            with more, st.container(horizontal=True, width=460):
                for name, label in _MORE.items():
                    _picker(name, label, _options(name, wanted), held)
        if not person.solo:
            key = _showing("mine", wanted.author == person.name)
            st.toggle("Mine", key=key, on_change=lambda: change(author=person.name * st.session_state[key]))
    if held.keys() & _MORE.keys() or len(held) > 1:
        _chips(held)


def _chips(held: dict[str, str]) -> None:
    """The parts that the bar doesn't show, each to lift with a click."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="gs-chips"):
        for name in filter(held.__contains__, _MORE):
            label = escaped(f"{_MORE[name]}: {held[name]}")
            st.button(label, icon=":material/close:", on_click=change, kwargs={name: ""})
        st.button("Clear the filters", type="tertiary", on_click=change, kwargs=dict.fromkeys(held, ""))


def _options(name: str, wanted: Filter) -> Iterable[str]:
    workspace = session.workspace()
    if name == "assignee":
        return [person.name for person in accounts.people(workspace, "reviewer", wanted.domain)]
    fixed = {
        "outcome": OUTCOMES,
        "pressure": PRESSURES,
        "drafted_by": ("person", "model", "import", "generator"),
        "disputed": ["yes"],
    }
    within = Filter(domain=wanted.domain, blind_to=wanted.blind_to)
    return fixed.get(name) or search.counts(workspace, name, within)  # type: ignore[arg-type]


def _picker(name: str, label: str, options: Iterable[str], held: dict[str, str], in_the_bar: bool = False) -> None:
    st.selectbox(
        label,
        list(dict.fromkeys(filter(None, (*options, held.get(name))))),
        None,
        key=_showing(name, held.get(name)),
        placeholder=f"Any {name}" if in_the_bar else "Any",
        label_visibility="collapsed" if in_the_bar else "visible",
        width=165 if in_the_bar else 220,
        on_change=_entered,
        args=[name],
    )


def _showing(name: str, value: object) -> str:
    """The key of a widget that is to show this value."""
    if st.session_state.get(key := f"tasks:{name}", ...) != value:
        st.session_state[key] = value
    return key


def _entered(name: str) -> None:
    change(**{name: st.session_state[f"tasks:{name}"]})
