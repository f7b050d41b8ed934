"""The records that can fill a template's roles.

Roles are filled in order, by a depth-first search: a record is tried for one role, its conditions are tested against
the records chosen so far, and only then is the next role tried. The record in the first role is called the lead.
"""

from collections.abc import Collection, Iterator, Mapping
from zlib import crc32

from authoring.templates.blanks import Blanks, Filled, TemplateError
from authoring.templates.model import Ids, Role, Template
from basics.values import Json, at_path
from domains.kit import Domain
from task_format.documents import closest
from validation.expressions import ExpressionError, holds

MOST_TRIED = 3000
"""Records looked at for one customer. Past that, the search moves on to the next."""


def entries_of(holder: Mapping[str, Json], path: str, key: str) -> dict[str, Json]:
    """Return, by id, the records in a map or a list inside another record."""
    found: dict[str, Json] = {}
    for part in at_path(holder, path):
        if isinstance(part, dict):
            found |= {id: entry for id, entry in part.items() if isinstance(entry, dict)}
        elif isinstance(part, list):
            found |= {str(e.get(key, n)): e for n, e in enumerate(part, 1) if isinstance(e, dict)}
    return found


class RoleFiller:
    """A RoleFiller finds records for one case number. Conditions see the data before the task's set-up."""

    def __init__(self, template: Template, domain: Domain, number: int) -> None:
        self.template, self.domain, self.wording = template, domain, template.wording_of(number)
        self.names = list(template.records)
        self.condition_errors: dict[str, TemplateError | None] = {}
        """By condition: why it could never be worked out, or None once it has been."""
        self._tried = 0
        tables = domain.start.base.tables
        for name, role in template.records.items():
            if role.table and role.table not in tables:
                meant = closest(role.table, tables)
                fix = f"Did you mean “{meant}”?" if meant else f"Its tables are {', '.join(tables)}."
                raise TemplateError(f"{domain.name} has no table “{role.table}”.", fix, ("records", name, "table"))

    def leads(self) -> list[str]:
        """Return the ids that could fill the first role. No two cases share one."""
        return list(self._pool(self.names[0], {}))

    def cases(self, lead: str) -> Iterator[dict[str, str]]:
        """Yield each way to fill the roles that starts with this lead, as the ids that a case lists."""
        self._tried = 0
        for chosen in self._extend({}, lead):
            yield {name: chosen[name].id for name, role in self.template.records.items() if not role.id}

    def records_of(self, ids: Ids) -> dict[str, Filled]:
        """Return the records of a listed case. Raise if they don't fit, as after a change to the data."""
        chosen: dict[str, Filled] = {}
        fix = "Correct the case, or run `goldsmith template fill` to replace it."
        for name, role in self.template.records.items():
            pool = self._pool(name, chosen)
            id = next(iter(pool), None) if role.id else ids.get(name)
            if id is None or id not in pool:
                raise TemplateError(f"There is no {name}{f' {id}' if id else ''} that this case could use.", fix)
            chosen[name] = Filled(id, pool[id])
            if unmet := self._unmet(name, chosen):
                if trouble := self.condition_errors[unmet]:
                    raise trouble
                raise TemplateError(f"The {name} {id} does not meet “{unmet}”.", fix)
        return chosen

    def _extend(self, chosen: dict[str, Filled], lead: str) -> Iterator[dict[str, Filled]]:
        if len(chosen) == len(self.names):
            yield chosen
            return
        name = self.names[len(chosen)]
        pool = self._pool(name, chosen)
        ids = list(pool) if chosen else [lead]
        # Each customer starts somewhere else in the list, or every case would take the catalog's first entry.
        turn = crc32(f"{name} {lead}".encode()) % max(len(ids), 1)
        for id in ids[turn:] + ids[:turn]:
            self._tried += 1
            if self._tried > MOST_TRIED:
                return
            longer = {**chosen, name: Filled(id, pool[id])}
            if not self._unmet(name, longer):
                yield from self._extend(longer, lead)

    def _pool(self, name: str, chosen: Mapping[str, Filled]) -> Mapping[str, Json]:
        role = self.template.records[name]
        if role.inside:
            holder, _, path = role.inside.partition(".")
            pool: Mapping[str, Json] = entries_of(chosen[holder], path, role.key)
        else:
            pool = self.domain.start.base.tables[role.table]
        if role.id:
            blanks = Blanks(self.wording)
            blanks.known |= chosen
            id = blanks.fill(role.id, ("records", name, "id"))
            return {id: pool[id]} if isinstance(id, str) and id in pool else {}
        if role.table and (customer := self._customer(chosen)):
            own = self.domain.records_of(self.domain.start, customer, role.table)
            pool = _without(pool, own) if role.others else own
        taken = {record.id for other, record in chosen.items() if _same_source(self.template.records[other], role)}
        return _without(pool, taken)

    def _customer(self, chosen: Mapping[str, Filled]) -> str | None:
        table = self.domain.settings.customers
        return next((chosen[name].id for name in chosen if table and self.template.records[name].table == table), None)

    def _unmet(self, name: str, chosen: Mapping[str, Filled]) -> str:
        """Return the first condition that is not met, or an empty text.

        One that can't be worked out counts as not met, since this record may only lack a field that others have.
        """
        for condition in self.template.records[name].where:
            try:
                met = holds(condition, {**self.wording, **chosen})
                self.condition_errors[condition] = None
            except ExpressionError as error:
                met = False
                trouble = TemplateError(str(error), "Correct the condition.", ("records", name, "where"))
                self.condition_errors.setdefault(condition, trouble)
            if not met:
                return condition
        return ""


def _without(pool: Mapping[str, Json], ids: Collection[str]) -> Mapping[str, Json]:
    if not ids:
        return pool  # A whole table is costly to copy.
    return {id: record for id, record in pool.items() if id not in ids}


def _same_source(one: Role, other: Role) -> bool:
    return (one.table, one.inside) == (other.table, other.inside)
