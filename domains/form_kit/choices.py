"""The choices that follow from the types of a tool's arguments, and the labels by which records are named."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from basics.cel import ExpressionError
from basics.english.money import format_amount
from basics.values import Json, Record, at_path, canonical
from domains.form_kit.definitions import Argument, LabelForm
from domains.form_kit.evaluation import Scope, Value
from domains.form_kit.names import Link, add_call, arguments_behind, inside, links_of, names_used
from domains.form_kit.tools import PLACEHOLDER, FormTool, with_signature
from domains.kit.cases import Case
from domains.kit.choices import Choice, ChoiceKind, Label, Option
from domains.kit.default_choices import facts_of, record_options
from domains.kit.domain import Domain
from domains.kit.state import Db

_FACTS_IN_A_LABEL = 4
"""An entry that has no label is named by this many of its fields."""


def label_from(form: LabelForm) -> Label:
    """Return the label that a definition describes."""

    def label(record: Record) -> str:
        return filled(form.text, record)

    return Label(label, form.name)


def filled(text: str, record: Json) -> str:
    """Return a label's text with a record's fields in place of the braces."""

    def field(path: str) -> str:
        value = canonical(next(iter(at_path(record, path)), None))
        if isinstance(value, float) and round(value, 2) == value:
            return format_amount(value)
        return "" if value is None else str(value)

    return " ".join(PLACEHOLDER.sub(lambda match: field(match[1]), text).split())


def choices_of(tool: FormTool, domain: Domain, labels: Mapping[str, str]) -> Iterator[Choice]:
    """Yield a choice for each argument but those that a prompt must simply state. `labels` has each label's text."""
    links = {link.argument: link for link in links_of(tool)}
    for argument in tool.definition.arguments:
        if argument.type in ("record", "entry", "one_of") or argument.suggestions:
            options = _Options(argument, links, domain, labels)
            function = with_signature(options.function(), f"{tool.name}_{argument.name}", options.wants(tool))
            kind: ChoiceKind = "some" if argument.several else "one"
            yield Choice(function, tool.name, argument.name, kind, open=bool(argument.suggestions))


class _Options:
    """This lists the options of one argument."""

    def __init__(
        self, argument: Argument, links: Mapping[str, Link], domain: Domain, labels: Mapping[str, str]
    ) -> None:
        self._argument, self._links, self._domain = argument, links, domain
        self._label = labels.get(links[argument.name].ref.path, "") if argument.name in links else ""

    def wants(self, tool: FormTool) -> list[str]:
        formulas = [self._argument.only, *(suggestion.value for suggestion in self._argument.suggestions)]
        names = [*names_used(formulas, {}), self._argument.of]
        return ["db", "case", *arguments_behind(names, tool.arguments, self._links.values())]

    def function(self) -> Callable[..., Iterator[Option]]:
        ways = {"record": self._records, "entry": self._entries, "one_of": self._listed}

        def options(db: Db, case: Case, **arguments: Json) -> Iterator[Option]:
            scope = Scope(db, case)
            add_call(scope, arguments, self._links.values(), {})
            return ways.get(self._argument.type, self._suggested)(scope)

        return options

    def _listed(self, scope: Scope) -> Iterator[Option]:
        argument = self._argument
        for option in argument.options:
            words = str(option.value).replace("_", " ")
            fact = words if isinstance(option.value, str) else option.value
            yield Option(option.value, words, {argument.name: fact}, option.words, option.value == argument.usual)

    def _records(self, scope: Scope) -> Iterator[Option]:
        ref = self._links[self._argument.name].ref
        for option in record_options(self._domain, scope.db, scope.case.customer, ref):
            if not self._argument.only or self._is_offered(scope, scope.record(ref.table, option.value)):
                yield replace(option, facts=self._label_first(option.facts))

    def _entries(self, scope: Scope) -> Iterator[Option]:
        argument = self._argument
        entries = inside(scope, scope.named(self._links[argument.of].name), argument.field)
        for id in scope.members(entries):
            entry = id if isinstance(entries, list) else scope.field(entries, id)
            if isinstance(id, str) and self._is_offered(scope, entry):
                yield self._entry(scope, id, scope.data_of(entry))

    def _entry(self, scope: Scope, id: str, entry: Json) -> Option:
        state = scope.db.state
        if not isinstance(entry, dict):
            # A list of ids, such as an account's holders, is named by the records that have those ids.
            tables = [table for table in state.base.tables if state.record(table, id)]
            if len(tables) != 1:
                return Option(id, id)
            return Option(id, self._domain.label(state, tables[0], id), facts_of(state.record(tables[0], id)))
        facts = self._label_first(facts_of(entry))
        if self._label:
            return Option(id, filled(self._label, entry), facts)
        parts = [id, *(str(fact) for fact in facts.values() if fact != id)]
        return Option(id, ", ".join(parts[:_FACTS_IN_A_LABEL]), facts)

    def _suggested(self, scope: Scope) -> Iterator[Option]:
        for suggestion in self._argument.suggestions:
            try:
                amount = scope.data_of(scope.evaluate(suggestion.value))
            except ExpressionError:
                continue
            if type(amount) in (int, float) and amount > 0:
                label = f"{suggestion.label}, {format_amount(amount)}"
                yield Option(amount, label, {self._argument.name: amount}, [suggestion.label, *suggestion.words])

    def _is_offered(self, scope: Scope, candidate: Value) -> bool:
        scope.give("it", candidate)
        try:
            return scope.holds(self._argument.only)
        except ExpressionError:
            return True  # An option too many is pruned by the tool, but one too few would hide a rival.

    def _label_first(self, facts: Mapping[str, Json]) -> dict[str, Json]:
        """An option's facts start with what it is called, and those are the fields in its label."""
        called = [path.replace(".", "_").replace(" ", "_") for path in PLACEHOLDER.findall(self._label)]
        return {**{name: facts[name] for name in called if name in facts}, **facts}
