"""The records that a task turns on, as the parts that other records could play."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from authoring.templates.blanks import PART
from authoring.templates.model import DERIVED, Role
from authoring.templates.records import entries_of
from basics.values import Json, leaves
from domains.kit import Call, Domain, Ref
from task_format import Patch, Task, ToolCall

Path: TypeAlias = tuple[str, ...]
Source: TypeAlias = tuple[str, str, str]
"""A table; and for records inside its records, the path to them and the field that holds their id."""

_MOST_KINDS = 8
_RESERVED = {DERIVED, "in", "as", "if", "for", "return", "package", "type", "size", "list", "map", "loop", "function"}


@dataclass(eq=False)
class Part:
    name: str
    id: str
    record: Json
    source: Source
    holder: "Part | None" = None
    others: bool = False
    named_by: str = ""
    where: list[str] = field(default_factory=list)

    @property
    def fields(self) -> dict[Path, Json]:
        return dict(_fields(self.record))

    def blank(self, path: Path = (), style: str = "") -> str:
        return f"<{'.'.join((self.name, *path))}{f' as {style}' * bool(style)}>"

    def term(self, path: Path) -> str:
        """A field, as a condition names it."""
        return self.name + "".join(f".{key}" if _is_plain(key) else f"[{key!r}]" for key in path)

    def require(self, condition: str) -> None:
        self.where += [condition] * (condition not in self.where)

    def keep(self, path: Path) -> None:
        """Whoever plays the part must have the same value in this field."""
        value = self.fields[path]
        self.require(f"{self.term(path)} == {str(value).lower() if isinstance(value, bool) else repr(value)}")

    def role(self) -> Role:
        table, inside, key = self.source
        source = {"inside": f"{self.holder.name}.{inside}", "key": key} if self.holder else {"table": table}
        return Role.model_validate({**source, "id": self.named_by, "others": self.others, "where": self.where})


def _is_plain(key: str) -> bool:
    return key.isascii() and key.isidentifier() and key != "in"


def _fields(record: Json) -> Iterator[tuple[Path, Json]]:
    """Those that any record of the kind may have: none inside a list, or under a key that is an id."""
    for path, value in leaves(record):
        keys = tuple(
            key for key in path if isinstance(key, str) and PART.fullmatch(key) and not re.search(r"\d\d", key)
        )
        if len(keys) == len(path) and value not in (None, ""):
            yield keys, value


@lru_cache(maxsize=64)
def seen_values(domain: Domain, source: Source) -> Mapping[Path, Counter[Json]]:
    """For each field, how often the data has each value."""
    table, inside, key = source
    records = list(domain.start.base.tables[table].values())
    seen: dict[Path, Counter[Json]] = defaultdict(Counter)
    for record in (e for r in records for e in entries_of(r, inside, key).values()) if inside else records:
        for path, value in _fields(record):
            seen[path][value] += 1
    return seen


def is_kind(domain: Domain, part: Part, path: Path) -> bool:
    """Whether a field sorts records into a few kinds, as a status does, rather than telling them apart."""
    value, seen = part.fields[path], seen_values(domain, part.source)[path]
    few = isinstance(value, str) and len(seen) <= _MOST_KINDS and seen.total() >= 3 * len(seen)
    return isinstance(value, bool) or (few and not re.search(r"\d\d", value))


def calls_of(task: Task) -> Iterator[Call]:
    yield from (step.call for step in task.golden)
    yield from (ask.attempt.call for ask in task.asks if ask.attempt)
    yield from (entry.call for entry in task.setup if isinstance(entry, ToolCall))
    yield from (Call(entry.tool, entry.arguments) for entry in task.assertions if entry.tool)


def parts_of(task: Task, domain: Domain, customer: str | None) -> list[Part]:
    """The customer first, and each part tied to the earlier ones as the task's own records are."""
    parts = _Parts(task, domain, customer)
    parts.add_any(customer)
    refs = [(ref, id) for call in calls_of(task) for _, ref, id in domain.tools[call.tool].references(call.arguments)]
    for ref, id in sorted(refs, key=lambda found: bool(found[0].inside)):
        parts.add(ref, id)
    patched = [id for entry in task.setup if isinstance(entry, Patch) for rows in entry.patch.values() for id in rows]
    words = [spelt for word in re.findall(r"[\w-]*\d[\w-]*", task.prompt.text) for spelt in (word, f"#{word}")]
    given = [value for call in calls_of(task) for _, value in leaves(dict(call.arguments))]
    for value in (*patched, *(entry.id for entry in task.assertions), *given, *(w for w in words if len(w) > 3)):
        parts.add_any(value)
    return parts.tied()


class _Parts:
    def __init__(self, task: Task, domain: Domain, customer: str | None) -> None:
        self.domain, self.customer, self.start = domain, customer, domain.start
        self.parts: dict[str, Part] = {}
        self.taken = {*_RESERVED, *(step.id for step in task.steps)}

    def add_any(self, id: Json) -> None:
        for table, rows in self.start.base.tables.items():
            if isinstance(id, str) and id in rows:
                self.add(Ref(table), id)

    def add(self, ref: Ref, id: str) -> Part | None:
        """None for a record that the task itself makes, or that does not exist."""
        holders = [holder for _, holder in self.domain.resolve(self.start, ref, id)]
        if id in self.parts or not holders:
            return self.parts.get(id)
        is_catalog = not any(self.domain.owners(self.start, ref.table, holder) for holder in holders)
        if ref.inside and is_catalog and (entry := self._own_entry(id)):
            return entry
        holder_id = max(holders, key=lambda holder: (holder in self.parts, self._is_own(ref.table, holder)))
        record, holder, source = self.start.record(ref.table, holder_id), None, (ref.table, "", "")
        noun = "customer" if id == self.customer else self.start.base.nouns[ref.table]
        if ref.inside:
            inside, listed, key = ref.inside.rpartition(".*.")
            inside, key = (inside, key) if listed else (ref.inside, "")
            record, source = entries_of(record or {}, inside, key).get(id), (ref.table, inside, key)
            if record is None or (holder := self.add(Ref(ref.table), holder_id)) is None:
                return None
            noun = inside.rpartition(".")[2].removesuffix("s")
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
                    source, name = (holder.source[0], str(inside), str(key)), self._name(str(inside).removesuffix("s"))
                    self.parts[id] = Part(name, id, holder.record[inside][position], source, holder)
                    return self.parts[id]
        return None

    def _is_own(self, table: str, id: str) -> bool:
        return self.customer in self.domain.owners(self.start, table, id)

    def _name(self, noun: str) -> str:
        stem = re.sub(r"^(?![a-z])", "record_", re.sub(r"[^a-z0-9]+", "_", noun.lower()))
        names = (stem, *(f"{stem}_{number}" for number in range(2, len(self.taken) + 3)))
        self.taken.add(name := next(name for name in names if name not in self.taken))
        return name

    def _is_shared(self, part: Part) -> bool:
        """Whether it is nobody's, like a product, or not the customer's."""
        top = part.holder or part
        return not self._is_own(top.source[0], top.id)

    def tied(self) -> list[Part]:
        # The customer's own records are few, and often name the shared ones.
        parts = sorted(self.parts.values(), key=self._is_shared)
        for position, part in enumerate(parts):
            for earlier in parts[:position]:
                self._tie(part, earlier)
        return parts

    def _tie(self, part: Part, earlier: Part) -> None:
        table = self.domain.settings.tables.get(part.source[0])
        if earlier.id == self.customer and not part.holder and table and table.owner and not part.others:
            given = {table.owner}
        else:
            given = set()
        for path, value in earlier.fields.items():
            if value == part.id and not part.named_by:
                part.named_by = earlier.blank(path)
        for one, other in ((part, earlier), (earlier, part)):
            for key, value in one.record.items():
                if key in given or not _is_plain(key) or (one is earlier and part.named_by) or part.holder is earlier:
                    continue
                if value == other.id:
                    part.require(f"{one.name}.{key} == {other.name}.id")
                elif isinstance(value, list) and other.id in value and not (given and one is earlier):
                    part.require(f"{other.name}.id in {one.name}.{key}")
        if self._is_shared(part) and not (part.named_by or part.others or part.holder or earlier.id == self.customer):
            # A flight that leaves from the booking's city is replaced by one that leaves from the other booking's.
            theirs = {value: path for path, value in earlier.fields.items() if isinstance(value, str)}
            for path, value in part.fields.items():
                if value in theirs and value != earlier.id and not is_kind(self.domain, part, path):
                    part.require(f"{part.term(path)} == {earlier.term(theirs[value])}")
