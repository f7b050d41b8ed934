"""The data that a task is about: its customer's records, what they point to, and what its steps return."""

import json
import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

from basics.values import Json, Record
from domains.kit import Ref
from domains.kit.state import Key
from validation.agent_knowledge.identifying import caller
from validation.agent_knowledge.lookups import lookups_of
from validation.subject import PlayedStep, Subject

_LARGEST_AMOUNT = 1e300
"""A larger float would overflow when it is turned into cents."""


def scalars(value: Json) -> list[Json]:
    """Return every text and number in a value, the keys of its dicts included. Text that holds JSON is opened."""
    found, waiting = [], [value]
    for part in waiting:
        if isinstance(part, str):
            found.append(part)
            if part.startswith(('{"', '["', "[{")):
                waiting.append(_parsed(part))
        elif isinstance(part, dict):
            found += part
            waiting += part.values()
        elif isinstance(part, list | tuple):
            waiting += part
        elif part is not None and not isinstance(part, bool):
            found.append(part)
    return found


def _parsed(text: str) -> Json:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def cents(number: float) -> int:
    """Return a number as amounts are compared: in hundredths, and without its sign."""
    if isinstance(number, float) and math.isnan(number):
        return 0
    return round(min(abs(number), _LARGEST_AMOUNT) * 100)


def only_computes(played: PlayedStep) -> bool:
    """Return whether a step makes one value of its arguments and reads no record, as a calculator does."""
    plain = not isinstance(played.outcome.result, dict | list)
    return played.kind == "read" and bool(played.step.arguments) and plain and not played.outcome.read


class Values:
    """Values are the distinct texts and amounts found in some data."""

    def __init__(self, values: Iterable[Json]) -> None:
        found = dict.fromkeys(scalars(list(values)))
        self.texts = [value for value in found if isinstance(value, str)]
        self.cents = {cents(value) for value in found if not isinstance(value, str)}

    @cached_property
    def folded(self) -> set[str]:
        """Return the texts in lower case."""
        return {text.casefold() for text in self.texts}


class Nearby:
    """Nearby is the data that one task is about. Its cost depends on the customer, not on the database's size."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.customer = caller(subject)
        self.profile = subject.replay.start.record(subject.domain.settings.customers, self.customer or "")

    @cached_property
    def records(self) -> dict[Key, Record]:
        """Return the customer's records, and any other that a step names, as they are at the start."""
        domain, start = self.subject.domain, self.subject.replay.start
        records = self._customers_records()
        readable = self._shown_whole()
        for played in self.subject.steps:
            tool = domain.tools.get(played.step.tool)
            if tool is None:
                continue
            for _, ref, id in tool.references(played.step.arguments):
                if ref in readable and (record := start.record(ref.table, id)):
                    records[ref.table, id] = record
        return records

    def _customers_records(self) -> dict[Key, Record]:
        domain, start = self.subject.domain, self.subject.replay.start
        if not self.customer or not domain.settings.customers:
            return {}
        owned = [name for name, table in domain.settings.tables.items() if table.owner]
        records = {}
        for table in [*owned, domain.settings.customers]:
            for id, record in domain.records_of(start, self.customer, table).items():
                records[table, id] = record
        return records

    def _shown_whole(self) -> list[Ref]:
        """Return the kinds of id for which a tool shows the whole record."""
        return [ref for _, _, ref in lookups_of(self.subject.domain).by_id if not ref.inside]

    @cached_property
    def results(self) -> list[Json]:
        """Return the steps' results, apart from those of steps that only compute."""
        return [played.outcome.result for played in self.subject.steps if not only_computes(played)]

    @cached_property
    def values(self) -> Values:
        """Return the values in those records and results, and in what the golden path leaves behind."""
        parts = [*self.records.values(), *self.results, *self.subject.replay.changes.values()]
        # A result is often the very record that was read, and needs walking only once.
        distinct = {id(part): part for part in parts}
        record_ids = [record_id for _, record_id in self.records]
        return Values([record_ids, *distinct.values()])

    @cached_property
    def linked(self) -> list[Record]:
        """Return the records that those values name and that a tool shows whole, such as an order line's product."""
        start = self.subject.replay.start
        linked = []
        for table in dict.fromkeys(ref.table for ref in self._shown_whole()):
            for id in self.values.texts:
                if (table, id) not in self.records and (record := start.record(table, id)):
                    linked.append(record)
        return linked

    @cached_property
    def linked_values(self) -> Values:
        """Return the values in the linked records."""
        return Values(self.linked)

    @cached_property
    def arguments(self) -> Values:
        """Return the values that the golden path passes to tools."""
        return Values(list(step.arguments.values()) for step in self.subject.task.golden)

    def holders(self, id: str) -> list[Key]:
        """Return the records anywhere in the data that have this id, or hold something that has it."""
        domain, start = self.subject.domain, self.subject.replay.start
        holders: list[Key] = []
        for ref in lookups_of(domain).refs:
            if ref.table in start.base.tables:
                holders += domain.resolve(start, ref, id)
        return holders

    def holders_of_words(self, text: str) -> list[Key]:
        """Return the holders of an id as a prompt writes it, which may be with or without a leading "#"."""
        bare = text.removeprefix("#")
        return self.holders(bare) or self.holders(f"#{bare}")


@lru_cache(maxsize=1)
def nearby(subject: Subject) -> Nearby:
    """Return the data that a task is about. The checks of one task share it."""
    return Nearby(subject)
