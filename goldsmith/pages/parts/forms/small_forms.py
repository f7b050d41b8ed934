"""The forms of a fact, of a label, and of the tools that come with Goldsmith."""

import streamlit as st

from authoring.form_building.places import base_vocabulary
from basics.values import Json, at_path
from domains.form_kit import FactForm, Forms, LabelForm, forms_of
from domains.form_kit.choices import filled
from domains.form_kit.definitions import StandardTool
from domains.form_kit.wording import data_words
from domains.kit import Domain
from goldsmith.pages.parts.forms.arguments import answers_input
from goldsmith.pages.parts.forms.controls import choose, in_words, name_input, phrases
from goldsmith.pages.parts.forms.read_back import finished
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import text

_SORTS_OF_ANSWER = {"yes_no": "Yes or no", "one_of": "One of a list of answers"}
_STANDARD_TOOLS: dict[StandardTool, str] = {
    "calculate": "The agent has a calculator",
    "transfer_to_human_agents": "The agent can transfer the customer to a person",
}
_LABELS_SHOWN = 3


def fact_form(domain: Domain, present: FactForm | None, key: str) -> FactForm | None:
    """Draw the form of a fact that only the customer knows, and return it, or None while it can't be saved."""
    key = keyed(key, present.model_dump(mode="json") if present else None)
    start = present or FactForm.model_construct(name="", question="", answers=())
    name = name_input("Fact's name", f"{key}:name", start.name, example="such as injured")
    hint = "such as: Is the member injured?"
    question = st.text_input("The question that it answers", start.question, key=f"{key}:question", placeholder=hint)
    known = [answer.value for answer in start.answers]
    first = "yes_no" if all(isinstance(value, bool) for value in known) else "one_of"
    values: list[Json] = [True, False]
    if choose("The answer is", _SORTS_OF_ANSWER, f"{key}:sort", first) == "one_of":
        by_words = {str(value): value for value in known if first == "one_of"}
        values = [by_words.get(words, words) for words in phrases("Answers", f"{key}:answers", list(by_words))]
    options = {"": "Nothing: the task must say", **{data_words(value): data_words(value) for value in values}}
    first = "" if start.silent is None else data_words(start.silent)
    silent = choose("When the prompt says nothing of it, assume", options, f"{key}:silent", first)
    text("From these words in a prompt, Goldsmith proposes the fact to the task's author.", "muted")
    answers = answers_input(values, key, start.answers)
    parts: dict[str, Json] = {"name": name or None, "question": question or None, "answers": answers or None}
    if silent:
        parts["silent"] = next(value for value in values if data_words(value) == silent)
    return finished(domain, FactForm, parts, present)


def label_form(domain: Domain, present: LabelForm | None, key: str) -> LabelForm | None:
    """Draw the form that says what customers call some records, and return it, or None while it can't be saved."""
    key = keyed(key, present.model_dump(mode="json") if present else None)
    shapes = dict(base_vocabulary(domain).tables)
    for table, record in list(shapes.items()):
        shapes |= {f"{table}.*.{name}": one.entry for name, one in record.leaves().items() if one.by_id and one.entry}
    options = {name: words.replace("* › ", "") for name, words in in_words(shapes).items()}
    name = choose("Records", options, f"{key}:name", present.name if present else None)
    if name is None:
        return finished(domain, LabelForm, {"table": None}, present)
    hint = "Words, with fields in braces, such as: card ending {last_four}"
    words = st.text_input("What one is called", present.text if present else "", key=f"{key}:text", placeholder=hint)
    fields = [field for field, shape in shapes[name].leaves().items() if shape.kind not in ("group", "list")]
    text(f"The fields are {', '.join(f'{{{field}}}' for field in fields)}.", "muted")
    label = finished(domain, LabelForm, {"name": name, "text": words or None}, present)
    if label:
        records = at_path(dict(domain.start.base.tables), f"{name}.*")
        text("\n".join(filled(label.text, record) for record in records[:_LABELS_SHOWN]), "quote")
    return label


def standard_tools_form(domain: Domain, key: str) -> Forms:
    """Draw a checkbox for each tool that comes with Goldsmith, and return the domain's forms with those ticked."""
    forms = forms_of(domain)
    ticked = list(forms.standard_tools)
    for name, label in _STANDARD_TOOLS.items():
        is_own = name in ticked
        is_inherited = name in domain.tools and not is_own
        wanted = st.checkbox(label, is_own or is_inherited, key=keyed(key, name, is_own), disabled=is_inherited)
        if is_own and not wanted:
            ticked.remove(name)
        elif wanted and not (is_own or is_inherited):
            ticked.append(name)
    return forms.model_copy(update={"standard_tools": tuple(ticked)})
