"""Finding a customer to write a task about: by name, or by conditions on them and their records."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from authoring.conditions import Comparison
from authoring.edits import edited
from authoring.wording import heading, path_words
from basics.english.ids import is_id_key
from basics.english.lists import listed
from basics.values import Json, at_path, leaves
from domains.kit import Domain, State
from domains.kit.settings import Identity
from task_format import Task

_COUNT = "#"
_SHORT_TABLE = 12
"""A table of this many records can be read at a glance."""


@dataclass(frozen=True)
class Field:
    """A field is something to search by.

    `key` is the table and a path, with `*` for any entry and `#` for how many entries there are.
    """

    key: str
    label: str
    values: tuple[Json, ...]
    """Those in the data, the commonest first."""


def owned_tables(domain: Domain) -> list[str]:
    """Return the tables whose records belong to customers."""
    return [name for name, table in domain.settings.tables.items() if table.owner]


def shared_records(domain: Domain, state: State, customer: str) -> dict[str, list[str]]:
    """Return the ids of records that belong to nobody and bear on a customer, by table.

    They hold what the customer could choose: the products that their orders name, each with its variants, say. A
    short table, such as the plans on offer, is given whole, with those that the customer's records name first.
    """
    own_tables = [domain.settings.customers, *owned_tables(domain)]
    named: set[str] = set()
    for table in own_tables:
        for record in domain.records_of(state, customer, table).values():
            named.update(value for _, value in leaves(record) if isinstance(value, str))
    found = {}
    for table in state.base.tables:
        if table in own_tables:
            continue
        ids = list(domain.records_of(state, None, table))
        shown = [id for id in ids if id in named]
        if len(ids) <= _SHORT_TABLE:
            shown += [id for id in ids if id not in named]
        if shown:
            found[table] = shown
    return found


def fields(domain: Domain) -> dict[str, Field]:
    """Return what customers and their records can be searched by."""
    return _index(domain).fields


def find_customers(domain: Domain, text: str = "", conditions: Sequence[Comparison] = ()) -> dict[str, list[str]]:
    """Return the customers who match, each with the ids of their records that meet the conditions.

    Every word of `text` must be in their own record or be in the id of one of their records.
    Conditions on one table must all be met by the same record.
    """
    words = text.casefold().split()
    found: dict[str, list[str]] = {}
    for id, about in _index(domain).text.items():
        if all(word in about for word in words):
            found[id] = []
    by_table = defaultdict(list)
    for condition in conditions:
        by_table[condition.field.partition(".")[0]].append(condition)
    for table, its_conditions in by_table.items():
        matches = _matches_by_owner(domain, table, its_conditions)
        found = {id: records + matches[id] for id, records in found.items() if id in matches}
    return found


def _matches_by_owner(domain: Domain, table: str, conditions: list[Comparison]) -> dict[str, list[str]]:
    matches: dict[str, list[str]] = {}
    for id, values in _index(domain).rows[table].items():
        if all(_is_met(condition, values) for condition in conditions):
            for owner in domain.owners(domain.start, table, id):
                records = matches.setdefault(owner, [])
                if owner != id:
                    records.append(id)
    return matches


def _is_met(condition: Comparison, values: Mapping[str, list[Json]]) -> bool:
    # A record without the field still meets "is not".
    return any(map(condition.met_by, values.get(condition.field) or [None]))


def with_customer(task: Task, domain: Domain, customer: str) -> Task:
    """Return the task with this customer, also in each step that identified the one before.

    Their introduction is written too, unless the author has written one.
    """
    known = task.prompt.known
    if known.strip() in ("", introduction(domain, task.customer or "")):
        known = introduction(domain, customer)
    golden = []
    for step in task.golden:
        for identity in domain.settings.identity:
            old, new = _details(domain, identity, task.customer or ""), _details(domain, identity, customer)
            if step.tool == identity.tool and old and new and old.items() <= step.arguments.items():
                step = edited(step, arguments={**step.arguments, **new})
        golden.append(step)
    return edited(task, customer=customer, prompt=edited(task.prompt, known=known), golden=tuple(golden))


def _details(domain: Domain, identity: Identity, customer: str) -> dict[str, Json]:
    """Return the arguments with which one way of identifying finds a customer."""
    record = domain.start.record(domain.settings.customers, customer)
    return {argument: values[0] for argument, path in identity.needs.items() if (values := at_path(record, path))}


def introduction(domain: Domain, customer: str) -> str:
    """Return what a customer must be able to say for an agent to identify them."""
    record = domain.start.record(domain.settings.customers, customer)
    if record is None:
        return ""
    name = " ".join(str(part) for _, part in leaves(record.get("name") or []))
    details = []
    if domain.settings.identity:
        for argument, path in domain.settings.identity[0].needs.items():
            values = at_path(record, path)
            if values and not (name and path.startswith("name")):
                details.append(f"your {path_words([argument])} is {values[0]}")
    sentences = []
    if name:
        sentences.append(f"You are {name}.")
    if details:
        sentence = listed(details)
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
    return " ".join(sentences)


def search_records(domain: Domain, table: str, text: str = "") -> list[str]:
    """Return the ids of a table's records that hold every word of `text`."""
    words = text.casefold().split()
    rows = domain.start.base.tables[table]
    if not words:
        return list(rows)
    found = []
    for id, record in rows.items():
        about = _text_of(id, record)
        if all(word in about for word in words):
            found.append(id)
    return found


@dataclass(frozen=True)
class _Index:
    rows: Mapping[str, Mapping[str, Mapping[str, list[Json]]]]
    text: Mapping[str, str]
    fields: dict[str, Field]


@lru_cache(maxsize=8)
def _index(domain: Domain) -> _Index:
    base, customers = domain.start.base, domain.settings.customers
    tables = list(dict.fromkeys([customers, *owned_tables(domain)]))
    rows: dict[str, dict[str, dict[str, list[Json]]]] = {table: {} for table in tables}
    text = {id: _text_of(id, record) for id, record in base.tables[customers].items()}
    seen: dict[str, Counter[Json]] = defaultdict(Counter)
    for table in tables:
        for id, record in base.tables[table].items():
            values = rows[table][id] = {}
            for key, value in _values(record, table):
                values.setdefault(key, []).append(value)
                seen[key][value] += 1
            for owner in domain.owners(domain.start, table, id):
                if owner in text:
                    text[owner] += f" {id.casefold()}"
    found = {}
    for key, counts in seen.items():
        commonest_first = tuple(value for value, _ in counts.most_common())
        found[key] = Field(key, _label(key, base.nouns), commonest_first)
    return _Index(rows, text, found)


def _text_of(id: str, record: Json) -> str:
    return " ".join([id, *(str(value) for _, value in leaves(record))]).casefold()


def _values(value: Json, key: str) -> Iterator[tuple[str, Json]]:
    # Inside a record, a map by id is searched like a list.
    if isinstance(value, dict) and "." in key and all(map(is_id_key, value)):
        value = list(value.values())
    if isinstance(value, list):
        yield f"{key}.{_COUNT}", len(value)
        for part in value:
            yield from _values(part, f"{key}.*")
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _values(part, f"{key}.{name}")
    elif value is not None:
        yield key, value


def _label(key: str, nouns: Mapping[str, str]) -> str:
    table, *path = key.split(".")
    words = f"number of {path_words(path[:-1])}" if path[-1] == _COUNT else path_words(path)
    return f"{heading(nouns[table])}: {words}"
