"""Arithmetic that someone else wrote, worked out without running it as code."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from domains.kit.tool_errors import ToolError

MOST_CHARACTERS = 2_000
MOST_DIGITS = 1_000
_CHARACTERS = frozenset("0123456789+-*/(). ")


def _power(base: float, exponent: float) -> float:
    if base and exponent * math.log10(abs(base)) > MOST_DIGITS:
        raise OverflowError
    return base**exponent


_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: _power,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def evaluate(expression: str) -> float:
    """Return the value of an expression of numbers, `+ - * / // **` and brackets, or raise a refusal."""
    if not isinstance(expression, str) or not _CHARACTERS.issuperset(expression):
        problem = "An expression may hold only digits, spaces and + - * / ( ) ."
        raise ToolError(problem, "expression_bad_character", "expression")
    if len(expression) > MOST_CHARACTERS:
        raise ToolError(f"An expression may have {MOST_CHARACTERS} characters.", "expression_invalid", "expression")
    try:
        value = float(_value(ast.parse(expression.strip(), mode="eval").body))
    except (SyntaxError, ArithmeticError, TypeError, ValueError, RecursionError, MemoryError):
        value = math.nan
    if not math.isfinite(value):
        raise ToolError("The expression does not work out to a number.", "expression_invalid", "expression")
    return value


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left), _value(right))
    raise ValueError("not arithmetic")
