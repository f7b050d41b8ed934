"""Making up the values that a customer states outright, where a domain offers no options.

Nothing here knows a domain. A number is in proportion to those of the record that the call is about. A text is borrowed
from a field of the same name elsewhere in the data, so a made-up street looks like the domain's streets, and comes with
the city that it had there.
"""

import random
import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import lru_cache

from basics.english.dates import ISO_DATE
from basics.english.plurals import without_plural_s
from basics.values import Json, leaves, thaw
from domains.kit import Call, Domain, Record
from validation.intents import Moment

_RECORDS_SAMPLED = 300
_PROPORTIONS = (0.03, 0.05, 0.1, 0.15, 0.25, 0.5, 0.8, 1.2, 1.5, 2, 4)
_SMALL_NUMBERS = (1, 2, 3, 4, 5, 10, 20, 50)
_SMALLEST_SCALE = 10
_DAYS_AHEAD = (1, 45)
_LONG_NUMBER = re.compile(r"[\d ()+-]{7,}")
_QUOTED = re.compile(r"""(?<!\w)['"‘“]([^'"’”]{2,60})['"’”](?!\w)""")
_NAMES_OF_DATES = ("date", "day", "on")


class NoValue(Exception):
    """NoValue says that nothing in the domain suggests a value for an argument."""


class ValueMaker:
    """A ValueMaker makes up values for one customer. It borrows from the same record wherever it can."""

    def __init__(self, domain: Domain, chance: random.Random) -> None:
        self.domain, self.random = domain, chance
        self._lenders: list[Mapping[str, Json]] = []

    def value(self, name: str, schema: Json, call: Call, moment: Moment) -> Json:
        """Return a value for an argument of a call that is partly made. Raise `NoValue` if there is none."""
        schema = next((part for part in schema.get("anyOf", ()) if part.get("type") != "null"), schema)
        kind = schema.get("type", "string")
        if values := schema.get("enum"):
            return self.random.choice(values)
        if kind == "boolean":
            return self.random.choice([True, False])
        if kind in ("integer", "number"):
            return self._number(name, call, moment)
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

    def _number(self, name: str, call: Call, moment: Moment) -> int:
        scales, namesakes = [], []
        for record in self._records_of(call, moment):
            for field, value in record.items():
                if type(value) in (int, float) and abs(value) >= _SMALLEST_SCALE:
                    scales.append(abs(value))
                    if field.endswith(name):
                        namesakes.append(abs(value))
        if not scales:
            return self.random.choice(_SMALL_NUMBERS)
        exact = self.random.choice(namesakes or scales) * self.random.choice(_PROPORTIONS)
        # People ask for round figures.
        return max(1, int(float(f"{exact:.2g}")))

    def _text(self, name: str, schema: Json, call: Call, moment: Moment) -> str:
        if name.endswith("_id") and (own := self._own_ids(name, call, moment)):
            return self.random.choice(own)
        if name.split("_")[-1] in _NAMES_OF_DATES or schema.get("format") == "date":
            return self._day(name)
        try:
            borrowed = self._lender((name,), call)[name]
        except NoValue:
            if examples := _QUOTED.findall(schema.get("description", "")):
                return str(self.random.choice(examples))
            raise
        if ISO_DATE.fullmatch(borrowed):
            return str(borrowed)
        if "@" in borrowed:
            return self._email(borrowed, moment)
        if _LONG_NUMBER.fullmatch(borrowed) and not name.endswith("_id"):
            return f"{borrowed[:-2]}{self.random.randrange(100):02}"
        return str(borrowed)

    def _day(self, name: str) -> str:
        today = self.domain.settings.clock.date()
        known = [
            holder[name] for holder in _holders(self.domain).get(name, ()) if ISO_DATE.fullmatch(str(holder[name]))
        ]
        if known and date.fromisoformat(max(known)) < today - timedelta(days=365):
            # A date of birth, say, is never in the coming weeks.
            return str(self.random.choice(known))
        return (today + timedelta(days=self.random.randint(*_DAYS_AHEAD))).isoformat()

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
        holders = [holder for holder in _holders(self.domain).get(names[0], ()) if holder.keys() >= set(names)]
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


@lru_cache(maxsize=8)
def _holders(domain: Domain) -> dict[str, list[Mapping[str, Json]]]:
    """Return, for each field name, records and parts of records that have text under it."""
    holders: dict[str, list[Mapping[str, Json]]] = {}
    for rows in domain.start.base.tables.values():
        waiting: list[Json] = list(rows.values())[:_RECORDS_SAMPLED]
        while waiting:
            part = waiting.pop()
            if isinstance(part, list):
                waiting += part
            elif isinstance(part, dict):
                waiting += [inner for inner in part.values() if isinstance(inner, dict | list)]
                for name, value in part.items():
                    if isinstance(value, str) and value and len(holders.setdefault(name, [])) < 2 * _RECORDS_SAMPLED:
                        holders[name].append(part)
    return holders
