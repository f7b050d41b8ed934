"""Conditions as pickers build them, written as expressions and said back in plain words."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from authoring.wording import path_words, value_words
from basics.values import Json
from task_format import Ask

_SIGNS = {"is": "==", "is not": "!=", "is at least": ">=", "is at most": "<=", "is more than": ">", "is less than": "<"}
_NAMES = {sign: words for words, sign in _SIGNS.items()}
_ORDER: dict[str, Callable[[Json, Json], bool]] = {
    "is at least": operator.ge,
    "is at most": operator.le,
    "is more than": operator.gt,
    "is less than": operator.lt,
}
_TEXT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LITERAL = rf"{_TEXT}|-?\d+(?:\.\d+)?|true|false"
_FIELD = r"[A-Za-z_][\w.]*(?:\[(?:\d+|'[^']*')\][\w.]*)*"
_TEST = re.compile(
    rf"""\s*(?:(?P<field>{_FIELD})\s*(?P<sign>[=!<>]=|[<>])\s*(?P<value>{_LITERAL})
    |(?P<without>!\()?(?P<member>{_LITERAL})\s+in\s+(?P<list>{_FIELD})(?(without)\))
    |(?P<whole>{_FIELD})\.contains\((?P<part>{_TEXT})\))\s*(?:&&|$)""",
    re.VERBOSE,
)
_PIECE = re.compile(
    rf"(?P<outcome>done|refused|withdrawn|untriggered)\(\s*(?P<ask>{_TEXT})\s*\)|(?P<text>{_TEXT})|&&|\|\||[=!<>]=|[<>!]"
    r"|[A-Za-z_][\w.]*"
)
_SPOKEN = {**_NAMES, "&&": "and", "||": "or", "!": "not", "in": "is among", "true": "yes", "false": "no"}
OUTCOME_WORDS = {"done": "done", "refused": "refused", "withdrawn": "withdrawn", "untriggered": "never made"}


@dataclass(frozen=True)
class Comparison:
    """A comparison is one line of a condition: "price", "is less than", 100."""

    field: str
    how: str
    value: Json

    @property
    def expression(self) -> str:
        """Return the comparison in CEL."""
        value = literal(self.value)
        if self.how == "includes":
            return f"{value} in {self.field}"
        if self.how == "does not include":
            return f"!({value} in {self.field})"
        if self.how == "contains":
            return f"{self.field}.contains({value})"
        return f"{self.field} {_SIGNS[self.how]} {value}"

    @property
    def words(self) -> str:
        """Return the comparison in plain words."""
        return f"{_field_words(self.field)} {self.how} {value_words(self.value)}"

    def met_by(self, value: Json) -> bool:
        """Return whether a single value of the field meets the comparison. Letter case doesn't count."""
        have, want = _folded(value), _folded(self.value)
        if self.how == "is":
            return have == want
        if self.how == "is not":
            return have != want
        if value is None or isinstance(have, str) != isinstance(want, str):
            return False
        if self.how == "contains":
            return want in have
        return _ORDER[self.how](have, want)


def _folded(value: Json) -> Json:
    return value.casefold() if isinstance(value, str) else value


def ways_to_compare(values: Iterable[Json]) -> list[str]:
    """Return the comparisons that make sense for a field with these values."""
    known = [value for value in values if value is not None]
    if any(isinstance(value, list | tuple) for value in known):
        return ["includes", "does not include"]
    if all(isinstance(value, bool) for value in known):
        return ["is", "is not"]
    if all(isinstance(value, int | float) for value in known):
        return list(_SIGNS)
    ways = ["is", "is not", "contains"]
    # Dates and times are texts, but they sort in order.
    if all(re.match(r"\d{4}-\d\d|\d\d:\d\d", str(value)) for value in known):
        ways.extend(_ORDER)
    return ways


def literal(value: Json) -> str:
    """Return a text, a number or a truth value as CEL writes it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r") + "'"
    return f"{value:.8f}".rstrip("0").rstrip(".")


def expression_of(comparisons: Iterable[Comparison]) -> str | None:
    """Return the condition that all these comparisons hold, or None if there are none."""
    return " && ".join(comparison.expression for comparison in comparisons) or None


def comparisons_in(expression: str | None) -> list[Comparison] | None:
    """Return the lines of a condition, or None if it is more than the pickers can build."""
    found, at = [], 0
    while expression and at < len(expression):
        if not (match := _TEST.match(expression, at)):
            return None
        if match["field"]:
            found.append(Comparison(match["field"], _NAMES[match["sign"]], _value(match["value"])))
        elif match["list"]:
            how = "does not include" if match["without"] else "includes"
            found.append(Comparison(match["list"], how, _value(match["member"])))
        else:
            found.append(Comparison(match["whole"], "contains", _value(match["part"])))
        at = match.end()
    return found


def condition_words(expression: str, asks: Sequence[Ask] = ()) -> str:
    """Return any condition in plain words, including one that was written in a file."""
    if comparisons := comparisons_in(expression):
        return " and ".join(comparison.words for comparison in comparisons)
    quotes = {ask.id: ask.quote for ask in asks}

    def spoken(match: re.Match[str]) -> str:
        if match["outcome"]:
            ask = _value(match["ask"])
            return f"“{quotes.get(ask, ask)}” is {OUTCOME_WORDS[match['outcome']]}"
        if match["text"]:
            return _value(match["text"])
        if match[0] in _SPOKEN:
            return f" {_SPOKEN[match[0]]} "
        return _field_words(match[0])

    return " ".join(_PIECE.sub(spoken, expression).replace("[", "(").replace("]", ")").split())


def ask_conditions(asks: Iterable[Ask]) -> list[str]:
    """Return the conditions that a picker offers for `when`: what came of another request."""
    return [f"{outcome}({literal(ask.id)})" for ask in asks for outcome in OUTCOME_WORDS]


def asks_named(expression: str | None) -> set[str]:
    """Return the ids of the asks whose outcome a condition tests."""
    return {_value(match["ask"]) for match in _PIECE.finditer(expression or "") if match["outcome"]}


def path_in(reference: str) -> list[str | int]:
    """Return the keys and positions in a reference such as `items[0].options['power source']`."""
    keys = re.findall(r"\[(\d+)\]|\['([^']*)'\]|(\w+)", reference)
    return [name or quoted or int(index) for index, quoted, name in keys]


def reference(root: str, path: Iterable[str | int]) -> str:
    """Return the expression for a part of a value."""
    expression = root
    for key in path:
        if str(key).isidentifier():
            expression += f".{key}"
        else:
            expression += f"[{literal(key)}]"
    return expression


def _field_words(field: str) -> str:
    if field.startswith(("record.", "record[")):
        field = field.removeprefix("record")
    return path_words(path_in(field))


def _value(text: str) -> Json:
    if text[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: {"n": "\n", "r": "\r"}.get(match[1], match[1]), text[1:-1])
    if text in ("true", "false"):
        return text == "true"
    if "." in text:
        return float(text)
    return int(text)
