"""The form of a tool."""

from collections.abc import Sequence

import streamlit as st

from authoring.form_building.places import base_vocabulary, with_arguments
from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Vocabulary
from basics.values import Json
from domains.form_kit import ToolForm
from domains.form_kit.definitions import Argument, Refusal, Result
from domains.form_kit.parsing import parsed
from domains.form_kit.wording import name_words
from domains.kit import Domain
from goldsmith.pages.parts.forms.arguments import arguments_input
from goldsmith.pages.parts.forms.controls import (
    all_complete,
    choose,
    choose_some,
    heading,
    in_words,
    name_input,
    new_row,
    phrases,
    rows,
)
from goldsmith.pages.parts.forms.effects import effects_input
from goldsmith.pages.parts.forms.formulas import cel_condition, cel_value, in_cel, list_input, named_values
from goldsmith.pages.parts.forms.read_back import finished
from goldsmith.pages.parts.widgets.inputs import keyed

_KINDS = {
    "write": "Changes records",
    "read": "Looks something up",
    "handoff": "Hands over to a person",
    "setup": "Only sets a task up",
}
_ACTORS = {"agent": "The agent", "customer": "The customer"}
_ANSWERS = {"records": "A record, or a list of them", "value": "One value", "extra": "Only some named values"}


def tool_form(domain: Domain, present: ToolForm | None, key: str) -> ToolForm | None:
    """Draw the form of a tool, and return the tool, or None while it can't be saved."""
    key = keyed(key, present.model_dump(mode="json") if present else None)
    start = present or ToolForm.model_construct(name="", description="")
    with st.container(horizontal=True):
        name = name_input("Tool's name", f"{key}:name", start.name, example="such as cancel booking")
        kind = choose("Kind of tool", _KINDS, f"{key}:kind", start.kind) or start.kind
        actor = choose("Used by", _ACTORS, f"{key}:actor", start.actor) or start.actor
    description = st.text_area("What it is for, as the agent is told", start.description, key=f"{key}:for", height=68)
    values: dict[str, Json] = {"name": name or None, "description": description or None, "kind": kind, "actor": actor}

    heading("What it is given")
    base = base_vocabulary(domain)
    arguments, is_complete = arguments_input(base, f"{key}:arguments", start.arguments)
    values["arguments"] = arguments if is_complete else None
    vocabulary = with_arguments(base, arguments)
    label = "It finds one record by these details, such as a customer by name and date of birth"
    if arguments and st.checkbox(label, bool(start.finds), key=f"{key}:finds"):
        values["finds"] = search = _search(domain, base, arguments, f"{key}:search", start)
        vocabulary = vocabulary.plus("found", base.tables[search["table"]] if search else Shape())
    values["values"], vocabulary = named_values(vocabulary, f"{key}:values", start.values)

    heading("When it refuses", "Only what is impossible. What the policy forbids is a rule.")
    values["refusals"] = _refusals(vocabulary, f"{key}:refusals", start.refusals)
    if kind in ("write", "setup") or (kind == "handoff" and start.effects):
        heading("What it does", "Every value here is read from the records as they were before the call.")
        values["effects"], vocabulary = effects_input(vocabulary, f"{key}:effects", start.effects)
    heading("What it answers")
    values["result"] = _result(vocabulary, _usual_answer(values), f"{key}:result", start.result)
    with st.expander("Words for it"):
        values |= _words(arguments, kind, key, start)
    return finished(domain, ToolForm, values, present)


def _search(domain: Domain, base: Vocabulary, arguments: Sequence[Argument], key: str, tool: ToolForm) -> Json:
    start = tool.finds
    # An argument that is added to a search is meant to be matched. Left out, any date of birth would let a caller in.
    decided = {argument.name: start.by.get(argument.name, "") for argument in tool.arguments} if start else {}
    with st.container(border=True, gap="xsmall"):
        first = start.table if start else domain.settings.customers
        table = choose("Search the", in_words(base.tables), f"{key}:table", first)
        if table is None:
            return None
        fields = [name for name, shape in base.tables[table].leaves().items() if shape.kind not in ("group", "list")]
        options = {"": "Nothing", **in_words(fields)}
        by = {}
        for argument in arguments:
            alike = next((field for field in fields if field.rpartition(".")[2] == argument.name), "")
            first = decided.get(argument.name, alike)
            label = f"The {name_words(argument.name)} must match"
            if field := choose(label, options, f"{key}:{table}:{argument.name}", first):
                by[argument.name] = field
        verifies = False
        if table == domain.settings.customers:
            verifies = st.checkbox("This proves who is calling", start.verifies if start else True, key=f"{key}:proves")
    return {"table": table, "by": by, "verifies": verifies} if by else None


def _refusals(vocabulary: Vocabulary, key: str, start: Sequence[Refusal]) -> list[dict[str, Json]] | None:
    refusals: list[dict[str, Json]] = []
    for row, first in rows(key, start, "a refusal", boxed=True):
        with row.line, st.container(gap="xsmall"):
            when = cel_condition(vocabulary, f"{row.key}:when", first.when if first else "", needed=True)
            hint = "Optional. It may name an argument or a worked-out value in braces: Only {balance} is left."
            message = st.text_input(
                "It then says", first.message if first else "", key=f"{row.key}:says", placeholder=hint
            )
        refusals.append({"when": when, "message": message})
    return all_complete(refusals)


def _usual_answer(values: dict[str, Json]) -> str:
    if values["kind"] == "handoff":
        return "That the transfer worked"
    if "finds" in values:
        return "The record found"
    return "" if values["kind"] == "read" else "The first record that it changed"


def _result(vocabulary: Vocabulary, usual: str, key: str, start: Result) -> dict[str, Json] | None:
    first = "extra" if start.extra else "usual"
    if start.value:
        first = "records" if _holds_records(vocabulary.shape(parsed(start.value))) else "value"
    options = {"usual": usual, **_ANSWERS} if usual else _ANSWERS
    row = new_row(key)
    with row.line:
        sort = choose("Answer with", options, f"{key}:sort:{bool(usual)}", first if first in options else "records")
    own_start = start.value if sort == first else ""
    value: str | None = ""
    if sort == "records":
        formula = list_input(
            "Which", vocabulary, row.part("which"), parsed(own_start) if own_start else None, _holds_records
        )
        value = in_cel(formula, row.below)
    elif sort == "value":
        value = cel_value("Which", vocabulary, row.part("value"), own_start)
    hide: list[str] = []
    if sort in ("usual", "records"):
        shapes = list(vocabulary.tables.values())
        if value:
            shapes = [vocabulary.shape(parsed(value))]
        fields = [*(name for shape in shapes for name in (shape.entry or shape).fields), *start.hide]
        with row.line:
            hide = choose_some("Without these fields", in_words(fields), f"{key}:hide", start.hide)
    extra: dict[str, str] | None = {}
    if sort != "usual":
        extra = _extra(vocabulary, f"{key}:extra", start, is_needed=sort == "extra")
    return None if value is None or extra is None else {"value": value, "hide": hide, "extra": extra}


def _holds_records(shape: Shape) -> bool:
    return (shape.entry or shape).kind == "group"


def _extra(vocabulary: Vocabulary, key: str, start: Result, is_needed: bool) -> dict[str, str] | None:
    extra: dict[str, str | None] = {}
    for row, first in rows(key, list(start.extra.items()), "a named value to the answer"):
        name = row.line.text_input("Named", first[0] if first else "", key=f"{row.key}:name").strip()
        formula = cel_value("It is", vocabulary, row, first[1] if first else "")
        extra[name] = formula if name and name not in extra else None
    complete = {name: formula for name, formula in extra.items() if formula}
    return None if complete != extra or (is_needed and not extra) else complete


def _words(arguments: Sequence[Argument], kind: str, key: str, start: ToolForm) -> dict[str, Json]:
    names = ", ".join(f"{{{argument.name}}}" for argument in arguments)
    hint = f"Optional. It may hold {names}." if names else "Optional"
    about = "Generated prompts ask in these words."
    return {
        "says": st.text_input("A call in plain words", start.says, key=f"{key}:says", placeholder=hint, help=about),
        "reasons": _reasons(key, start) if kind == "write" or start.reasons else [],
        "asked_with": phrases(
            "Verbs with which a customer asks for it",
            f"{key}:verbs",
            start.asked_with,
            help="With none, it is the first word of the tool's name.",
        ),
        "about": phrases("Nouns, one of which must stand near such a verb", f"{key}:about", start.about),
    }


def _reasons(key: str, start: ToolForm) -> list[str]:
    hint = "Optional. One sentence a line, addressed to the customer: Your trip is off."
    about = "Generated prompts use them. A reason must not bear on what the policy allows."
    label = "Why a customer might ask for it"
    typed = st.text_area(label, "\n".join(start.reasons), key=f"{key}:reasons", placeholder=hint, help=about, height=68)
    return [line.strip() for line in typed.splitlines() if line.strip()]
