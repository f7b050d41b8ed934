"""A task's tools and its customer over MCP, so that an outside agent can be tried and graded."""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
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
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
# The SDK's client kills a server two seconds after asking it to stop, and grading needs most of that time.
_SECONDS_FOR_A_LAST_CALL = 0.3


class Session:
    """A session is one client's conversations, one after another. Each is graded as it ends, and given to `keep`."""

    def __init__(self, environment: Environment, keep: Callable[[TrialResult], None]) -> None:
        self._environment = environment
        self._keep = keep
        self._opening = ""
        self._started = 0
        self._open = False
        self._lock = threading.Lock()

    def call(self, tool: str, arguments: dict[str, Json]) -> tuple[str, bool]:
        """Return the answer to the client's call, and whether that answer is an error."""
        with self._lock:
            try:
                return self._call(tool, arguments)
            except GoldsmithError as error:
                return str(error), True

    def close(self) -> None:
        """Grade the open conversation as it stands, without waiting for a customer's model that is still writing."""
        if self._lock.acquire(timeout=_SECONDS_FOR_A_LAST_CALL):
            try:
                if self._open:
                    self._ended(self._environment.finish())
            finally:
                self._lock.release()
        elif self._open:
            try:
                result = self._environment.finish()
            except GoldsmithError:
                # The call under way has ended the conversation itself, so wait until it has kept the result.
                with self._lock:
                    return
            self._ended(result)

    def _call(self, tool: str, arguments: dict[str, Json]) -> tuple[str, bool]:
        if not self._open and (tool == START or not self._started):
            policy, first = self._environment.reset(self._started)
            self._opening = f"{policy['content']}\n\nThe customer says: {first['content']}"
            self._started += 1
            self._open = True
        if not self._open:
            return f"The conversation is over. {START} begins another, on fresh state.", True
        if tool == START:
            return self._opening, False
        if tool == FINISH:
            return self._ended(self._environment.finish()), False
        if tool != SAY:
            step = self._environment.step({"tool_calls": [{"name": tool, "arguments": arguments}]})
        elif isinstance(arguments.get("message"), str):
            step = self._environment.step(arguments["message"])
        else:
            return f"{SAY} needs the argument message, as text.", True
        parts = [message["content"] for message in step.messages]
        # A call on which the domain's code did not finish has no result, and ends the conversation.
        failed = tool != SAY and (not parts or parts[0].startswith("Error: "))
        if step.result:
            parts.append(self._ended(step.result))
        return "\n\n".join(parts), failed

    def _ended(self, result: TrialResult) -> str:
        self._keep(result)
        self._open = False
        return f"The conversation is over. {verdict_line(result)}"


def serve(environment: Environment, keep: Callable[[TrialResult], None]) -> None:
    """Serve on standard input and output until the client leaves or the process is told to stop.

    Either way, a conversation that is still open is graded as it stands.
    """
    session = Session(environment, keep)
    server = _server(session, _tools(environment))

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            # In mcp 1, whatever a domain's tool printed would land among the protocol's messages.
            with redirect_stdout(sys.stderr):
                await server.run(reading, writing, server.create_initialization_options())

    def close_undisturbed() -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        session.close()

    def close_and_stop(number: int, frame: object) -> None:
        # An exception would not end the server, which waits for its input on a thread that can't be interrupted.
        close_undisturbed()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for number in _STOP_SIGNALS:
        signal.signal(number, close_and_stop)
    try:
        anyio.run(run)
    finally:
        close_undisturbed()


def _tools(environment: Environment) -> list[types.Tool]:
    tools = {}
    for tool in (*_OWN_TOOLS, *environment.tools):
        name, description, schema = (tool["function"][key] for key in ("name", "description", "parameters"))
        if name in tools:
            raise GoldsmithError(f"Over MCP, a domain's tool can't be called {START}, {SAY} or {FINISH}. Rename it.")
        # mcp 1 and 2 name their attributes differently, but both read the protocol's own names.
        tools[name] = types.Tool.model_validate({"name": name, "description": description, "inputSchema": schema})
    return list(tools.values())


def _server(session: Session, tools: list[types.Tool]) -> Any:
    """Return a server of mcp 1, which takes its handlers through decorators, or of mcp 2, which takes arguments."""

    async def answer(tool: str, arguments: dict[str, Json]) -> types.CallToolResult:
        text, failed = await anyio.to_thread.run_sync(session.call, tool, arguments)
        return types.CallToolResult.model_validate({"content": [{"type": "text", "text": text}], "isError": failed})

    if hasattr(Server, "call_tool"):

        async def listed() -> list[types.Tool]:
            return tools

        server: Any = Server("goldsmith", instructions=_INSTRUCTIONS)
        server.list_tools()(listed)
        # A call with wrong arguments is part of the conversation, so the domain must be the one to refuse it.
        server.call_tool(validate_input=False)(answer)
        return server

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(_: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
        return await answer(request.name, request.arguments or {})

    return Server("goldsmith", instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool)
