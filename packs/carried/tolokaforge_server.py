"""The domain's tools as tolokaforge calls them.

It speaks the few MCP messages itself, since tolokaforge and Goldsmith need versions of the MCP library that conflict.
"""

import base64
import json
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from basics.text_files import write_file
from basics.values import Json, canonical, thaw
from domains.kit import Call, Domain, State, Tool
from domains.kit.settings import Settings
from domains.kit.state import Base
from packs.carried.assertions import assertion_holds
from packs.carried.contents import PACKAGE_FOLDER, carried_domain, read_carried

KEY = "_key"
"""tolokaforge holds a table as a list, so each record carries its id in this field."""
OUTCOME = "goldsmith_outcome"
"""Where tolokaforge can't judge an end state itself, the server does, and reports in this table. No tool sees it."""
UNSENT_FILES = "unsent_files.json"
"""tolokaforge sends its runner only some kinds of file. This one holds the package's others, in base 64."""
Tables = dict[str, list[Json]]
_METHOD_NOT_FOUND = -32601  # JSON-RPC's code.


def as_tables(state: State) -> Tables:
    """Return a whole database as tolokaforge holds it."""
    return {name: [{KEY: id, **record} for id, record in rows.items()] for name, rows in state.data().items()}


def outcome_table(right: bool) -> Tables:
    """Return the table in which the server says whether the end state is right."""
    return {OUTCOME: [{KEY: "outcome", "right": right}]}


def _without_key(row: Json) -> Json:
    return {field: value for field, value in row.items() if field != KEY}


def _as_state(data: Tables, settings: Settings) -> State:
    tables = {}
    for name, rows in data.items():
        if name != OUTCOME:
            tables[name] = {row[KEY]: _without_key(row) for row in rows}
    return State(Base(tables, settings.clock, {name: table.noun for name, table in settings.tables.items()}))


@cache
def _restore_unsent_files() -> None:
    for name, content in read_carried(UNSENT_FILES).items():
        file = PACKAGE_FOLDER / name
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_file(file, base64.b64decode(content))


@dataclass(frozen=True)
class ServedTool:
    """A served tool runs one of the domain's tools on tolokaforge's tables."""

    domain: Domain
    tool: Tool

    @property
    def mutates_state(self) -> bool:
        """Return whether the tool writes."""
        return self.tool.kind == "write"

    def invoke(self, data: Tables, **arguments: Json) -> Json:
        """Run a golden action, as tolokaforge does when it replays one."""
        result, failed = self.run(data, arguments)
        return {"error": result} if failed else result

    def run(self, data: Tables, arguments: dict[str, Json]) -> tuple[Json, bool]:
        """Change `data` in place, and return the result or the refusal, and whether it is a refusal."""
        call = Call(self.tool.name, arguments, self.tool.actor)
        outcome = self.domain.apply(_as_state(data, self.domain.settings), call)
        for (table, id), record in outcome.after.overlay.items():
            rows = {row[KEY]: row for row in data[table]} | {id: None if record is None else {KEY: id, **thaw(record)}}
            data[table] = [row for row in rows.values() if row is not None]
        return (outcome.failure.message, True) if outcome.failure else (canonical(outcome.result), False)


class Server:
    """A server answers for the task in one folder."""

    def __init__(self, folder: Path, domain_name: str) -> None:
        self.folder = folder
        _restore_unsent_files()
        self.domain = domain = carried_domain(domain_name)
        self.tools = {name: ServedTool(domain, tool) for name, tool in domain.tools.items() if tool.kind != "setup"}

    def serve(self) -> None:
        """Answer requests on standard input until it closes."""
        data = self._read("initial_state.json")
        answers, sys.stdout = sys.stdout, sys.stderr  # A tool that prints must not break the protocol.
        for line in sys.stdin:
            request = json.loads(line)
            if "id" in request:
                answer = self._answer(data, request["method"], request.get("params") or {})
                print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), file=answers, flush=True)

    def _answer(self, data: Tables, method: str, given: Json) -> Json:
        if method == "initialize":
            about = {"capabilities": {"tools": {}}, "serverInfo": {"name": self.folder.name, "version": "1"}}
            return {"result": {"protocolVersion": given["protocolVersion"], **about}}
        if method == "tools/list":
            listed = [{**tool, "inputSchema": tool["parameters"]} for tool in self._read("fixtures/tools.json")]
            return {"result": {"tools": listed}}
        if method == "tools/call":
            result, failed = self._call(data, given["name"], given.get("arguments") or {})
            text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
            return {"result": {"content": [{"type": "text", "text": text}], "isError": failed}}
        if method == "ping":
            return {"result": {}}
        return {"error": {"code": _METHOD_NOT_FOUND, "message": f"No method {method}."}}

    def _call(self, data: Tables, name: str, arguments: Json) -> tuple[Json, bool]:
        if name == "_tolokaforge_get_state_":
            return (data | outcome_table(self._is_right(data)) if OUTCOME in data else data), False
        if name == "_tolokaforge_set_state_":
            data.clear()
            data.update(json.loads(arguments["state_json"]))
            return {"status": "ok"}, False
        return self.tools[name].run(data, arguments) if name in self.tools else (f"There is no tool {name}.", True)

    def _is_right(self, data: Tables) -> bool:
        wanted, settings = self._read("outcome.json"), self.domain.settings
        start, now = _as_state(self._read("initial_state.json"), settings), _as_state(data, settings)
        keys: set[tuple[str, str]] = set()
        for state in (start, now):
            for table, records in state.data().items():
                keys.update((table, id) for id in records)
        end = start.with_records(
            {key: now.record(*key) for key in sorted(keys) if now.record(*key) != start.record(*key)}
        )
        if "records" in wanted:
            golden = start.with_records({(table, id): record for table, id, record in wanted["records"]})
            if self.domain.fingerprint(end) != self.domain.fingerprint(golden):
                return False
        return all(assertion_holds(assertion, self.domain, end) for assertion in wanted["assertions"])

    def _read(self, name: str) -> Json:
        return json.loads((self.folder / name).read_text("utf-8"))
