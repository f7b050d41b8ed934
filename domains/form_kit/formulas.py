"""A formula as a tree, and writing it in CEL. `parsing` reads it back."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from basics.values import canonical

FACTS = "facts"
"""A fact that only the customer knows is written as a field of this name."""
LOOPS = ("filter", "map", "exists", "all")
METHODS = ("contains", "startsWith", "endsWith", "matches")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
ARITHMETIC = ("+", "-", "*", "/")
LEVELS = (("?",), ("||",), ("&&",), COMPARISONS, ("+", "-"), ("*", "/"), ("!", "negative"))
"""These are the operators, from those that bind most loosely."""
LEVEL_OF = {operator: level for level, operators in enumerate(LEVELS) for operator in operators}
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


@dataclass(frozen=True, eq=False)
class Constant:
    """A constant is a number, a text, true, false or null."""

    value: str | float | bool | None

    def __eq__(self, other: object) -> bool:
        # To Python, True equals 1.
        return isinstance(other, Constant) and written(self) == written(other)

    def __hash__(self) -> int:
        return hash(self.value)


@dataclass(frozen=True)
class Name:
    """A name stands for an argument, a record, a worked-out value or the entry at which a loop is."""

    name: str


@dataclass(frozen=True)
class Field:
    """A field is one part of a record or of a group of fields."""

    of: "Formula"
    name: str


@dataclass(frozen=True)
class Apply:
    """This applies an operator, a function or a method to its parts. The operator `list` makes a list of them."""

    operator: str
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Loop:
    """A loop goes through a list, calling each entry `variable`. Its kind is one of `LOOPS`."""

    kind: str
    over: "Formula"
    variable: str
    body: "Formula"


Formula: TypeAlias = Constant | Name | Field | Apply | Loop


def apply(operator: str, *parts: Formula) -> Apply:
    """Return the formula that applies an operator or a function to these parts."""
    return Apply(operator, parts)


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    """Return the formulas directly inside one."""
    match formula:
        case Field(of):
            return (of,)
        case Apply(_, parts):
            return parts
        case Loop(_, over, _, body):
            return (over, body)
    return ()


def walk(formula: Formula) -> Iterator[Formula]:
    """Yield a formula and all those inside it."""
    yield formula
    for part in parts_of(formula):
        yield from walk(part)


def names_in(formula: Formula) -> list[str]:
    """Return the names that a formula takes from outside, in the order in which it uses them."""
    if isinstance(formula, Name):
        return [formula.name]
    if isinstance(formula, Loop):
        inside = [name for name in names_in(formula.body) if name != formula.variable]
        return names_in(formula.over) + inside
    return [name for part in parts_of(formula) for name in names_in(part)]


def level_of(formula: Formula) -> int:
    """Return how tightly a formula's outermost operator binds. One with no operator binds most tightly."""
    if isinstance(formula, Apply):
        return LEVEL_OF.get(formula.operator, len(LEVELS))
    if isinstance(formula, Constant) and isinstance(formula.value, float) and formula.value < 0:
        return LEVEL_OF["negative"]
    return len(LEVELS)


def written(formula: Formula) -> str:
    """Return a formula in CEL, with only the brackets that it needs."""
    level = level_of(formula)
    match formula:
        case Constant(str(text)):
            escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r")
            return f"'{escaped}'"
        case Constant(value):
            return json.dumps(canonical(value))
        case Name(name):
            return name
        case Field(of, name) if NAME.fullmatch(name):
            return f"{_within(of, level)}.{name}"
        case Field(of, name):
            return f"{_within(of, level)}[{written(Constant(name))}]"
        case Loop(kind, over, variable, body):
            return f"{_within(over, level)}.{kind}({variable}, {written(body)})"
        case Apply("list", parts):
            return f"[{', '.join(map(written, parts))}]"
        case Apply("?", (test, then, otherwise)):
            return f"{_within(test, level + 1)} ? {_within(then, level + 1)} : {written(otherwise)}"
        case Apply("!", (part,)):
            return f"!{_within(part, level + 1)}"
        case Apply("negative", (part,)):
            return f"-{_within(part, level + 1)}"
        case Apply("&&" | "||" as operator, parts):
            return f" {operator} ".join(_within(part, level + 1) for part in parts)
        case Apply(operator, (left, right)) if operator in LEVEL_OF:
            return f"{_within(left, level)} {operator} {_within(right, level + 1)}"
        case Apply(operator, (text_part, part)) if operator in METHODS:
            return f"{_within(text_part, level)}.{operator}({written(part)})"
    assert isinstance(formula, Apply)
    return f"{formula.operator}({', '.join(map(written, formula.parts))})"


def _within(formula: Formula, level: int) -> str:
    if level_of(formula) < level:
        return f"({written(formula)})"
    return written(formula)
