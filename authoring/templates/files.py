"""Reading and writing `*.template.yaml`."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import ValidationError

from authoring.templates.blanks import NAME, TemplateError
from authoring.templates.model import DERIVED, FORMAT, MAX_CASES, Ids, Role, Template
from basics.errors import InputError
from basics.text_files import MB, Source, decode, read_bytes
from basics.values import Json, thaw
from task_format.documents import Document, KeyPath, closest
from task_format.native import check_storable
from task_format.yaml_text import dump_yaml, parse_yaml

SUFFIX = ".template.yaml"
MAX_BYTES = 2 * MB
_KEYS = "A template has the keys template, domain, records and task."
_CASES = re.compile(r"^cases *:.*(?:(?:\n(?:#.*)?)*\n[ \t].*)*\n?", re.MULTILINE)
_PLAIN = re.compile(r"(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z][\w-]*")
_EXPECTED = {"string_type": "text", "tuple_type": "a list", "bool_parsing": "true or false"}
_EXPECTED |= dict.fromkeys(("dict_type", "model_type"), "keys and values")


@dataclass(frozen=True)
class TemplateText:
    """A TemplateText is a template together with the text that it was read from."""

    template: Template
    document: Document
    text: str

    @contextmanager
    def placing(self, number: int | None = None) -> Iterator[None]:
        """Give a `TemplateError` its file and line. One with no place of its own is the fault of case `number`."""
        try:
            yield
        except TemplateError as error:
            path = error.path
            if not path and number:
                path = ("cases", str(number))
            raise self.document.error(error.problem, error.fix, path) from None

    def with_cases(self, cases: Mapping[int, Ids]) -> str:
        """Return the text with other cases. The rest, comments included, stays as the author wrote it."""
        if match := _CASES.search(self.text):
            return self.text[: match.start()] + _cases_text(cases) + self.text[match.end() :]
        if "cases" in self.document.value or re.search(r"^(?:\{|\.\.\.)", self.text, re.MULTILINE):
            return template_text(self.template.model_copy(update={"cases": cases}))
        return f"{self.text.rstrip()}\n{_cases_text(cases)}"


def read_template(source: Source, name: str) -> TemplateText:
    """Read a template from a file or an upload, or raise `InputError`."""
    text = decode(read_bytes(source, name, MAX_BYTES), name)
    documents = parse_yaml(text, name)
    if len(documents) != 1 or not isinstance(documents[0].value, dict):
        raise InputError("This file does not hold exactly one template.", _KEYS, name)
    document = documents[0]
    check_storable(document, document.value)
    try:
        template = Template.model_validate(_tidied(document))
    except ValidationError as error:
        # A misspelt key is also a missing one, and says more.
        raise _explained(min(error.errors(), key=lambda e: e["type"] != "extra_forbidden"), document) from None
    read = TemplateText(template, document, text)
    with read.placing():
        _check_names(template)
    return read


def template_text(template: Template) -> str:
    """Return a template as YAML, with a line for each case."""
    value = template.model_dump(mode="json", exclude_defaults=True, exclude={"cases"})
    return dump_yaml({"format": FORMAT, **value}) + _cases_text(template.cases)


def _cases_text(cases: Mapping[int, Ids]) -> str:
    def written(text: str) -> str:
        return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)

    text = "cases:\n"
    for number, ids in sorted(cases.items()):
        pairs = ", ".join(f"{written(name)}: {written(id)}" for name, id in ids.items())
        text += f"  {number}: {{{pairs}}}\n"
    return text


def _tidied(document: Document) -> Json:
    """Takes what people write for what they mean: an empty key, a lone condition, an id of digits without quotes."""
    value = {key: part for key, part in thaw(document.value).items() if part is not None}
    if isinstance(format := value.get("format"), int | float) and format > FORMAT:
        problem = f"This template is in format {format}, newer than this Goldsmith reads (format {FORMAT})."
        raise document.error(problem, "Upgrade Goldsmith to read it.", ("format",))
    for role in _parts(value, "records").values():
        if isinstance(role, dict) and isinstance(role.get("where"), str):
            role["where"] = [role["where"]]
    cases: dict[KeyPath, Json] = {("cases", number): ids for number, ids in _parts(value, "cases").items()}
    for path, ids in {**cases, ("original",): value.get("original")}.items():
        if path in cases and not (re.fullmatch(r"[1-9]\d{0,5}", str(path[1])) and int(path[1]) <= MAX_CASES):
            raise document.error(f"“{path[1]}” is not a case number.", f"Use 1 to {MAX_CASES}.", path)
        if isinstance(ids, dict):
            for name in ids:
                ids[name] = document.bare.get((*path, name), ids[name])
    return value


def _parts(value: Json, key: str) -> dict[str, Json]:
    return value[key] if isinstance(value.get(key), dict) else {}


def _explained(error: Mapping[str, Json], document: Document) -> InputError:
    kind, path = error["type"], tuple(error["loc"])
    if kind == "missing":
        return document.error(f"The key “{path[-1]}” is missing.", _KEYS, path[:-1])
    if kind == "extra_forbidden":
        keys = list((Template if len(path) == 1 else Role).model_fields)
        meant = closest(path[-1], keys, 0.65)
        fix = f"Did you mean “{meant}”?" if meant else f"The keys here are {', '.join(keys)}."
        return document.error(f"There is no key “{path[-1]}”.", fix, path)
    if kind in _EXPECTED:
        return document.error(f"This must be {_EXPECTED[kind]}.", "Correct it there.", path)
    if kind == "too_short":
        return document.error("This is empty.", "Give it at least one entry.", path)
    # pydantic's own sentences start with the name of a Python type.
    message = re.sub(r"^(String|Input|Dictionary)", "This", error["msg"]).removeprefix("Value error, ")
    return document.error(f"{message[0].upper()}{message[1:].replace(' after validation', '')}.", "Correct it.", path)


def _check_names(template: Template) -> None:
    taken = {DERIVED}
    for section in ("records", "values", "wording"):
        for name in getattr(template, section):
            if not NAME.fullmatch(name) or "-" in name:
                raise TemplateError(f"“{name}” can't be a name.", "Use letters, digits and _.", (section, name))
            if name in taken:
                raise TemplateError(f"The name “{name}” is taken.", "Choose another.", (section, name))
            inside = template.records[name].inside if section == "records" else ""
            if inside and (inside.partition(".")[0] not in taken - {DERIVED} or "." not in inside):
                problem = f"“{inside}” is not a field of an earlier record."
                raise TemplateError(problem, "Write it as order.items.", (section, name, "inside"))
            taken.add(name)
    for key in ("id", "domain"):
        if key in template.task:
            raise TemplateError(f"The template gives each task its {key}.", "Remove this line.", ("task", key))
    for number, ids in template.cases.items():
        for name in ids.keys() - {name for name, role in template.records.items() if not role.id}:
            raise TemplateError(f"A case does not choose “{name}”.", "Remove it.", ("cases", str(number), name))
