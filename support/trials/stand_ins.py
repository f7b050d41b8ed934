"""Local servers that each speak one provider's protocol, and refuse what that provider's documents say it refuses.

A stand-in plays a script, one entry for each request. An entry is text or `calls(...)`, as for the scripted server, or
a `Raw` answer. `ending` is the provider's own code for why each reply ended.
"""

import base64
import hashlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from trials.settings import ModelSettings


@dataclass
class Raw:
    """An answer that is sent as it is. Text is sent as a web page."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


class Refusal(Exception):
    """The request breaks the provider's rule."""


def require(condition, rule):
    if not condition:
        raise Refusal(rule)


class StandIn(ThreadingHTTPServer):
    daemon_threads = True
    name = ""

    def __init__(self, script, ending=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.ending = list(script), ending
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def model(self, **more):
        return ModelSettings(**{"name": self.name, "api_base": self.url, "send_key": False, "retries": 0, **more})

    def answer(self, request):
        self.requests.append(request)
        entry = self.script.pop(0) if self.script else "Goodbye."
        if isinstance(entry, Raw):
            return entry
        entry = {"content": entry} if isinstance(entry, str) else entry
        made = [
            (f"call_{len(self.requests)}_{number}", call["function"]["name"], call["function"]["arguments"])
            for number, call in enumerate(entry.get("tool_calls", ()))
        ]
        try:
            return Raw(200, self.reply(request, entry["content"], made))
        except Refusal as refusal:
            return Raw(400, {"error": {"type": "invalid_request_error", "code": 400, "message": str(refusal)}})

    def reply(self, request, text, calls):
        raise NotImplementedError


class OpenAiChat(StandIn):
    """It refuses a field of a message that it does not know, and uses 1,000 tokens, of which 800 were cached."""

    name = "openai/local"
    own_fields = frozenset()

    def reply(self, request, text, calls):
        for message in request["messages"]:
            known = {"role", "content", "tool_calls", "tool_call_id", "name", *self.own_fields}
            require(message.keys() <= known, f"Unknown fields: {message.keys() - known}")
            if message["role"] == "assistant":
                self.check(message)
        message = {"role": "assistant", "content": text}
        if calls:
            message["tool_calls"] = [
                {"id": id, "type": "function", "function": {"name": tool, "arguments": arguments}}
                for id, tool, arguments in calls
            ]
        self.decorate(message)
        ending = self.ending or ("tool_calls" if calls else "stop")
        usage = {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1010}
        return {
            "id": "stand-in",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": ending}],
            "usage": {**usage, "prompt_tokens_details": {"cached_tokens": 800}},
        }

    def check(self, message):
        """Refuse an earlier reply that has come back changed."""

    def decorate(self, message):
        """Add the provider's own fields to a reply."""


class DeepSeek(OpenAiChat):
    name = "deepseek/deepseek-reasoner"
    own_fields = frozenset({"reasoning_content"})

    def check(self, message):
        require("Privately" in message.get("reasoning_content", ""), "reasoning_content must be passed back.")

    def decorate(self, message):
        message["reasoning_content"] = "Privately, I wonder."


class OpenRouter(OpenAiChat):
    name = "openrouter/some/model"
    own_fields = frozenset({"reasoning", "reasoning_details"})
    details = ({"type": "reasoning.encrypted", "data": "Privately"},)

    def check(self, message):
        require(message.get("reasoning_details") == list(self.details), "reasoning_details must be passed back.")

    def decorate(self, message):
        message.update(reasoning="Privately, I wonder.", reasoning_details=list(self.details))


class ThinkingAloud(OpenAiChat):
    """Its template writes the opening tag, and it wants its thinking back in the text, as MiniMax does."""

    def check(self, message):
        require(message["content"].startswith("<think>Privately, I wonder.</think>"), "The thinking is missing.")

    def decorate(self, message):
        message["content"] = f"Privately, I wonder.</think>\n\n{message['content'] or ''}"


class Refusing(OpenAiChat):
    def decorate(self, message):
        message.update(content=None, refusal="I can't help with that.")


class GeminiAsOpenAi(OpenAiChat):
    name = "openai/gemini-3-pro-preview"

    def check(self, message):
        for call in message.get("tool_calls", [])[:1]:
            signed = call.get("extra_content") == {"google": {"thought_signature": call["id"]}}
            require(signed, "Function call is missing a thought_signature.")

    def decorate(self, message):
        for call in message.get("tool_calls", [])[:1]:
            call["extra_content"] = {"google": {"thought_signature": call["id"]}}


class Gemini(StandIn):
    name = "gemini/gemini-3-pro-preview"
    signature = base64.b64encode(b"Privately").decode()

    def reply(self, request, text, calls):
        for content in request["contents"]:
            called = [part for part in content["parts"] if {"function_call", "functionCall"} & part.keys()]
            for part in called[:1]:
                signature = part.get("thoughtSignature") or part.get("thought_signature")
                require(signature == self.signature, "Function call is missing a thought_signature.")
        parts = [{"text": text}] if text else []
        for _, tool, arguments in calls:
            called = {"name": tool, "args": json.loads(arguments)}
            parts.append({"functionCall": called, "thoughtSignature": self.signature})
        return {
            "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": self.ending or "STOP"}],
            "usageMetadata": {"promptTokenCount": 1000, "candidatesTokenCount": 10, "totalTokenCount": 1010},
        }


class Claude(StandIn):
    """It signs each block of thinking with the prompt, the tools and the messages that came before it."""

    name = "anthropic/claude-sonnet-4-5"
    demands_thinking = True

    def reply(self, request, text, calls):
        require("seed" not in request, "seed: Extra inputs are not permitted")
        if "thinking" in request:
            require(request.get("temperature", 1) == 1, "temperature may only be 1 when thinking is enabled")
        for position, message in enumerate(request["messages"]):
            if message["role"] != "assistant":
                continue
            first = message["content"][0]
            if first["type"] == "thinking":
                require(first["signature"] == self._signature(request, position), "Invalid signature in thinking")
            else:
                require(not self.demands_thinking, "An assistant message must start with its thinking block")
        signature = self._signature(request, len(request["messages"]))
        content = [{"type": "thinking", "thinking": "Privately, I wonder.", "signature": signature}]
        if text:
            content.append({"type": "text", "text": text})
        for id, tool, arguments in calls:
            content.append({"type": "tool_use", "id": id, "name": tool, "input": json.loads(arguments)})
        usage = {"input_tokens": 100, "output_tokens": 10}
        return {
            "id": "stand-in",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": content,
            "stop_reason": self.ending or ("tool_use" if calls else "end_turn"),
            "usage": {**usage, "cache_read_input_tokens": 800, "cache_creation_input_tokens": 100},
        }

    @staticmethod
    def _signature(request, position):
        before = json.dumps([request.get("system"), request.get("tools"), request["messages"][:position]])
        unmarked = json.loads(before, object_hook=lambda part: {k: v for k, v in part.items() if k != "cache_control"})
        return hashlib.sha256(json.dumps(unmarked, sort_keys=True).encode()).hexdigest()


class OpenAiResponses(StandIn):
    name = "openai/responses/gpt-5"

    def reply(self, request, text, calls):
        require("temperature" not in request, "Unsupported parameter: temperature")
        returned = [item for item in request["input"] if item.get("encrypted_content") == "Privately"]
        require(len(returned) == len(self.requests) - 1, "An item was provided without its reasoning item.")
        number = len(self.requests)
        output = [{"type": "reasoning", "id": f"rs_{number}", "summary": [], "encrypted_content": "Privately"}]
        if text:
            content = [{"type": "output_text", "text": text, "annotations": []}]
            output.append({"type": "message", "id": f"msg_{number}", "role": "assistant", "content": content})
        for id, tool, arguments in calls:
            output.append({"type": "function_call", "id": id, "call_id": id, "name": tool, "arguments": arguments})
        return {
            "id": "stand-in",
            "object": "response",
            "created_at": 0,
            "model": request["model"],
            "status": "incomplete" if self.ending else "completed",
            "incomplete_details": {"reason": self.ending} if self.ending else None,
            "output": [{"status": "completed", **item} for item in output],
            "usage": {"input_tokens": 1000, "output_tokens": 10, "total_tokens": 1010},
        }


class Ollama(StandIn):
    """Like Ollama, it says nothing when a conversation overflows its context. It then only talks nonsense."""

    name = "ollama_chat/qwen3"

    def reply(self, request, text, calls):
        tokens = len(json.dumps([request["messages"], request.get("tools")])) // 4
        size = request["options"].get("num_ctx", 4096)
        if tokens > size:
            text, calls = "What policy?", []
        made = [{"function": {"name": tool, "arguments": json.loads(arguments)}} for _, tool, arguments in calls]
        return {
            "model": request["model"],
            "message": {"role": "assistant", "content": text or "", "thinking": "Privately", "tool_calls": made},
            "done": True,
            "done_reason": self.ending or "stop",
            "prompt_eval_count": min(tokens, size),
            "eval_count": 10,
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/show":  # litellm asks Ollama about the model.
            answer = Raw(200, {})
        elif "/count_tokens" in self.path:  # Inspect asks Claude how long its thinking was.
            answer = Raw(200, {"input_tokens": 5})
        else:
            answer = self.server.answer(request)
        is_page = isinstance(answer.body, str)
        content = (answer.body if is_page else json.dumps(answer.body)).encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.send_header("Content-Length", str(len(content)))
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
