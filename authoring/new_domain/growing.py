"""Growing a small table with similar records.

Drawing each field apart would give records that contradict themselves, such as a paid claim with no payment. So each
new record is a copy of a real one, with a new id and made-up personal details. A customer is copied together with
their own records, and the links between the copies point at the copies. A record that no two of those share, such as
the unit of a rental, is copied too. All the dates of one copy move back by the
same number of days, which keeps their order and puts the copies on different sides of a policy's deadlines.
"""

import random
import re
from collections import defaultdict
from datetime import date, timedelta

from authoring.new_domain.layout import Layout
from authoring.new_domain.made_up import Inventor, personal_fields
from basics.english.dates import ISO_DATE
from basics.errors import InputError
from basics.values import Json, thaw
from domains.kit.state import Key

MAX_GROWN_RECORDS = 5_000
_MOST_DAYS_EARLIER = 45
_FEWEST_UNSHARED = 8
"""Fewer records than this may well lead to different ones by chance."""
_DATE_LENGTH = len("2024-05-20")


def grown(layout: Layout, table: str, size: int, seed: int = 0) -> Layout:
    """Return the layout with the table grown to `size` records. The records that it had stay as they are."""
    if not layout.tables.get(table):
        raise InputError(f"There is no table {table} with records.", f"The tables are {', '.join(layout.tables)}.")
    if not len(layout.tables[table]) <= size <= MAX_GROWN_RECORDS:
        problem = (
            f"The table {table} can grow to between {len(layout.tables[table]):,} and {MAX_GROWN_RECORDS:,} records."
        )
        raise InputError(problem, "Choose a size in that range.")
    grower = _Grower(layout, seed)
    originals = list(layout.tables[table])
    for number in range(size - len(originals)):
        grower.copy((table, originals[number % len(originals)]))
    return layout.with_tables(grower.tables)


class _Grower:
    def __init__(self, layout: Layout, seed: int) -> None:
        self.tables = thaw(layout.tables)
        self._layout = layout
        self._random = random.Random(seed)
        self._inventor = Inventor(layout.tables, personal_fields(layout), seed)
        self._next_numbers: dict[str, int] = {}
        self._pointing_at: dict[Key, list[tuple[Key, str]]] = defaultdict(list)
        """The records that link to each record, with the field by which they do."""
        self._unshared = _unshared_links(layout)
        for (table, field), target in layout.links.items():
            for id, record in layout.tables[table].items():
                for linked in _ids_in(record.get(field)):
                    self._pointing_at[target, linked].append(((table, id), field))

    def copy(self, original: Key) -> None:
        is_customer = original[0] == self._layout.customers
        family = self._with_own_records(original) if is_customer else [original]
        self._inventor.start_afresh()
        if is_customer:  # The copy of an order is the same customer's, and keeps their details.
            for table, id in family:
                self._inventor.invent_for(table, self._layout.tables[table][id])
        new_ids = {key: self._new_id(*key) for key in family}
        days = self._random.randint(1, _MOST_DAYS_EARLIER)
        for table, id in family:
            self.tables[table][new_ids[table, id]] = self._copied(table, id, new_ids, days)
        if not is_customer:
            self._list_beside(original, new_ids[original])

    def _with_own_records(self, customer: Key) -> list[Key]:
        family = [customer]
        for key in family:  # The list grows as it is walked.
            for other, _ in self._pointing_at[key]:
                if other[0] != customer[0] and other not in family:
                    family.append(other)
        for table, id in list(family):
            for (linking, field), target in self._unshared.items():
                linked = self._layout.tables[table][id].get(field, "")
                if linking == table and linked in self._layout.tables[target] and (target, linked) not in family:
                    family.append((target, linked))
        return family

    def _copied(self, table: str, id: str, new_ids: dict[Key, str], days: int) -> Json:
        copy: dict[str, Json] = {}
        for field, value in self._layout.tables[table][id].items():
            target = self._layout.links.get((table, field))
            if target and isinstance(value, list):
                copy[field] = [new_ids.get((target, linked), linked) for linked in value]
            elif target:
                copy[field] = new_ids.get((target, value), value)
            elif value == id:
                copy[field] = new_ids[table, id]
            else:
                copy[field] = _earlier(self._inventor.applied(table, value, field), days)
        return copy

    def _list_beside(self, original: Key, new_id: str) -> None:
        """Add a copy to its customer's list of such records, if they have one."""
        for (table, id), field in self._pointing_at[original]:
            if table == self._layout.customers and isinstance(self.tables[table][id][field], list):
                self.tables[table][id][field].append(new_id)

    def _new_id(self, table: str, id: str) -> str:
        """Return an unused id of the same shape, whose last number follows the table's highest."""
        if table not in self._next_numbers:
            self._next_numbers[table] = max(int(_parts_of(other)[1] or 0) for other in self.tables[table]) + 1
        renamed = self._inventor.in_text(id)
        if renamed not in self.tables[table] and not _parts_of(id)[1]:
            return renamed
        before, number, after = _parts_of(renamed)
        self._next_numbers[table] += 1
        return f"{before}{self._next_numbers[table] - 1:0{len(number) or 1}}{after}"


def _unshared_links(layout: Layout) -> dict[tuple[str, str], str]:
    """Return the links by which no two records lead to the same one, apart from links to customers."""
    unshared = {}
    for (table, field), target in layout.links.items():
        ids = [record[field] for record in layout.tables[table].values() if record.get(field) is not None]
        are_single = all(isinstance(id, str) for id in ids)
        if target != layout.customers and are_single and len(set(ids)) == len(ids) >= _FEWEST_UNSHARED:
            unshared[table, field] = target
    return unshared


def _parts_of(id: str) -> tuple[str, str, str]:
    """Return what comes before an id's last number, that number, and the rest."""
    found = re.fullmatch(r"(.*?)(\d+)(\D*)", id)
    return (found[1], found[2], found[3]) if found else (f"{id}-", "", "")


def _ids_in(value: Json) -> list[str]:
    return [id for id in (value if isinstance(value, list) else [value]) if isinstance(id, str)]


def _earlier(value: Json, days: int) -> Json:
    if isinstance(value, dict):
        return {key: _earlier(part, days) for key, part in value.items()}
    if isinstance(value, list):
        return [_earlier(part, days) for part in value]
    if not isinstance(value, str) or not ISO_DATE.fullmatch(value[:_DATE_LENGTH]):
        return value
    try:
        return f"{date.fromisoformat(value[:_DATE_LENGTH]) - timedelta(days)}{value[_DATE_LENGTH:]}"
    except (ValueError, OverflowError):  # It only looks like a date.
        return value
