"""The records that a task turns on, as the parts that other records could play.

A part is a record that the task names, in a call, a patch, an assertion or its prompt. Parts are then tied together:
wherever one of the task's records names another, the records that replace them must be linked in the same way.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from authoring.templates.blanks import PART
from authoring.templates.model import DERIVED, Role
from authoring.templates.records import entries_of
from basics.english.ids import SHORTEST_ID, is_id_key
from basics.english.plurals import singular
from basics.english.prose import Prose
from basics.values import Json, leaves
from domains.kit import Call, Domain, Ref
from task_format import Patch, Task, ToolCall

Path: TypeAlias = tuple[str, ...]


_MOST_KINDS = 8
_RECORDS_FOR_A_KIND = 3
"""A field sorts records into kinds only if each of its values is shared by this many, on average."""
_ANSWERS = ("yes", "no", "none")
_RESERVED = {DERIVED, "in", "as", "if", "for", "return", "package", "type", "size", "list", "map", "loop", "function"}


class PartSource(NamedTuple):
    """A part's source is a table and, for a record inside another, the path to it and the field that holds its id."""

    table: str
    inside: str = ""
    key: str = ""


@dataclass(eq=False)
class Part:
    """A part is one of the task's records, with the conditions that any record in its place must meet."""

    name: str
    id: str
    record: Json
    source: PartSource
    holder: "Part | None" = None
    others: bool = False
    named_by: str = ""
    where: list[str] = field(default_factory=list)

    @property
    def fields(self) -> dict[Path, Json]:
        """Return the values of the record that a blank can name, by path."""
        return dict(_fields(self.record))

    def blank(self, path: Path = (), style: str = "") -> str:
        """Return the blank for a field, or for the part's id if the path is empty."""
        name = ".".join((self.name, *path))
        if style:
            return f"<{name} as {style}>"
        return f"<{name}>"

    def term(self, path: Path) -> str:
        """Return a field as a condition names it."""
        term = self.name
        for key in path:
            if _is_plain(key):
                term += f".{key}"
            else:
                term += f"[{key!r}]"
        return term

    def require(self, condition: str) -> None:
        """Add a condition that a record in this part's place must meet."""
        if condition not in self.where:
            self.where.append(condition)

    def keep(self, path: Path) -> None:
        """Require that a record in this part's place has the same value in a field."""
        value = self.fields[path]
        self.require(f"{self.term(path)} == {str(value).lower() if isinstance(value, bool) else repr(value)}")

    def role(self) -> Role:
        """Return the part as a template describes it."""
        table, inside, key = self.source
        source = {"inside": f"{self.holder.name}.{inside}", "key": key} if self.holder else {"table": table}
        return Role.model_validate({**source, "id": self.named_by, "others": self.others, "where": self.where})


def _is_plain(key: str) -> bool:
    return key.isascii() and key.isidentifier() and key != "in"


def _fields(record: Json) -> Iterator[tuple[Path, Json]]:
    """Yield the fields that any record of the kind may have: none inside a list, or under a key that is an id."""
    for path, value in leaves(record):
        is_general = all(isinstance(key, str) and PART.fullmatch(key) and not is_id_key(key) for key in path)
        if is_general and value not in (None, ""):
            yield tuple(map(str, path)), value


@lru_cache(maxsize=64)
def seen_values(domain: Domain, source: PartSource) -> Mapping[Path, Counter[Json]]:
    """Return, for each field, how often the data has each value."""
    records: list[Json] = []
    for record in domain.start.base.tables[source.table].values():
        if source.inside:
            records += entries_of(record, source.inside, source.key).values()
        else:
            records.append(record)
    seen: dict[Path, Counter[Json]] = defaultdict(Counter)
    for record in records:
        for path, value in _fields(record):
            seen[path][value] += 1
    return seen


def is_kind(domain: Domain, part: Part, path: Path) -> bool:
    """Return whether a field sorts records into a few kinds, as a status does, rather than telling them apart."""
    value, seen = part.fields[path], seen_values(domain, part.source)[path]
    few = isinstance(value, str) and len(seen) <= _MOST_KINDS and seen.total() >= _RECORDS_FOR_A_KIND * len(seen)
    return isinstance(value, bool) or (few and not is_id_key(value))


def is_feature(domain: Domain, part: Part, path: Path) -> bool:
    """Return whether a field with a few values only describes a thing, as an item's finish or a card's brand does.

    Such a word can change from case to case, and holding to it would leave few customers. A feature belongs to a record
    inside another, and its values read as they stand. A list entry's own fields may decide a ruling unnoticed.
    """
    if part.holder is None or (part.source.key and len(path) == 1):
        return False
    values = seen_values(domain, part.source)[path]
    return all(isinstance(value, str) and "_" not in value and value not in _ANSWERS for value in values)


def calls_of(task: Task) -> Iterator[Call]:
    """Yield every call in a task: its steps, its refused attempts, its set-up and its assertions."""
    yield from (step.call for step in task.golden)
    yield from (ask.attempt.call for ask in task.asks if ask.attempt)
    yield from (entry.call for entry in task.setup if isinstance(entry, ToolCall))
    yield from (Call(entry.tool, entry.arguments) for entry in task.assertions if entry.tool)


def parts_of(task: Task, domain: Domain, customer: str | None) -> list[Part]:
    """Return a task's parts, the customer first, each tied to the earlier ones as the task's own records are."""
    parts = _Parts(task, domain, customer)
    parts.add_any(customer)
    refs = []
    for call in calls_of(task):
        refs += [(ref, id) for _, ref, id in domain.tools[call.tool].references(call.arguments)]
    # Whole records go first, so that a record inside another is found in one that the task uses.
    for ref, id in sorted(refs, key=lambda found: bool(found[0].inside)):
        parts.add(ref, id)
    for value in _possible_ids(task):
        parts.add_any(value)
    parts.add_those_named(Prose(task.prompt.text))
    return parts.tied()


def _possible_ids(task: Task) -> Iterator[Json]:
    for entry in task.setup:
        if isinstance(entry, Patch):
            for records in entry.patch.values():
                yield from records
    for assertion in task.assertions:
        yield assertion.id
    for call in calls_of(task):
        for _, value in leaves(dict(call.arguments)):
            yield value
    for word in re.findall(r"[\w-]*\d[\w-]*", task.prompt.text):
        for spelling in (word, f"#{word}"):
            if len(spelling) >= SHORTEST_ID:
                yield spelling


class _Parts:
    def __init__(self, task: Task, domain: Domain, customer: str | None) -> None:
        self.domain, self.customer, self.start = domain, customer, domain.start
        self.parts: dict[str, Part] = {}
        self.taken = {*_RESERVED, *(step.id for step in task.steps)}

    def add_any(self, id: Json) -> None:
        for table, rows in self.start.base.tables.items():
            if isinstance(id, str) and id in rows:
                self.add(Ref(table), id)

    def add_those_named(self, prompt: Prose) -> None:
        """Add each record that a part points to, if the prompt gives a name from it, such as the city of a branch."""
        explained = {value for part in self.parts.values() for value in part.fields.values()}
        for value in sorted(value for value in explained if isinstance(value, str)):
            for table, rows in self.start.base.tables.items():
                if value not in rows or self.domain.owners(self.start, table, value):
                    continue
                names = [name for _, name in _fields(rows[value]) if isinstance(name, str) and name.istitle()]
                if any(name not in explained and prompt.find(name) for name in names):
                    self.add(Ref(table), value)

    def add(self, ref: Ref, id: str) -> Part | None:
        """Add the record that an id names, and return its part. Return None if the data has no such record."""
        holders = [holder for _, holder in self.domain.resolve(self.start, ref, id)]
        if id in self.parts or not holders:
            return self.parts.get(id)
        is_catalog = not any(self.domain.owners(self.start, ref.table, holder) for holder in holders)
        if ref.inside and is_catalog and (entry := self._own_entry(id)):
            return entry
        holder_id = max(holders, key=lambda holder: (holder in self.parts, self._is_own(ref.table, holder)))
        record, holder, source = self.start.record(ref.table, holder_id), None, PartSource(ref.table)
        noun = "customer" if id == self.customer else self.start.base.nouns[ref.table]
        if ref.inside:
            inside, listed, key = ref.inside.rpartition(".*.")
            if not listed:
                inside, key = ref.inside, ""
            record, source = entries_of(record or {}, inside, key).get(id), PartSource(ref.table, inside, key)
            if record is None or (holder := self.add(Ref(ref.table), holder_id)) is None:
                return None
            noun = singular(inside.rpartition(".")[2])
        owners = [] if holder else self.domain.owners(self.start, ref.table, id)
        others = bool(self.customer and owners and self.customer not in owners)
        self.parts[id] = Part(self._name(noun), id, record, source, holder, others)
        return self.parts[id]

    def _own_entry(self, id: str) -> Part | None:
        """A thing of the catalog that is also listed in one of the customer's records is known by that entry."""
        for holder in [part for part in self.parts.values() if not part.holder and not self._is_shared(part)]:
            for path, value in leaves(holder.record):
                if value == id and [type(key) for key in path] == [str, int, str]:
                    inside, position, key = path
                    source = PartSource(holder.source.table, str(inside), str(key))
                    name = self._name(singular(str(inside)))
                    self.parts[id] = Part(name, id, holder.record[inside][position], source, holder)
                    return self.parts[id]
        return None

    def _is_own(self, table: str, id: str) -> bool:
        return self.customer in self.domain.owners(self.start, table, id)

    def _name(self, noun: str) -> str:
        stem = re.sub(r"[^a-z0-9]+", "_", noun.lower())
        if not re.match("[a-z]", stem):
            stem = f"record_{stem}"
        name, number = stem, 1
        while name in self.taken:
            number += 1
            name = f"{stem}_{number}"
        self.taken.add(name)
        return name

    def _is_shared(self, part: Part) -> bool:
        """Whether it is nobody's, like a product, or not the customer's."""
        top = part.holder or part
        return not self._is_own(top.source.table, top.id)

    def tied(self) -> list[Part]:
        # The customer's own records are few, and often name the shared ones.
        parts = sorted(self.parts.values(), key=self._is_shared)
        for position, part in enumerate(parts):
            for earlier in parts[:position]:
                self._tie(part, earlier)
        return parts

    def _tie(self, part: Part, earlier: Part) -> None:
        """Give a part the conditions that link it to an earlier one."""
        for path, value in earlier.fields.items():
            if value == part.id and not part.named_by:
                part.named_by = earlier.blank(path)
        if part.holder is not earlier:
            self._tie_by_ids(part, earlier)
        if self._is_shared(part) and not (part.named_by or part.others or part.holder or earlier.id == self.customer):
            self._tie_by_equal_values(part, earlier)

    def _tie_by_ids(self, part: Part, earlier: Part) -> None:
        # A role is filled from the customer's own records anyway, so the field that names the owner needs no condition.
        owner_field = None
        table = self.domain.settings.tables.get(part.source.table)
        if earlier.id == self.customer and not part.holder and not part.others and table and table.owner:
            owner_field = table.owner
        directions = [(part, earlier)]
        if not part.named_by:
            directions.append((earlier, part))
        for one, other in directions:
            for key, value in one.record.items():
                if key == owner_field or not _is_plain(key):
                    continue
                if value == other.id:
                    part.require(f"{one.name}.{key} == {other.name}.id")
                elif isinstance(value, list) and other.id in value and not (owner_field and one is earlier):
                    part.require(f"{other.name}.id in {one.name}.{key}")

    def _tie_by_equal_values(self, part: Part, earlier: Part) -> None:
        """A flight that leaves from the booking's city is replaced by one that leaves from the other booking's."""
        theirs = {value: path for path, value in earlier.fields.items() if isinstance(value, str)}
        for path, value in part.fields.items():
            if value in theirs and value != earlier.id and not is_kind(self.domain, part, path):
                part.require(f"{part.term(path)} == {earlier.term(theirs[value])}")
