"""The domain's tools as tolokaforge calls them. This file is copied into each exported task, beside the domain kit.

It speaks the few MCP messages itself, since tolokaforge and Goldsmith need versions of the MCP library that conflict.
"""

import importlib
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from domains.kit import Call, Domain, Json, State, Tool
from domains.kit.policy import Policy
from domains.kit.settings import Settings
from domains.kit.state import Base
from domains.kit.values import canonical, thaw

KEY = "_key"
"""tolokaforge holds a table as a list, so each record carries its id in this field."""
Tables = dict[str, list[Json]]


def as_tables(state: State) -> Tables:
    return {name: [{KEY: id, **record} for id, record in rows.items()] for name, rows in state.data().items()}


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
        settings = self.domain.settings
        tables = {
            name: {row[KEY]: {field: value for field, value in row.items() if field != KEY} for row in rows}
            for name, rows in data.items()
        }
        base = Base(tables, settings.clock, {name: table.noun for name, table in settings.tables.items()})
        outcome = self.domain.apply(State(base), Call(self.tool.name, arguments, self.tool.actor))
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
            return data, False
        if name == "_tolokaforge_set_state_":
            data.clear()
            data.update(json.loads(arguments["state_json"]))
            return {"status": "ok"}, False
        return self.tools[name].run(data, arguments) if name in self.tools else (f"There is no tool {name}.", True)

    def _read(self, name: str) -> Json:
        return json.loads((self.folder / name).read_text("utf-8"))
