"""A local server that speaks OpenAI's chat API and plays scripted replies, faults included.

A script belongs to a model's name. It is a function of the request, or a list that each seed plays from its start.
An entry is text, `calls(...)`, `fault(...)` or a whole message.
"""

import json
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from trials.settings import ModelSettings, TrialSettings

STOP = "###STOP###"


def calls(*pairs, text=None):
    """Each pair is a tool and its arguments: a dict, or text to send as it is."""
    made = [
        {
            "id": f"call_{number}",
            "type": "function",
            "function": {"name": tool, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)},
        }
        for number, (tool, arguments) in enumerate(pairs)
    ]
    return {"content": text, "tool_calls": made}


def fault(status, message="It went wrong.", retry_after="0"):
    return {"status": status, "message": message, "retry_after": retry_after}


def scripts_of(turns):
    """The agent's and the customer's scripts that play these turns again."""
    scripts = {"agent": [], "customer": []}
    for turn in turns:
        made = [(call.tool, dict(call.arguments)) for call in turn.calls]
        scripts[turn.actor].append(calls(*made, text=turn.text or None) if made else turn.text)
    return scripts


class ScriptedServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.lock = threading.Lock()
        self.play()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Tests kill clients on purpose."""

    def play(self, **scripts):
        self.scripts, self.requests, self.positions = scripts, [], Counter()

    def model(self, name, **more):
        return ModelSettings(name=f"openai/{name}", api_base=self.url, **more)

    def settings(self, model=None, **more):
        model = model or {}
        return TrialSettings(
            agent_model=self.model("agent", **model), customer_model=self.model("customer", **model), **more
        )

    def sent_to(self, name):
        return [request for request in self.requests if request["model"] == name]

    def answer(self, request):
        script, key = self.scripts[request["model"]], (request["model"], request.get("seed"))
        with self.lock:
            self.requests.append(request)
            position = self.positions[key]
            self.positions[key] += 1
        if callable(script):
            return script(request)
        return script[position] if position < len(script) else STOP if key[0] == "customer" else "Goodbye."


def _broken_history(messages):
    """As real providers do, refuse a call with no result or with arguments that are not JSON."""
    for at, message in enumerate(messages):
        made = message.get("tool_calls") or []
        if [call["id"] for call in made] != [m.get("tool_call_id") for m in messages[at + 1 : at + 1 + len(made)]]:
            return fault(400, "Each tool call must be followed by its result.")
        for call in made:
            try:
                json.loads(call["function"]["arguments"])
            except ValueError:
                return fault(400, "A tool call's arguments are not JSON.")
    return None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request["authorization"] = self.headers.get("Authorization")
        entry = _broken_history(request["messages"]) or self.server.answer(request)
        entry = {"content": entry} if isinstance(entry, str) else entry
        if "status" in entry:
            body = {"error": {"message": entry["message"]}}
        else:
            reason = "tool_calls" if entry.get("tool_calls") else "stop"
            body = {
                "id": "scripted",
                "object": "chat.completion",
                "created": 0,
                "model": request["model"],
                "choices": [{"index": 0, "message": {"role": "assistant", **entry}, "finish_reason": reason}],
                "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
            }
        content = json.dumps(body).encode()
        self.send_response(entry.get("status", 200))
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        if entry.get("retry_after"):
            self.send_header("Retry-After", entry["retry_after"])
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
