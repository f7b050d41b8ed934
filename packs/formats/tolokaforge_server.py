"""The domain's tools as tolokaforge calls them. This file is copied into each exported task, beside the domain kit.

It speaks the few MCP messages itself, since tolokaforge and Goldsmith need versions of the MCP library that conflict.
"""

import importlib
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from basics.values import Json, at_path, canonical, canonical_json, thaw
from domains.kit import Call, Domain, State, Tool
from domains.kit.policy import Policy
from domains.kit.settings import Settings
from domains.kit.state import Base

KEY = "_key"
"""tolokaforge holds a table as a list, so each record carries its id in this field."""
OUTCOME = "goldsmith_outcome"
"""Where tolokaforge can't judge an end state itself, the server does, and reports in this table. No tool sees it."""
Tables = dict[str, list[Json]]


def as_tables(state: State) -> Tables:
    return {name: [{KEY: id, **record} for id, record in rows.items()] for name, rows in state.data().items()}


def outcome_table(right: bool) -> Tables:
    return {OUTCOME: [{KEY: "outcome", "right": right}]}


def _as_state(data: Tables, settings: Settings) -> State:
    tables = {
        name: {row[KEY]: {field: value for field, value in row.items() if field != KEY} for row in rows}
        for name, rows in data.items()
        if name != OUTCOME
    }
    return State(Base(tables, settings.clock, {name: table.noun for name, table in settings.tables.items()}))


@dataclass(frozen=True)
class ServedTool:
    domain: Domain
    tool: Tool

    @property
    def mutates_state(self) -> bool:
        return self.tool.kind == "write"

    def invoke(self, data: Tables, **arguments: Json) -> Json:
        """How tolokaforge replays a golden action."""
        result, failed = self.run(data, arguments)
        return {"error": result} if failed else result

    def run(self, data: Tables, arguments: dict[str, Json]) -> tuple[Json, bool]:
        """Changes `data` in place. Returns the result or the refusal, and whether it is a refusal."""
        call = Call(self.tool.name, arguments, self.tool.actor)
        outcome = self.domain.apply(_as_state(data, self.domain.settings), call)
        for (table, id), record in outcome.after.overlay.items():
            rows = {row[KEY]: row for row in data[table]} | {id: None if record is None else {KEY: id, **thaw(record)}}
            data[table] = [row for row in rows.values() if row is not None]
        return (outcome.failure.message, True) if outcome.failure else (canonical(outcome.result), False)


class Server:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        described = self._read("domain.json")
        declared = {k: v for name in described["modules"] for k, v in vars(importlib.import_module(name)).items()}
        public = {name: value for name, value in declared.items() if not name.startswith("_")}
        domain = Domain(folder, Settings.model_validate(described["settings"]), Policy("", {}), public, {})
        self.domain = domain
        self.tools = {name: ServedTool(domain, tool) for name, tool in domain.tools.items() if tool.kind != "setup"}

    def serve(self) -> None:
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
        return {"result": {}} if method == "ping" else {"error": {"code": -32601, "message": f"No method {method}."}}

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
        keys = {(table, id) for state in (start, now) for table, rows in state.data().items() for id in rows}
        end = start.with_records(
            {key: now.record(*key) for key in sorted(keys) if now.record(*key) != start.record(*key)}
        )
        if "records" in wanted:
            golden = start.with_records({(table, id): record for table, id, record in wanted["records"]})
            if self.domain.fingerprint(end) != self.domain.fingerprint(golden):
                return False
        return all(self._holds(assertion, end) for assertion in wanted["assertions"])

    def _holds(self, assertion: Json, state: State) -> bool:
        if assertion["tool"]:
            call = Call(assertion["tool"], assertion["arguments"], assertion["actor"])
            outcome = self.domain.apply(state, call, setup=True)
            return outcome.ok and canonical_json(outcome.result) == canonical_json(assertion["equals"])
        found = at_path(state.record(assertion["table"], assertion["id"]) or {}, assertion["field"])
        value = found if "*" in assertion["field"].split(".") else next(iter(found), None)
        return canonical_json(value) == canonical_json(assertion["equals"])

    def _read(self, name: str) -> Json:
        return json.loads((self.folder / name).read_text("utf-8"))
