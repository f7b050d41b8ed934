"""Find me a case: the customers for whom a clause allows, or forbids, an action."""

from dataclasses import asdict, dataclass, field

import streamlit as st

from authoring.case_drafts import task_for
from authoring.cases import (
    Answer,
    FoundCase,
    Wanted,
    actions_under,
    answers_to,
    cases_of,
    customers_to_try,
    other_obstacles,
)
from authoring.wording import heading, value_words
from basics.english.plurals import counted
from basics.values import Json
from domains.kit import Domain
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.review.flags import clause_names
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.inputs import keyed, pick
from goldsmith.pages.parts.widgets.lists import domain_in_address, in_address
from goldsmith.pages.parts.widgets.text import html, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go
from review_queue.domains import catalog
from review_queue.tasks import drafts

_ON_A_PAGE = 10
_ANSWERS: tuple[Answer, ...] = ("forbids", "allows")


def show() -> None:
    about = "Choose a clause and an action, and see the customers for whom the answer is no, or yes."
    st.html(html("Find a case", "title") + html(about, "muted"))
    left, right = st.columns([2, 3], gap="large")
    with left:
        names = domain_names()
        domain = catalog.domain(session.workspace(), st.selectbox("Domain", names, **domain_in_address(names)))
        bound = actions_under(domain)
        if not bound:
            text("No rule of this domain judges an action yet, so there are no cases to find.", "muted")
            return
        words = clause_names(domain)
        place = in_address("clause", list(bound))
        clause = st.selectbox("Clause", list(bound), None, words.__getitem__, placeholder="Choose", **place)
        if clause is None:
            return
        st.html(clause_html(domain, clause))
        tool = st.selectbox("Action", bound[clause], format_func=heading, **in_address("action", bound[clause]))
        answer = st.radio(
            "The clause", _ANSWERS, 0, lambda word: f"{word} it", horizontal=True, **in_address("side", _ANSWERS)
        )
        facts = _facts(domain)
    with right:
        _results(domain, Wanted(clause, tool, answer, facts))


def _facts(domain: Domain) -> dict[str, Json]:
    """Those that differ from what a silent prompt leaves."""
    kinds = [kind for kind in domain.facts.values() if kind.values]
    if not kinds:
        return {}
    with st.expander("What only the customer knows"):
        given = {k.name: pick(k.question, answers_to(k), value_words, f"cases:{k.name}", k.silent) for k in kinds}
    return {name: value for name, value in given.items() if value not in (None, domain.facts[name].silent)}


@dataclass
class _Search:
    """A search goes on from run to run, and only as far as the list needs."""

    key: str
    shown: int = _ON_A_PAGE
    tried: int = 0
    clear: list[FoundCase] = field(default_factory=list)
    """The cases that the clause alone decides. They come first, so each can be shown as soon as it is found."""
    unclear: list[FoundCase] = field(default_factory=list)


def _results(domain: Domain, wanted: Wanted) -> None:
    key = keyed("cases", domain.version, asdict(wanted))
    search: _Search | None = st.session_state.get("cases:search")
    if search is None or search.key != key:
        search = st.session_state["cases:search"] = _Search(key)
    customers = customers_to_try(domain)
    status = st.empty()
    drawn = 0
    while True:
        for case in search.clear[drawn : search.shown]:
            _case(domain, wanted, case, drawn)
            drawn += 1
        if drawn == search.shown or search.tried == len(customers):
            break
        status.progress(search.tried / len(customers), f"Trying customer {search.tried + 1:,} of {len(customers):,}")
        for case in cases_of(domain, wanted, customers[search.tried]):
            (search.unclear if case.also_forbidden_by else search.clear).append(case)
        search.tried += 1
    for case in sorted(search.unclear, key=other_obstacles)[: search.shown - drawn]:
        _case(domain, wanted, case, drawn)
        drawn += 1
    status.html(html(_summary(domain, search, len(customers)), "muted"))
    if search.tried < len(customers) or drawn < len(search.clear) + len(search.unclear):
        st.button("Show more", on_click=setattr, args=(search, "shown", search.shown + _ON_A_PAGE))


def _summary(domain: Domain, search: _Search, customers: int) -> str:
    found = len(search.clear) + len(search.unclear)
    if not found:
        hint = " The answer may turn on what only the customer knows." if domain.facts else ""
        return f"No customer's records make such a case as they stand.{hint} A task's set-up can change them."
    among = f" among the first {search.tried:,} of {customers:,} customers" if search.tried < customers else ""
    return f"{counted(found, 'case')}{among}. Those that no other clause forbids come first."


def _case(domain: Domain, wanted: Wanted, case: FoundCase, number: int) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False, key=f"case-{number}"):
        who = domain.label(domain.start, domain.settings.customers, case.customer) if case.customer else ""
        st.html(html(who, "strong") + html(case.words) + html(" ".join(case.remarks), "muted"))
        if case.customer and st.button("Records", key=f"cases:records:{number}", type="tertiary"):
            _records(domain, case.customer)
        if session.person().can("author", domain.name) and st.button("Write a task", key=f"cases:write:{number}"):
            workspace = session.workspace()
            task = task_for(domain, drafts.free_id(workspace, domain.name), wanted.clause, case, wanted.facts)
            drafts.save(workspace, session.who(), task)
            go("editor", domain=task.domain, id=task.id)


@st.dialog("The customer's records", width="large")
def _records(domain: Domain, customer: str) -> None:
    show_records(domain, domain.start, customer)


PAGE = Page("Find a case", show, "More", order=10)
