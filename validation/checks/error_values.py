"""Tools that return an error where they should raise one, so that a refusal counts as a success."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from basics.findings import Finding, Severity
from basics.values import Json
from domains.kit import Domain
from validation.subject import Subject

_ERROR = re.compile(r"\s*error\s*[:!-]", re.IGNORECASE)
_FIX = "Ask the domain's owner to raise ToolError there."


def error_values(subject: Subject) -> Iterator[Finding]:
    task, written = subject.task, returned_in_code(subject.domain)
    seen = [played.step.tool for played in subject.steps if is_error(played.outcome.result)]
    used = {step.tool for step in task.golden} | {ask.attempt.tool for ask in task.asks if ask.attempt}
    for name in dict.fromkeys([*seen, *written]):
        yield returns_error(name, "question" if name in used else "note", written.get(name, "domain"))


def returns_error(tool: str, severity: Severity, place: str) -> Finding:
    message = f"The tool {tool} returns an error as its result, so a refusal counts as a success."
    return Finding("tool-returns-error", severity, message, _FIX, place, tool=tool, of_domain=True)


def is_error(result: Json) -> bool:
    if isinstance(result, dict):
        return bool(result.get("error")) and len(result) <= 3
    return isinstance(result, str) and bool(_ERROR.match(result))


@lru_cache(maxsize=32)
def returned_in_code(domain: Domain) -> dict[str, str]:
    """By tool, the place of a `return` of an error. A golden path seldom takes that branch, but an agent may."""
    places = dict(returned_in_code(domain.parent)) if domain.parent else {}
    for file, source in domain.files.items():
        for function in _statements(source) if file.endswith(".py") else ():
            if isinstance(function, ast.FunctionDef) and function.name in domain.tools:
                returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
                line = next((node.lineno for node in returns if is_error(_outline(node.value))), None)
                places[function.name] = f"{file}, line {line}" if line else ""
    return {name: place for name, place in places.items() if place and name in domain.tools}


def _statements(source: bytes) -> list[ast.stmt]:
    """No statements for a file that is not Python after all: the domain loaded, so it never imports that one."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def _outline(node: ast.expr | None) -> Json:
    """As much of an expression's value as its text shows."""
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
