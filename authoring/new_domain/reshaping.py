"""Renaming and leaving out a user's tables, and giving records the customer whose they are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from authoring.new_domain.layout import Layout
from basics.errors import InputError
from basics.values import thaw


@dataclass(frozen=True)
class DistantOwner:
    """A table whose records are a customer's only through another record, as an invoice is through its rental."""

    table: str
    link: str
    """The field that leads to the other record."""
    through: str
    """The other record's table."""
    field: str
    """The other record's field that holds the customer's id."""


def with_names(layout: Layout, names: Mapping[str, str]) -> Layout:
    """Return the layout with tables under other names. One whose new name is empty is left out."""
    new = {old: names.get(old, old) for old in layout.tables if names.get(old, old)}
    if not new:
        raise InputError("Every table is left out.", "Keep at least one.")
    for old, name in new.items():
        if name != old and not re.fullmatch(r"[^\W\d]\w*", name):
            raise InputError(f"“{name}” can't name a table.", "Start it with a letter.")
        if list(new.values()).count(name) > 1:
            raise InputError(f"There are two tables named {name}.", "Rename one, or leave it out.")
    links = {}
    for (table, field), target in layout.links.items():
        if table in new and target in new:
            links[new[table], field] = new[target]
    types = {(new[table], field): chosen for (table, field), chosen in layout.types.items() if table in new}
    tables = {name: layout.tables[old] for old, name in new.items()}
    return Layout(tables, links, new.get(layout.customers, ""), types)


def distant_owners(layout: Layout) -> list[DistantOwner]:
    """Return the tables that lead to a customer only through other tables, each after those that it leads through."""
    owner_fields: dict[str, str] = {}
    for (table, field), target in layout.links.items():
        if target == layout.customers and table != layout.customers:
            owner_fields.setdefault(table, field)
    found = []
    holders = list(owner_fields)
    for holder in holders:  # The list grows as it is walked.
        field = owner_fields[holder]
        for (table, link), target in layout.links.items():
            if target != holder or table in holders or table == layout.customers:
                continue
            records = layout.tables[table].values()
            # Where some records have no such link, as a vacant room has no booking, they are nobody's.
            if all(isinstance(record.get(link), str) and field not in record for record in records):
                found.append(DistantOwner(table, link, holder, field))
                owner_fields[table] = field
                holders.append(table)
    return found


def with_owner(layout: Layout, owner: DistantOwner) -> Layout:
    """Return the layout with each of a table's records naming its customer, as the record that it links to does."""
    records = thaw(layout.tables[owner.table])
    for record in records.values():
        linked = layout.tables[owner.through].get(record[owner.link], {})
        if owner.field in linked:
            record[owner.field] = linked[owner.field]
    if not any(owner.field in record for record in records.values()):
        return layout
    links = {**layout.links, (owner.table, owner.field): layout.customers}
    return replace(layout, tables={**layout.tables, owner.table: records}, links=links)
