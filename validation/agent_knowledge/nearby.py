"""The data that a task is about: its customer's records, what they point to, and what its steps return."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache

from basics.values import Json, Record
from domains.kit.state import Key
from validation.agent_knowledge.identifying import caller
from validation.agent_knowledge.lookups import lookups_of
from validation.subject import PlayedStep, Subject


def scalars(value: Json) -> list[Json]:
    """Every text and number in a value, the keys of its dicts included. Text that holds JSON is opened."""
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
    """A number as amounts are compared: without its sign, to two places."""
    return round(min(abs(number), 1e300) * 100) if number == number else 0


def only_computes(played: PlayedStep) -> bool:
    """Whether a step makes one value of its arguments and looks at no record, as a calculator does."""
    plain = not isinstance(played.outcome.result, dict | list)
    return played.kind == "read" and bool(played.step.arguments) and plain and not played.outcome.read


class Values:
    def __init__(self, values: Iterable[Json]) -> None:
        found = dict.fromkeys(scalars(list(values)))
        self.texts = [value for value in found if isinstance(value, str)]
        self.cents = {cents(value) for value in found if not isinstance(value, str)}

    @cached_property
    def folded(self) -> set[str]:
        return {text.casefold() for text in self.texts}


class Nearby:
    """Costs what the customer has, whatever the size of the database."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.customer = caller(subject)
        self.profile = subject.replay.start.record(subject.domain.settings.customers, self.customer or "")

    @cached_property
    def records(self) -> dict[Key, Record]:
        """At the start: the customer's records, and any other that a step names."""
        domain, start = self.subject.domain, self.subject.replay.start
        settings = domain.settings
        owned = [name for name, table in settings.tables.items() if table.owner] + [settings.customers]
        records = {
            (table, id): record
            for table in (owned if self.customer and settings.customers else ())
            for id, record in domain.records_of(start, self.customer, table).items()
        }
        readable = {ref for _, _, ref in lookups_of(domain).by_id if not ref.inside}
        for played in self.subject.steps:
            tool = domain.tools.get(played.step.tool)
            for _, ref, id in tool.references(played.step.arguments) if tool else ():
                if ref in readable and (record := start.record(ref.table, id)):
                    records[ref.table, id] = record
        return records

    @cached_property
    def results(self) -> list[Json]:
        """What the steps return, but for those that only compute."""
        return [played.outcome.result for played in self.subject.steps if not only_computes(played)]

    @cached_property
    def values(self) -> Values:
        """In those records and results, and in what the golden path leaves behind."""
        parts = [*self.records.values(), *self.results, *self.subject.replay.changes.values()]
        return Values([[id for _, id in self.records], *{id(part): part for part in parts}.values()])

    @cached_property
    def linked(self) -> list[Record]:
        """The records that those name and that a tool shows whole, such as the product of an order's line."""
        start = self.subject.replay.start
        tables = dict.fromkeys(ref.table for _, _, ref in lookups_of(self.subject.domain).by_id if not ref.inside)
        found = (start.record(t, id) for t in tables for id in self.values.texts if (t, id) not in self.records)
        return [record for record in found if record]

    @cached_property
    def linked_values(self) -> Values:
        return Values(self.linked)

    @cached_property
    def arguments(self) -> Values:
        return Values(list(step.arguments.values()) for step in self.subject.task.golden)

    def holders(self, id: str) -> list[Key]:
        """The records anywhere in the data that have this id, or hold something that has it."""
        domain, start = self.subject.domain, self.subject.replay.start
        refs = [ref for ref in lookups_of(domain).refs if ref.table in start.base.tables]
        return [key for ref in refs for key in domain.resolve(start, ref, id)]


@lru_cache(maxsize=1)
def nearby(subject: Subject) -> Nearby:
    """Shared by the checks of one task."""
    return Nearby(subject)
