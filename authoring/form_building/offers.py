"""What the picker of one value offers, and which of its offers a given formula is."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Term, Vocabulary
from domains.form_kit.formulas import ARITHMETIC, Apply, Constant, Formula, Loop, apply, written
from domains.form_kit.functions import FUNCTIONS, Kind, is_date
from domains.form_kit.wording import capitalised, value_words

AS_WRITTEN = "As written: "
"""This starts the words of a formula that the pickers can keep, but not build."""
TYPED = {"number": "A number…", "text": "A text…", "date": "A date…"}
WORKED_OUT = {
    "size": "The number of entries in a list…",
    "sum": "A total over a list…",
    "calculation": "A calculation, from top to bottom…",
    "?": "One value or another, depending on…",
    "negative": "The negative of…",
    "highest": "The highest or latest in a list…",
    "lowest": "The lowest or earliest in a list…",
    "joined": "A text made of pieces…",
    **{name: capitalised(one.words.replace("{}", "…")) for name, one in FUNCTIONS.items() if "list" not in one.takes},
}
_SINGLE_KINDS = ("text", "number", "date", "yes_no", "any")


@dataclass
class Offers:
    """Offers are the options of one picker, each under a key. The keys of `TYPED` and `WORKED_OUT` need more input."""

    start: Formula | None
    words: dict[str, str] = field(default_factory=dict)
    formulas: dict[str, Formula] = field(default_factory=dict)
    first: str | None = None
    """The key that is chosen at the start."""

    def add(self, formula: Formula, words: str) -> None:
        """Offer a whole formula."""
        key = f"= {written(formula)}"
        self.formulas[key], self.words[key] = formula, words
        if formula == self.start:
            self.first = key

    def add_terms(self, terms: Iterable[Term]) -> None:
        """Offer some terms. Where an id and its record read the same, the record says that it is one."""
        terms = list(terms)
        of_single_values = {term.words for term in terms if term.shape.kind != "group"}
        for term in terms:
            is_ambiguous = term.shape.kind == "group" and term.words in of_single_values
            self.add(term.formula, capitalised(term.words) + (" (whole record)" if is_ambiguous else ""))

    def add_start(self, vocabulary: Vocabulary) -> None:
        """Offer the starting formula as it is, if no other offer builds it."""
        if self.start is not None and self.first is None:
            self.add(self.start, AS_WRITTEN + value_words(self.start, vocabulary.it))


def offers_for(vocabulary: Vocabulary, start: Formula | None, like: Shape, to_compare: bool = False) -> Offers:
    """Return the offers for a value like another. The left side of a comparison is never written out, nor a list."""
    offers = Offers(start)
    if not to_compare:
        _add_written_out(offers, like)
    terms = [term for term in vocabulary.terms if _fits(term.shape.kind, like.kind)]
    if to_compare:
        terms = [term for term in terms if term.shape.kind in _SINGLE_KINDS]
    if like.ref:
        terms.sort(key=lambda term: term.shape.ref != like.ref)
    offers.add_terms(terms)
    offers.words |= {key: words for key, words in WORKED_OUT.items() if _fits(_kind_given(key), like.kind)}
    if not to_compare:
        offers.add(Constant(None), "Nothing (empty)")
    if offers.first is None and start is not None and (key := _way_to_build(start, offers)) in offers.words:
        offers.first = key
    if start is None and like.kind == "number":
        offers.first = "number"
    offers.add_start(vocabulary)
    return offers


def steps_of(formula: Formula | None) -> tuple[Formula | None, list[tuple[str, Formula]]]:
    """Return a calculation as its first value, and each operator with the value that it takes next."""
    steps: list[tuple[str, Formula]] = []
    while isinstance(formula, Apply) and formula.operator in ARITHMETIC:
        steps.insert(0, (formula.operator, formula.parts[1]))
        formula = formula.parts[0]
    return formula, steps


def _add_written_out(offers: Offers, like: Shape) -> None:
    for option in like.options:
        if isinstance(option, str):
            offers.add(Constant(option), f"“{option}”")
    offers.words |= {kind: words for kind, words in TYPED.items() if like.kind in (kind, "any")}
    if like.kind in ("yes_no", "any"):
        offers.add(Constant(True), "Yes")
        offers.add(Constant(False), "No")
    if like.kind in ("list", "any"):
        offers.add(apply("list"), "An empty list")


def _fits(kind: Kind, wanted: Kind) -> bool:
    return "any" in (kind, wanted) or kind == wanted or (kind, wanted) == ("date", "text")


def _kind_given(key: str) -> Kind:
    if key in FUNCTIONS:
        return FUNCTIONS[key].gives
    return "any" if key == "?" else "number"


def _way_to_build(formula: Formula, offers: Offers) -> str:
    match formula:
        case Constant(str(text)):
            return "date" if "text" not in offers.words and is_date(text) else "text"
        case Constant(float()):
            return "number"
        case Apply("sum" | "highest" | "lowest" as function, (Loop("map"),)):
            return function
        case Apply("joined", (Apply("list", (_, *_)),)):
            return "joined"
        case Apply(operator) if operator in ARITHMETIC:
            return "calculation"
        case Apply(operator) if operator not in ("sum", "highest", "lowest", "joined"):
            return operator
    return ""
