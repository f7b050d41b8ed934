"""A model's drafts of tools and rules, confirmed one by one against their examples."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from authoring.domain_edits import definitions
from authoring.domain_edits.definitions import called, namesake
from authoring.domain_edits.differences import definition_words
from authoring.drafting import FormDrafts, draft_tools_and_rules
from domains.form_kit import Definition, FactForm, RuleForm, ToolForm
from domains.form_kit.wording import capitalised
from domains.kit import Domain
from goldsmith.pages.domain_draft.editing import save
from goldsmith.pages.parts import forms
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.trials.trial_runs import models_or_advice, pick_model
from goldsmith.pages.parts.widgets.confirming import confirmed
from goldsmith.pages.parts.widgets.text import errors_shown, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.kept_text import fresh_key
from trials.models import Model

_ASKING = ThreadPoolExecutor(4, "drafting forms")
_new_key = partial(fresh_key, "draft:model")


@dataclass
class _Asked:
    answer: Future[FormDrafts]
    domain: Domain
    """The draft as the model was shown it."""
    key: str = field(default_factory=_new_key)
    outcomes: dict[int, str] = field(default_factory=dict)
    """Whether each draft, by its position, was "accepted" or "skipped"."""


_ASKED: dict[tuple[str, str, str], _Asked] = {}
"""By workspace, person and domain. An answer takes minutes and costs money, so it outlives a reload of the page."""


def show(domain: Domain) -> None:
    """Draw the tab."""
    whose = (str(session.workspace().folder), session.who(), domain.name)
    asked = _ASKED.get(whose)
    if asked is None:
        if model := _chosen_model(f"draft:{domain.name}:model"):
            _ASKED[whose] = _Asked(_ASKING.submit(draft_tools_and_rules, model, domain), domain)
            st.rerun()
        return
    if not asked.answer.done():
        _wait(asked.answer)
        return
    waiting = 0
    with errors_shown():
        drafts = asked.answer.result()
        waiting = len(drafts.definitions) - len(asked.outcomes)
        _show_drafts(domain, asked, drafts)
    if waiting:
        loss = f"Drafts that you have not decided on, and will lose: {waiting}. What you accepted stays."
        is_closed = confirmed("Close the drafts", loss, "Close them", f"{asked.key}:close")
    else:
        is_closed = st.button("Close the drafts", type="tertiary")
    if is_closed:
        _ASKED.pop(whose, None)
        st.rerun()


def _chosen_model(key: str) -> Model | None:
    if not (ready := models_or_advice("drafting tools and rules", key)):
        return None
    text("The model reads the policy and the tables' fields. Nothing is added until you accept it.", "muted")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        settings = pick_model("Model", ready, key)
        return Model(settings) if st.button("Draft tools and rules", type="primary") else None


@st.fragment(run_every=2)
def _wait(answer: Future[FormDrafts]) -> None:
    if answer.done():
        st.rerun()
    st.status("The model is drafting. This can take a few minutes, and you may leave the page meanwhile.")


def _show_drafts(domain: Domain, asked: _Asked, drafts: FormDrafts) -> None:
    if drafts.unusable:
        with st.expander(f"Left out, because they don't run: {len(drafts.unusable)}"):
            text("\n".join(drafts.unusable))
    waiting = [position for position in range(len(drafts.definitions)) if position not in asked.outcomes]
    skipped = [position for position, outcome in asked.outcomes.items() if outcome == "skipped"]
    if waiting:
        text(f"Draft {waiting[0] + 1} of {len(drafts.definitions)}, from {drafts.model}", "muted")
        _decide(domain, asked, drafts.definitions[waiting[0]], waiting[0])
    elif drafts.definitions:
        text(f"That was the last draft. You accepted {len(asked.outcomes) - len(skipped)}, and skipped {len(skipped)}.")
    else:
        text(f"{drafts.model} gave no draft that can be used.")
    if skipped and st.button("Go back to those that you skipped", type="tertiary"):
        for position in skipped:
            del asked.outcomes[position]
        asked.key = _new_key()  # A form that was drawn without the tool that it needs must start afresh.
        st.rerun()


def _decide(domain: Domain, asked: _Asked, draft: Definition, position: int) -> None:
    key = f"{asked.key}:{position}"
    text(capitalised(called(draft)), "section")
    if replaced := namesake(asked.domain, draft):
        text("It takes the place of this:", "muted")
        text(definition_words(replaced), "quote")
    if isinstance(draft, RuleForm) and draft.clause in domain.policy.clauses:
        text(clause_text(domain.policy.clauses[draft.clause].text), "quote")
    # The sentence and the examples are what is to be judged, so they come before the form that makes them.
    read_back = st.container()
    with st.expander("Correct it", expanded=isinstance(draft, FactForm)), forms.reading_back_in(read_back):
        edited = _form(domain, draft, key)
    buttons = st.container(horizontal=True)
    if buttons.button("Accept", key=f"{key}:accept", type="primary", disabled=edited is None) and edited:
        change = partial(definitions.saved, new=edited, seen=replaced if edited.name == draft.name else None)
        save(domain, f"Accepted {called(edited)}.", change, partial(asked.outcomes.update, {position: "accepted"}))
    buttons.button("Skip", key=f"{key}:skip", on_click=asked.outcomes.update, args=({position: "skipped"},))


def _form(domain: Domain, draft: Definition, key: str) -> Definition | None:
    if isinstance(draft, ToolForm):
        return forms.tool_form(domain, draft, key)
    if isinstance(draft, FactForm):
        return forms.fact_form(domain, draft, key)
    if isinstance(draft, RuleForm) and draft.clause in domain.policy.clauses:
        return forms.rule_form(domain, draft.clause, draft, key)
    text("Its clause is no longer in the policy.", "muted")
    return None
