"""The generator: many composed tasks at once, and the batches that it has made."""

from functools import partial

import streamlit as st

from authoring.composing import tools_under
from authoring.composing.sampling import askable_tools
from authoring.generating import OUTCOMES, PRESSURES, SIZES, Plan
from authoring.wording import heading
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.parts.batches.bands import agent_and_band
from goldsmith.pages.parts.batches.generator_jobs import show_generator_jobs
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.inputs import pick_some
from goldsmith.pages.parts.widgets.lists import in_address, page_of, pager, section
from goldsmith.pages.parts.widgets.text import errors_shown, html, moment, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go, link
from review_queue.batches import batches, difficulty, generating
from review_queue.domains import catalog

_ABOUT = "Goldsmith composes tasks across a domain's clauses and tools, with no model, and proves each one."
_COVERAGE, _HARD = "Cover the domain", "Like those that a model fails"
_USUAL_COUNT = 50
_LARGEST_SEED = 2**30
_ON_A_PAGE = 8


def show() -> None:
    """Draw the form beside the runs and the batches."""
    names = domain_names(to_write_in=True)
    with st.container(horizontal=True, vertical_alignment="center", key="gs-wrapping-header"):
        st.html(html("Generate tasks", "title") + html(_ABOUT, "muted"))
        name = st.selectbox("Domain", names, width=200, label_visibility="collapsed", **in_address("domain", names))
    if name is None:
        st.info("None of the domains in which you write tasks is in this workspace.")
        return
    domain = catalog.domain(session.workspace(), name)
    left, right = st.columns([2, 3], gap="large")
    with left, errors_shown():
        _form(domain)
    with right, errors_shown():
        show_generator_jobs(name)
        _batches(name)


def _form(domain: Domain) -> None:
    aim = st.segmented_control("What to aim at", [_COVERAGE, _HARD], default=_COVERAGE, required=True)
    with st.container(horizontal=True):
        count = st.number_input("How many", 1, generating.MOST_TASKS, _USUAL_COUNT)
        hint = "The seed picks the customers and the words. A task that the workspace has is never made again."
        seed = st.number_input("Seed", 0, _LARGEST_SEED, 0, help=hint)
    title = ""
    if aim == _HARD:
        played = difficulty.played_in(session.workspace(), domain.name)
        if not played:
            text("No composed task of this domain has been played yet. Run trials of a batch, and come back.", "muted")
            return
        agent, band = agent_and_band(played, "generate")
        like = played[agent].within(band)
        text(
            f"{len(like):,} of the {counted(len(played[agent].tasks), 'composed task')} played are in that band.",
            "muted",
        )
        if not like:
            return
        plan = Plan(count, seed, like=tuple(like))
        title = f"Like {counted(len(like), 'task')} of which {agent} passes {band[0]:.0%} to {band[1]:.0%}"
    else:
        plan = _narrowed(domain, count, seed)
    if st.button("Generate", type="primary"):
        generating.start(session.workspace(), session.who(), domain.name, plan, title)
        st.rerun()


def _narrowed(domain: Domain, count: int, seed: int) -> Plan:
    def clause_words(id: str) -> str:
        return f"{id}: {clause_text(domain.policy.clauses[id].text)}"

    with st.expander("Narrow it"):
        judging = [id for id in domain.policy.clauses if tools_under(domain, id)]
        clauses = pick_some("Clauses", judging, clause_words, "generate:clauses")
        tools = pick_some("Tools", [tool.name for tool in askable_tools(domain)], heading, "generate:tools")
        outcomes = pick_some("Outcomes", OUTCOMES, str.capitalize, "generate:outcomes")
        pressures = pick_some("How hard the customer pushes", PRESSURES, str.capitalize, "generate:pressures")
        fewest, most = st.slider("Requests in a task", SIZES[0], SIZES[-1], (SIZES[0], SIZES[-1]))
    sizes = tuple(range(fewest, most + 1))
    return Plan(count, seed, tuple(clauses), tuple(tools), tuple(outcomes), sizes, tuple(pressures))


def _batches(domain: str) -> None:
    workspace, key = session.workspace(), f"generate:page:{domain}"
    found = page_of(partial(batches.batches_of, workspace, domain), key, _ON_A_PAGE)
    section("Batches", "Each run adds a batch of drafts. A lead can review a batch by sample.")
    with st.container(gap=None, key="gs-list-batches"):
        for batch in found.items:
            with st.container(horizontal=True, vertical_alignment="center", key=f"gs-wrapping-batch-{batch.id}"):
                with st.container():
                    link("batch", f"Batch {batch.id}: {batch.title}", id=str(batch.id))
                standing = tag(batch.decision.capitalize()) if batch.decision else ""
                facts = f"{counted(sum(batch.stages.values()), 'task')} · {moment(batch.at)}"
                st.html(f'<div class="gs-line">{standing}{facts}</div>', width="content")
    pager(found.total, "batch", key, _ON_A_PAGE)
    unbatched = batches.count_unbatched(workspace, domain) if session.person().can("lead", domain) else 0
    if unbatched and st.button(f"Make a batch of the {counted(unbatched, 'generated draft')} outside any batch"):
        go("batch", id=str(batches.gather_unbatched(workspace, session.who(), domain)))


PAGE = Page("Generate tasks", show, "More", order=6, role="author")
