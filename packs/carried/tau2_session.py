"""One conversation's database in τ², and the functions that exported tasks call on it. Nothing here imports τ²."""

import hashlib
from collections.abc import Mapping

from basics.values import Json, patched, thaw
from domains.kit import Actor, Call, Domain, Outcome, ToolError
from packs.carried.assertions import assertion_holds

ACTORS: dict[str, Actor] = {"assistant": "agent", "user": "customer"}

PUT_RECORDS = "goldsmith_put_records"
"""This set-up function takes `records`, each a table, an id and the whole record. Null deletes a record."""
HOLDS = "goldsmith_holds"
"""This assertion takes `assertion`, one of Goldsmith's. τ²'s own can only ask a function for true or false."""
FIELDS_ARE = "goldsmith_fields_are"
"""This assertion takes a `table`, an `id` and `fields`, which the record must have, or their equivalents."""
CALLED = "goldsmith_called"
"""This assertion takes `tools`, and holds once a call to any of them has succeeded in the conversation."""


class Session:
    """A session is what both of τ²'s toolkits hold as their database."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.state = domain.start
        self._succeeded: set[str] = set()

    def call(self, call: Call) -> Outcome:
        """Run a call of the agent's or the customer's."""
        outcome = self.domain.apply(self.state, call)
        self.state = outcome.after
        if outcome.ok:
            self._succeeded.add(call.tool)
        return outcome

    def patch(self, tables: Mapping[str, Json]) -> None:
        """Merge fields into records, as τ²'s `initialization_data` does."""
        for table, records in tables.items():
            for id, fields in records.items():
                merged = patched(thaw(self.state.record(table, id)), fields)
                self.state = self.state.with_records({(table, id): merged})

    def set_up(self, side: str, function: str, arguments: Json) -> Json:
        """Run one of τ²'s `initialization_actions`, and return its result. Raises `ToolError` if it fails."""
        if function == PUT_RECORDS:
            self.state = self.state.with_records({(table, id): record for table, id, record in arguments["records"]})
            return None
        outcome = self.domain.apply(self.state, Call(function, arguments, ACTORS[side]), setup=True)
        if outcome.failure:
            raise ToolError(outcome.failure.message)
        self.state = outcome.after
        return outcome.result

    def holds(self, side: str, function: str, arguments: Json, expected: bool) -> bool:
        """Return whether one of τ²'s `env_assertions` is met."""
        if function == CALLED:
            return any(tool in self._succeeded for tool in arguments["tools"]) == expected
        if function == HOLDS:
            return assertion_holds(arguments["assertion"], self.domain, self.state) == expected
        if function == FIELDS_ARE:
            return self._has_fields(**arguments) == expected
        on_tool = {"tool": function, "arguments": arguments, "actor": ACTORS[side], "equals": expected}
        return assertion_holds(on_tool, self.domain, self.state)

    def get_hash(self) -> str:
        """Return a hash that two sessions share exactly when the domain counts their states as the same."""
        return hashlib.sha256(self.domain.fingerprint(self.state).encode()).hexdigest()

    def model_dump(self, **_: object) -> Json:
        """Return the whole database, as τ²'s own do."""
        return thaw(self.state.data())

    def _has_fields(self, table: str, id: str, fields: Json) -> bool:
        record = self.state.record(table, id)
        if record is None:
            return False
        wanted = self.state.with_records({(table, id): {**record, **fields}})
        return self.domain.fingerprint(wanted) == self.domain.fingerprint(self.state)
