"""Find me a case: the customers for whom a clause allows, or forbids, an action."""

import streamlit as st

from authoring.cases import Answer, FoundCase, actions_under, answers_to, draft_for, find_cases
from authoring.wording import heading, value_words
from basics.english.plurals import counted
from basics.values import Json
from domains.kit import Domain
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.inputs import keyed, pick
from goldsmith.pages.parts.widgets.text import html, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go
from review_queue.domains import catalog
from review_queue.tasks import drafts

_ON_A_PAGE = 10


def show() -> None:
    about = "Choose a clause and an action, and see the customers for whom the answer is no, or yes."
    st.html(html("Find a case", "title") + html(about, "muted"))
    left, right = st.columns([2, 3], gap="large")
    with left:
        name = st.selectbox("Domain", domain_names(), key="name", bind="query-params")
        domain = catalog.domain(session.workspace(), name)
        bound, clauses = actions_under(domain), domain.policy.clauses
        if not bound:
            text("No rule of this domain judges an action yet, so there are no cases to find.", "muted")
            return
        clause = pick("Clause", list(bound), lambda id: f"{id}: {' '.join(clauses[id].text.split())}", "cases:clause")
        if clause is None:
            return
        st.html(clause_html(domain, clause))
        tool = pick("Action", bound[clause], heading, "cases:action", bound[clause][0]) or bound[clause][0]
        forbids = st.radio("The clause", ("forbids it", "allows it"), horizontal=True) == "forbids it"
        facts = _facts(domain)
    with right:
        found = _found(domain, domain.version, clause, tool, "forbids" if forbids else "allows", facts)
        _results(domain, clause, found, facts, keyed("cases:page", name, clause, tool, forbids, facts))


def _facts(domain: Domain) -> dict[str, Json]:
    """Those that differ from what a silent prompt leaves."""
    kinds = [kind for kind in domain.facts.values() if kind.values]
    if not kinds:
        return {}
    with st.expander("What only the customer knows"):
        given = {k.name: pick(k.question, answers_to(k), value_words, f"cases:{k.name}", k.silent) for k in kinds}
    return {name: value for name, value in given.items() if value not in (None, domain.facts[name].silent)}


@st.cache_data(max_entries=32, show_spinner="Trying every customer")
def _found(
    _domain: Domain, version: str, clause: str, tool: str, answer: Answer, facts: dict[str, Json]
) -> list[FoundCase]:
    return find_cases(_domain, clause, tool, answer, facts)


def _results(domain: Domain, clause: str, found: list[FoundCase], facts: dict[str, Json], key: str) -> None:
    if not found:
        hint = " The answer may turn on what only the customer knows." * bool(domain.facts)
        text(f"No customer's records make such a case as they stand.{hint} A task's set-up can change them.", "muted")
        return
    alone = sum(not case.also_forbidden_by for case in found)
    text(f"{counted(len(found), 'case')}. In {alone}, no other clause forbids the action; those come first.", "muted")
    first = (st.session_state.get(key, 1) - 1) * _ON_A_PAGE
    workspace, can_write = session.workspace(), session.person().can("author", domain.name)
    for number, case in enumerate(found[first : first + _ON_A_PAGE], first):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False, key=f"case-{number}"):
            who = domain.label(domain.start, domain.settings.customers, case.customer) if case.customer else ""
            st.html(html(who, "strong") + html(case.words) + html(" ".join(case.remarks), "muted"))
            if case.customer and st.button("Records", key=f"cases:records:{number}", type="tertiary"):
                _records(domain, case.customer)
            if can_write and st.button("Write a task", key=f"cases:write:{number}"):
                task = draft_for(domain, drafts.free_id(workspace, domain.name), clause, case, facts)
                drafts.save(workspace, session.who(), task)
                go("editor", domain=task.domain, id=task.id)
    if len(found) > _ON_A_PAGE:
        st.pagination(-(-len(found) // _ON_A_PAGE), key=key)


@st.dialog("The customer's records", width="large")
def _records(domain: Domain, customer: str) -> None:
    show_records(domain, domain.start, customer)


PAGE = Page("Find a case", show, "More", order=10)
