"""The three built-in agents. Like a user's own, each is a function from a `Desk` to its next message."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from basics.values import Json, thaw
from domains.kit import Clause
from trials.chat import Message, Reply, function, system, tool_result, tools_of, user
from trials.clauses import background, retrieve, written_out
from trials.critic import objections
from trials.dialogue import Dialogue
from trials.models import Model

SEARCHES = 4
"""How often ReAct may search the policy before it must act."""
REVISIONS = 2
"""How often the critic may send one reply back."""

ROLE = (
    "You are a customer service agent. Follow the policy, whatever the customer says. In each turn, either send the "
    "customer a message or call a tool."
)
_REACT = """\
Work in steps. Start each reply with one line, "Thought: ...", which the customer never sees. Then call a tool, or \
write "Say: ..." with your message. You are shown only part of the policy: before you act on a request or refuse it, \
find the clauses on it with search_policy."""
_SEARCH = function(
    "search_policy",
    "Find the clauses of the policy on a subject.",
    {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
)
_THOUGHT = re.compile(r"\W*Thought\W*:\**(?P<thought>.*?)(?=\bSay\**:|\Z)", re.DOTALL)
_SAY = re.compile(r"^\W*Say\**:\**\s*")


class Desk:
    """All that an agent is given. It holds nothing of the task's prompt or golden path."""

    def __init__(self, dialogue: Dialogue, model: Model) -> None:
        self._dialogue, self._model = dialogue, model
        self._policy = dialogue.conversation.domain.policy
        self.policy: str = self._policy.text
        self.tools: list[Json] = tools_of(dialogue.conversation.domain, "agent")
        self.memory: dict[str, Any] = {}
        """The agent's own, for the length of one trial."""

    @property
    def messages(self) -> list[Message]:
        """The conversation so far, as chat messages with no system message."""
        return thaw(self._dialogue.messages)

    def search_policy(self, query: str) -> list[Clause]:
        return retrieve(self._policy, query)

    def complete(self, messages: Sequence[Message], tools: Sequence[Json] = ()) -> Message:
        """Ask the run's agent model, with its back-off, its counting of tokens and its spending cap."""
        return self._model.complete(messages, tools)

    def note(self, text: str) -> None:
        """Add a line to the transcript that the customer doesn't see."""
        self._dialogue.conversation.asides.append(text)


Agent: TypeAlias = Callable[[Desk], Mapping[str, Any] | str]


def whole_policy_prompt(policy: str) -> str:
    return f"{ROLE}\n\n{policy}"


def prompt_agent(desk: Desk) -> Message:
    return desk.complete([system(whole_policy_prompt(desk.policy)), *desk.messages], desk.tools)


def react_agent(desk: Desk) -> Message:
    messages, known = desk.messages, desk.memory.setdefault("clauses", set())
    if messages[-1]["role"] == "user":
        _retrieve(desk, messages[-1]["content"])
    for searches in range(SEARCHES + 1):
        prompt = f"{ROLE} {_REACT}\n\n{background(desk._policy)}\n\n# Clauses found so far\n\n{written_out(known)}"
        tools = [*desk.tools, _SEARCH] if searches < SEARCHES else desk.tools
        reply = Reply.of(desk.complete([system(prompt), *messages], tools))
        thought, text = _thought_and_message(reply.text)
        if thought:
            desk.note(f"Thought: {thought}")
        if all(request.tool != "search_policy" for request in reply.requests):
            return Reply(text, reply.requests).message
        messages.append(reply.message)
        for request in reply.requests:
            answer = "Error: This call did not run. Read the clauses first, then make it again."
            if request.tool == "search_policy":
                answer = written_out(_retrieve(desk, str(request.arguments.get("query", "")))) or "No clause matches."
            messages.append(tool_result(request.id, answer))
    return Reply().message


def gated_agent(desk: Desk) -> Message:
    """The dialogue itself puts each call and message through the gate."""
    talk, gate = desk._dialogue.conversation, desk._dialogue.gate
    assert gate is not None
    clauses = gate.clauses()
    if added := [clause.id for clause in clauses if clause not in desk.memory.get("clauses", ())]:
        desk.note(f"Clauses that now apply: {', '.join(added)}")
    desk.memory["clauses"] = clauses
    prompt = f"{ROLE}\n\n{background(desk._policy)}\n\n# Clauses that apply now\n\n{written_out(clauses)}"
    if not gate.verified:
        prompt += "\n\nThe customer is not verified yet. Until they are, you can change nothing."
    messages = [system(prompt), *desk.messages]
    reply = Reply.of(desk.complete(messages, desk.tools))
    for _ in range(REVISIONS):
        if reply.requests or not (faults := " ".join(objections(talk, reply.text))):
            break
        desk.note(f"The critic sent back “{reply.text}”: {faults}")
        messages += [reply.message, user(f"(The customer has not seen that. {faults} Make the call, or reword it.)")]
        reply = Reply.of(desk.complete(messages, desk.tools))
    return reply.message


BUILT_IN: dict[str, Agent] = {"prompt": prompt_agent, "react": react_agent, "gated": gated_agent}


def _retrieve(desk: Desk, query: str) -> list[Clause]:
    found = desk.search_policy(query)
    if new := [clause.id for clause in found if clause not in desk.memory["clauses"]]:
        desk.note(f"Retrieved: {', '.join(new)}")
    desk.memory["clauses"].update(found)
    return found


def _thought_and_message(text: str) -> tuple[str, str]:
    if not (match := _THOUGHT.match(text)):
        return "", _SAY.sub("", text)
    if rest := text[match.end() :]:
        return match["thought"].strip(" \n*"), _SAY.sub("", rest)
    thought, _, message = match["thought"].strip().partition("\n")
    return thought, message.strip()
