"""One line of a condition as the pickers show it: a value, a way to compare it, and perhaps another value."""

from dataclasses import dataclass

from authoring.form_building.shapes import Shape
from domains.form_kit.formulas import Apply, Constant, Field, Formula, Name, apply
from domains.form_kit.wording import COMPARISON_WORDS, DATE_COMPARISON_WORDS, NEGATED_WORDS

EMPTY, NOT_EMPTY = "is empty", "is not empty"
ONE_OF, NONE_OF = "is one of", "is none of"
"""These two compare with values that are written out."""
AMONG, NOT_AMONG = "is among", "is not among"
"""These two compare with a list in the records."""
_ORDER = ("<", "<=", ">", ">=")
_ON_TEXT = ("contains", "startsWith", "endsWith")
_NOT = "not "


@dataclass(frozen=True)
class Comparison:
    """A comparison is one line. `how` is an operator, one with "not " before it, or one of the phrases above."""

    left: Formula
    how: str
    right: Formula | None = None

    @property
    def formula(self) -> Formula:
        """Return the comparison as a formula."""
        if self.right is None:
            return apply("==" if self.how == EMPTY else "!=", self.left, Constant(None))
        operator = "in" if self.how in (ONE_OF, NONE_OF, AMONG, NOT_AMONG) else self.how.removeprefix(_NOT)
        formula = apply(operator, self.left, self.right)
        if self.how in (NONE_OF, NOT_AMONG) or self.how.startswith(_NOT):
            return apply("!", formula)
        return formula


def comparison_in(formula: Formula) -> Comparison | None:
    """Return the line that a condition is, or None if it is more than one line can say."""
    negated = False
    if isinstance(formula, Apply) and formula.operator == "!":
        negated, formula = True, formula.parts[0]
    match formula:
        case Name() | Field():
            return Comparison(formula, "==", Constant(not negated))
        case Apply("in", (left, Apply("list", options) as right)):
            if options and all(isinstance(one, Constant) and isinstance(one.value, str) for one in options):
                return Comparison(left, NONE_OF if negated else ONE_OF, right)
        case Apply("in", (left, right)):
            return Comparison(left, NOT_AMONG if negated else AMONG, right)
        case Apply(operator, (left, right)) if operator in _ON_TEXT:
            return Comparison(left, f"{_NOT}{operator}" if negated else operator, right)
        case Apply("==" | "!=" as operator, (left, Constant(None))) if not negated:
            return Comparison(left, EMPTY if operator == "==" else NOT_EMPTY)
        case Apply(operator, (left, right)) if operator in ("==", "!=", *_ORDER) and not negated:
            return Comparison(left, operator, right)
    return None


def ways_for(shape: Shape) -> list[str]:
    """Return the ways in which a value of this shape can be compared."""
    ways = ["==", "!="]
    if shape.kind in ("number", "date", "any"):
        ways += _ORDER
    if shape.kind in ("text", "any"):
        ways += [ONE_OF, NONE_OF, AMONG, NOT_AMONG, *_ON_TEXT, *(f"{_NOT}{operator}" for operator in _ON_TEXT)]
    return [*ways, EMPTY, NOT_EMPTY]


def way_words(how: str, shape: Shape) -> str:
    """Return a way to compare in words."""
    if how.startswith(_NOT):
        return NEGATED_WORDS[how.removeprefix(_NOT)]
    if shape.kind == "date" and how in DATE_COMPARISON_WORDS:
        return DATE_COMPARISON_WORDS[how]
    return COMPARISON_WORDS.get(how, how)
