"""Drawing, by chance, a call that a customer might ask for. The rules may allow it or forbid it."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from authoring.cases import answers_to
from authoring.composing.phrasebook import phrasebook_of
from authoring.composing.references import hangs_on_anothers_record, unmarked_ids
from authoring.composing.stated_values import NoValue, ValueMaker
from authoring.composing.wishes import moment_after
from basics.values import Json, canonical_json, thaw
from domains.kit import Call, Choice, Domain, Option, Ref, Tool
from validation.intents import Moment, Unprovable
from validation.intents.moments import options_at
from validation.intents.resolving import HANDOFF_TEXT
from validation.intents.trying import follow_on_tools

_CHANCE_OF_USUAL = 0.55
_CHANCE_OF_CHEAPEST_OR_DEAREST = 0.2
_CHANCE_OF_OWN_VALUE = 0.5
"""This is how often a choice that is open gets a value other than its options."""
_CHANCE_OF_SIMPLEST = 0.6
"""Where each option is a list, such as a trip's flights, people mostly want one of the shortest."""
_CHANCE_OF_UNOFFERED = 0.05
_LIST_LENGTHS = (1, 1, 1, 2, 2, 3)


@lru_cache(maxsize=32)
def askable_tools(domain: Domain) -> tuple[Tool, ...]:
    """Return the writes and transfers that a customer might ask for, as against those that only serve another."""
    book = phrasebook_of(domain)
    identifying = _identifying_tools(domain)
    tools = []
    for tool in domain.tools_of("agent"):
        is_own_business = tool not in follow_on_tools(domain) and not book.of_tool(tool.name).never_asked
        if tool.kind in ("write", "handoff") and is_own_business and tool.name not in identifying:
            tools.append(tool)
    return tuple(tools)


def _identifying_tools(domain: Domain) -> set[str]:
    """Return the tools that identify a customer, with any that sends them a code first."""
    tools = {way.tool for way in domain.settings.identity}
    customer = next(iter(domain.start.base.tables.get(domain.settings.customers, ())), None)
    with suppress(Unprovable):
        tools.update(step.call.tool for step in moment_after(domain, customer).case.history)
    return tools


def ref_of(tool: Tool, argument: str) -> Ref | None:
    """Return what an argument, or each entry of it, is the id of."""
    schema = tool.annotated_schema["properties"][argument]
    for part in (schema, schema.get("items", {}), *schema.get("anyOf", ())):
        if "x-ref" in part:
            return Ref(part["x-ref"])
    return None


def _takes_customer(domain: Domain, tool: Tool) -> bool:
    tables = [ref.path for name in tool.arguments if (ref := ref_of(tool, name))]
    return domain.settings.customers in (*tables, *unmarked_ids(domain, tool).values())


class Sampler:
    """A Sampler draws calls for one customer."""

    def __init__(self, domain: Domain, chance: random.Random) -> None:
        self.domain, self.random = domain, chance
        self._values = ValueMaker(domain, chance)
        self.lacking: dict[str, str] = {}
        """For each tool that could not be given a value, the argument."""

    def call(self, tool: Tool, moment: Moment, fixed: Mapping[str, Json] | None = None) -> Call | None:
        """Return a call with these arguments and the rest drawn, or None if the customer has nothing to ask it of."""
        if tool.kind == "handoff":
            return Call(tool.name, dict.fromkeys(tool.schema["required"], HANDOFF_TEXT))
        arguments = {name: value for name, value in (fixed or {}).items() if name in tool.arguments}
        for choice in self.domain.choices[tool.name]:
            if all(name in arguments for name in choice.arguments):
                continue
            try:
                drawn = self._drawn(choice, Call(tool.name, dict(arguments)), moment)
            except NoValue as lack:
                if all(name in tool.defaults for name in choice.arguments):
                    continue
                self.lacking[tool.name] = str(lack)
                return None
            if drawn is None:
                return None
            arguments |= choice.as_arguments(thaw(drawn))
        return Call(tool.name, {name: arguments[name] for name in tool.arguments if name in arguments})

    def facts(self, tool: Tool) -> dict[str, Json]:
        """Return a value for each fact that whoever asks for this tool states, or that silence leaves open."""
        facts = {}
        for name, kind in self.domain.facts.items():
            if kind.silent is None and (values := answers_to(kind)):
                facts[name] = self.random.choice(values)
        for name, stated in phrasebook_of(self.domain).of_tool(tool.name).facts.items():
            facts[name] = self.random.choice(stated)
        return facts

    def records(self, tool: Tool, moment: Moment) -> list[dict[str, Json]]:
        """Return the arguments for each option of a tool's first choice, which is nearly always its record."""
        for choice in self.domain.choices[tool.name][:1]:
            if self._names_a_record(choice, tool) or (choice.kind == "one" and not choice.open):
                options = self._options(choice, Call(tool.name), moment)
                return [choice.as_arguments(thaw(option.value)) for option in options]
        return [{}]

    def _names_a_record(self, choice: Choice, tool: Tool) -> bool:
        """Return whether a choice is left to the prompt only because its argument lacks a `Ref`."""
        return choice.kind == "stated" and choice.arguments[0] in unmarked_ids(self.domain, tool)

    def _options(self, choice: Choice, call: Call, moment: Moment) -> Sequence[Option]:
        """Return the options of a choice that this customer has any business with."""
        domain, state, customer = self.domain, moment.state, moment.case.customer
        tool, name = domain.tools[call.tool], choice.arguments[0]
        if self._names_a_record(choice, tool):
            table = unmarked_ids(domain, tool)[name]
            options: Sequence[Option] = [Option(id, id) for id in domain.records_of(state, customer, table)]
        else:
            ref = ref_of(tool, name)
            table = ref.path if ref else ""
            options = options_at(domain, moment, choice, call)
        # A tool that also takes the customer may well be about a record that is not theirs, as buying is.
        is_subject = choice is domain.choices[tool.name][0] and len(choice.arguments) == 1
        if not is_subject or table not in state.base.tables or _takes_customer(domain, tool):
            return options
        return [each for each in options if not hangs_on_anothers_record(domain, state, customer, table, each.value)]

    def _drawn(self, choice: Choice, call: Call, moment: Moment) -> Json:
        domain = self.domain
        if derived := domain.derive(choice, moment.state, call, moment.case):
            return derived.value
        phrasings = phrasebook_of(domain).of_argument(call.tool, choice.arguments[0])
        unoffered = [phrasing.value for phrasing in phrasings if phrasing.is_unoffered]
        is_single = not choice.of or len(call.arguments.get(choice.of) or ()) == 1
        if unoffered and is_single and self.random.random() < _CHANCE_OF_UNOFFERED:
            value = self.random.choice(unoffered)
            return [value] if choice.kind in ("some", "each") else value
        if choice.kind == "each":
            entries = call.arguments.get(choice.of) or ()
            columns = [options_at(domain, moment, choice, call, entry) for entry in entries]
            return [self._one(options).value for options in columns] if columns and all(columns) else None
        if choice.kind in ("stated", "derived") and not self._names_a_record(choice, domain.tools[call.tool]):
            return self._made_up(choice, call, moment)
        options = self._options(choice, call, moment)
        if choice.kind == "some":
            return self._some(options)
        if choice.open and (not options or self.random.random() < _CHANCE_OF_OWN_VALUE):
            try:
                return self._made_up(choice, call, moment)
            except NoValue:
                pass
        return self._one(options).value if options else None

    def _made_up(self, choice: Choice, call: Call, moment: Moment) -> Json:
        if len(choice.arguments) > 1:
            return self._values.group(choice.arguments)
        name = choice.arguments[0]
        return self._values.value(name, self.domain.tools[call.tool].annotated_schema["properties"][name], call, moment)

    def _one(self, options: Sequence[Option]) -> Option:
        usual = [option for option in options if option.usual]
        if usual and self.random.random() < _CHANCE_OF_USUAL:
            return self.random.choice(usual)
        if isinstance(options[0].value, list) and self.random.random() < _CHANCE_OF_SIMPLEST:
            shortest = min(len(option.value) for option in options)
            options = [option for option in options if len(option.value) == shortest]
        priced = [option for option in options if isinstance(option.facts.get("price"), int | float)]
        if priced and self.random.random() < _CHANCE_OF_CHEAPEST_OR_DEAREST:
            return self.random.choice([min, min, max])(priced, key=lambda option: option.facts["price"])
        return self.random.choice(options)

    def _some(self, options: Sequence[Option]) -> list[Json] | None:
        # No words tell two identical entries apart, so those are left alone.
        counts = Counter(canonical_json(option.value) for option in options)
        single = [option for option in options if counts[canonical_json(option.value)] == 1]
        if not single:
            return None
        length = self.random.choice(_LIST_LENGTHS)
        usual = [option for option in single if option.usual]
        if usual and self.random.random() < _CHANCE_OF_USUAL:
            length = len(usual)
        drawn = self.random.sample(range(len(single)), min(length, len(single)))
        return [single[position].value for position in sorted(drawn)]
