"""What a formula can speak of at one place in a form: its names, their shapes, and the terms that pickers offer.

A term is a value that needs no working out: an argument, a field, a field of a linked record, or a list of records.
They are found by going out from each name, through its fields and along the ids in them.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from authoring.form_building.shapes import Shape, kind_of
from domains.form_kit.formulas import ARITHMETIC, FACTS, Apply, Constant, Field, Formula, Loop, Name, apply
from domains.form_kit.functions import FUNCTIONS
from domains.form_kit.parsing import parsed
from domains.form_kit.wording import value_words

_MOST_LINKS = 2
"""A term follows this many ids, as in the card's account's holders."""


@dataclass(frozen=True)
class Term:
    """A term is one value that a picker offers."""

    formula: Formula
    shape: Shape
    words: str


@dataclass(frozen=True)
class Vocabulary:
    """A vocabulary holds the shapes of the tables and of the names that a formula may use."""

    tables: Mapping[str, Shape]
    nouns: Mapping[str, str]
    names: Mapping[str, Shape]
    only_records: Mapping[str, str]
    """The id of the record in each table that has just one, such as the customer's own phone."""
    tools: tuple[str, ...] = ()
    """The tools whose earlier calls may be counted."""
    it: str = "it"

    def plus(self, name: str, shape: Shape) -> "Vocabulary":
        """Return this vocabulary with one more name, whose terms come first."""
        return replace(self, names={name: shape, **self.without(name).names})

    def without(self, name: str) -> "Vocabulary":
        """Return this vocabulary without a name."""
        return replace(self, names={other: shape for other, shape in self.names.items() if other != name})

    def with_values(self, values: Mapping[str, str]) -> "Vocabulary":
        """Return this vocabulary with the names of some worked-out values."""
        vocabulary = self
        for name, formula in values.items():
            vocabulary = vocabulary.plus(name, vocabulary.shape(parsed(formula)))
        return vocabulary

    def inside(self, over: Formula, variable: str) -> "Vocabulary":
        """Return the vocabulary within a loop over a list."""
        return replace(self.plus(variable, self.shape(over).entry or Shape()), it=variable)

    def new_variable(self, over: Formula) -> str:
        """Return an unused name for the entries of a list, such as `each_booking`."""
        path = (self.shape(over).entry or Shape()).path
        noun = self.nouns.get(path[-2], path[-2].removesuffix("s")) if len(path) > 1 else "one"
        name = "each_" + "".join(letter if letter.isascii() and letter.isalnum() else "_" for letter in noun)
        while name in self.names:
            name = name.replace("each_", "each_other_", 1)
        return name

    def shape(self, formula: Formula) -> Shape:
        """Return what a formula's value can be. Where that can't be told, its kind is "any"."""
        match formula:
            case Constant(value):
                return Shape(kind_of(value), options=(value,), only_options=True)
            case Name(name):
                return self.names.get(name, Shape())
            case Field(of, name):
                return self.shape(of).fields.get(name, Shape())
            case Loop("filter", over):
                return self.shape(over)
            case Loop("map", over, variable, body):
                return Shape("list", entry=self.inside(over, variable).shape(body))
            case Apply():
                return self._applied_shape(formula)
        return Shape("yes_no")

    def _applied_shape(self, formula: Apply) -> Shape:
        match formula.operator, formula.parts:
            case "record", (Constant(str(table)), _):
                return self.tables.get(table, Shape())
            case "records", (Constant(str(table)), *_):
                return Shape("list", entry=self.tables.get(table))
            case "entries", (part,):
                return replace(self.shape(part), by_id=False)
            case "id_of", (part,):
                path = self.shape(part).path
                return Shape("text", ref=path[0] if path[1:] == ("*",) else "", is_own_id=True)
            case "list", parts:
                return Shape("list", entry=_either([self.shape(part) for part in parts]) if parts else None)
            case "?", (_, then, otherwise):
                return _either([self.shape(then), self.shape(otherwise)])
            case "highest" | "lowest", (part,):
                return Shape((self.shape(part).entry or Shape()).kind)
            case "+", (left, _) if self.shape(left).kind != "number":
                return Shape(self.shape(left).kind)
            case operator, _ if operator in (*ARITHMETIC, "negative", "size", "times_done"):
                return Shape("number")
            case operator, _ if operator in FUNCTIONS:
                return Shape(FUNCTIONS[operator].gives)
            case "record" | "records", _:
                return Shape()
        return Shape("yes_no")

    @cached_property
    def terms(self) -> list[Term]:
        """Return the terms, with the nearest first. Of two that read the same, only the nearer is kept."""
        roots: list[tuple[Formula, Shape]] = [(Name(name), shape) for name, shape in self.names.items()]
        for table, id in self.only_records.items():
            roots.append((apply("record", Constant(table), Constant(id)), self.tables[table]))
        found: list[tuple[Formula, Shape]] = []
        for links in range(_MOST_LINKS + 1):
            layer = [pair for formula, shape in roots for pair in _with_fields(formula, shape)]
            found += layer
            ids = [(formula, shape) for formula, shape in layer if shape.ref in self.tables]
            if links == 0:
                found += self._lists_holding(ids)
            roots = []
            for formula, shape in ids:
                if not shape.is_own_id:
                    roots.append((apply("record", Constant(shape.ref), formula), self.tables[shape.ref]))
        found += [(apply("records", Constant(table)), Shape("list", entry=one)) for table, one in self.tables.items()]
        found += [(apply("times_done", Constant(tool)), Shape("number")) for tool in self.tools]
        terms: dict[tuple[str, bool], Term] = {}
        for formula, shape in found:
            words = value_words(formula, self.it)
            terms.setdefault((words, shape.kind == "group"), Term(formula, shape, words))
        return list(terms.values())

    def _lists_holding(self, ids: Iterable[tuple[Formula, Shape]]) -> Iterator[tuple[Formula, Shape]]:
        """Yield, for each id, the lists of the records that name it."""
        for formula, id_shape in ids:
            if id_shape.is_own_id and self._has_an_argument(formula):
                continue
            for table, record in self.tables.items():
                for name, part in record.fields.items():
                    if (part.entry or part).ref == id_shape.ref and not part.is_own_id:
                        yield apply("records", Constant(table), Constant(name), formula), Shape("list", entry=record)

    def _has_an_argument(self, own_id: Formula) -> bool:
        """`card_id` says the same as `card.card_id`, and reads better."""
        return isinstance(own_id, Field) and isinstance(own_id.of, Name) and f"{own_id.of.name}_id" in self.names


def _with_fields(formula: Formula, shape: Shape) -> Iterator[tuple[Formula, Shape]]:
    if formula != Name(FACTS):
        yield (apply("entries", formula) if shape.by_id else formula), shape
    for name, part in shape.fields.items():
        yield from _with_fields(Field(formula, name), part)
    is_record = shape.kind == "group" and shape.path[1:] == ("*",)
    if is_record and not any(part.is_own_id for part in shape.fields.values()):
        yield apply("id_of", formula), Shape("text", ref=shape.path[0], is_own_id=True)


def _either(shapes: list[Shape]) -> Shape:
    """Return the shape of a value that is one of several."""
    main = next((shape for shape in shapes if shape.kind != "any"), Shape())
    options = tuple(dict.fromkeys(option for shape in shapes for option in shape.options))
    return replace(main, options=options, only_options=all(shape.only_options for shape in shapes))
