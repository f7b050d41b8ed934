"""Conditions and sums in tasks: CEL, behind this one module. Nothing in a task ever runs as Python."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from basics.errors import GoldsmithError
from basics.values import Json

MAX_LENGTH = 2000
_TOKEN = re.compile(
    r"""(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(?P<index>\[\s*\d+\s*\])|(?P<name>[A-Za-z_]\w*)"""
    r"""|(?P<number>\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)"""
)
_SIZE = re.compile(r"""(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(?<![\w.])size\([^()]+\)""")
_ASK_TEST = re.compile(r"""\b(done|refused|withdrawn|untriggered)\(\s*('[^']*'|"[^"]*")\s*\)""")


class ExpressionError(GoldsmithError):
    """An expression that can't be read or worked out."""


def evaluate(expression: str, variables: Mapping[str, Json]) -> Json:
    """All numbers count as decimals, so `price + 1` and `3 / 2` do what a person expects."""
    from cel_expr_python import cel

    used = names_in(expression) & variables.keys()
    result = _compiled(expression).eval(data={name: _decimals(variables[name]) for name in used})
    if result.type() == cel.Type.ERROR:
        raise ExpressionError(f"“{expression}” can't be worked out: {result.value()}.")
    return result.plain_value()


def holds(expression: str, variables: Mapping[str, Json], outcomes: Mapping[str, str] | None = None) -> bool:
    """Whether a condition is true. `outcomes` maps asks to what came of them, for `refused('id')` and the like."""

    def answer(match: re.Match[str]) -> str:
        if match[2][1:-1] not in (outcomes or {}):
            raise ExpressionError(f"“{expression}” names {match[2]}, which is not a request of this task.")
        return "true" if (outcomes or {})[match[2][1:-1]] == match[1] else "false"

    result = evaluate(_ASK_TEST.sub(answer, expression), variables)
    if not isinstance(result, bool):
        raise ExpressionError(f"“{expression}” is not a yes-or-no condition.")
    return result


@lru_cache(maxsize=4096)
def names_in(expression: str) -> frozenset[str]:
    if len(expression) > MAX_LENGTH:
        raise ExpressionError(f"An expression may have {MAX_LENGTH} characters; this one has {len(expression)}.")
    return frozenset(match["name"] for match in _TOKEN.finditer(expression) if match["name"])


def finished_asks_in(expression: str) -> set[str]:
    """The asks of which a condition requires that they are done."""
    return {match[2][1:-1] for match in _ASK_TEST.finditer(expression) if match[1] == "done"}


def literals_in(expression: str) -> list[str | float]:
    """The texts and numbers that an expression names."""
    matches = [match for match in _TOKEN.finditer(expression) if match["text"] or match["number"]]
    return [re.sub(r"\\(.)", r"\1", m["text"][1:-1]) if m["text"] else float(m["number"]) for m in matches]


@lru_cache(maxsize=4096)
def _compiled(expression: str) -> Any:
    text = _TOKEN.sub(lambda m: f"{m[0]}.0" if m["number"] and m[0].isdigit() else m[0], expression)
    text = _SIZE.sub(lambda m: m["text"] or f"double({m[0]})", text)
    try:
        return _environment().compile(text, disable_check=True)
    except Exception as error:
        reason = str(error).splitlines()[0].rpartition(": ")[2]
        raise ExpressionError(f"“{expression}” can't be read: {reason}.") from None


@lru_cache(maxsize=1)
def _environment() -> Any:
    from cel_expr_python import cel

    return cel.NewEnv()


def _decimals(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _decimals(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_decimals(part) for part in value]
    return float(value) if type(value) is int else value
