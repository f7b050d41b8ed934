"""Making up the values that a customer states outright, where a domain offers no options.

Nothing here knows a domain. A value is like those of the field in which it will end up, and a number may also be near
a figure of the policy. A text is borrowed from elsewhere in the data, so a made-up street looks like the domain's
streets, and comes with the city that it had there.
"""

import math
import random
import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from authoring.composing.destinations import (
    Destination,
    column_of,
    destinations_of,
    holders_of,
    is_date_argument,
    numbers_named,
    value_schema,
)
from authoring.composing.figures import is_money_argument, policy_figures
from authoring.composing.phrasebook import phrasebook_of
from basics.english.dates import ISO_DATE, date_in
from basics.english.descriptions import REMARKS
from basics.english.plurals import without_plural_s
from basics.english.tool_sentences import PROLONGING_VERBS, verb_of
from basics.values import Json, at_path, canonical, is_number, leaves, thaw
from domains.kit import Call, Domain, Record
from validation.intents import Moment

_PARTS_OF_A_WHOLE = (0.05, 0.1, 0.15, 0.25, 0.5, 0.8, 1.2, 1.5, 2)
_CHANGES_OF_A_FIGURE = (0.5, 0.75, 0.8, 0.9, 1.1, 1.2, 1.25, 1.5, 2)
_CHANGES_OF_A_MEASURE = (0.9, 0.95, 1.05, 1.1)
_AROUND_A_LIMIT = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 2)
_CHANCE_OF_POLICY_FIGURE = 0.35
_CHANCE_OF_STOCK_NOTE = 0.5
_MOST_TIERS = 8
"""A field with no more different values than this holds tiers, such as the excesses that an insurer offers."""
_SMALL_NUMBERS = (1, 2, 3, 4, 5, 10)
_SMALL_AMOUNTS = (20, 25, 40, 50, 75, 100, 150)
_ADULT_AGES = (18, 70)
_SMALLEST_SCALE = 10
_DAYS_AHEAD = (1, 45)
_DAYS_AGO = (1, 30)
_DAYS_MOVED = (-7, -3, -2, -1, 1, 2, 3, 5, 7, 7, 14, 21)
_DAYS_OF_A_STAY = (1, 5)
_LONG_NUMBER = re.compile(r"[\d ()+-]{7,}")
_QUOTED = re.compile(r"""(?<!\w)['"‘“]([^'"’”]{2,60})['"’”](?!\w)""")


class NoValue(Exception):
    """NoValue says that nothing in the domain suggests a value for an argument."""


class ValueMaker:
    """A ValueMaker makes up values for one customer. It borrows from the same record wherever it can."""

    def __init__(self, domain: Domain, chance: random.Random) -> None:
        self.domain, self.random = domain, chance
        self._lenders: list[Mapping[str, Json]] = []

    def value(self, name: str, schema: Json, call: Call, moment: Moment) -> Json:
        """Return a value for an argument of a call that is partly made. Raise `NoValue` if there is none."""
        schema = value_schema(schema)
        kind = schema.get("type", "string")
        if values := schema.get("enum"):
            return self.random.choice(values)
        if kind == "boolean":
            return self.random.choice([True, False])
        if kind in ("integer", "number"):
            number = self._number(name, call, moment)
            return round(number) if kind == "integer" else canonical(number)
        if kind == "array":
            return [self.value(without_plural_s(name), schema.get("items", {}), call, moment)]
        if kind == "object" and schema.get("properties"):
            return {key: self.value(key, part, call, moment) for key, part in schema["properties"].items()}
        if kind != "string":
            raise NoValue(name)
        return self._text(name, schema, call, moment)

    def group(self, names: tuple[str, ...]) -> dict[str, Json]:
        """Return values that belong together, such as the parts of an address. Raise `NoValue` if there are none."""
        lender = self._lender(names)
        return {name: thaw(lender[name]) for name in names}

    def _number(self, name: str, call: Call, moment: Moment) -> float:
        if name not in self.domain.tools[call.tool].arguments:
            return self._part_of_a_value(name)
        is_money = is_money_argument(self.domain, call.tool, name)
        figures = policy_figures(self.domain, call.tool, name)
        place = destinations_of(self.domain, call.tool).get(name)
        column = [abs(value) for value in self._column(place) if is_number(value)]
        if figures and (not column or self.random.random() < _CHANCE_OF_POLICY_FIGURE):
            return _round_figure(self.random.choice(figures) * self.random.choice(_AROUND_A_LIMIT))
        if place and column and not place.is_added:
            return self._like_the_column(column, self._present(place, call, moment), is_money)
        if place:
            present = self._present(place, call, moment)
            wholes = _large([present]) or _large(column)
        else:
            fields = [(field, value) for record in self._records_of(call, moment) for field, value in record.items()]
            wholes = _large([value for field, value in fields if field.endswith(name)])
            if is_money and not wholes:
                wholes = _large([value for _, value in fields])
        if not wholes:
            return self.random.choice(_SMALL_AMOUNTS if is_money else _SMALL_NUMBERS)
        part = _round_figure(self.random.choice(wholes) * self.random.choice(_PARTS_OF_A_WHOLE))
        if is_money and part <= _SMALLEST_SCALE:
            return self.random.choice(_SMALL_AMOUNTS)
        return max(part, self.random.choice(_SMALL_NUMBERS))

    def _part_of_a_value(self, name: str) -> float:
        """Return a number that stands inside an argument, such as a driver's age, from a field of the same name."""
        if name == "age":
            return self.random.randint(*_ADULT_AGES)
        return self.random.choice(numbers_named(self.domain, name) or _SMALL_NUMBERS)

    def _like_the_column(self, column: list[float], present: Json, is_money: bool) -> float:
        """Return a new value for a field that holds counts, tiers, measures such as weights, or any other figures."""
        different = sorted(set(column))
        is_whole = all(value == int(value) for value in different)
        if is_whole and different[-1] < _SMALLEST_SCALE:
            return self.random.randint(int(different[0]), int(different[-1]) + 1)
        if is_whole and 1 < len(different) <= _MOST_TIERS:
            return self.random.choice([*different, _round_figure(different[-1] * 1.5)])
        start = present if is_number(present) and present else self.random.choice(column)
        if is_whole or is_money:
            return _round_figure(start * self.random.choice(_CHANGES_OF_A_FIGURE))
        return round(start * self.random.choice(_CHANGES_OF_A_MEASURE), 1)

    def _text(self, name: str, schema: Json, call: Call, moment: Moment) -> str:
        if name.endswith("_id") and (own := self._own_ids(name, call, moment)):
            return self.random.choice(own)
        place = destinations_of(self.domain, call.tool).get(name)
        column = [value for value in self._column(place) if isinstance(value, str)]
        if is_date_argument(self.domain, name, schema) or (column and all(map(ISO_DATE.fullmatch, column))):
            return self._day(name, place, call, moment).isoformat()
        field = place.path[-1] if place else name.removeprefix("new_")
        is_note = not REMARKS.isdisjoint(field.split("_"))
        if is_note and len(set(column)) <= _MOST_TIERS and self.random.random() < _CHANCE_OF_STOCK_NOTE:
            # The data has too few notes to go round.
            return self.random.choice(phrasebook_of(self.domain).lines["stated note"])
        if name in holders_of(self.domain) and (field == name or not column):
            borrowed = self._lender((name,), call)[name]
        elif column:
            borrowed = self.random.choice(column)
        elif field in holders_of(self.domain):
            borrowed = self._lender((field,), call)[field]
        else:
            return self._stock_text(name, field, schema)
        if ISO_DATE.fullmatch(borrowed):
            return str(borrowed)
        if "@" in borrowed:
            return self._email(borrowed, moment)
        if _LONG_NUMBER.fullmatch(borrowed) and not name.endswith("_id"):
            return f"{borrowed[:-2]}{self.random.randrange(100):02}"
        return str(borrowed)

    def _stock_text(self, name: str, field: str, schema: Json) -> str:
        """Return a text of which the data has no example: one that the tool quotes, or a harmless reason or note."""
        if examples := _QUOTED.findall(schema.get("description", "")):
            return str(self.random.choice(examples))
        lines = phrasebook_of(self.domain).lines
        words = {*name.split("_"), *field.split("_")}
        if "reason" in words:
            return self.random.choice(lines["stated reason"])
        if words & REMARKS:
            return self.random.choice(lines["stated note"])
        raise NoValue(name)

    def _day(self, name: str, place: Destination | None, call: Call, moment: Moment) -> date:
        today = self.domain.settings.clock.date()
        known = _dates(self._column(place) or [holder[name] for holder in holders_of(self.domain).get(name, ())])
        if known and max(known) < today - timedelta(days=365):
            # A date of birth, say, is never in the coming weeks.
            return self.random.choice(known)
        if earlier := _dates(list(call.arguments.values())):
            return max(earlier) + timedelta(days=self.random.randint(*_DAYS_OF_A_STAY))
        present = _dates([self._present(place, call, moment)]) if place else []
        if present and present[0] >= today:
            return self._moved(present[0], call, moment)
        if not present and len(known) > _MOST_TIERS and max(known) <= today:
            # The field tells when something happened.
            return today - timedelta(days=self.random.randint(*_DAYS_AGO))
        return today + timedelta(days=self.random.randint(*_DAYS_AHEAD))

    def _moved(self, present: date, call: Call, moment: Moment) -> date:
        """Return a day near the present one. It stays after today, and after the record's earlier dates."""
        others = _dates([value for record in self._records_of(call, moment) for value in record.values()])
        floor = max([self.domain.settings.clock.date(), *(day for day in others if day < present)])
        if verb_of(call.tool) in PROLONGING_VERBS:
            floor = present
        days = [present + timedelta(days=count) for count in _DAYS_MOVED]
        return self.random.choice([day for day in days if day > floor])

    def _column(self, place: Destination | None) -> list[Json]:
        return column_of(self.domain, place) if place else []

    def _present(self, place: Destination, call: Call, moment: Moment) -> Json:
        """Return what the field now holds in the record that the call names, or None if it names no such record."""
        for _, ref, id in self.domain.tools[call.tool].references(call.arguments):
            if ref.path == place.table and "*" not in place.path:
                return next(iter(at_path(moment.state.record(ref.table, id), place.path)), None)
        return None

    def _email(self, borrowed: str, moment: Moment) -> str:
        customer: Json = moment.state.record(self.domain.settings.customers, moment.case.customer or "") or {}
        own = next((value for _, value in leaves(customer) if isinstance(value, str) and "@" in value), borrowed)
        mailbox, _, host = own.partition("@")
        return f"{mailbox.rstrip('0123456789.')}.{self.random.choice(['home', 'mail', 'new', 'work'])}@{host}"

    def _own_ids(self, name: str, call: Call, moment: Moment) -> list[str]:
        """Return the ids under this name in the call's records or, failing that, in any of the customer's."""
        own: list[Record] = []
        for table, settings in self.domain.settings.tables.items():
            if settings.owner or table == self.domain.settings.customers:
                own += self.domain.records_of(moment.state, moment.case.customer, table).values()
        for records in (list(self._records_of(call, moment)), own):
            if ids := [value for path, value in leaves(records) if path[-1] == name and isinstance(value, str)]:
                return ids
        return []

    def _records_of(self, call: Call, moment: Moment) -> Iterator[Record]:
        for _, ref, id in self.domain.tools[call.tool].references(call.arguments):
            if not ref.inside and (record := moment.state.record(ref.table, id)):
                yield record

    def _lender(self, names: tuple[str, ...], call: Call | None = None) -> Mapping[str, Json]:
        """Return a part of the data with text under these names, and under as many of the tool's others as any has."""
        holders = [holder for holder in holders_of(self.domain).get(names[0], ()) if holder.keys() >= set(names)]
        if not holders:
            raise NoValue(names[0])
        others = set(self.domain.tools[call.tool].arguments) if call else set()
        most = max(len(others & holder.keys()) for holder in holders)
        for lender in self._lenders:
            if lender.keys() >= set(names) and len(others & lender.keys()) == most:
                return lender
        lender = self.random.choice([holder for holder in holders if len(others & holder.keys()) == most])
        self._lenders.append(lender)
        return lender


def _round_figure(exact: float) -> int:
    """Return the figure that a person would name: 7, 35, 120 or 2,400."""
    if exact < _SMALLEST_SCALE:
        return max(1, round(exact))
    step = max(5, 10 ** (int(math.log10(exact)) - 1))
    return int(round(exact / step) * step)


def _large(values: list[Json]) -> list[float]:
    """Return the sizes of those values that are numbers large enough to take a part of."""
    return [abs(value) for value in values if is_number(value) and abs(value) >= _SMALLEST_SCALE]


def _dates(values: list[Json]) -> list[date]:
    return [day for value in values if isinstance(value, str) and (day := date_in(value))]
