"""Telling what a file holds: its syntax, and whose tasks, if any."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Literal, TypeAlias

from basics.errors import InputError
from basics.json_text import parse_json, parse_json_list
from basics.text_files import FENCE, MB, Source, decode, read_bytes, read_lines, unfenced
from basics.values import Json
from task_format.documents import Document, closest
from task_format.native import is_newer
from task_format.yaml_text import parse_yaml

MAX_JSON_BYTES = 64 * MB
MAX_YAML_BYTES = 16 * MB
MAX_JSON_LINES_BYTES = 2048 * MB

Dialect: TypeAlias = Literal["goldsmith", "tau2", "tau-bench"]
SYNTAXES = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}
SYNTAXES |= dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm", ".xls"), "sheet")
_TELLING_KEYS: dict[str, Dialect] = {
    **dict.fromkeys(("golden", "prompt", "asks", "must_say"), "goldsmith"),
    **dict.fromkeys(("user_scenario", "evaluation_criteria"), "tau2"),
    "instruction": "tau-bench",
}


def syntax_of(name: str) -> str | None:
    return SYNTAXES.get(PurePath(name.lower().removesuffix(".gz")).suffix)


def dialect_of(value: Json) -> Dialect | None:
    """Whose task this is or, with its keys misspelt, was meant to be."""
    if not isinstance(value, dict):
        return None
    for keys in (value, (closest(key, _TELLING_KEYS, 0.8) for key in list(value)[:30] if key.lower() != "tasks")):
        found = {_TELLING_KEYS[key] for key in keys if key in _TELLING_KEYS}
        if "tau-bench" in found and "actions" not in value and "user_id" not in value:
            found.remove("tau-bench")
        if found:
            return min(found)
    is_ours = "id" in value and ("domain" in value or "format" in value)
    return "goldsmith" if is_ours or is_newer(value.get("format")) else None


def documents_in(source: Source, name: str, in_folder: bool = False) -> Iterator[Document | InputError]:
    """A document for each would-be task. Raises `InputError` if the file can't be read any further."""
    syntax = syntax_of(name)
    if syntax == "jsonl":
        yield from _json_lines(source, name, in_folder)
        return
    text = unfenced(decode(read_bytes(source, name, MAX_YAML_BYTES if syntax == "yaml" else MAX_JSON_BYTES), name))
    if syntax == "json" or (syntax is None and re.match(r"\s*[\[{]", text)):
        if _is_json_lines(text):
            yield from _json_lines(text.encode(), name, in_folder)
            return
        value, faults = parse_json_list(text, name)
        documents = [Document(value, name, faults={(n,): error for n, error in faults.items()})]
    elif len(text) > MAX_YAML_BYTES:
        raise InputError(f"This is not JSON, and YAML may have {MAX_YAML_BYTES // MB} MB.", "Split the file.", name)
    else:
        documents = parse_yaml(text, name, keep_faults=True)
    if not documents:
        raise InputError("The file is empty.", "Check that it was saved.", name)
    for document in documents:
        yield from _unwrapped(document, in_folder)


def _is_json_lines(text: str) -> bool:
    return bool(re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text))


def _json_lines(source: Source, name: str, in_folder: bool) -> Iterator[Document | InputError]:
    for index, (number, line) in enumerate(read_lines(source, name, MAX_JSON_LINES_BYTES)):
        if isinstance(line, InputError):
            yield line
        elif index == 0 and line.strip() in ("[", "{"):
            whole = parse_json(decode(read_bytes(source, name, MAX_JSON_BYTES), name), name)
            yield from _unwrapped(Document(whole, name), in_folder)
            return
        elif not FENCE.fullmatch(line):
            try:
                value = parse_json(line.rstrip("\n"), name, number)
            except InputError as error:
                yield InputError(error.problem, error.fix, name, error.place or f"line {number}")
            else:
                yield from _unwrapped(Document(value, name, f"line {number}"), in_folder)


def _unwrapped(document: Document, in_folder: bool) -> list[Document]:
    value = document.value
    if isinstance(value, list):
        return document.parts()
    if isinstance(value, dict) and isinstance(value.get("tasks"), list) and not dialect_of(value):
        # A results file repeats the tasks that lie beside it, and a manifest only lists them.
        is_results = "simulations" in value or "info" in value
        whole = any(isinstance(task, dict) and task.keys() & _TELLING_KEYS.keys() for task in value["tasks"])
        is_sound = all(path[:1] == ("tasks",) and len(path) > 1 for path in document.faults)
        if whole and is_sound and not (in_folder and is_results):
            return document.parts(("tasks",))
    return [document]
