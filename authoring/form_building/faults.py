"""What is amiss in a definition that loads: a table, a field, a fact or a value that the domain doesn't have.

The loader can't tell, since it doesn't read the data. And a formula can't, since a missing field is simply empty. So a
misspelt field would switch a rule off unseen.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from authoring.form_building.places import Write, base_vocabulary, formulas_of, vocabulary_of_rule, writes_of
from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Vocabulary
from basics.english.lists import listed
from basics.findings import Finding, Location
from domains.form_kit import Definition, LabelForm, RuleForm, ToolForm, all_forms
from domains.form_kit.formulas import COMPARISONS, FACTS, Apply, Constant, Field, Formula, Loop, Name, parts_of
from domains.form_kit.names import links_among, meant
from domains.form_kit.parsing import parsed
from domains.form_kit.tools import PLACEHOLDER
from domains.form_kit.wording import capitalised, data_words, name_words, value_words
from domains.kit import Domain
from domains.kit.loading import FORMS_FILE

_KIND_WORDS = {"text": "text", "date": "text", "number": "a number", "yes_no": "yes or no"}
"""Values whose kinds have different words here are never equal."""


@dataclass(frozen=True)
class Fault:
    """A fault is one thing that is wrong with a definition, at a place inside it."""

    place: str
    problem: str
    fix: str
    new_value: Write | None = field(default=None, compare=False)
    """Where the fault is only that no record has a value yet, that field and value. Saving a form allows them."""


def faults_in(domain: Domain, definition: Definition) -> list[Fault]:
    """Return a definition's faults. The domain must have loaded with this definition in it."""
    vocabulary = base_vocabulary(domain)
    faults: list[Fault] = []
    if isinstance(definition, ToolForm):
        faults += _tool_faults(vocabulary, definition)
    elif isinstance(definition, LabelForm):
        faults += _missing(vocabulary, definition.name, PLACEHOLDER.findall(definition.text), "text")
    elif isinstance(definition, RuleForm) and definition.formulas:
        if definition.table:
            faults += _missing(vocabulary, definition.table, [], "table")
        for formula in definition.formulas:
            faults += _formula_faults(vocabulary_of_rule(domain, definition), parsed(formula), "")
    return list(dict.fromkeys(faults))


def unknown_names_in_forms(domain: Domain) -> Iterator[Finding]:
    """Report each table, field, fact or value that a form names and the domain doesn't have."""
    for definition in all_forms(domain).definitions:
        for fault in faults_in(domain, definition):
            place = f"{FORMS_FILE}, {' › '.join(filter(None, [definition.name, fault.place]))}"
            location = Location(rule=definition.name)
            message = f"In {definition.name}: {fault.problem}"
            yield Finding("unknown-declaration", "error", message, fault.fix, place, location=location)


def novelties(domain: Domain, form: ToolForm) -> list[str]:
    """Return a sentence for each field and each value that this tool would be the first in the domain to set."""
    vocabulary = base_vocabulary(domain)
    sentences = []
    for write in writes_of(vocabulary, form):
        known = vocabulary.tables[write.path[0]].at(write.path[2:])
        words = name_words(" ".join(key for key in write.path[2:] if key != "*"))
        if known is None:
            sentences.append(f"“{words}” is a new field of the {name_words(write.path[0])}.")
        elif known.only_options:
            for value in write.shape.options:
                if value is not None and value not in known.options:
                    so_far = listed([data_words(option) for option in known.options])
                    sentences.append(f"{data_words(value)} is a new value for the {words}, beside {so_far}.")
    return list(dict.fromkeys(sentences))


def _tool_faults(vocabulary: Vocabulary, form: ToolForm) -> Iterator[Fault]:
    for link in links_among(form.arguments):
        yield from _missing(vocabulary, link.ref.path, [], f"arguments › {link.argument}")
    if form.finds:
        yield from _missing(vocabulary, form.finds.table, form.finds.by.values(), "finds")
    for number, effect in enumerate(form.effects, 1):
        if effect.table:
            yield from _missing(vocabulary, effect.table, [], f"effects › {number}")
    for place, formula, own in formulas_of(vocabulary, form):
        if formula:
            yield from _formula_faults(own, parsed(formula), place)
        if place == "result" and formula and formula == form.result.value:
            answer = own.shape(parsed(formula))
            for name in form.result.hide:
                yield from _no_field(answer.entry or answer, name, "The answer", place)


def _missing(vocabulary: Vocabulary, where: str, fields: Collection[str], place: str) -> Iterator[Fault]:
    """Yield a fault if there is no such table, or list in a table, and else one for each field that it lacks."""
    table, _, inside = where.partition(".*.")
    if table not in vocabulary.tables:
        yield Fault(place, f"There is no table {table}.", meant(table, vocabulary.tables))
        return
    record: Shape | None = vocabulary.tables[table]
    if record and inside:
        yield from _no_field(record, inside, f"The table {table}", place)
        record = record.at([*inside.split("."), "*"])
    if record:
        for name in fields:
            yield from _no_field(record, name, f"The table {where}", place)


def _no_field(group: Shape, name: str, owner: str, place: str) -> Iterator[Fault]:
    if group.fields and name not in group.leaves():
        yield Fault(place, f"{owner} has no field {name}.", meant(name, group.leaves()))


def _formula_faults(vocabulary: Vocabulary, formula: Formula, place: str) -> Iterator[Fault]:
    match formula:
        case Loop(_, over, variable, body):
            yield from _formula_faults(vocabulary, over, place)
            yield from _formula_faults(vocabulary.inside(over, variable), body, place)
            return
        case Field(Name(of), name) if of == FACTS:
            facts = vocabulary.shape(Name(FACTS)).fields
            if name not in facts:
                yield Fault(place, f"There is no fact {name}.", meant(name, facts))
        case Field(group, name):
            shape, owner = vocabulary.shape(group), capitalised(value_words(group, vocabulary.it))
            if shape.kind in _KIND_WORDS:
                fix = "To follow an id, write record('table', id)."
                yield Fault(place, f"{owner} is not a record, so it has no {name}.", fix)
            yield from _no_field(shape, name, owner, place)
        case Apply("record", (Constant(str(table)), _)) | Apply("records", (Constant(str(table)),)):
            yield from _missing(vocabulary, table, [], place)
        case Apply("records", (Constant(str(table)), Constant(str(name)), _)):
            yield from _missing(vocabulary, table, [name], place)
        case Apply("times_done", (Constant(str(tool)),)) if tool not in vocabulary.tools:
            yield Fault(place, f"There is no tool {tool}.", meant(tool, vocabulary.tools))
        case Apply("in", (left, Apply("list", options))):
            for option in options:
                yield from _mismatch(vocabulary, left, option, place)
                yield from _never_equal(vocabulary, left, option, place)
        case Apply(operator, (left, right)) if operator in COMPARISONS and operator != "in":
            yield from _mismatch(vocabulary, left, right, place)
            if operator in ("==", "!="):
                yield from _never_equal(vocabulary, left, right, place)
    for part in parts_of(formula):
        yield from _formula_faults(vocabulary, part, place)


def _mismatch(vocabulary: Vocabulary, left: Formula, right: Formula, place: str) -> Iterator[Fault]:
    own, other = (_KIND_WORDS.get(vocabulary.shape(side).kind) for side in (left, right))
    if own and other and own != other:
        problem = f"{capitalised(value_words(left, vocabulary.it))} is {own}, and is compared with {other}."
        yield Fault(place, problem, f"Compare it with {own}.")


def _never_equal(vocabulary: Vocabulary, left: Formula, right: Formula, place: str) -> Iterator[Fault]:
    if isinstance(left, Constant):
        left, right = right, left
    shape = vocabulary.shape(left)
    if isinstance(right, Constant) and shape.only_options and right.value not in (None, *shape.options):
        problem = f"{capitalised(value_words(left, vocabulary.it))} is never {data_words(right.value)}."
        fix = f"Its values are {listed([data_words(option) for option in shape.options])}."
        yield Fault(place, problem, fix, Write(shape.path, vocabulary.shape(right)) if shape.path else None)
