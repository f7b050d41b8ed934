"""A model's drafts of tools and rules, confirmed one by one. Each opens in its own form, for correcting."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import streamlit as st

from authoring.drafting import FormDrafts, draft_tools_and_rules
from basics.errors import GoldsmithError
from domains.form_kit import Definition, FactForm, RuleForm, ToolForm
from domains.kit import Domain
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.forms.rule import rule_form
from goldsmith.pages.parts.forms.small_forms import fact_form
from goldsmith.pages.parts.forms.tool import tool_form
from goldsmith.pages.parts.trials.trial_runs import models_or_advice, pick_model
from goldsmith.pages.parts.widgets.text import escaped, text
from trials.models import Model

_ASKING = ThreadPoolExecutor(4, "drafting forms")


@dataclass
class _Asked:
    answer: Future[FormDrafts]
    decided: int = 0


def drafts_form(domain: Domain, key: str) -> Definition | None:
    """Offer a model's drafts, and return one on the run in which the specialist accepts it."""
    asked: _Asked | None = st.session_state.get(f"{key}:asked")
    if asked is None:
        _offer(domain, key)
        return None
    if not asked.answer.done():
        _wait(asked.answer)
        return None
    accepted = None
    try:
        accepted = _next_draft(domain, asked, asked.answer.result(), key)
    except GoldsmithError as error:
        st.error(escaped(str(error)))
    st.button(
        "Close the drafts", key=f"{key}:close", type="tertiary", on_click=st.session_state.pop, args=[f"{key}:asked"]
    )
    return accepted


def _offer(domain: Domain, key: str) -> None:
    if not (ready := models_or_advice("drafting tools and rules", key)):
        return
    text("The model reads the policy and the tables' fields. Nothing is added until you accept it.", "muted")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = pick_model("Model", ready, f"{key}:model")
        if st.button("Draft tools and rules", key=f"{key}:ask", type="primary"):
            st.session_state[f"{key}:asked"] = _Asked(_ASKING.submit(draft_tools_and_rules, Model(model), domain))
            st.rerun()


@st.fragment(run_every=2)
def _wait(answer: Future[FormDrafts]) -> None:
    if answer.done():
        st.rerun()
    st.status("The model is drafting.")


def _next_draft(domain: Domain, asked: _Asked, drafts: FormDrafts, key: str) -> Definition | None:
    if drafts.unusable:
        with st.expander(f"Left out, because they don't run: {len(drafts.unusable)}"):
            text("\n".join(drafts.unusable))
    if asked.decided == len(drafts.definitions):
        text("That was the last draft." if drafts.definitions else f"{drafts.model} gave no draft that can be used.")
        return None
    draft, own_key = drafts.definitions[asked.decided], f"{key}:{asked.decided}"
    text(f"Draft {asked.decided + 1} of {len(drafts.definitions)}, from {drafts.model}", "section")
    edited: Definition | None = None
    if isinstance(draft, ToolForm):
        edited = tool_form(domain, draft, own_key)
    elif isinstance(draft, FactForm):
        edited = fact_form(domain, draft, own_key)
    elif isinstance(draft, RuleForm) and draft.clause in domain.policy.clauses:
        text(clause_text(domain.policy.clauses[draft.clause].text), "quote")
        edited = rule_form(domain, draft.clause, draft, own_key)
    else:
        text("Its clause is no longer in the policy.", "muted")
    with st.container(horizontal=True):
        is_accepted = st.button("Accept", key=f"{own_key}:accept", type="primary", disabled=edited is None)
        if st.button("Skip", key=f"{own_key}:skip"):
            asked.decided += 1
            st.rerun()
    if not is_accepted or edited is None:
        return None
    asked.decided += 1
    return edited
