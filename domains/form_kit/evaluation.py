"""Working out a formula against the records.

CEL does the logic, the comparisons and the loops. Before it runs, the formula is translated so that each name and each
field is a call back into a `Scope`. That has three effects. Only what a formula really looks at is read, which is what
a ruling is said to turn on. A field that a record lacks is null, and not an error. And a record never crosses into CEL:
a handle does, by which an effect later knows where the record lives. All numbers are decimals, as in tasks.
"""

import json
import math
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeAlias

from basics.cel import Dialect, ExpressionError, Overload, TooManySteps
from basics.english.dates import ISO_MOMENT
from basics.errors import GoldsmithError
from basics.values import Json, canonical, canonical_json
from domains.form_kit.formulas import ARITHMETIC, FACTS, METHODS, Apply, Constant, Field, Formula, Loop, Name
from domains.form_kit.functions import FUNCTIONS, ON_RECORDS, comparable
from domains.form_kit.parsing import parsed
from domains.form_kit.wording import data_words, value_words
from domains.kit.cases import Case
from domains.kit.state import Db, Table

MAX_VALUE_LENGTH = 10_000
"""A text that a formula makes may have this many characters, and a list this many entries."""
_DECIMAL_PLACES = 8
"""Rounding to this many places removes the noise of float arithmetic, so that 0.1 + 0.2 is 0.3."""
_TYPES: dict[str, type] = {"text": str, "date": str, "number": float, "list": list}

Place: TypeAlias = tuple[Any, ...]
"""A place is a table, an id, and then the keys that lead into that record. It is empty for what is in no table."""
Value: TypeAlias = Any
"""A value is what CEL sees: a decimal, a text, true, false, null, a handle (bytes) or a list of these."""


class NotKnown(GoldsmithError):
    """A formula needs something that the task doesn't give, such as a fact."""


@dataclass(frozen=True, slots=True)
class Held:
    """This is the record, or the group of fields, for which a handle stands."""

    fields: Mapping[str, Json]
    place: Place


class Scope:
    """A scope holds what the names in a formula stand for, during one call. Each is worked out on first use."""

    def __init__(self, db: Db, case: Case | None = None, beside: "Scope | None" = None) -> None:
        """With `beside`, the handles of that other scope are good in this one too."""
        self.db, self.case = db, case or Case()
        self.now = db.now.replace(tzinfo=None)
        self.questions: Mapping[str, str] = {}
        self.error: GoldsmithError | None = None
        self._held: list[Held] = beside._held if beside else []
        self._values: dict[str, Value] = {}
        self._ways: dict[str, Callable[[], Value]] = {
            "today": lambda: self.now.date().isoformat(),
            "now": self.now.isoformat,
            "caller_id": self._caller_id,
            "caller": lambda: self.record(self.customers, self._caller_id()),
        }
        self.customers = ""

    def define(self, name: str, way: Callable[[], Value]) -> None:
        """Say how to find what a name stands for."""
        self._ways[name] = way
        self._values.pop(name, None)

    def give(self, name: str, value: Value) -> None:
        """Say what a name stands for."""
        self._values[name] = value

    def named(self, name: str) -> Value:
        """Return what a name stands for."""
        if name not in self._values:
            self._values[name] = self._ways[name]()
        return self._values[name]

    def evaluate(self, formula: Formula | str) -> Value:
        """Return a formula's value. This raises `ExpressionError`, `NotKnown`, or `NotFound` for an unknown id."""
        program = compiled(formula)
        outer, self.error = _SCOPE.set(self), None
        try:
            return _DIALECT.run(program, {})
        except TooManySteps:
            raise
        except ExpressionError:
            # CEL turns an exception into an error value, so the exception itself waits here.
            if self.error:
                raise self.error from None
            words = value_words(parsed(formula) if isinstance(formula, str) else formula)
            raise ExpressionError(f"a value is empty, or of the wrong kind, in: {words}") from None
        finally:
            _SCOPE.reset(outer)

    def holds(self, formula: Formula | str) -> bool:
        """Return whether a condition is true. An empty condition is."""
        answer = self.evaluate(formula) if formula else True
        if not isinstance(answer, bool):
            raise ExpressionError("it is not a yes-or-no condition")
        return answer

    def value_of(self, data: Json, place: Place = ()) -> Value:
        """Return data as CEL sees it."""
        if type(data) is int:
            return float(data)
        if isinstance(data, dict):
            self._held.append(Held(data, place))
            return str(len(self._held) - 1).encode()
        if isinstance(data, list):
            return [self.value_of(entry, _inside(place, position)) for position, entry in enumerate(data)]
        return data

    def held(self, value: Value) -> Held:
        """Return the record or the group of fields behind a handle."""
        if not is_handle(value):
            raise ExpressionError(f"{data_words(self.data_of(value))} is not a record")
        return self._held[int(value)]

    def data_of(self, value: Value) -> Json:
        """Return a value as ordinary data."""
        if isinstance(value, list):
            return [self.data_of(entry) for entry in value]
        return self.held(value).fields if is_handle(value) else canonical(value)

    def field(self, of: Value, name: str) -> Value:
        """Return a field, which is null where the record lacks it or is itself null."""
        if of is None:
            return None
        held = self.held(of)
        return self.value_of(held.fields.get(name), _inside(held.place, name))

    def record(self, table: str, id: Value) -> Value:
        """Return the record with an id, or null for a null id."""
        return None if id is None else self.value_of(self._table(table)[id], (table, id))

    def records(self, table: str, path: str = "", id: Value = None) -> Value:
        """Return a table's records. With `path`, return those that have an id there, from an index."""
        rows = self._table(table)
        found = rows.holding(path, id) if path else {key: rows[key] for key in rows}
        return [self.value_of(record, (table, key)) for key, record in found.items()]

    def entries(self, value: Value) -> Value:
        """Return the entries of a list, or of a group that keeps them by id. Null has none."""
        if value is None or isinstance(value, list):
            return value or []
        return [self.field(value, key) for key in self.held(value).fields]

    def id_of(self, value: Value) -> Value:
        """Return the id under which a record or an entry is kept."""
        place = self.held(value).place if value is not None else ()
        return self.value_of(place[-1]) if place else None

    def size(self, value: Value) -> Value:
        """Return the number of entries in a list, or of characters in a text."""
        return float(len(value if isinstance(value, str) else self.entries(value)))

    def times_done(self, tool: str) -> Value:
        """Return how many earlier calls to a tool succeeded."""
        return float(len(self.case.done(tool)))

    def fact(self, name: str) -> Value:
        """Return a fact that only the customer knows."""
        value = self.case.fact(name)
        if value is None:
            raise NotKnown(f"The task doesn't say: {self.questions.get(name, name)}")
        return self.value_of(value)

    def members(self, value: Value) -> Value:
        """Return what `in` and the loops go through. As in CEL, that is the keys of a group."""
        return list(self.held(value).fields) if is_handle(value) else self.entries(value)

    def same(self, one: Value, other: Value) -> bool:
        """Return whether two values are equal. Records are compared by what they hold."""
        one, other = comparable(self.data_of(one), self.data_of(other))
        return canonical_json(one) == canonical_json(other)

    def order(self, one: Value, other: Value) -> Value:
        """Return -1, 0 or 1 as a value is below, at or above another, or null if the two have no order."""
        if type(one) is not type(other) or not isinstance(one, str | float | bool):
            return None
        one, other = comparable(one, other)
        if one == other:
            return 0.0
        return -1.0 if one < other else 1.0

    def _table(self, name: str) -> Table:
        if name not in self.db.state.base.tables:
            raise ExpressionError(f"there is no table {name}")
        return self.db[name]

    def _caller_id(self) -> Value:
        if self.case.customer is None:
            raise NotKnown("The task doesn't say who is calling.")
        return self.case.customer


def _inside(place: Place, key: str | int) -> Place:
    return (*place, key) if place else ()


def is_handle(value: Value) -> bool:
    """Return whether a value stands for a record or a group of fields."""
    return isinstance(value, bytes | bytearray)


def tidy(value: Value) -> Value:
    """Return a value that a formula made, once it is known to be within the limits."""
    if isinstance(value, str | list) and len(value) > MAX_VALUE_LENGTH:
        raise ExpressionError(f"it makes a text or a list that is over {MAX_VALUE_LENGTH:,} long")
    if isinstance(value, list) and any(isinstance(entry, list) for entry in value):
        raise ExpressionError("it makes a list of lists")
    if type(value) not in (int, float):
        return value
    if not math.isfinite(value):
        raise ExpressionError("it divides by zero, or makes too large a number")
    return round(float(value), _DECIMAL_PLACES)


def _run_function(name: str, scope: Scope, *values: Value) -> Value:
    function = FUNCTIONS[name]
    words = function.words.replace("{}", "…")
    for kind, value in zip(function.takes, values, strict=True):
        if not isinstance(value, _TYPES[kind]):
            given = "an empty value" if value is None else data_words(scope.data_of(value))
            raise ExpressionError(f"“{words}” needs a {kind}, and was given {given}")
    clock = [scope.now] if function.reads_clock else []
    try:
        return tidy(function.run(*clock, *values))
    except (TypeError, ArithmeticError):
        raise ExpressionError(f"“{words}” can't be worked out from these values") from None


def _overload(name: str, function: Callable[..., Value], count: int) -> Overload:
    def in_scope(*values: Value) -> Value:
        scope = _SCOPE.get()
        earlier = scope.error
        try:
            value = function(scope, *values)
        except GoldsmithError as error:
            scope.error = earlier or error
            raise
        scope.error = earlier  # A worked-out value is evaluated in the middle of another formula.
        return value

    return Overload(f"scope_{name}", in_scope, ["DYN"] * count)


def _dialect() -> Dialect:
    overloads = [_overload("tidy", lambda _, value: tidy(value), 1)]
    internal = {"named": (1,), "field": (2,), "fact": (1,), "members": (1,), "same": (2,), "order": (2,)}
    for name, counts in {**internal, **ON_RECORDS}.items():
        overloads += [_overload(name, getattr(Scope, name), count) for count in counts]
    for name, function in FUNCTIONS.items():
        overloads.append(_overload(name, partial(_run_function, name), len(function.takes)))
    return Dialect(overloads)


_SCOPE: ContextVar[Scope] = ContextVar("scope")
_DIALECT = _dialect()


@lru_cache(maxsize=4096)
def compiled(formula: Formula | str) -> object:
    """Return a formula ready to run, or raise `ExpressionError` with what is wrong."""
    translation = _translated(parsed(formula) if isinstance(formula, str) else formula, frozenset())
    try:
        return _DIALECT.compiled(translation)
    except ExpressionError as error:
        raise ExpressionError(f"CEL can't read it: {error}. Give a part of it a name, as a worked-out value.") from None


def _translated(formula: Formula, variables: frozenset[str]) -> str:
    """Return the CEL that runs. `variables` are those of the loops around the formula."""
    match formula:
        case Constant(value) if type(value) is int:
            return f"{value}.0"
        case Constant(value):
            return json.dumps(value, ensure_ascii=False)
        case Name(name):
            return f"each_{name}" if name in variables else f"scope_named('{name}')"
        case Field(Name(of), name) if of == FACTS and of not in variables:
            return f"scope_fact({json.dumps(name, ensure_ascii=False)})"
        case Field(group, name):
            return f"scope_field({_translated(group, variables)}, {json.dumps(name, ensure_ascii=False)})"
        case Loop(kind, over, variable, body):
            inner = _translated(body, variables | {variable})
            loop = f"scope_members({_translated(over, variables)}).{kind}(each_{variable}, {inner})"
            return f"scope_tidy({loop})" if kind == "map" else loop
    assert isinstance(formula, Apply)
    return _applied(formula, [_translated(part, variables) for part in formula.parts])


def _applied(formula: Apply, parts: list[str]) -> str:
    operator = formula.operator
    # CEL's own comparisons are quicker, and are right wherever one side is known to be no record and no date.
    is_plain = any(isinstance(part, Constant) and not ISO_MOMENT.fullmatch(str(part.value)) for part in formula.parts)
    match operator, parts:
        case "list", _:
            return f"scope_tidy([{', '.join(parts)}])"
        case "?", [test, then, otherwise]:
            return f"({test} ? {then} : {otherwise})"
        case "!", [part]:
            return f"(!{part})"
        case "negative", [part]:
            return f"(0.0 - {part})"
        case "in", [member, whole]:
            return f"({member} in scope_members({whole}))"
        case "==" | "!=", [left, right] if not is_plain:
            return f"(scope_same({left}, {right}) {operator} true)"
        case "<" | "<=" | ">" | ">=", [left, right] if not is_plain:
            return f"(scope_order({left}, {right}) {operator} 0.0)"
        case _, [left, right] if operator in ARITHMETIC:
            return f"scope_tidy({left} {operator} {right})"
        case _, [text, part] if operator in METHODS:
            return f"({text}).{operator}({part})"
        case _ if not operator.isidentifier():
            return f"({f' {operator} '.join(parts)})"
    counts = (len(FUNCTIONS[operator].takes),) if operator in FUNCTIONS else ON_RECORDS.get(operator, ())
    if not counts:
        known = ", ".join(sorted([*FUNCTIONS, *ON_RECORDS, *METHODS]))
        raise ExpressionError(f"There is no function {operator} that takes these values. The functions are {known}.")
    if len(parts) not in counts:
        raise ExpressionError(f"{operator} takes {' or '.join(map(str, counts))} values, not {len(parts)}.")
    return f"scope_{operator}({', '.join(parts)})"
