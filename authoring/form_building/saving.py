"""The files of a domain that change when its forms do."""

import json
import re
from copy import deepcopy

from authoring.form_building.faults import faults_in
from authoring.form_building.places import Write, base_vocabulary, writes_of
from basics.text_files import decode
from basics.values import Json, at_path
from domains.form_kit import Definition, Forms, ToolForm, forms_of, forms_text, with_forms
from domains.kit import Domain
from domains.kit.data_schema import schema_of
from domains.kit.loading import FORMAT_WITH_FORMS, FORMS_FILE

_FORMAT_LINE = re.compile(r"""^[ \t]*["']?format["']?[ \t]*=[ \t]*\d+""", re.MULTILINE)
_MOST_REFERENCES = 20
"""A schema's `$ref` is followed this often, so that one which leads to itself ends."""


def forms_with(domain: Domain, new: Definition, old: Definition | None) -> Forms:
    """Return a domain's own forms with a definition added, or in the place of `old`. Rules follow a renamed tool."""
    forms = forms_of(domain).with_definition(new, replacing=old)
    if not isinstance(old, ToolForm) or old.name == new.name or old.name not in domain.tools:
        return forms
    names = {old.name: new.name}
    for rule in forms.rules:
        following = {
            "on": tuple(names.get(name, name) for name in rule.on),
            "exempt": tuple(names.get(name, name) for name in rule.exempt),
            "instead": names.get(rule.instead, rule.instead),
        }
        forms = forms.with_definition(rule.model_copy(update=following), replacing=rule)
    return forms


def files_with(domain: Domain, forms: Forms) -> dict[str, bytes]:
    """Return the files to write over a domain's own so that it has these forms, or raise `InputError`.

    Where a tool sets a field or a value that `schema.json` would refuse, the schema learns of it. So it does of a value
    that a new or changed definition compares a field with.
    """
    tried = with_forms(domain, forms)
    settings, found = _FORMAT_LINE.subn(f"format = {FORMAT_WITH_FORMS}", decode(domain.files["domain.toml"]), 1)
    if not found:
        settings = f"format = {FORMAT_WITH_FORMS}\n{settings}"
    files = {FORMS_FILE: forms_text(forms).encode(), "domain.toml": settings.encode()}
    schema = deepcopy(schema_of(domain))
    for tool in forms.tools:
        for write in writes_of(base_vocabulary(domain), tool):
            _allow(schema, write)
    unchanged = forms_of(domain).definitions
    for definition in forms.definitions:
        if definition in unchanged:
            continue
        for fault in faults_in(tried, definition):
            if fault.new_value:
                _allow(schema, fault.new_value)
    if schema != schema_of(domain):
        files["schema.json"] = (json.dumps(schema, indent=2, ensure_ascii=False) + "\n").encode()
    return files


def _allow(schema: Json, write: Write) -> None:
    part = schema
    for key in write.path:
        part = _followed(schema, part)
        if key == "*":
            part = part.get("items") or part.get("additionalProperties")
        elif isinstance(part.get("properties"), dict):
            new = {"x-ref": write.shape.ref} if write.shape.ref and key == write.path[-1] else {}
            part = part["properties"].setdefault(key, new)
        else:
            return
    part = _followed(schema, part)
    if isinstance(part.get("enum"), list):
        part["enum"] += [value for value in write.shape.options if value not in part["enum"]]
    if None in write.shape.options and isinstance(part.get("type"), str):
        part["type"] = [part["type"], "null"]


def _followed(schema: Json, part: Json) -> dict[str, Json]:
    """Return the part of a schema to which `part` refers. It is empty where the schema says nothing."""
    for _ in range(_MOST_REFERENCES):
        if not isinstance(part, dict):
            break
        if not isinstance(part.get("$ref"), str):
            return part
        part = next(iter(at_path(schema, part["$ref"].split("/")[1:])), None)
    return {}
