"""Tools that return an error where they should raise one, so that a refusal counts as a success."""

import ast
import gc
import re
import threading
from collections.abc import Iterator
from functools import lru_cache

from basics.findings import Finding, Severity
from basics.values import Json
from domains.kit import Domain
from validation.subject import Subject

_ERROR = re.compile(r"\s*error\s*[:!-]", re.IGNORECASE)
_FIX = "Ask the domain's owner to raise ToolError there."
_MOST_FIELDS_OF_AN_ERROR = 3
"""A result with more fields than this is a record that happens to have one called `error`."""
_PARSING = threading.Lock()


def error_values(subject: Subject) -> Iterator[Finding]:
    """Report each tool that returns an error, in a golden step or anywhere in its code."""
    task, written = subject.task, returned_in_code(subject.domain)
    seen = [played.step.tool for played in subject.steps if is_error(played.outcome.result)]
    used = {step.tool for step in task.golden} | {ask.attempt.tool for ask in task.asks if ask.attempt}
    for name in dict.fromkeys([*seen, *written]):
        yield returns_error(name, "question" if name in used else "note", written.get(name, "domain"))


def returns_error(tool: str, severity: Severity, place: str) -> Finding:
    """Return the finding that a tool returns an error as its result."""
    message = f"The tool {tool} returns an error as its result, so a refusal counts as a success."
    return Finding("tool-returns-error", severity, message, _FIX, place, tool=tool, of_domain=True)


def is_error(result: Json) -> bool:
    """Say whether a tool's result looks like an error."""
    if isinstance(result, dict):
        return bool(result.get("error")) and len(result) <= _MOST_FIELDS_OF_AN_ERROR
    return isinstance(result, str) and bool(_ERROR.match(result))


@lru_cache(maxsize=32)
def returned_in_code(domain: Domain) -> dict[str, str]:
    """Return, by tool, the file and line at which its code returns an error.

    A golden path seldom takes that branch, but an agent may. A domain's own definition of a tool
    replaces that of the domain which it extends.
    """
    places = dict(returned_in_code(domain.parent)) if domain.parent else {}
    for file, source in domain.files.items():
        if not file.endswith(".py"):
            continue
        for statement in _statements(source):
            if isinstance(statement, ast.FunctionDef) and statement.name in domain.tools:
                line = _line_returning_error(statement)
                places[statement.name] = f"{file}, line {line}" if line else ""
    return {name: place for name, place in places.items() if place and name in domain.tools}


def _line_returning_error(function: ast.FunctionDef) -> int | None:
    for node in ast.walk(function):
        if isinstance(node, ast.Return) and is_error(_outline(node.value)):
            return node.lineno
    return None


def _statements(source: bytes) -> list[ast.stmt]:
    """Return a file's statements, or none if it is not Python: the domain loaded, so it never imports that one."""
    try:
        return _parse(source).body
    except (SyntaxError, ValueError):
        return []


def _parse(source: bytes) -> ast.Module:
    """Parse Python in a way that is safe among threads.

    Some releases of CPython keep one depth counter for all threads while they build a syntax tree
    (CPython issue 106905). If a garbage collection runs Python code meanwhile, another thread can
    start parsing, and the first gets a SystemError. That thread may be any library's, so a lock of
    ours is not enough: collection is paused too. The lock keeps our own threads from resuming it.
    """
    with _PARSING:
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return ast.parse(source)
        finally:
            if was_collecting:
                gc.enable()


def _outline(node: ast.expr | None) -> Json:
    """Return as much of an expression's value as its text shows."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.JoinedStr) and node.values:
        return _outline(node.values[0])
    if isinstance(node, ast.BinOp):
        return _outline(node.left)
    if isinstance(node, ast.Dict):
        # A field that merely passes on what a record holds is no error of the tool's.
        parts = zip(node.keys, node.values, strict=True)
        return {_outline(key): isinstance(part, ast.JoinedStr) or _outline(part) for key, part in parts}
    return None
