"""Telling what a file holds: its syntax, and whose tasks, if any."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Literal, TypeAlias

from basics.errors import InputError
from basics.json_text import parse_json, parse_json_list
from basics.text_files import FENCE, MB, Source, decode, read_bytes, read_lines, unfenced
from basics.values import Json
from task_format.documents import Document, closest
from task_format.native import is_newer
from task_format.tau2.python_lists import python_documents
from task_format.yaml_text import parse_yaml

MAX_JSON_BYTES = 64 * MB
MAX_YAML_BYTES = 16 * MB
MAX_JSON_LINES_BYTES = 2048 * MB

Dialect: TypeAlias = Literal["goldsmith", "tau2", "tau-bench"]
"""A dialect says whose format a task is written in."""
SYNTAXES = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}
SYNTAXES |= dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm", ".xls"), "sheet")
_KEYS_COMPARED = 30
_MISSPELLING_LIKENESS = 0.8
_STARTS_LIKE_JSON = re.compile(r"\s*[\[{]")
_STARTS_LIKE_JSON_LINES = re.compile(r"\s*\{.*\}[ \t]*\n\s*\{")
# Each of these keys is found in only one dialect's tasks.
_TELLING_KEYS: dict[str, Dialect] = {
    **dict.fromkeys(("golden", "prompt", "asks", "must_say"), "goldsmith"),
    **dict.fromkeys(("user_scenario", "evaluation_criteria"), "tau2"),
    "instruction": "tau-bench",
}


def plain_name(name: str) -> str:
    """Return a file's name in lower case, without a last .gz, or the .txt that Notepad adds when it saves."""
    return name.lower().removesuffix(".gz").removesuffix(".txt")


def syntax_of(name: str) -> str | None:
    """Return the syntax that a file's name promises, which is one of the values of `SYNTAXES`, or None."""
    return SYNTAXES.get(PurePath(plain_name(name)).suffix)


def dialect_of(value: Json) -> Dialect | None:
    """Return whose task this is or, with its keys misspelt, was meant to be. Return None if it is no task."""
    if not isinstance(value, dict):
        return None
    if dialect := _told_by(value, value) or _told_by(_keys_meant(value), value):
        return dialect
    is_ours = "id" in value and ("domain" in value or "format" in value)
    if is_ours or is_newer(value.get("format")):
        return "goldsmith"
    return None


def _told_by(keys: Iterable[str], value: Json) -> Dialect | None:
    found = {_TELLING_KEYS[key] for key in keys if key in _TELLING_KEYS}
    # Many kinds of record have an instruction.
    if "actions" not in value and "user_id" not in value:
        found.discard("tau-bench")
    # Where keys disagree, Goldsmith's own dialect, which sorts first, gives the most useful error.
    return min(found, default=None)


def _keys_meant(value: Json) -> Iterator[str]:
    for key in list(value)[:_KEYS_COMPARED]:
        # "tasks" is one letter from "asks", and is not a misspelling of it.
        if key.lower() != "tasks" and (meant := closest(key, _TELLING_KEYS, _MISSPELLING_LIKENESS)):
            yield meant


def documents_in(source: Source, name: str, in_folder: bool = False) -> Iterator[Document | InputError]:
    """Yield a document for each would-be task. Raise `InputError` if the file can't be read any further."""
    if name.lower().endswith(".py"):
        # τ-bench keeps its tasks in Python files. They are read as literals, and never run.
        yield from python_documents(decode(read_bytes(source, name, MAX_YAML_BYTES), name), name)
        return
    syntax = syntax_of(name)
    if syntax == "jsonl":
        yield from _json_lines(source, name, in_folder)
        return
    limit = MAX_YAML_BYTES if syntax == "yaml" else MAX_JSON_BYTES
    text = unfenced(decode(read_bytes(source, name, limit), name))
    if syntax == "json" or (syntax is None and _STARTS_LIKE_JSON.match(text)):
        if _STARTS_LIKE_JSON_LINES.match(text):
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


def _json_lines(source: Source, name: str, in_folder: bool) -> Iterator[Document | InputError]:
    for index, (number, line) in enumerate(read_lines(source, name, MAX_JSON_LINES_BYTES)):
        if isinstance(line, InputError):
            yield line
        elif index == 0 and line.strip() in ("[", "{"):
            # Despite its name, the file is one JSON value over many lines.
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
    """Return the items of a list, or of {"tasks": [...]}. Anything else is a single would-be task."""
    value = document.value
    if isinstance(value, list):
        return document.parts()
    if not isinstance(value, dict) or not isinstance(value.get("tasks"), list) or dialect_of(value):
        return [document]
    # A results file repeats the tasks that lie beside it, and a manifest only lists them.
    is_results = "simulations" in value or "info" in value
    has_whole_tasks = any(isinstance(task, dict) and task.keys() & _TELLING_KEYS.keys() for task in value["tasks"])
    faults_are_inside_tasks = all(len(path) > 1 and path[0] == "tasks" for path in document.faults)
    if has_whole_tasks and faults_are_inside_tasks and not (in_folder and is_results):
        return document.parts(("tasks",))
    return [document]
