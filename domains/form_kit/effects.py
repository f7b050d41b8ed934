"""Making the changes that a tool's effects describe.

Every formula is worked out against the records as they were before the call, so that a specialist need not think about
order. The changes are then made one after another, so two that add to the same amount both count. Removals come last,
since they move the entries of a list.
"""

from itertools import count

from basics.cel import ExpressionError
from basics.values import Json, Record, canonical, canonical_json, thaw
from domains.form_kit.definitions import Effect, NewId
from domains.form_kit.evaluation import Place, Scope, Value, tidy
from domains.kit.state import Db


class Changes:
    """Changes are the effects of one call. `before` is the scope of their formulas, and `db` takes the edits."""

    def __init__(self, before: Scope, db: Db) -> None:
        self._before, self._db = before, db
        self._removals: list[tuple[list[Json], Json]] = []
        self._deletions: list[Place] = []
        self.places: list[Place] = []
        """These are the records and entries that were changed or made, in order."""

    def make(self, effects: tuple[Effect, ...]) -> None:
        """Make all the changes."""
        for effect in effects:
            if effect.called:
                self._before.give(effect.called, None)
            if not self._before.holds(effect.when):
                continue
            if effect.do == "create":
                self._create(effect)
                continue
            targets = self._before.evaluate(effect.on)
            for target in targets if isinstance(targets, list) else [targets]:
                if target is not None:
                    self._change(effect, target)
        for entries, unwanted in self._removals:
            entries[:] = [entry for entry in entries if canonical_json(entry) != canonical_json(unwanted)]
        self._delete()

    def _change(self, effect: Effect, target: Value) -> None:
        place = self._before.held(target).place
        if not place:
            raise ExpressionError("what it changes is not in any table")
        self._before.give("it", target)
        if effect.do == "add_entry":
            self._add_entry(effect, place)
            return
        self.places.append(place)
        if effect.do == "delete":
            self._deletions.append(place)
        for path, formula in effect.fields.items():
            group, key = _group_for(self._editable(place), path)
            self._change_field(effect, group, key, self._data(formula))

    def _change_field(self, effect: Effect, group: Json, key: str, value: Json) -> None:
        present = group.get(key)
        if effect.do == "set":
            group[key] = value
        elif effect.do == "add":
            if type(value) not in (int, float) or type(present or 0) not in (int, float):
                raise ExpressionError(f"it adds to {key}, and one of the two is not a number")
            group[key] = canonical(tidy((present or 0) + value))
        else:
            if not isinstance(present or [], list):
                raise ExpressionError(f"{key} is not a list")
            entries = group[key] = present or []
            for one in value if isinstance(value, list) else [value]:
                if effect.do == "append":
                    entries.append(one)
                else:
                    self._removals.append((entries, one))

    def _create(self, effect: Effect) -> None:
        assert effect.id
        table = self._db[effect.table]
        id = self._free_id(effect.id, table)
        self._note_made(effect, table.add(id, self._new_record(effect, id)), (effect.table, id))

    def _add_entry(self, effect: Effect, place: Place) -> None:
        group, key = _group_for(self._editable(place), effect.field)
        if group.get(key) is None:
            group[key] = Record() if effect.id else []
        entries = group[key]
        position: str | int
        if isinstance(entries, list):
            taken = [entry.get(effect.id.field) for entry in entries if isinstance(entry, dict) and effect.id]
            position = len(entries)
            entries.append(self._new_record(effect, self._free_id(effect.id, taken) if effect.id else ""))
        elif isinstance(entries, dict) and effect.id:
            position = self._free_id(effect.id, entries)
            entries[position] = self._new_record(effect, position)
        else:
            raise ExpressionError(f"{key} is not a list, or its entries need ids")
        self._note_made(effect, entries[position], (*place, *effect.field.split("."), position))

    def _note_made(self, effect: Effect, record: Json, place: Place) -> None:
        self.places.append(place)
        if effect.called:
            self._before.give(effect.called, self._before.value_of(thaw(record), place))

    def _new_record(self, effect: Effect, id: str) -> Record:
        record = Record()
        if effect.id and effect.id.field:
            record[effect.id.field] = id
        for path, formula in effect.fields.items():
            group, key = _group_for(record, path)
            group[key] = self._data(formula)
        return record

    def _free_id(self, new: NewId, taken: Json) -> str:
        ids = (f"{self._data(new.prefix)}{number:0{new.digits}}" for number in count(new.first))
        return next(id for id in ids if id not in taken)

    def _delete(self) -> None:
        # Inner entries go before what holds them, and the later entries of a list before the earlier ones.
        for place in sorted(set(self._deletions), reverse=True):
            table, id, *path = place
            if path:
                del self._editable(place[:-1])[path[-1]]
            else:
                self._db[table].delete(id)
        self.places = [place for place in self.places if place not in self._deletions]

    def _data(self, formula: str) -> Json:
        return thaw(self._before.data_of(self._before.evaluate(formula)), Record)

    def _editable(self, place: Place) -> Json:
        table, id, *path = place
        part = self._db[table].edit(id)
        for key in path:
            part = part[key]
        return part


def _group_for(record: Json, path: str) -> tuple[Json, str]:
    """Return the group that holds the field at a dotted path, and the field's name. Missing groups are made."""
    *groups, key = path.split(".")
    for name in groups:
        if record.get(name) is None:
            record[name] = Record()
        record = record[name]
        if not isinstance(record, dict):
            raise ExpressionError(f"{name} has no fields inside it")
    return record, key
