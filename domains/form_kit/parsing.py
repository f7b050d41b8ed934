"""Reading a formula's CEL into a tree.

The CEL library runs an expression, but doesn't give out its syntax tree. We need the tree to check the names in a
formula, to say it in English and to show it in pickers. So this module reads the part of CEL that formulas may use.
"""

import re
from functools import lru_cache

from basics.cel import MAX_LENGTH, ExpressionError
from domains.form_kit.formulas import (
    LEVEL_OF,
    LEVELS,
    LOOPS,
    NAME,
    Constant,
    Field,
    Formula,
    Loop,
    Name,
    apply,
    parts_of,
)

MAX_NESTING = 20
"""A formula's tree may be this deep. The library stops at 32, and `evaluation` adds levels of its own."""
LARGEST_NUMBER = 10**15
"""Past this, a decimal no longer holds every whole number."""
_CONSTANTS = {"true": True, "false": False, "null": None}
_TOKEN = re.compile(
    rf"""\s*(?:(?P<number>[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)|(?P<name>{NAME.pattern})"""
    r"""|(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(?P<sign>&&|\|\||[=!<>]=|\S))"""
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"'}
_TOO_DEEP = f"It is nested more than {MAX_NESTING} deep. Give a part of it a name, as a worked-out value."


@lru_cache(maxsize=4096)
def parsed(text: str) -> Formula:
    """Return the tree of a formula, or raise `ExpressionError` with what is wrong."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"A formula may have {MAX_LENGTH:,} characters, and this one has {len(text):,}.")
    reader = _Reader(text)
    formula = reader.whole()
    reader.expect("")
    layer = [formula]
    for _ in range(MAX_NESTING):
        layer = [part for one in layer for part in parts_of(one)]
    if layer:
        raise ExpressionError(_TOO_DEEP)
    return formula


class _Reader:
    """This reads tokens by recursive descent. The end of the text is the empty token."""

    def __init__(self, text: str) -> None:
        self._tokens = list(_TOKEN.finditer(text))
        self._position = 0
        self._depth = 0

    def whole(self) -> Formula:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ExpressionError(_TOO_DEEP)
        formula = self._operation(LEVEL_OF["||"])
        if self._take("?"):
            then = self.whole()
            self.expect(":")
            formula = apply("?", formula, then, self.whole())
        self._depth -= 1
        return formula

    def expect(self, sign: str) -> None:
        if not self._take(sign):
            raise self._unexpected(f"“{sign}”" if sign else "the end")

    def _next(self) -> str:
        if self._position >= len(self._tokens):
            return ""
        return self._tokens[self._position][0].strip()

    def _take(self, *signs: str) -> bool:
        if self._next() not in signs:
            return False
        self._position += 1
        return True

    def _take_kind(self, kind: str) -> str:
        if not self._next() or not self._tokens[self._position][kind]:
            return ""
        self._position += 1
        return self._tokens[self._position - 1][kind]

    def _unexpected(self, wanted: str) -> ExpressionError:
        if not self._next():
            return ExpressionError(f"It ends where {wanted} should come.")
        column = self._tokens[self._position].end() - len(self._next()) + 1
        return ExpressionError(f"It has “{self._next()}” at character {column}, where {wanted} should come.")

    def _operation(self, level: int) -> Formula:
        if level == LEVEL_OF["!"]:
            return self._signed()
        parts = [self._operation(level + 1)]
        operator = ""
        while self._next() in LEVELS[level]:
            operator = self._next()
            self._position += 1
            parts.append(self._operation(level + 1))
            if operator not in ("&&", "||"):
                parts = [apply(operator, *parts)]
        return parts[0] if len(parts) == 1 else apply(operator, *parts)

    def _signed(self) -> Formula:
        if self._take("!"):
            return apply("!", self._with_fields())
        if not self._take("-"):
            return self._with_fields()
        part = self._with_fields()
        if isinstance(part, Constant) and isinstance(part.value, float):
            return Constant(-part.value)
        return apply("negative", part)

    def _with_fields(self) -> Formula:
        formula = self._single()
        while self._next() in (".", "["):
            if self._take("["):
                if not (key := self._take_kind("text")):
                    raise self._unexpected("a field's name in quotes")
                self.expect("]")
                formula = Field(formula, _unquoted(key))
            else:
                self.expect(".")
                formula = self._after_dot(formula)
        return formula

    def _after_dot(self, formula: Formula) -> Formula:
        if not (name := self._take_kind("name")):
            raise self._unexpected("a field's name")
        if not self._take("("):
            return Field(formula, name)
        match self._parts_until(")"):
            case [Name(variable), body] if name in LOOPS:
                return Loop(name, formula, variable, body)
            case parts if name not in LOOPS:
                return apply(name, formula, *parts)
        raise ExpressionError(f"“{name}” takes a name and a formula, as in .{name}(each, each.amount > 0).")

    def _single(self) -> Formula:
        if number := self._take_kind("number"):
            if float(number) > LARGEST_NUMBER:
                raise ExpressionError(f"The number {number} is over {LARGEST_NUMBER:,}.")
            return Constant(float(number))
        if text := self._take_kind("text"):
            return Constant(_unquoted(text))
        if name := self._take_kind("name"):
            if name in _CONSTANTS:
                return Constant(_CONSTANTS[name])
            return apply(name, *self._parts_until(")")) if self._take("(") else Name(name)
        if self._take("["):
            return apply("list", *self._parts_until("]"))
        if not self._take("("):
            raise self._unexpected("a value")
        formula = self.whole()
        self.expect(")")
        return formula

    def _parts_until(self, closing: str) -> list[Formula]:
        parts: list[Formula] = []
        while not self._take(closing):
            if parts and not self._take(","):
                raise self._unexpected(f"“,” or “{closing}”")
            parts.append(self.whole())
        return parts


def _unquoted(token: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        if match[1] not in _ESCAPES:
            raise ExpressionError(f"“{match[0]}” means nothing in a text. Write the backslash twice.")
        return _ESCAPES[match[1]]

    return re.sub(r"\\(.)", unescaped, token[1:-1])
