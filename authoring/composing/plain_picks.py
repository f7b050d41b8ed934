"""Ways to single out a value for which a domain has no phrasings, made from its types, its links and its records."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from authoring.composing.figures import currency_of, is_money_argument, minor_unit_of
from authoring.composing.look_ups import LookUps
from authoring.composing.phrasebook import PickPhrasing
from authoring.composing.references import references_in
from authoring.composing.sampling import ref_of
from basics.english.dates import ISO_DATE
from basics.english.descriptions import (
    id_phrasing,
    is_for_machines,
    spaced,
    value_phrasing,
)
from basics.english.phrasings import slots_of
from basics.english.record_descriptions import descriptions_of, naming_field
from basics.english.words import DETERMINERS
from basics.values import Json, is_number, leaves
from domains.kit import Call, Choice, Domain, Option, Ref
from domains.kit.default_choices import facts_of
from domains.kit.state import Key
from task_format.intent import LinkedName
from validation.intents import Moment

FEATURES = "{features}"
"""In a phrasing, this stands for the facts in which an option differs from the thing that it replaces."""
_IN_PLACE_OF = "In place of {entry} you want "


@dataclass(frozen=True)
class ChosenValue:
    """A chosen value is what one call gives to one choice."""

    domain: Domain
    moment: Moment
    call: Call
    choice: Choice

    @property
    def noun(self) -> str:
        """Return what one of the choice's options is called."""
        if table := self.table:
            return spaced(self.moment.state.base.nouns[table])
        noun = spaced(self.choice.what)
        return noun.removesuffix("s") if self.choice.kind == "some" else noun

    @property
    def table(self) -> str | None:
        """Return the table in which the value is a record's id. A wrapped domain's tools don't always say."""
        state = self.moment.state
        for name, ref, _ in references_in(self.domain, self.call):
            if name == self.choice.arguments[0] and not ref.inside and ref.table in state.base.nouns:
                return ref.table
        value = self.choice.value_in(self.call.arguments)
        if self.choice.kind != "stated" or not isinstance(value, str):
            return None
        return next((table for table in state.base.tables if state.record(table, value)), None)

    @property
    def is_id(self) -> bool:
        """Return whether the value is an id or a list of ids, by its reference, its name or the data."""
        name = self.choice.arguments[0]
        is_reference = ref_of(self.domain.tools[self.call.tool], name) is not None
        return is_reference or name.endswith(("_id", "_ids")) or self.table is not None

    def phrasings(self, value: Json, option: Option | None, options: Sequence[Option]) -> list[PickPhrasing]:
        """Return the ways to single out the value, or one entry of it, the most natural first."""
        if isinstance(value, str) and self.is_id:
            phrasings = self._for_a_record(value, option, options)
        else:
            phrasings = self._for_a_value(value, option)
        if self.choice.kind == "each":
            return [each.model_copy(update={"words": f"{_IN_PLACE_OF}{each.words}."}) for each in phrasings]
        return phrasings

    def _for_a_value(self, value: Json, option: Option | None) -> list[PickPhrasing]:
        name = self.choice.arguments[0]
        is_figure = is_number(value)
        is_money = is_figure and is_money_argument(self.domain, self.call.tool, name)
        outright = value_phrasing(value, currency=currency_of(self.domain) if is_money else None)
        if is_money and (unit := minor_unit_of(self.domain, self.call.tool)):
            outright = f"{{value:number}} {unit}"
        if isinstance(value, str):
            # The picker puts the year back where it is not the present one.
            outright = outright.replace(":date}", ":day}")
        if option and is_figure and option.names and option.label.startswith(f"{option.names[0]},"):
            # A form's suggestion, such as the whole balance, is asked for by its name.
            words = "{called}" if option.names[0].split()[0].lower() in DETERMINERS else "the {called}"
            called = PickPhrasing(words=words, called=re.escape(option.names[0]))
            return [called, PickPhrasing(words=outright, last_resort=True)]
        is_address = isinstance(value, dict) and "city" in value
        if option is None or not option.label or is_figure or is_address or ISO_DATE.fullmatch(str(value)):
            return [PickPhrasing(words=outright)]
        return [PickPhrasing(words="{label}"), PickPhrasing(words=outright, last_resort=True)]

    def _for_a_record(self, id: str, option: Option | None, options: Sequence[Option]) -> list[PickPhrasing]:
        if id == self.moment.case.customer and self.choice.kind == "stated":
            return [PickPhrasing(words="your account", value=id)]
        is_own = self._is_own(id)
        # Customers are given the numbers of their own records, but not of a catalog's, or of a record's entries.
        is_known = is_own and self.table is not None and not is_for_machines(id)
        is_known = is_known and not (option and "last_four" in option.facts)
        phrasings = [PickPhrasing(words=id_phrasing(self.noun, id), last_resort=not is_known)]
        if option is None:
            return phrasings
        if option.was:
            return [
                PickPhrasing(words=f"the version {FEATURES}, and otherwise the same", keeps=True),
                PickPhrasing(words="a replacement of exactly the same kind", keeps=True),
                *phrasings,
            ]
        rivals = self._rivals(id, options)
        if is_own and self.table and not rivals and self._visible(id, dict(option.facts)):
            phrasings.append(PickPhrasing(words=f"your {self.noun}", last_resort=True))
        is_theirs = is_own and (self.table is not None or self._is_held_by_the_customer())
        return self._descriptions(option, rivals, is_theirs) + phrasings

    def _descriptions(self, option: Option, rivals: list[Mapping[str, Json]], is_own: bool) -> list[PickPhrasing]:
        """Return the descriptions that nobody could take for a rival's, whichever field they took each word for."""
        domain, visible = self.domain, self._visible(option.value, self._unchanged(option))
        # A short id can pass for a word, but "your R70 reservation" describes nothing.
        facts = {name: fact for name, fact in visible.items() if fact != option.value or name == naming_field(visible)}
        links = {name: link.name for name, link in self.links(facts, option.value).items()}
        heard_of_rivals = []
        for rival in rivals:
            values = [value for _, value in leaves(dict(rival))]
            values += [link.name for link in self.links(rival, None).values()]
            heard_of_rivals.append(set(map(_as_heard, values)))
        descriptions = descriptions_of(
            self.noun,
            facts,
            links,
            is_own=is_own,
            is_listed=self.choice.kind == "some",
            today=domain.settings.clock.date(),
            currency=currency_of(domain),
        )
        phrasings = []
        for words in descriptions:
            said = {name: links.get(name, option.facts[name]) for name in slots_of(words)}
            heard = {_as_heard(value) for value in said.values()}
            if any(_could_be_meant(heard, of_rival, is_own) for of_rival in heard_of_rivals):
                continue
            linked = {name: option.facts[name] for name in said if name in links}
            for name in linked:
                words = words.replace(f"{{{name}}}", spaced(links[name]))
            phrasings.append(PickPhrasing(words=words, facts=linked))
        return phrasings

    def _visible(self, id: str, facts: dict[str, Json]) -> dict[str, Json]:
        """Return the facts by which an agent could find a record: not those of its fields that no look-up shows."""
        key = next(iter(self._holders(id)), None)
        if key is None:
            return facts
        look_ups = LookUps(self.domain, self.moment.case.customer, set())
        results = look_ups.results_about(key, id, self.moment, self.call)
        if not results:
            # A catalog may have a search, whose words are unknown here. It would at least go by name.
            name = "" if self._is_own(id) else naming_field(facts)
            return {name: facts[name]} if name else {}
        shown = [value for _, value in leaves(results)]
        hidden = [value for _, value in leaves(self.moment.state.record(*key)) if not _is_shown(value, shown)]
        return {name: value for name, value in facts.items() if value not in hidden}

    def _unchanged(self, option: Option) -> dict[str, Json]:
        """Return an option's facts, but for those that the call has changed so far, which nobody would know it by."""
        if self.table is None:
            return dict(option.facts)
        before = facts_of(self.domain.start.record(self.table, option.value) or {})
        now = facts_of(self.moment.state.record(self.table, option.value) or {})
        changed = [value for name, value in now.items() if name in before and before[name] != value]
        return {name: value for name, value in option.facts.items() if value not in changed}

    def _rivals(self, id: str, options: Sequence[Option]) -> list[Mapping[str, Json]]:
        """Return the facts of the other options, and of the customer's other records, now and before the call."""
        rivals = [option.facts for option in options if option.value != id]
        if self.table and self._is_own(id):
            for state in (self.moment.state, self.domain.start):
                records = self.domain.records_of(state, self.moment.case.customer, self.table)
                rivals += [facts_of(record) for other, record in records.items() if other != id]
        return rivals

    def links(self, facts: Mapping[str, Json], own_id: Json) -> dict[str, LinkedName]:
        """Return the name of each record that a fact is the id of, leaving customers aside."""
        state, links = self.moment.state, {}
        for name, value in facts.items():
            if not isinstance(value, str) or value == own_id or not name.endswith("_id") or not name.isidentifier():
                continue
            # Ids such as "1" recur from table to table, so the fact has to be named after the table.
            for table, noun in state.base.nouns.items():
                if table == self.domain.settings.customers or spaced(noun) not in spaced(name):
                    continue
                record: Json = state.record(table, value) or {}
                if (field := naming_field(record)) and self._can_be_looked_up(table):
                    links[name] = LinkedName(table=table, field=field, name=record[field])
        return links

    def _can_be_looked_up(self, table: str) -> bool:
        reads = [tool for tool in self.domain.tools_of("agent") if tool.kind == "read"]
        return any(ref_of(tool, name) == Ref(table) for tool in reads for name in tool.arguments)

    def _is_own(self, id: str) -> bool:
        owners = [owner for key in self._holders(id) for owner in self.domain.owners(self.moment.state, *key)]
        return self.moment.case.customer in owners

    def _holders(self, id: str) -> Sequence[Key]:
        """Return the record with this id, or those that have an entry with it. Those of the call come first."""
        if self.table:
            return [(self.table, id)]
        ref = ref_of(self.domain.tools[self.call.tool], self.choice.arguments[0])
        holders = self.domain.resolve(self.moment.state, ref, id) if ref else []
        named = [*self.call.arguments.values(), self.moment.case.customer]
        return sorted(holders, key=lambda key: key[1] not in named)

    def _is_held_by_the_customer(self) -> bool:
        """Return whether the value is an entry of the customer's own record, as a saved card is."""
        ref = ref_of(self.domain.tools[self.call.tool], self.choice.arguments[0])
        return ref is not None and ref.table == self.domain.settings.customers


def _is_shown(value: Json, shown: list[Json]) -> bool:
    """Return whether a value is among those of some results, or stands in a running text of theirs."""
    return value in shown or any(isinstance(text, str) and f" {value}" in text for text in shown)


def _could_be_meant(heard: set[str], of_rival: set[str], is_own: bool) -> bool:
    """Return whether what is said of a record is true of a rival too.

    People shorten the names of their own things, so "your Hamlet ticket" could be one for Hamlet for Kids.
    """
    if not is_own:
        return heard <= of_rival
    return all(any(f" {said} " in f" {value} " for value in of_rival) for said in heard)


def _as_heard(value: Json) -> str:
    """Return what a listener takes in of a value: not its capitals, nor a date's year and time."""
    text = spaced(str(value)).casefold()
    return text[len("2024-") : len("2024-05-15")] if ISO_DATE.match(text) else text
