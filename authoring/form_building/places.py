"""The vocabulary at each place in a tool or a rule."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache

from authoring.cases import answers_to
from authoring.form_building.shapes import Shape, data_shapes, kind_in_schema, kind_of
from authoring.form_building.vocabulary import Vocabulary
from basics.values import Json
from domains.form_kit import RuleForm, ToolForm, all_forms
from domains.form_kit.definitions import Argument, Effect
from domains.form_kit.formulas import FACTS
from domains.form_kit.functions import Kind
from domains.form_kit.names import CLOCK, Link, links_among, shared_by
from domains.form_kit.parsing import parsed
from domains.kit import Domain
from domains.kit.data_schema import FieldPath

_KINDS: dict[str, Kind] = {
    "amount": "number",
    "whole": "number",
    "number": "number",
    "date": "date",
    "yes_no": "yes_no",
}


@dataclass(frozen=True)
class Write:
    """A write is a field that a tool gives a value, with what that value can be."""

    path: FieldPath
    shape: Shape


@lru_cache(maxsize=8)
def base_vocabulary(domain: Domain) -> Vocabulary:
    """Return what every formula of a domain knows: the clock, and the tables with the fields that form tools add."""
    tables = deepcopy(dict(data_shapes(domain)))
    only_records = {name: next(iter(rows)) for name, rows in domain.start.base.tables.items() if len(rows) == 1}
    vocabulary = Vocabulary(tables, domain.start.base.nouns, {name: Shape("date") for name in CLOCK}, only_records)
    for tool in all_forms(domain).tools:
        add_writes(tables, list(writes_of(vocabulary, tool)))
    return vocabulary


def add_writes(tables: Mapping[str, Shape], writes: Iterable[Write]) -> None:
    """Add the fields and the values of some writes to the tables' shapes."""
    for write in writes:
        shape = tables[write.path[0]]
        # A path starts with the table and the record, and the fields come after those.
        for depth, key in enumerate(write.path[2:], 3):
            new = Shape(path=write.path[:depth])
            if key == "*":
                shape.kind, shape.entry = "list", shape.entry or new
                shape = shape.entry
            else:
                shape.kind = "group"
                shape = shape.fields.setdefault(key, new)
        if shape.kind == "any":
            shape.kind, shape.ref, shape.fields = write.shape.kind, write.shape.ref, deepcopy(write.shape.fields)
        if shape.kind == "text":
            values = [option for option in write.shape.options if option is not None]
            shape.options = tuple(dict.fromkeys([*shape.options, *values]))


def with_arguments(vocabulary: Vocabulary, arguments: Sequence[Argument]) -> Vocabulary:
    """Return a vocabulary with the arguments of a form, and the records that they name."""
    shapes = {}
    for argument in arguments:
        options = tuple(option.value for option in argument.options)
        kind = kind_of(options[0]) if options else _KINDS.get(argument.type, "text")
        shape = Shape(kind, options=options, only_options=bool(options))
        shapes[argument.name] = Shape("list", entry=shape) if argument.several else shape
    return _with_call(vocabulary, shapes, links_among(arguments))


def _with_call(vocabulary: Vocabulary, arguments: Mapping[str, Shape], links: Iterable[Link]) -> Vocabulary:
    records = {}
    for link in links:
        given = arguments[link.argument]
        id_shape = given.entry or given
        record = vocabulary.tables.get(link.ref.table, Shape())
        if link.ref.inside:
            record = record.at([*link.ref.inside.split("."), "*"]) or Shape()
            id_shape.ref = record.ref
        else:
            id_shape.ref = link.ref.table
        if record.kind != "text":
            records[link.name] = Shape("list", entry=record) if given.kind == "list" else record
    return replace(vocabulary, names={**arguments, **records, **vocabulary.names})


def rule_vocabulary(domain: Domain, tools: Sequence[str] = (), table: str = "") -> Vocabulary:
    """Return what a rule knows: of a call to any of these tools, or for an invariant, of a record of this table."""
    vocabulary = base_vocabulary(domain)
    facts = Shape("group")
    for name, fact in domain.facts.items():
        answers = tuple(answers_to(fact))
        kind = kind_of(answers[0]) if answers else "any"
        facts.fields[name] = Shape(kind, options=answers, only_options=kind == "text")
    names = {FACTS: facts}
    if (customers := domain.settings.customers) in vocabulary.tables:
        names |= {"caller_id": Shape("text", ref=customers), "caller": vocabulary.tables[customers]}
    vocabulary = replace(vocabulary, names={**names, **vocabulary.names}, tools=tuple(domain.tools))
    if table:
        record = vocabulary.tables.get(table, Shape())
        return vocabulary.plus("before", record).plus("it", record)
    arguments, links = shared_by([domain.tools[name] for name in tools])
    schemas = [domain.tools[name].annotated_schema["properties"] for name in tools]
    shapes = {name: _argument_shape([schema[name] for schema in schemas]) for name in arguments}
    return _with_call(vocabulary, shapes, links)


def _argument_shape(schemas: list[Json]) -> Shape:
    """Return the shape of an argument from its JSON Schema in each of the tools that have it."""
    schemas = [schema.get("anyOf", [schema])[0] for schema in schemas]
    if all("items" in schema for schema in schemas):
        return Shape("list", entry=_argument_shape([schema["items"] for schema in schemas]))
    options = tuple(dict.fromkeys(value for schema in schemas for value in schema.get("enum", ())))
    only_options = all("enum" in schema for schema in schemas)
    fields = {name: _argument_shape([part]) for name, part in schemas[0].get("properties", {}).items()}
    return Shape(kind_in_schema(schemas[0]), fields, options=options, only_options=only_options)


def changed_by(vocabulary: Vocabulary, effect: Effect) -> Shape:
    """Return the shape of the record or the entry whose fields an effect gives."""
    if effect.do == "create":
        return vocabulary.tables.get(effect.table, Shape())
    target = target_of(vocabulary, effect.on)
    if effect.do != "add_entry":
        return target
    inner = (*effect.field.split("."), "*")
    return target.at(inner) or Shape("group", path=(*target.path, *inner) if target.path else ())


def target_of(vocabulary: Vocabulary, on: str) -> Shape:
    """Return the shape of each record that an effect is on."""
    shape = vocabulary.shape(parsed(on))
    return shape.entry or shape


def formulas_of(vocabulary: Vocabulary, form: ToolForm) -> Iterator[tuple[str, str, Vocabulary]]:
    """Yield the place, the text and the vocabulary of each of a tool's formulas. Some of the texts are empty."""
    whole = with_arguments(vocabulary, form.arguments)
    links = {link.argument: link for link in links_among(form.arguments)}
    for argument in form.arguments:
        if argument.only:
            record = whole.names.get(links[argument.name].name, Shape())
            yield f"arguments › {argument.name}", argument.only, whole.plus("it", record.entry or record)
        for suggestion in argument.suggestions:
            yield f"arguments › {argument.name}", suggestion.value, whole
    whole = _before_effects(vocabulary, form)
    yield from ((f"values › {name}", formula, whole) for name, formula in form.values.items())
    yield from ((f"refusals › {number}", one.when, whole) for number, one in enumerate(form.refusals, 1))
    for number, effect in enumerate(form.effects, 1):
        yield from ((f"effects › {number}", formula, whole) for formula in (effect.on, effect.when))
        for formula in (*effect.fields.values(), effect.id.prefix if effect.id else ""):
            yield f"effects › {number}", formula, _in_effect(whole, effect)
        whole = after_effect(whole, effect)
    yield from (("result", formula, whole) for formula in (form.result.value, *form.result.extra.values()))


def vocabulary_of_rule(domain: Domain, form: RuleForm) -> Vocabulary:
    """Return the vocabulary of a rule that has formulas."""
    return rule_vocabulary(domain, form.on, form.table).with_values(form.values)


def writes_of(vocabulary: Vocabulary, form: ToolForm) -> Iterator[Write]:
    """Yield the fields to which a tool gives values."""
    whole = _before_effects(vocabulary, form)
    for effect in form.effects:
        changed, inner = changed_by(whole, effect), _in_effect(whole, effect)
        shapes = {name: inner.shape(parsed(formula)) for name, formula in effect.fields.items()}
        if effect.id and effect.id.field:
            shapes[effect.id.field] = Shape("text")
        if changed.path and effect.do != "remove":
            for name, shape in shapes.items():
                path = (*changed.path, *name.split("."))
                if effect.do == "append":
                    yield Write((*path, "*"), shape.entry or shape)
                else:
                    yield Write(path, Shape("number") if effect.do == "add" else shape)
        whole = after_effect(whole, effect)


def after_effect(vocabulary: Vocabulary, effect: Effect) -> Vocabulary:
    """Return the vocabulary with the name of what an effect makes."""
    return vocabulary.plus(effect.called, changed_by(vocabulary, effect)) if effect.called else vocabulary


def _before_effects(vocabulary: Vocabulary, form: ToolForm) -> Vocabulary:
    vocabulary = with_arguments(vocabulary, form.arguments)
    if form.finds:
        vocabulary = vocabulary.plus("found", vocabulary.tables.get(form.finds.table, Shape()))
    return vocabulary.with_values(form.values)


def _in_effect(vocabulary: Vocabulary, effect: Effect) -> Vocabulary:
    return vocabulary.plus("it", target_of(vocabulary, effect.on)) if effect.on else vocabulary
