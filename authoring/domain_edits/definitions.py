"""Edits to a domain's tools, rules, facts and labels."""

from collections.abc import Collection

from authoring.domain_edits import ChangedMeanwhile, Files
from authoring.form_building import files_with
from authoring.form_building.faults import faults_in
from authoring.form_building.saving import forms_with
from basics.english.lists import listed
from basics.errors import InputError
from domains.form_kit import Definition, FactForm, Forms, LabelForm, RuleForm, ToolForm, forms_of, with_forms
from domains.kit import Domain

NOUNS: dict[type[Definition], str] = {ToolForm: "tool", RuleForm: "rule", FactForm: "fact", LabelForm: "label"}


def called(definition: Definition) -> str:
    """Return how a message names a definition: "the tool cancel_claim"."""
    return f"the {NOUNS[type(definition)]} {definition.name}"


def namesake(domain: Domain, definition: Definition) -> Definition | None:
    """Return the domain's own definition of the same kind and name, if it has one."""
    for own in forms_of(domain).definitions:
        if type(own) is type(definition) and own.name == definition.name:
            return own
    return None


def saved(domain: Domain, new: Definition, seen: Definition | None) -> Files:
    """Add a definition, or put it in the place of the one that its author opened."""
    if seen and namesake(domain, seen) not in (seen, new):
        raise ChangedMeanwhile(called(seen))
    if (seen is None or seen.name != new.name) and namesake(domain, new):
        raise InputError(f"There is already a {NOUNS[type(new)]} {new.name}.", "Give this one another name.")
    if isinstance(new, RuleForm) and new.clause not in domain.policy.clauses:
        raise InputError(f"The policy no longer has a clause {new.clause}.", "Choose the rule's clause again.")
    forms = forms_with(domain, new, seen)
    if seen and seen.name != new.name:
        _require_no_need(domain, forms, seen)
    return files_with(domain, forms)


def removed(domain: Domain, seen: Definition) -> Files:
    """Take a definition out. Raise `InputError` while another needs it."""
    if namesake(domain, seen) not in (seen, None):
        raise ChangedMeanwhile(called(seen))
    forms = forms_of(domain).without(seen)
    _require_no_need(domain, forms, seen)
    return files_with(domain, forms)


def with_standard_tools(domain: Domain, names: Collection[str]) -> Files:
    """Offer these of the standard tools, and no others."""
    return files_with(domain, forms_of(domain).model_copy(update={"standard_tools": tuple(names)}))


def _require_no_need(domain: Domain, forms: Forms, gone: Definition) -> None:
    """Raise `InputError` if these forms still name a definition that is gone, or that has another name now."""
    needing = []
    try:
        tried = with_forms(domain, forms)
    except InputError as error:
        needing.append(error.place)
    else:
        # A formula that names a missing fact or tool still loads, and its rule would stop working unseen.
        for rule in forms.rules:
            before = namesake(domain, rule)
            if before and set(faults_in(tried, rule)) - set(faults_in(domain, before)):
                needing.append(called(rule))
    if needing:
        problem = f"Something else still needs {called(gone)}: {listed(needing)}."
        raise InputError(problem, "Change or remove that first.")
