"""Reading `tools_and_rules.json`, and adding what it defines to a domain beside the domain's Python."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from basics.errors import InputError
from basics.json_text import parse_json
from basics.text_files import MB, decode, unfenced
from basics.values import Json
from domains.form_kit.choices import choices_of, label_from
from domains.form_kit.definitions import FORMAT, Definition, FactForm, Forms, LabelForm, RuleForm, ToolForm
from domains.form_kit.rules import rule_from
from domains.form_kit.tools import FormTool
from domains.kit import common_tools
from domains.kit.cases import FactKind
from domains.kit.choices import Choice, Request
from domains.kit.domain import Domain
from domains.kit.loading import FORMS_FILE, FROM_FORMS
from domains.kit.settings import Identity, Settings

MAX_FILE_BYTES = 2 * MB
_NOUNS = {ToolForm: "tool", RuleForm: "rule", FactForm: "fact", LabelForm: "label"}
M = TypeVar("M", bound=BaseModel)


def forms_of(domain: Domain) -> Forms:
    """Return the definitions in a domain's own file. They are empty if it has no such file."""
    if FORMS_FILE not in domain.files:
        return Forms()
    return read_forms(domain.files[FORMS_FILE], domain.folder / FORMS_FILE)


def all_forms(domain: Domain) -> Forms:
    """Return a domain's definitions, over those of the domains that it extends."""
    own = forms_of(domain)
    if domain.parent is None:
        return own
    merged = all_forms(domain.parent)
    for definition in own.definitions:
        merged = merged.with_definition(definition, replacing=definition)
    standard_tools = tuple(dict.fromkeys(merged.standard_tools + own.standard_tools))
    return merged.model_copy(update={"standard_tools": standard_tools})


def forms_text(forms: Forms) -> str:
    """Return the text of the file that holds these definitions."""
    content = {"format": FORMAT, **forms.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


@lru_cache(maxsize=32)
def read_forms(content: bytes, file: Path) -> Forms:
    """Return the definitions in a file's content, or raise `InputError` with the place of the first fault."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"This file is over {MAX_FILE_BYTES // MB} MB.", "Remove some tools or rules.", file)
    data = parse_json(unfenced(decode(content, file)), file)
    if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
        raise InputError("These tools and rules are in a newer format.", "Upgrade Goldsmith.", file, "format")
    forms = validated(Forms, data, file)
    counts = Counter(f"{_NOUNS[type(one)]} {one.name}" for one in forms.definitions)
    for place, count in counts.items():
        if count > 1:
            raise InputError(f"There is already a {place}.", "Give one of them another name.", file, place)
    return forms


def validated(model: type[M], data: Json, file: Path | str = "") -> M:
    """Return data as a part of the file, or raise `InputError` with the place of its first fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
    problem = f"{first['msg'].removeprefix('Value error, ')}."
    fix = ""
    if first["type"] == "extra_forbidden":
        problem, fix = "There is no such key.", "Check its spelling, or remove it."
    elif first["type"] == "missing":
        problem, fix = "This key is missing.", "Add it."
    elif first["type"] == "model_type":
        problem, fix = "This is not a JSON object.", "Write its keys and values between { and }."
    elif first["type"] != "value_error":
        fix = "Correct it there."
    raise InputError(problem, fix, file, _place(data, first["loc"]))


def _place(data: Json, path: tuple[int | str, ...]) -> str:
    """Return a path into the file, with each entry of a list under its name, or else its number from 1."""
    parts = []
    for key in path:
        if isinstance(key, int) and isinstance(data, list):
            data = data[key]
            name = data.get("name") if isinstance(data, dict) else None
            parts.append(name if name and isinstance(name, str) else str(key + 1))
        elif isinstance(data, dict) and key != "[key]":
            data = data.get(key)
            parts.append(str(key))
    return " › ".join(parts)


def with_forms(domain: Domain, forms: Forms) -> Domain:
    """Return the domain as it would be with these as its own definitions, or raise `InputError`. Nothing is written."""
    tried = with_saved_forms(replace(domain, files={**domain.files, FORMS_FILE: forms_text(forms).encode()}))
    if domain.data_path:
        # The data is the same, and reading it again would slow down every click in a form.
        vars(tried)["start"] = domain.start
    return tried


def with_saved_forms(domain: Domain) -> Domain:
    """Return the domain with what its file, and those of the domains that it extends, define.

    Rules and choices need to know the tools, so the domain is put together twice: first with tools, facts and labels.
    """
    forms = all_forms(domain)
    in_python = {key: value for key, value in domain.declared.items() if not key.startswith(FROM_FORMS)}
    python_only = replace(domain, declared=in_python)
    _refuse_namesakes(forms, python_only)
    declared = {**in_python, **_tools_facts_and_labels(forms, python_only)}
    settings = _with_identities(domain, forms)
    with_tools = replace(domain, declared=dict(declared), settings=settings)

    labels = {label.name: label.text for label in forms.labels}
    chosen_in_python = set()
    for choice in python_only.declarations(Choice):
        chosen_in_python |= {(tool, argument) for tool in choice.on for argument in choice.arguments}
    for tool in with_tools.declarations(FormTool):
        choices = choices_of(tool, with_tools, labels)
        own = [choice for choice in choices if (tool.name, choice.arguments[0]) not in chosen_in_python]
        declared[f"{FROM_FORMS}choices.{tool.name}"] = own
    # A derived amount comes after the choices, and so takes the place of its argument's.
    for rule in forms.rules:
        with _placed(domain, rule):
            declared[f"{FROM_FORMS}rules.{rule.name}"] = rule_from(rule, with_tools)
    return replace(with_tools, declared=declared)


def _refuse_namesakes(forms: Forms, python_only: Domain) -> None:
    taken = {
        ToolForm: [*python_only.tools, *forms.standard_tools],
        RuleForm: [rule.name for rule in python_only.rules],
        FactForm: list(python_only.facts),
    }
    for definition in forms.definitions:
        if definition.name in taken.get(type(definition), ()):
            with _placed(python_only, definition):
                problem = f"The domain has another {_NOUNS[type(definition)]} of this name, written in Python."
                raise InputError(problem, "Give this one another name.")


def _tools_facts_and_labels(forms: Forms, python_only: Domain) -> dict[str, object]:
    declared: dict[str, object] = {}
    for tool in forms.tools:
        with _placed(python_only, tool):
            declared[f"{FROM_FORMS}tools.{tool.name}"] = FormTool(tool)
        if tool.asked_with or tool.about:
            verbs = tool.asked_with or tool.name.split("_")[:1]
            declared[f"{FROM_FORMS}requests.{tool.name}"] = Request(tool.name, verbs, tool.about)
    for name in forms.standard_tools:
        if name not in python_only.tools:
            declared[f"{FROM_FORMS}tools.{name}"] = getattr(common_tools, name)
    for fact in forms.facts:
        words = {answer.value: answer.words for answer in fact.answers}
        declared[f"{FROM_FORMS}facts.{fact.name}"] = FactKind(fact.name, fact.question, words, fact.silent)
    for label in forms.labels:
        if "." not in label.name:
            declared[f"{FROM_FORMS}labels.{label.name}"] = label_from(label)
    return declared


def _with_identities(domain: Domain, forms: Forms) -> Settings:
    """Return the settings with a way to verify a caller for each search that says that it does."""
    identities = [way for way in domain.settings.identity if not isinstance(way, _FormIdentity)]
    for tool in forms.tools:
        if not (tool.finds and tool.finds.verifies):
            continue
        if tool.finds.table != domain.settings.customers:
            with _placed(domain, tool):
                fix = "Search the table that domain.toml names as `customers`."
                raise InputError("Only finding a customer proves who is calling.", fix, place="finds")
        identities = [way for way in identities if way.tool != tool.name]
        identities.append(_FormIdentity(tool=tool.name, needs=tool.finds.by))
    return domain.settings.model_copy(update={"identity": tuple(identities)})


class _FormIdentity(Identity):
    """This identity comes from a tool's definition, and goes when the definition does."""


@contextmanager
def _placed(domain: Domain, definition: Definition) -> Iterator[None]:
    """Add the file and the definition to an error that knows only its place inside the definition."""
    try:
        yield
    except InputError as error:
        owner = domain
        while owner.parent and definition not in forms_of(owner).definitions:
            owner = owner.parent
        place = " › ".join(filter(None, [f"{_NOUNS[type(definition)]}s", definition.name, error.place]))
        raise InputError(error.problem, error.fix, owner.folder / FORMS_FILE, place) from None
