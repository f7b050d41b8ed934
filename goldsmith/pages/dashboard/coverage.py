"""The Coverage tab: a cell for each clause, outcome and pressure. An empty one can be filled or assigned."""

from functools import partial
from html import escape
from itertools import groupby
from typing import Any

import pandas as pd
import streamlit as st

from authoring.composing import tools_under
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.parts.batches.generator_jobs import show_generator_jobs
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.widgets.lists import page_among, pager, section
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, moment, notify, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.batches import generating
from review_queue.domains import catalog
from review_queue.figures import coverage
from review_queue.figures.coverage import PRESSURES, Assignment
from review_queue.figures.csv_files import frame_csv
from review_queue.people import accounts
from review_queue.tasks import search
from review_queue.tasks.revisions import OUTCOMES

# One element for hundreds of cells: a Streamlit button each would take seconds to draw.
_SCRIPT = """export default ({data, parentElement, setTriggerValue}) => {
    const grid = parentElement.querySelector(".gs-grid"), focused = document.activeElement?.value;
    grid.innerHTML = data;
    [...grid.querySelectorAll("button")].find(cell => cell.value === focused)?.focus({preventScroll: true});
    grid.onclick = ({target}) => target.value && setTriggerValue("cell", target.value);
}"""
_OUTCOMES = {"done": "The request is done", "refused": "It is refused", "mixed": "Part done, part refused"}
_KEY = f"{tag('Has an approved task', 'good')}{tag('None approved yet', 'warn')}{tag('Assigned', 'info')}"
_ON_A_PAGE = 10


def show(domains: list[str]) -> None:
    workspace, person = session.workspace(), session.person()
    name = domains[0]
    if len(domains) > 1:
        sizes = search.counts(workspace, "domain")
        busiest = max(domains, key=lambda one: sizes.get(one, 0))
        st.session_state.setdefault("coverage:domain", busiest)
        look: dict[str, Any] = {"format_func": escaped, "label_visibility": "collapsed", "persist_state": "session"}
        name = st.segmented_control("Coverage of", domains, required=True, key="coverage:domain", **look) or busiest
    domain, frame = catalog.domain(workspace, name), coverage.coverage(workspace, name)
    tested = frame.groupby("clause")["tasks"].any()
    hint = f"Tasks test {tested.sum()} of its {counted(len(tested), 'clause')}. "
    hint += "Fill generates tasks for an empty cell; + assigns it, and a second click takes that back. "
    hint += "A number opens its tasks."
    section(f"Coverage of {name}", hint, partial(frame_csv, frame))
    with st.container(horizontal=True, vertical_alignment="center"):
        authors = [person.name] if person.solo else [one.name for one in accounts.people(workspace, "author", name)]
        author = st.selectbox(
            "Assign to",
            authors,
            0 if person.solo else None,
            placeholder="Assign to…",
            width=200,
            label_visibility="collapsed",
        )
        note = st.text_input(
            "Note", key="coverage:note", placeholder="A note for them (optional)", label_visibility="collapsed"
        )
        st.html(f'<div class="gs-line">{_KEY}</div>', width="content")
    assignments = [one for one in coverage.assignments(workspace, name) if not one.done]
    above = st.container()
    with above, st.container(key="gs-filling"):
        show_generator_jobs(name)
    if picked := clicked(grid_html(domain, frame), name):
        with above, errors_shown():
            if cell := next((row for row in frame.itertuples() if _to_fill(row) == picked), None):
                generating.fill_cell(
                    workspace, person.name, name, str(cell.clause), str(cell.outcome), str(cell.pressure)
                )
                st.rerun()
            if cell := next((row for row in frame.itertuples() if _as_drawn(row) == picked), None):
                _act(name, cell, author, note, assignments)
    _assignments(assignments)


def clicked(grid: str, key: str) -> str | None:
    """Draws the grid, and returns the value of the cell that has just been clicked."""
    draw = st.components.v2.component("coverage", html='<div class="gs-grid"></div>', js=_SCRIPT, isolate_styles=False)
    return draw(data=grid, key=f"gs-grid-{key.encode().hex()}", on_cell_change=lambda: None).cell


def grid_html(domain: Domain, frame: pd.DataFrame) -> str:
    outcomes = "".join(f'<th colspan="{len(PRESSURES)}">{_OUTCOMES[outcome]}</th>' for outcome in OUTCOMES)
    pressures = "".join(f"<th>{pressure}</th>" for pressure in PRESSURES) * len(OUTCOMES)
    rows = []
    for id, cells in groupby(frame.itertuples(), lambda row: str(row.clause)):
        words = escape(clause_text(domain.policy.clauses[id].text))
        clause = f'<th title="{words}"><div>{escape(id)} <span>{words}</span></div></th>'
        can_fill = bool(tools_under(domain, id))
        rows.append(f"<tr>{clause}{''.join(_cell_html(cell, can_fill) for cell in cells)}</tr>")
    head = f"<thead><tr><th></th>{outcomes}</tr><tr><th>Clause under test</th>{pressures}</tr></thead>"
    return f"<table>{head}<tbody>{''.join(rows)}</tbody></table>"


def _value(cell: Any) -> str:
    return f"{cell.clause}, {cell.outcome}, {cell.pressure}"


def _as_drawn(cell: Any) -> str:
    """With its assignee, so that a double click, or one on a stale page, doesn't take an assignment back."""
    return f"{_value(cell)}: {cell.assigned}"


def _to_fill(cell: Any) -> str:
    return f"Fill {_value(cell)}"


def _cell_html(cell: Any, can_fill: bool) -> str:
    if cell.tasks:
        tone, shown = "good" if cell.approved else "warn", f"{cell.tasks:,}"
        hint = f"{counted(cell.tasks, 'task')}, {cell.approved:,} approved"
    elif cell.assigned:
        tone, shown, hint = "info", cell.assigned, f"assigned to {cell.assigned}"
    else:
        tone, shown, hint = "empty", "+", "empty"
    about = escape(f"{_value(cell)}: {hint}")
    button = f'class="gs-{tone}" value="{escape(_as_drawn(cell))}" title="{about}" aria-label="{about}"'
    buttons = f"<button {button}>{escape(shown)}</button>"
    if tone == "empty" and can_fill:
        name = escape(_to_fill(cell))
        fill = f'<button class="gs-empty" value="{name}" title="{name}" aria-label="{name}">Fill</button>'
        buttons = f'<div class="gs-fillable">{fill}{buttons}</div>'
    return f"<td>{buttons}</td>"


def _act(domain: str, cell: Any, author: str | None, note: str, assignments: list[Assignment]) -> None:
    workspace, who = session.workspace(), session.who()
    if cell.tasks:
        go("tasks", domain=domain, tests=cell.clause, outcome=cell.outcome, pressure=cell.pressure)
    if cell.assigned:
        _cancel([one for one in assignments if _value(one) == _value(cell)][-1])
    if author is None:
        notify("First choose whom to assign it to, above the table.")
    else:
        coverage.assign(workspace, who, domain, cell.clause, cell.outcome, cell.pressure, author, note.strip())
        notify(f"Assigned to {author}: {_value(cell)}. It is in their inbox.")
    st.rerun()


def _cancel(assignment: Assignment) -> None:
    coverage.cancel(session.workspace(), session.who(), assignment.id)
    notify(f"Taken back from {assignment.author}: {_value(assignment)}.")
    st.rerun()


def _assignments(waiting: list[Assignment]) -> None:
    if not waiting:
        return
    hint = "Each ends when its author submits a task that fills the cell."
    section("Open assignments", hint, lambda: frame_csv(pd.DataFrame(map(vars, waiting)).drop(columns=["id", "done"])))
    found = page_among(waiting, "coverage:page", _ON_A_PAGE)
    with st.container(gap=None, key="gs-list-assignments"):
        for one in found.items:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                text(f"{one.author}: {_value(one)}")
                st.html(html(": ".join(filter(None, (f"Asked by {one.who}, {moment(one.at)}", one.note))), "muted"))
                if st.button("Take back", key=f"cancel:{one.id}", type="tertiary"):
                    _cancel(one)
    pager(found.total, "assignment", "coverage:page", _ON_A_PAGE)
