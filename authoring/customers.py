"""Finding a customer to write a task about: by name, or by conditions on them and their records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from authoring.conditions import Comparison
from authoring.edits import edited
from authoring.wording import heading, listed, path_words
from basics.values import Json, at_path, leaves
from domains.kit import Domain
from task_format import Task

_COUNT = "#"


@dataclass(frozen=True)
class Field:
    """Something to search by. `key` is the table and a path, with `*` for any entry and `#` for how many there are."""

    key: str
    label: str
    values: tuple[Json, ...]
    """Those in the data, the commonest first."""


def owned_tables(domain: Domain) -> list[str]:
    return [name for name, table in domain.settings.tables.items() if table.owner]


def fields(domain: Domain) -> dict[str, Field]:
    """What customers and their records can be searched by."""
    return _index(domain).fields


def find_customers(domain: Domain, text: str = "", conditions: Sequence[Comparison] = ()) -> dict[str, list[str]]:
    """The customers who match, each with the ids of their records that meet the conditions.

    Every word of `text` must be in their own record or be in the id of one of their records.
    Conditions on one table must all be met by the same record.
    """
    index, words = _index(domain), text.casefold().split()
    found: dict[str, list[str]] = {id: [] for id, about in index.text.items() if all(word in about for word in words)}
    for table in dict.fromkeys(condition.field.partition(".")[0] for condition in conditions):
        own = [condition for condition in conditions if condition.field.partition(".")[0] == table]
        matches: dict[str, list[str]] = defaultdict(list)
        for id, values in index.rows[table].items():
            if all(any(map(c.met_by, values.get(c.field) or [None])) for c in own):
                for owner in domain.owners(domain.start, table, id):
                    matches[owner] += [id] if owner != id else []
        found = {id: [*records, *matches[id]] for id, records in found.items() if id in matches}
    return found


def with_customer(task: Task, domain: Domain, customer: str) -> Task:
    """Sets the customer. Their introduction is written too, unless the author has written one."""
    untouched = task.prompt.known.strip() in ("", introduction(domain, task.customer or ""))
    known = introduction(domain, customer) if untouched else task.prompt.known
    return edited(task, customer=customer, prompt=edited(task.prompt, known=known))


def introduction(domain: Domain, customer: str) -> str:
    """What a customer must be able to say for an agent to identify them."""
    record = domain.start.record(domain.settings.customers, customer)
    if record is None:
        return ""
    name = " ".join(str(part) for _, part in leaves(record.get("name") or []))
    needs = domain.settings.identity[0].needs.items() if domain.settings.identity else ()
    details = [
        f"your {path_words([argument])} is {value}"
        for argument, path in needs
        for value in at_path(record, path)[:1]
        if not (name and path.startswith("name"))
    ]
    sentences = [f"You are {name}."] * bool(name) + [f"Y{listed(details)[1:]}."] * bool(details)
    return " ".join(sentences)


def search_records(domain: Domain, table: str, text: str = "") -> list[str]:
    """The ids of a table's records that hold every word of `text`."""
    words = text.casefold().split()
    rows = domain.start.base.tables[table]
    return [id for id in rows if not words or all(word in _text_of(id, rows[id]) for word in words)]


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
    found = [
        Field(key, _label(key, base.nouns), tuple(value for value, _ in counts.most_common()))
        for key, counts in seen.items()
    ]
    return _Index(rows, text, {field.key: field for field in found})


def _text_of(id: str, record: Json) -> str:
    return " ".join([id, *(str(value) for _, value in leaves(record))]).casefold()


def _values(value: Json, key: str) -> Iterator[tuple[str, Json]]:
    by_id = isinstance(value, dict) and "." in key and all(re.search(r"\d\d", name) for name in value)
    if by_id or isinstance(value, list):
        yield f"{key}.{_COUNT}", len(value)
        for part in value.values() if by_id else value:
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
