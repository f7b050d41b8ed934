"""A draft's clauses, each with its rules, and taking in a revised policy."""

from functools import partial
from itertools import groupby

import streamlit as st

from authoring.domain_edits import clauses
from authoring.domain_edits.differences import Difference
from authoring.policies.drift import drifted_clauses
from basics.english.lists import listed
from basics.english.plurals import counted
from basics.findings import Finding
from domains.form_kit import RuleForm, forms_of, rule_sentence
from domains.form_kit.rules import definition_of
from domains.kit import Domain
from domains.kit.policy import Clause
from domains.kit.rules import Rule
from goldsmith.pages.domain_draft.definitions import python_html
from goldsmith.pages.domain_draft.editing import OpenClause, OpenDefinition, as_last_drawn, open_for_editing, save
from goldsmith.pages.parts.domain.differences import differences_html
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.domain.uploads import policy_upload, read_once
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, tag, text


def show(domain: Domain) -> None:
    """Draw the tab."""
    seen = as_last_drawn(domain, "policy")
    with st.expander("Take in a revised policy file"), errors_shown():
        _revision(domain, seen)
    checked = len(domain.policy.clauses) - len(domain.clauses_for_people)
    text(
        f"Rules check {checked} of the {counted(len(domain.policy.clauses), 'clause')}. Reviewers check the others on "
        "every task. A rule about a tool needs that tool first.",
        "muted",
    )
    if orphans := [rule for rule in domain.rules if rule.clause not in domain.policy.clauses]:
        text("Rules whose clause has gone", "section")
        for rule in orphans:
            _rule(domain, rule)
    drift = {finding.clause: finding for finding in drifted_clauses(domain)}
    for section, own in groupby(domain.policy.clauses.values(), lambda clause: clause.section):
        text(section, "section")
        for clause in own:
            _clause(domain, seen, clause, drift.get(clause.id))
    with st.expander("Add a clause at the end"):
        words = st.text_area("The new clause", key=f"draft:{domain.name}:new-clause:{len(domain.policy.clauses)}")
        if st.button("Add the clause", disabled=not words.strip()):
            save(domain, "Added a clause.", partial(clauses.added, words=words))


def _clause(domain: Domain, seen: Domain, clause: Clause, drift: Finding | None) -> None:
    key = f"clause-{clause.id}"
    with st.container(border=True, gap="xsmall", key=key):
        left, right = st.columns(2, gap="large")
        left.html(html(clause_text(clause.text)) + html(clause.id, "muted"))
        with right:
            rules = [rule for rule in domain.rules if rule.clause == clause.id]
            for rule in rules:
                _rule(domain, rule)
            with st.container(horizontal=True, vertical_alignment="center"):
                if not rules:
                    st.html(tag("For people to check", "warn"), width="content")
                new_rule = OpenDefinition(RuleForm, clause=clause.id)
                _opener(domain, "Add a rule", f"{key}:add", new_rule)
                _opener(domain, "Edit the clause", f"{key}:edit", OpenClause(clause))
        if drift:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.warning(escaped(f"{drift.message} Change one of them, or confirm that they still agree."))
                is_confirmed = st.button("They still agree", key=f"{key}:confirm")
            if is_confirmed:
                change = partial(clauses.confirmed, seen=seen, ids=[clause.id])
                save(domain, f"Confirmed that {clause.id} agrees with its rules.", change)


def _rule(domain: Domain, rule: Rule) -> None:
    definition = definition_of(rule)
    if definition is None:
        st.html(python_html(f"The rule {rule.name}", rule.function))
        return
    form = RuleForm.model_validate(definition)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text(rule_sentence(form), "quote")
        if form in forms_of(domain).rules:
            _opener(domain, "Edit the rule", f"rule:{rule.name}", OpenDefinition(RuleForm, form, form.clause))


def _opener(domain: Domain, label: str, key: str, what: OpenClause | OpenDefinition) -> None:
    st.button(label, key=f"gs-links-{key}", type="tertiary", on_click=open_for_editing, args=(domain, what))


def _revision(domain: Domain, seen: Domain) -> None:
    key = f"draft:{domain.name}:revision"
    file, encoding = policy_upload("Revised policy", key)
    if file is None:
        text("Each clause keeps its id, and so its rules. You will see what changes before anything does.", "muted")
        return
    asked = (file.file_id, clauses.own_policy(domain))
    merged = read_once(f"{key}:read", asked, encoding, lambda: clauses.revision_of(domain, file.name, file.getvalue()))
    if merged.text == clauses.own_policy(domain):
        text("The draft's policy is the same as this file.")
        return
    changes = [
        Difference("clause", one.id, one.kind, one.before, one.after) for one in merged.changes if one.kind != "same"
    ]
    text(f"Clauses that stay as they are: {len(merged.changes) - len(changes):,}.", "muted")
    st.html(differences_html(changes) if changes else html("Only headings, order or layout differ."))
    ruled = {rule.clause for rule in domain.rules}
    if lost := [one.name for one in changes if one.kind == "removed" and one.name in ruled]:
        st.warning(escaped(f"The rules of {listed(lost)} will have no clause. You can then move or remove them."))
    if st.button("Take the revision", type="primary"):
        change = partial(clauses.revised, seen_policy=clauses.own_policy(seen), merged=merged)
        save(domain, f"Took in the revised policy {file.name}.", change)
