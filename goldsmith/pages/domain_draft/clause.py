"""Editing one clause: rewording, renaming, splitting, joining or removing it, or adding one after it."""

from functools import partial

import streamlit as st

from authoring.domain_edits import clauses
from authoring.policies.editing import likely_split, places_to_split
from basics.english.lists import listed
from basics.english.plurals import counted
from domains.kit import Domain
from domains.kit.policy import Clause
from goldsmith.pages.domain_draft.editing import OpenClause, cancel_button, replaces_theirs, save
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.widgets.inputs import keyed, pick
from goldsmith.pages.parts.widgets.text import escaped, text
from goldsmith.pages.shell import session
from review_queue.domains import adopting

_WORDS_AT_A_CUT = 6


def show(domain: Domain, open_clause: OpenClause) -> None:
    """Draw the editor of a clause."""
    seen, key = open_clause.seen, open_clause.key
    latest = domain.policy.clauses.get(seen.id)
    text(f"The clause {seen.id}", "section")
    text(clause_text(seen.text), "quote")
    with st.container():
        if latest is None:
            st.warning("Someone else has renamed, joined or removed this clause. Copy any words that you want to keep.")
        elif latest.text != seen.text and replaces_theirs("this clause", f"It now reads: {latest.text}", key):
            seen = latest
    actions = {
        "Reword": _reword,
        "Rename": _rename,
        "Split": _split,
        "Join": _join,
        "Add after": _add,
        "Remove": _remove,
    }
    if clauses.is_inherited(domain, seen.id):
        actions = {"Reword": _reword}
    action = st.radio("What to do", actions, key=f"{key}:action", horizontal=True, label_visibility="collapsed")
    actions[action](domain, seen, key)


def _buttons(domain: Domain, label: str, is_ready: bool) -> bool:
    with st.container(horizontal=True):
        is_clicked = st.button(label, type="primary", disabled=not is_ready)
        cancel_button(domain)
    return is_clicked


def _reword(domain: Domain, clause: Clause, key: str) -> None:
    st.session_state.setdefault(f"{key}:words", clause.text)
    words = st.text_area("Words", key=f"{key}:words", height=140)
    if _buttons(domain, "Save the words", is_ready=True):
        save(domain, f"Reworded {clause.id}.", partial(clauses.reworded, seen=clause, words=words))


def _rename(domain: Domain, clause: Clause, key: str) -> None:
    hint = "Small letters, digits, dots and hyphens, as in claims.deadline."
    new_id = st.text_input("Id", clause.id, key=f"{key}:id", help=hint, width=420).strip()
    text("The rules that were made in forms follow it.", "muted")
    _say_what_else_cites(domain, clause)
    if _buttons(domain, "Rename the clause", is_ready=not clauses.cited_outside_forms(domain, clause.id)):
        save(domain, f"Renamed {clause.id} to {new_id}.", partial(clauses.renamed, seen=clause, new_id=new_id))


def _split(domain: Domain, clause: Clause, key: str) -> None:
    def from_there(start: int) -> str:
        return " ".join(clause.text[start:].split()[:_WORDS_AT_A_CUT])

    starts, first = places_to_split(clause.text), likely_split(clause.text)
    cut = pick("The second clause starts at", starts, from_there, keyed(key, "cut", clause.text), first)
    if cut is not None:
        text("The first part keeps the id and the rules:", "muted")
        text(clause_text(clause.text[:cut]), "quote")
        text(clause_text(clause.text[cut:]), "quote")
    if _buttons(domain, "Split the clause", is_ready=cut is not None) and cut is not None:
        save(domain, f"Split {clause.id}.", partial(clauses.split, seen=clause, position=cut))


def _join(domain: Domain, clause: Clause, key: str) -> None:
    following = clauses.following(domain, clause.id) if clause.id in domain.policy.clauses else None
    second = st.session_state.get(f"{key}:second") or following
    st.session_state[f"{key}:second"] = following
    if following:
        text(f"It takes in the next clause, {following.id}, with the rules that were made in forms:", "muted")
        text(clause_text(following.text), "quote")
        _say_what_else_cites(domain, following)
    else:
        text("No clause comes after this one.", "muted")
    is_ready = following is not None and not clauses.cited_outside_forms(domain, following.id)
    if _buttons(domain, "Join the clauses", is_ready) and second:
        save(domain, f"Joined {second.id} to {clause.id}.", partial(clauses.joined, first=clause, second=second))


def _add(domain: Domain, clause: Clause, key: str) -> None:
    words = st.text_area("The new clause", key=f"{key}:new")
    if _buttons(domain, "Add the clause", is_ready=True):
        save(domain, f"Added a clause after {clause.id}.", partial(clauses.added, words=words, after=clause.id))


def _remove(domain: Domain, clause: Clause, key: str) -> None:
    text("These words leave the draft's policy.")
    if rules := [rule for rule in domain.rules if rule.clause == clause.id]:
        st.warning(f"{counted(len(rules), 'rule')} will have no clause, for you to move or remove.")
    _say_what_else_cites(domain, clause, tasks_follow=False)
    if _buttons(domain, "Remove the clause", is_ready=True):
        save(domain, f"Removed {clause.id}.", partial(clauses.removed, seen=clause))


def _say_what_else_cites(domain: Domain, clause: Clause, tasks_follow: bool = True) -> None:
    if citing := clauses.cited_outside_forms(domain, clause.id):
        fix = "That can be changed only in the domain's folder."
        st.warning(escaped(f"The id {clause.id} is also cited by {listed(citing)}. {fix}"))
    if not (tasks := adopting.tasks_citing(session.workspace(), domain.name, clause.id)):
        return
    if tasks_follow:
        outcome = "each gets the new id, and any that is approved or in review is reviewed again"
    else:
        outcome = "each fails its checks until its author names another, unless you move this clause's rules to one"
    st.warning(escaped(f"{clause.id} is named by {counted(tasks, 'task')}. Once the draft is adopted, {outcome}."))
