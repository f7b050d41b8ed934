"""A task's tools and its customer over MCP, so that an outside agent can be tried and graded."""

import threading
from collections.abc import Callable
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from basics.errors import GoldsmithError
from basics.values import Json
from trials.chat import function
from trials.environment import Environment
from trials.results import TrialResult
from trials.transcripts import verdict_line

START, SAY, FINISH = "start_conversation", "say_to_customer", "finish_conversation"
_NOTHING = {"type": "object", "properties": {}}
_OWN_TOOLS = [
    function(START, "Take the call. Returns your policy and the customer's first message.", _NOTHING),
    function(
        SAY,
        "Send the customer a message, and get their answer. They see nothing else that you write.",
        {"type": "object", "properties": {"message": {"type": "string"}}, "required": ["message"]},
    ),
    function(FINISH, "End the conversation, once you have told the customer all that they need.", _NOTHING),
]
_INSTRUCTIONS = f"You are a customer service agent. Call {START} first. Speak to the customer only through {SAY}."


class Line:
    """One client's conversations, one after another. Each is graded when it ends, and handed to `keep`."""

    def __init__(self, environment: Environment, keep: Callable[[TrialResult], None]) -> None:
        self._environment, self._keep = environment, keep
        self._opening = ""
        self._count, self._open = 0, False
        self._lock = threading.Lock()

    def call(self, tool: str, arguments: dict[str, Json]) -> tuple[str, bool]:
        """The answer, and whether it is an error."""
        with self._lock:
            try:
                return self._call(tool, arguments)
            except GoldsmithError as error:
                return str(error), True

    def hang_up(self) -> None:
        with self._lock:
            if self._open:
                self._ended(self._environment.finish())

    def _call(self, tool: str, arguments: dict[str, Json]) -> tuple[str, bool]:
        if not self._open and (tool == START or not self._count):
            policy, first = self._environment.reset(self._count)
            self._opening = f"{policy['content']}\n\nThe customer says: {first['content']}"
            self._count, self._open = self._count + 1, True
        if not self._open:
            return f"The conversation is over. {START} begins another, on fresh state.", True
        if tool == START:
            return self._opening, False
        if tool == FINISH:
            return self._ended(self._environment.finish()), False
        if tool == SAY and not isinstance(arguments.get("message"), str):
            return f"{SAY} needs the argument message, as text.", True
        request = {"tool_calls": [{"name": tool, "arguments": arguments}]}
        step = self._environment.step(arguments["message"] if tool == SAY else request)
        parts = [message["content"] for message in step.messages]
        failed = tool != SAY and parts[0].startswith("Error: ")
        return "\n\n".join(parts + ([self._ended(step.result)] if step.result else [])), failed

    def _ended(self, result: TrialResult) -> str:
        self._open = False
        self._keep(result)
        return f"The conversation is over. {verdict_line(result)}"


def serve(environment: Environment, keep: Callable[[TrialResult], None]) -> None:
    """On standard input and output, until the client leaves. A conversation still open is graded as it stands."""
    line = Line(environment, keep)
    described = [tool["function"] for tool in (*_OWN_TOOLS, *environment.tools)]
    if len({tool["name"] for tool in described}) < len(described):
        raise GoldsmithError(f"Over MCP, a domain's tool can't be called {START}, {SAY} or {FINISH}. Rename it.")
    tools = [types.Tool(name=t["name"], description=t["description"], input_schema=t["parameters"]) for t in described]

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(_: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
        text, failed = await anyio.to_thread.run_sync(line.call, request.name, request.arguments or {})
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=failed)

    async def run() -> None:
        server = Server("goldsmith", instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    try:
        anyio.run(run)
    finally:
        line.hang_up()
