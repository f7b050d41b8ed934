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
    """One line of a condition: "price", "is less than", 100."""

    field: str
    how: str
    value: Json

    @property
    def expression(self) -> str:
        value = literal(self.value)
        return {
            "includes": f"{value} in {self.field}",
            "does not include": f"!({value} in {self.field})",
            "contains": f"{self.field}.contains({value})",
        }.get(self.how) or f"{self.field} {_SIGNS[self.how]} {value}"

    @property
    def words(self) -> str:
        return f"{_field_words(self.field)} {self.how} {value_words(self.value)}"

    def met_by(self, value: Json) -> bool:
        """Whether a single value of the field meets it. Letter case doesn't count."""
        have, want = (side.casefold() if isinstance(side, str) else side for side in (value, self.value))
        if self.how in ("is", "is not"):
            return bool(have == want) == (self.how == "is")
        if value is None or isinstance(have, str) != isinstance(want, str):
            return False
        return want in have if self.how == "contains" else _ORDER[self.how](have, want)


def ways_to_compare(values: Iterable[Json]) -> list[str]:
    """The comparisons that make sense for a field with these values."""
    known = [value for value in values if value is not None]
    if any(isinstance(value, list | tuple) for value in known):
        return ["includes", "does not include"]
    if all(isinstance(value, bool) for value in known):
        return ["is", "is not"]
    if all(isinstance(value, int | float) for value in known):
        return list(_SIGNS)
    dated = all(re.match(r"\d{4}-\d\d|\d\d:\d\d", str(value)) for value in known)
    return ["is", "is not", "contains", *(_ORDER if dated else ())]


def literal(value: Json) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r") + "'"
    return f"{value:.8f}".rstrip("0").rstrip(".")


def expression_of(comparisons: Iterable[Comparison]) -> str | None:
    return " && ".join(comparison.expression for comparison in comparisons) or None


def comparisons_in(expression: str | None) -> list[Comparison] | None:
    """The lines of a condition; None if it is more than pickers can build."""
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
    """Any condition in plain words, including one that was written in a file."""
    if comparisons := comparisons_in(expression):
        return " and ".join(comparison.words for comparison in comparisons)
    quotes = {ask.id: ask.quote for ask in asks}

    def spoken(match: re.Match[str]) -> str:
        if match["outcome"]:
            ask = _value(match["ask"])
            return f"“{quotes.get(ask, ask)}” is {OUTCOME_WORDS[match['outcome']]}"
        if match["text"]:
            return _value(match["text"])
        return f" {_SPOKEN[match[0]]} " if match[0] in _SPOKEN else _field_words(match[0])

    return " ".join(_PIECE.sub(spoken, expression).replace("[", "(").replace("]", ")").split())


def ask_conditions(asks: Iterable[Ask]) -> list[str]:
    """The conditions that a picker offers for `when`: what came of another request."""
    return [f"{outcome}({literal(ask.id)})" for ask in asks for outcome in OUTCOME_WORDS]


def asks_named(expression: str | None) -> set[str]:
    return {_value(match["ask"]) for match in _PIECE.finditer(expression or "") if match["outcome"]}


def path_in(reference: str) -> list[str | int]:
    """The keys and positions in `items[0].options['power source']`."""
    keys = re.findall(r"\[(\d+)\]|\['([^']*)'\]|(\w+)", reference)
    return [name or quoted or int(index) for index, quoted, name in keys]


def reference(root: str, path: Iterable[str | int]) -> str:
    """The expression for a part of a value."""
    return root + "".join(f".{key}" if str(key).isidentifier() else f"[{literal(key)}]" for key in path)


def _field_words(field: str) -> str:
    return path_words(path_in(field.removeprefix("record") if re.match(r"record[.\[]", field) else field))


def _value(text: str) -> Json:
    if text[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: {"n": "\n", "r": "\r"}.get(match[1], match[1]), text[1:-1])
    return text == "true" if text in ("true", "false") else float(text) if "." in text else int(text)
