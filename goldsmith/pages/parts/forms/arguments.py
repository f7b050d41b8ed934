"""The part of a tool's form that says what the tool is given."""

from collections.abc import Sequence

import streamlit as st

from authoring.form_building.places import with_arguments
from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Vocabulary
from basics.errors import InputError
from basics.values import Json
from domains.form_kit.definitions import Answer, Argument, Suggestion
from domains.form_kit.loading import validated
from domains.form_kit.names import links_among
from domains.form_kit.wording import data_words, name_words
from goldsmith.pages.parts.forms.controls import Row, all_complete, choose, name_input, phrases, rows
from goldsmith.pages.parts.forms.formulas import WHICH_OFFERED, cel_condition, cel_value
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, text

_PLAIN_TYPES = {
    "one_of": "One of a list of options",
    "amount": "An amount of money",
    "whole": "A whole number",
    "number": "Any number",
    "date": "A date",
    "text": "A text",
    "yes_no": "Yes or no",
}


def arguments_input(base: Vocabulary, key: str, start: Sequence[Argument]) -> tuple[list[Argument], bool]:
    """Return the arguments that are complete, and whether all of them are."""
    arguments: list[Argument] = []
    is_complete = True
    for row, first in rows(key, start, "an argument", boxed=True):
        values = _argument(base, arguments, row, first or Argument.model_construct(name="", type="text"))
        if values is None:
            is_complete = False
            continue
        try:
            arguments.append(validated(Argument, values))
        except InputError as error:
            row.below.error(escaped(error.problem))
            is_complete = False
    return arguments, is_complete


def _types(base: Vocabulary, earlier: Sequence[Argument]) -> dict[str, tuple[str, dict[str, str], str]]:
    """Return each type on offer under a key: its words, what it says in the file, and the usual name."""
    types = {}
    for table in base.tables:
        name = f"{base.nouns[table].replace(' ', '_')}_id"
        types[f"record {table}"] = f"One of the {name_words(table)}", {"type": "record", "table": table}, name
    for holder in earlier:
        record = base.tables.get(holder.table, Shape()) if not holder.several else Shape()
        for field, shape in record.leaves().items():
            if shape.by_id or (shape.entry and shape.entry.kind == "text"):
                words = f"One of the {name_words(holder.name)}'s {name_words(field)}"
                name = f"{field.rpartition('.')[2].removesuffix('s').removesuffix('_id')}_id"
                types[f"entry {holder.name} {field}"] = (
                    words,
                    {"type": "entry", "of": holder.name, "field": field},
                    name,
                )
    for plain, words in _PLAIN_TYPES.items():
        types[plain] = words, {"type": plain}, plain if plain in ("amount", "date") else ""
    return types


def _argument(base: Vocabulary, earlier: Sequence[Argument], row: Row, start: Argument) -> dict[str, Json] | None:
    types = _types(base, earlier)
    first = " ".join(filter(None, [start.type, start.table, start.of, start.field])) if start.name else None
    with row.line:
        chosen = choose("Type", {key: words for key, (words, _, _) in types.items()}, f"{row.key}:type", first)
        usual_name = types[chosen][2] if chosen else ""
        name = name_input("Argument's name", f"{row.key}:name", start.name, usual_name, "such as reason")
    if chosen is None:
        return None
    values: dict[str, Json] = {"name": name or None, **types[chosen][1]}
    with row.below:
        if chosen == "one_of":
            by_words = {str(option.value): option.value for option in start.options}
            typed = phrases("Options", f"{row.key}:options", list(by_words), _values_in_data(base, name))
            values["options"] = [by_words.get(words, words) for words in typed] or None
        with st.expander("More about this argument", type="compact"):
            values |= _details(base, earlier, values, row.key, start)
    return None if None in values.values() else values


def _values_in_data(base: Vocabulary, name: str) -> list[str]:
    found = [option for table in base.tables.values() if name in table.fields for option in table.fields[name].options]
    return [option for option in dict.fromkeys(found) if isinstance(option, str)]


def _details(
    base: Vocabulary, earlier: Sequence[Argument], values: dict[str, Json], key: str, start: Argument
) -> dict[str, Json]:
    details: dict[str, Json] = {
        "description": st.text_input("What the agent is told about it", start.description, key=f"{key}:description"),
        "optional": st.checkbox("It may be left out", start.optional, key=f"{key}:optional"),
    }
    if values["type"] in ("record", "entry", "one_of"):
        details["several"] = st.checkbox("There may be several", start.several, key=f"{key}:several")
    vocabulary = with_arguments(base, earlier)
    if values["type"] in ("record", "entry"):
        own = Argument.model_construct(**{**values, "name": "own_id"})
        record = with_arguments(base, [*earlier, own]).names.get(links_among([*earlier, own])[-1].name, Shape("text"))
        details["only"] = cel_condition(vocabulary.plus("it", record), f"{key}:only", start.only, WHICH_OFFERED)
    elif values["type"] in ("amount", "whole", "number"):
        details["suggestions"] = _suggestions(vocabulary, f"{key}:suggestions", start.suggestions)
    elif values.get("options"):
        offered = {"": "None: the customer must say", **{f"= {value}": str(value) for value in values["options"]}}
        first = "" if start.usual is None else f"= {start.usual}"
        usual = choose("The option to take when the customer says nothing", offered, f"{key}:usual", first)
        if usual:
            details["usual"] = next(value for value in values["options"] if usual == f"= {value}")
        details["options"] = answers_input(values["options"], key, start.options)
    return details


def answers_input(values: Sequence[Json], key: str, start: Sequence[Answer]) -> list[dict[str, Json]]:
    """Return each value with the words by which a customer gives it."""
    known = {answer.value: answer.words for answer in start}
    answers = []
    for value in values:
        label = f"Words that mean {data_words(value)}"
        answers.append({"value": value, "words": phrases(label, keyed(f"{key}:words", value), known.get(value, ()))})
    return answers


def _suggestions(vocabulary: Vocabulary, key: str, start: Sequence[Suggestion]) -> list[dict[str, Json]] | None:
    text("A customer may ask for an amount without a figure, such as “the whole balance”.", "muted")
    suggestions: list[dict[str, Json]] = []
    for row, first in rows(key, start, "an amount with no figure"):
        label = row.line.text_input("Called", first.label if first else "", key=f"{row.key}:label")
        value = cel_value("It is", vocabulary, row, first.value if first else "", Shape("number"))
        with row.below:
            words = phrases("Other words for it", f"{row.key}:words", first.words if first else ())
        suggestions.append({"label": label or None, "value": value, "words": words})
    return all_complete(suggestions)
