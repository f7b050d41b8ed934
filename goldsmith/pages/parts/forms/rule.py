"""The form of a rule."""

from itertools import count

import streamlit as st

from authoring.form_building.places import rule_vocabulary
from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Vocabulary
from basics.values import Json
from domains.form_kit import RuleForm, all_forms
from domains.form_kit.names import shared_by
from domains.kit import Domain
from goldsmith.pages.parts.forms.controls import choose, choose_some, heading, in_words, new_row
from goldsmith.pages.parts.forms.formulas import cel_condition, cel_value, named_values
from goldsmith.pages.parts.forms.read_back import finished
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, text

_KINDS = {
    "condition": "A tool is allowed only if…",
    "derived": "An amount must be worked out as…",
    "invariant": "At the end, every changed record must…",
    "identity": "The caller must be verified first",
    "confirmation": "The customer must say yes first",
    "own_records": "Only the caller's own records may be changed",
    "one_call_a_turn": "Each turn is one call or one message",
}
_LONGEST_STEM = 55
"""A rule's name is this much of its clause's id, with room for a number after it."""


def rule_form(domain: Domain, clause_id: str, present: RuleForm | None, key: str) -> RuleForm | None:
    """Draw the form of a rule for a clause, and return the rule, or None while it can't be saved."""
    key = keyed(key, clause_id, present.model_dump(mode="json") if present else None)
    start = present or RuleForm.model_construct(name=_new_name(domain, clause_id), clause=clause_id)
    kind = choose("Kind of rule", _KINDS, f"{key}:kind", start.kind) or start.kind
    if kind in ("condition", "derived"):
        parts = _about_calls(domain, kind, start, key)
    elif kind == "invariant":
        parts = _about_the_end(domain, start, key)
    else:
        parts = _ready_made(domain, kind, start, key)
    return finished(domain, RuleForm, {"name": start.name, "clause": clause_id, "kind": kind, **parts}, present)


def _new_name(domain: Domain, clause_id: str) -> str:
    stem = "".join(letter if letter.isalnum() else "_" for letter in clause_id)[:_LONGEST_STEM]
    if not stem[:1].isalpha():
        stem = f"rule_{stem}"
    taken = {rule.name for rule in domain.rules} | {rule.name for rule in all_forms(domain).rules}
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _about_calls(domain: Domain, kind: str, start: RuleForm, key: str) -> dict[str, Json]:
    tools = sorted((tool for tool in domain.tools.values() if tool.kind != "setup"), key=lambda t: t.kind != "write")
    if absent := [name for name in start.on if name not in domain.tools]:
        st.warning(escaped(f"This was written for {', '.join(absent)}, which the domain doesn't have."))
    on = choose_some("Tools", in_words([tool.name for tool in tools]), f"{key}:on", start.on)
    if not on:
        return {"on": None}
    arguments = in_words(shared_by([domain.tools[name] for name in on])[0])
    # The container is always drawn, so that the pickers below keep their place.
    with st.container():
        if any(len(domain.tools[name].arguments) > len(arguments) for name in on):
            text(
                "Only the arguments that all of these tools have are offered. For another, make a rule for each tool.",
                "muted",
            )
    vocabulary = rule_vocabulary(domain, on)
    if kind == "derived":
        return {"on": on, **_derived(vocabulary, arguments, start, key)}
    parts = _conditions(vocabulary, start, key, "Allowed only if")
    with st.expander("More"):
        message = _message(start, key)
        argument = choose(
            "The argument to blame", {"": "Let Goldsmith choose", **arguments}, f"{key}:blame", start.argument
        )
        others = {"": "No tool: it just says no", **in_words([tool.name for tool in tools])}
        instead = choose("Where this forbids a request, the agent must use", others, f"{key}:instead", start.instead)
    return {"on": on, **parts, "message": message, "argument": argument or "", "instead": instead or ""}


def _derived(vocabulary: Vocabulary, arguments: dict[str, str], start: RuleForm, key: str) -> dict[str, Json]:
    argument = choose("The argument that is worked out", arguments, f"{key}:argument", start.argument)
    if argument is None:
        return {"argument": None}
    like = vocabulary.names[argument]
    values, vocabulary = named_values(vocabulary.without(argument), f"{key}:values", start.values)
    value = cel_value("It must be", vocabulary, new_row(f"{key}:value"), start.value, Shape(like.kind))
    return {"argument": argument, "values": values, "value": value, "when": _when(vocabulary, start, key)}


def _about_the_end(domain: Domain, start: RuleForm, key: str) -> dict[str, Json]:
    table = choose("Records", in_words(domain.start.base.tables), f"{key}:table", start.table)
    if table is None:
        return {"table": None}
    parts = _conditions(rule_vocabulary(domain, table=table), start, key, "Of each that changed, this must be true")
    with st.expander("More"):
        return {"table": table, **parts, "message": _message(start, key)}


def _conditions(vocabulary: Vocabulary, start: RuleForm, key: str, title: str) -> dict[str, Json]:
    values, vocabulary = named_values(vocabulary, f"{key}:values", start.values)
    heading(title)
    require = cel_condition(vocabulary, f"{key}:require", start.require, needed=True)
    return {"values": values, "require": require, "when": _when(vocabulary, start, key)}


def _when(vocabulary: Vocabulary, start: RuleForm, key: str) -> str | None:
    heading("When the rule applies", "With no condition here, it always does.")
    return cel_condition(vocabulary, f"{key}:when", start.when, "a condition for when it applies")


def _message(start: RuleForm, key: str) -> str:
    hint = "Optional. Goldsmith adds the figures."
    return st.text_input(
        "What a finding says when the rule is broken", start.message, key=f"{key}:message", placeholder=hint
    )


def _ready_made(domain: Domain, kind: str, start: RuleForm, key: str) -> dict[str, Json]:
    parts: dict[str, Json] = {}
    if kind != "one_call_a_turn":
        writes = [name for name, tool in domain.tools.items() if tool.kind == "write" or name in start.exempt]
        parts["exempt"] = choose_some(
            "Apart from these tools (optional)", in_words(writes), f"{key}:exempt", start.exempt
        )
    if kind == "identity":
        label = "Also before telling the caller what is in the records"
        parts["before_telling"] = st.checkbox(label, start.before_telling, key=f"{key}:telling")
        if not domain.settings.identity:
            st.warning("No tool verifies a caller yet, so this checks nothing. Add a tool that finds the customer.")
    if kind != "own_records":
        text("This is judged on conversations, so it has no examples here.", "muted")
    return parts
