"""Conditions and sums in tasks: CEL. Nothing in a task ever runs as Python.

CEL keeps integers and decimals apart, and our users don't. So every number in a variable or in the expression becomes a
decimal before CEL sees it. A few functions, such as `int`, still give integers; the environment therefore also has
arithmetic that mixes the two kinds, and a remainder for decimals.
"""

import math
import operator
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from basics.cel import MAX_LENGTH, Dialect, Overload
from basics.cel import ExpressionError as ExpressionError
from basics.values import Json

_TOKEN = re.compile(
    r"""(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(?P<index>\[\s*\d+\s*\])|(?P<name>[A-Za-z_]\w*)"""
    r"""|(?P<number>0[xX][0-9a-fA-F]+|(?:\d*\.)?\d+(?:[eE][+-]?\d+)?)[uU]?"""
    r"""|(?P<bracket>[()])"""
)
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "%": math.fmod}
_ASK_TEST = re.compile(r"""\b(done|refused|withdrawn|untriggered)\(\s*('[^']*'|"[^"]*")\s*\)""")


def evaluate(expression: str, variables: Mapping[str, Json]) -> Json:
    """Return an expression's value. All numbers count as decimals, so `3 / 2` is what a person expects."""
    used = names_in(expression) & variables.keys()
    program = _compiled(expression)
    try:
        return _dialect().run(program, {name: _decimals(variables[name]) for name in used})
    except ExpressionError as error:
        raise ExpressionError(f"“{expression}” can't be worked out: {error}.") from None


def holds(expression: str, variables: Mapping[str, Json], outcomes: Mapping[str, str] | None = None) -> bool:
    """Return whether a condition is true. `outcomes` maps asks to what came of them, as `refused('id')` needs."""
    known = outcomes or {}

    def answer(match: re.Match[str]) -> str:
        outcome, quoted_ask = match.groups()
        ask = quoted_ask[1:-1]
        if ask not in known:
            raise ExpressionError(f"“{expression}” names {quoted_ask}, which is not a request of this task.")
        return "true" if known[ask] == outcome else "false"

    result = evaluate(_ASK_TEST.sub(answer, expression), variables)
    if not isinstance(result, bool):
        raise ExpressionError(f"“{expression}” is not a yes-or-no condition.")
    return result


@lru_cache(maxsize=4096)
def names_in(expression: str) -> frozenset[str]:
    """Return every name that an expression uses: of variables, fields and functions alike."""
    if len(expression) > MAX_LENGTH:
        raise ExpressionError(f"An expression may have {MAX_LENGTH} characters; this one has {len(expression)}.")
    return frozenset(match["name"] for match in _TOKEN.finditer(expression) if match["name"])


def finished_asks_in(expression: str) -> set[str]:
    """Return the asks that a condition tests with `done`."""
    return {match[2][1:-1] for match in _ASK_TEST.finditer(expression) if match[1] == "done"}


def literals_in(expression: str) -> list[str | float]:
    """Return the texts and numbers that an expression names."""
    literals: list[str | float] = []
    for token in _TOKEN.finditer(expression):
        if token["text"]:
            literals.append(re.sub(r"\\(.)", r"\1", token["text"][1:-1]))
        elif token["number"]:
            literals.append(float(_decimal_literal(token["number"])))
    return literals


def _decimal_literal(number: str) -> str:
    if number.lower().startswith("0x"):
        return f"{int(number, 16)}.0"
    if number.isdigit():
        return f"{number}.0"
    return number


def _with_decimals(expression: str) -> str:
    """Rewrite an expression so that its numbers and sizes are decimals, and `string` writes them in plain digits."""
    closings: list[str] = []  # For each bracket that is open, the text that will close it.

    def rewritten(token: re.Match[str]) -> str:
        if token["number"]:
            return _decimal_literal(token["number"])
        if token["bracket"] == ")" and closings:
            return closings.pop()
        if token["bracket"] != "(":
            return token[0]
        function = re.search(r"\b(size|string)\s*$", expression[: token.start()])
        if function is None:
            closings.append(")")
        elif function[1] == "size":
            closings.append(").as_decimal()")
        else:
            # CEL has no local variables, so a list of one item gives the argument a name.
            closings.append("].map(it, type(it) == type(0.0) ? in_plain_digits(it) : it)[0])")
            return "(["
        return "("

    return _TOKEN.sub(rewritten, expression)


@lru_cache(maxsize=4096)
def _compiled(expression: str) -> object:
    try:
        return _dialect().compiled(_with_decimals(expression))
    except ExpressionError as error:
        raise ExpressionError(f"“{expression}” can't be read: {error}.") from None


@lru_cache(maxsize=1)
def _dialect() -> Dialect:
    overloads = [
        Overload("as_decimal", float, ["INT"], "DOUBLE", is_member=True),
        Overload("in_plain_digits", _in_plain_digits, ["DOUBLE"], "STRING"),
        Overload("_%_", math.fmod, ["DOUBLE", "DOUBLE"], "DOUBLE"),
    ]
    for sign, function in _OPERATORS.items():
        overloads.append(Overload(f"_{sign}_", function, ["INT", "DOUBLE"], "DOUBLE"))
        overloads.append(Overload(f"_{sign}_", function, ["DOUBLE", "INT"], "DOUBLE"))
    return Dialect(overloads)


def _in_plain_digits(number: float) -> str:
    """Return a decimal as text, without the exponent that CEL would give it: 1234567, and not 1.234567e+06."""
    return f"{Decimal(repr(number)):f}".removesuffix(".0")


def _decimals(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _decimals(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_decimals(part) for part in value]
    return float(value) if type(value) is int else value
