"""Making calls in a τ² environment, in whichever state Goldsmith asks for.

A domain may keep state anywhere: in its databases, on its toolkits, or in objects that the two share. So a state is
never rebuilt from its records. It is named by its history, the steps that led to it, and reached as τ²'s own grader
reaches it: by taking those steps in a fresh environment. The environment in use is kept for as long as each history
continues the last, which makes a replay cost one call a step.

A step is a call, as `{tool, actor, kind, arguments}`, or an edit that Goldsmith made, as `{records}`.
"""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python
from tau2.data_model.tasks import InitializationData

from . import repeatability
from .describing import toolkits_of
from .fresh_starts import FreshStarts, pickled
from .layout import Layout, Tables
from .protocol import START_DATA

_REQUESTORS = {"agent": "assistant", "customer": "user"}


class DataDoesNotFit(Exception):
    """An edit gives data that the domain's own model refuses."""


def as_json(value: Any) -> Any:
    """Return a value as JSON. What JSON has no type for becomes text, as it does in τ²'s hashes."""
    return to_jsonable_python(value, fallback=str, inf_nan_mode="strings", bytes_mode="base64")


def databases_of(environment: Any) -> dict[str, Any]:
    """Return an environment's databases by side. One that both sides share is the agent's."""
    found: dict[str, Any] = {}
    for side, toolkit in toolkits_of(environment).items():
        if toolkit.db is not None and toolkit.db is not found.get("agent"):
            found[side] = toolkit.db
    return found


def differences(before: Tables, after: Tables) -> list[tuple[str, str, Any]]:
    """Return the table, id and new record of each record that differs. A deleted record is None."""
    found = []
    for table in {**before, **after}:
        old, new = before.get(table, {}), after.get(table, {})
        if old != new:
            found += [(table, id, new.get(id)) for id in {**old, **new} if old.get(id) != new.get(id)]
    return found


class Player:
    """A player holds one live environment of a domain."""

    def __init__(self, factory: Callable[[], Any], layouts: dict[str, Layout]) -> None:
        self._fresh_starts, self._layouts = FreshStarts(factory), layouts
        self._tables: Tables | None = None
        self._start_afresh()
        self._classes = {side: type(database) for side, database in databases_of(self.environment).items()}
        self.own_tables = self.tables()
        # The search tries many calls from one state, and this spares dumping that state for each.
        self._last_start: tuple[list[str], Tables] = ([], self.own_tables)

    def call(self, history: list[str], step: str) -> dict[str, Any]:
        """Make a call after a history. Return its `result` or `error`, its `changes`, and whether it `had_effect`."""
        self._go_to(history)
        if self._last_start[0] != history:
            self._last_start = (history, self.tables())
        tables, attributes = self._last_start[1], self._attributes()
        call = json.loads(step)
        repeatability.unrepeatable.clear()
        answer = self._make(call)
        answer["unrepeatable"] = sorted(repeatability.unrepeatable)
        answer["changes"] = differences(tables, self.tables())
        may_hide_effect = None in attributes.values() and call["kind"] != "read"
        answer["had_effect"] = bool(answer["changes"]) or may_hide_effect or attributes != self._attributes()
        if answer["had_effect"]:
            self._record(step, call)
        return answer

    def tables(self) -> Tables:
        """Return the live databases as tables."""
        if self._tables is None:
            self._tables = {}
            for side, database in self._databases().items():
                self._tables |= self._layouts[side].flattened(as_json(database.model_dump()))
        return self._tables

    def _databases(self) -> dict[str, Any]:
        databases = databases_of(self.environment)
        # After `user_data`, τ² points the agent's toolkit at the customer's database, and the agent's is gone.
        agents_class = type(databases.get("agent"))
        if agents_class is self._classes.get("customer") and agents_class is not self._classes.get("agent"):
            return {"customer": databases["agent"]}
        # After `update_db` on one toolkit, two that shared a database have one each. Only the agent's has tables.
        return {side: database for side, database in databases.items() if side in self._layouts}

    def _start_afresh(self) -> None:
        self.environment = self._fresh_starts.environment()
        self._history: list[str] = []
        self._calls_made: Counter[str] = Counter()
        self._tables = None

    def _go_to(self, history: list[str]) -> None:
        if history[: len(self._history)] != self._history:
            self._start_afresh()
        for step in history[len(self._history) :]:
            value = json.loads(step)
            if "records" in value:
                self._edit(value["records"])
            else:
                self._make(value)
            self._record(step, value)

    def _record(self, step: str, value: dict[str, Any]) -> None:
        self._history.append(step)
        self._calls_made[value.get("tool", "")] += 1

    def _make(self, call: dict[str, Any]) -> dict[str, Any]:
        self._tables = None
        # A tool's first call always draws the same ids, whatever other tools were called before it.
        with repeatability.seeded(f"{call['tool']} {self._calls_made[call['tool']]}"):
            try:
                result = self._result_of(call)
            except Exception as error:
                return {"error": str(error) or type(error).__name__}
        return {"result": as_json(result)}

    def _result_of(self, call: dict[str, Any]) -> Any:
        environment, name, arguments = self.environment, call["tool"], call["arguments"]
        if name == START_DATA:
            return environment.set_state(InitializationData(**arguments), None, [])
        if call["kind"] == "setup":
            result = getattr(toolkits_of(environment)[call["actor"]], name)(**arguments)
        else:
            result = environment.make_tool_call(name, requestor=_REQUESTORS[call["actor"]], **arguments)
        environment.sync_tools()
        return result

    def _edit(self, records: list[tuple[str, str, Any]]) -> None:
        tables = {name: dict(table) for name, table in self.tables().items()}
        for table, id, record in records:
            if record is None:
                tables.get(table, {}).pop(id, None)
            else:
                tables.setdefault(table, {})[id] = record
        edited = {table for table, _, _ in records}
        replacements = []
        for side, old in self._databases().items():
            layout = self._layouts[side]
            if edited & {layout.rest, *(collection.table for collection in layout.collections)}:
                try:
                    replacements.append((old, type(old).model_validate(layout.nested(tables))))
                except ValueError as error:
                    raise DataDoesNotFit(_first_complaint(error)) from None
        for old, new in replacements:
            for toolkit in toolkits_of(self.environment).values():
                if toolkit.db is old:
                    toolkit.db = new
        self._tables = None

    def _attributes(self) -> dict[tuple[Any, str], bytes | None]:
        """Return what the domain keeps outside its records, pickled. What can't be pickled is None."""
        toolkits = list(toolkits_of(self.environment).values())
        databases = list(databases_of(self.environment).values())
        known = {id(part) for part in (self.environment, *toolkits, *databases)}
        holders = [vars(part) for part in (self.environment, *toolkits)]
        holders += [getattr(database, "__pydantic_private__", None) or {} for database in databases]
        attributes = self._fresh_starts.variables()
        for number, holder in enumerate(holders):
            for name, value in holder.items():
                if id(value) not in known:
                    attributes[number, name] = pickled(value)
        return attributes


def _first_complaint(error: Any) -> str:
    if not hasattr(error, "errors"):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
