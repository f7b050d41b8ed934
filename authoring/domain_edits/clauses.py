"""Edits to a domain's policy. The rules that were made in forms follow their clause through a rename or a join."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from authoring import policies
from authoring.domain_edits import ChangedMeanwhile, Files
from authoring.policies.drift import CONFIRMED_FILE, confirming, remembering_rename
from authoring.policies.editing import clause_lines
from basics.english.lists import listed
from basics.errors import InputError
from basics.text_files import decode
from domains.form_kit import Forms, forms_of, forms_text, with_forms
from domains.kit import Domain
from domains.kit.loading import FORMS_FILE
from domains.kit.policy import Clause, parse_policy

POLICY_FILE = "policy.md"


def own_policy(domain: Domain) -> str:
    """Return the text of the domain's own policy, without that of the domain that it extends."""
    return decode(domain.files.get(POLICY_FILE, b""), POLICY_FILE)


def is_inherited(domain: Domain, id: str) -> bool:
    """Return whether a clause comes from the domain that this one extends. Such a clause can only be reworded."""
    return domain.parent is not None and id in domain.parent.policy.clauses


def following(domain: Domain, id: str) -> Clause | None:
    """Return the clause that comes after this one, if any does."""
    ids = list(domain.policy.clauses)
    position = ids.index(id) + 1
    return domain.policy.clauses[ids[position]] if position < len(ids) else None


def reworded(domain: Domain, seen: Clause, words: str) -> Files:
    """Give a clause other words."""
    _require_unchanged(domain, seen)
    text = own_policy(domain)
    if seen.id not in parse_policy(text).clauses:
        text = "\n".join([text, *clause_lines(seen.id, seen.text)])
    return _policy(policies.reword_clause(text, seen.id, words))


def split(domain: Domain, seen: Clause, position: int) -> Files:
    """Split a clause before this character. Its rules stay with the first part."""
    _require_own(domain, seen)
    return _policy(policies.split_clause(own_policy(domain), seen.id, position))


def joined(domain: Domain, first: Clause, second: Clause) -> Files:
    """Join a clause with the next, whose rules then cite the first."""
    _require_own(domain, first)
    _require_own(domain, second)
    _require_free_id(domain, second.id)
    after = following(domain, first.id)
    if after is None or after.id != second.id:
        raise ChangedMeanwhile(f"what comes after {first.id}")
    files = _policy(policies.join_clauses(own_policy(domain), first.id))
    return files | _forms_file(domain, _citing(domain, second.id, first.id))


def renamed(domain: Domain, seen: Clause, new_id: str) -> Files:
    """Give a clause another id, in the policy and in the rules that were made in forms."""
    _require_own(domain, seen)
    _require_free_id(domain, seen.id)
    if is_inherited(domain, new_id):
        raise InputError(f"Another clause already has the id {new_id}.", "Give each clause its own.")
    text = policies.rename_clause(own_policy(domain), seen.id, new_id)
    forms = _citing(domain, seen.id, new_id)
    policy = parse_policy(text)
    if domain.parent:
        policy = domain.parent.policy.extended_by(policy)
    after = with_forms(replace(domain, policy=policy), forms)
    remembered = remembering_rename(domain, after, seen.id, new_id)
    return {**_policy(text), **_forms_file(domain, forms), CONFIRMED_FILE: remembered.encode()}


def added(domain: Domain, words: str, after: str = "") -> Files:
    """Add a clause after one of the domain's own, or else at the end."""
    text = own_policy(domain)
    return _policy(policies.add_clause(text, words, after if after in parse_policy(text).clauses else ""))


def removed(domain: Domain, seen: Clause) -> Files:
    """Take a clause out. Its rules stay, for the user to move or remove."""
    _require_own(domain, seen)
    return _policy(policies.remove_clause(own_policy(domain), seen.id))


def revision_of(domain: Domain, name: str, content: bytes) -> policies.MergedPolicy:
    """Return what an uploaded revision would make of the domain's own policy."""
    return policies.merge_policy(own_policy(domain), Path(name), content)


def revised(domain: Domain, seen_policy: str, merged: policies.MergedPolicy) -> Files:
    """Take a revision that was merged with `seen_policy`."""
    if own_policy(domain) != seen_policy:
        raise ChangedMeanwhile("the policy")
    return _policy(merged.text)


def confirmed(domain: Domain, seen: Domain, ids: Collection[str]) -> Files:
    """Record that these clauses agree with their rules, as they both were in the version that the user saw."""
    for id in ids:
        _require_unchanged(domain, seen.policy.clauses[id])
        rules_then, rules_now = ([rule for rule in forms_of(one).rules if rule.clause == id] for one in (seen, domain))
        if rules_then != rules_now:
            raise ChangedMeanwhile(f"a rule of {id}")
    return {CONFIRMED_FILE: confirming(domain, ids).encode()}


def cited_outside_forms(domain: Domain, id: str) -> list[str]:
    """Return what cites a clause in the domain's other files, which no edit in the browser changes."""
    own_forms = {rule.name for rule in forms_of(domain).rules}
    citing = [
        f"the Python rule {rule.name}" for rule in domain.rules if rule.clause == id and rule.name not in own_forms
    ]
    if id in domain.settings.restored_later:
        citing.append("the setting restored_later")
    return citing


def _policy(text: str) -> Files:
    return {POLICY_FILE: text.encode()}


def _citing(domain: Domain, old_id: str, new_id: str) -> Forms:
    forms = forms_of(domain)
    for rule in forms.rules:
        if rule.clause == old_id:
            forms = forms.with_definition(rule.model_copy(update={"clause": new_id}), replacing=rule)
    return forms


def _forms_file(domain: Domain, forms: Forms) -> Files:
    return {} if forms == forms_of(domain) else {FORMS_FILE: forms_text(forms).encode()}


def _require_unchanged(domain: Domain, seen: Clause) -> None:
    latest = domain.policy.clauses.get(seen.id)
    if latest is None or latest.text != seen.text:
        raise ChangedMeanwhile(f"the clause {seen.id}")


def _require_free_id(domain: Domain, id: str) -> None:
    if citing := cited_outside_forms(domain, id):
        fix = "Download the folder, and change it there."
        raise InputError(f"The id {id} is cited by {listed(citing)}, which can't be changed here.", fix)


def _require_own(domain: Domain, seen: Clause) -> None:
    _require_unchanged(domain, seen)
    if is_inherited(domain, seen.id):
        raise InputError(f"The clause {seen.id} comes from the domain that this one builds on.", "Reword it instead.")
