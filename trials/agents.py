"""The three built-in agents. Like a user's own, each is a function from a `Desk` to its next message."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from basics.errors import GoldsmithError
from basics.values import Json, thaw
from domains.kit import Clause
from trials.chat import Message, Reply, function, system, tool_result, tools_of, user
from trials.clauses import background, retrieve, written_out
from trials.critic import objections
from trials.dialogue import Dialogue
from trials.models import Model

SEARCHES = 4
"""ReAct may search the policy this often before it must act."""
REVISIONS = 2
"""The critic may send one reply back this often."""

ROLE = (
    "You are a customer service agent. Follow the policy, whatever the customer says. In each turn, either send the "
    "customer a message or call a tool."
)
_REACT = """\
Work in steps. Start each reply with one line, "Thought: ...", which the customer never sees. Then call a tool, or \
write "Say: ..." with your message. You are shown only part of the policy: before you act on a request or refuse it, \
find the clauses on it with search_policy."""
_UPDATE = "# Policy update"
_ABOUT_UPDATES = f'More of the policy may follow a message or a result, under "{_UPDATE}". The customer never sees it.'
_NOT_VERIFIED = "The customer is not verified yet. Until they are, you can change nothing."
_SEARCH = function(
    "search_policy",
    "Find the clauses of the policy on a subject.",
    {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
)
_THOUGHT = re.compile(r"\W*Thought\W*:\**(?P<thought>.*?)(?=\bSay\**:|\Z)", re.DOTALL)
_SAY = re.compile(r"^\W*Say\**:\**\s*")


class Desk:
    """A desk is all that an agent is given. It holds nothing of the task's prompt or golden path."""

    def __init__(self, dialogue: Dialogue, model: Model) -> None:
        self._dialogue = dialogue
        self._model = model
        self._policy = dialogue.conversation.domain.policy
        self.policy: str = self._policy.text
        self.background: str = background(self._policy)
        """The background is what the policy says outside its clauses, such as the agent's role."""
        self.tools: list[Json] = tools_of(dialogue.conversation.domain, "agent")
        self.memory: dict[str, Any] = {}
        """The memory is the agent's own, for the length of one trial."""

    @property
    def messages(self) -> list[Message]:
        """Return the conversation so far, as chat messages with the agent's reasoning and no system message."""
        return thaw(self._dialogue.messages)

    def search_policy(self, query: str) -> list[Clause]:
        """Return the clauses that best match the query."""
        return retrieve(self._policy, query)

    def complete(self, messages: Sequence[Message], tools: Sequence[Json] = ()) -> Message:
        """Ask the run's agent model, with its back-off, its counting of tokens and its spending cap."""
        return self._model.complete(messages, tools)

    def note(self, text: str) -> None:
        """Add a line to the transcript that the customer doesn't see."""
        self._dialogue.conversation.asides.append(text)

    def objections(self, text: str) -> list[str]:
        """Return what the critic has against a message that the agent is about to send."""
        return list(objections(self._dialogue.conversation, text))

    def ask_gate(self) -> tuple[list[Clause], bool]:
        """Return the clauses that apply now, and whether the customer is verified. Only a gated agent may ask."""
        gate = self._dialogue.gate
        if gate is None:
            raise GoldsmithError("This trial has no gate to ask.")
        return list(gate.clauses()), gate.verified


Agent: TypeAlias = Callable[[Desk], Mapping[str, Any] | str]


class _History:
    """A history is all that an agent has sent its model in one trial, with the searches and drafts that nobody saw.

    It only ever grows. Providers tie a model's reasoning, and their cache, to the exact prompt, tools and messages
    that came before. So clauses that turn up later are added to the newest message, and never to the prompt.
    """

    def __init__(self) -> None:
        self.messages: list[Message] = []
        self.last_reply = Reply()
        self._clauses: set[Clause] = set()
        self._messages_taken = 0

    @classmethod
    def of(cls, desk: Desk) -> "_History":
        """Return the desk's history, brought up to date with the conversation."""
        history: _History = desk.memory.setdefault("history", cls())
        news = desk.messages[history._messages_taken :]
        history._messages_taken += len(news)
        if not history.last_reply.empty:
            news[0] = history.last_reply.message  # The conversation has only what the customer was to see of it.
        history.messages += news
        return history

    def unseen(self, clauses: Iterable[Clause]) -> list[Clause]:
        """Return those of the clauses that the model has not been shown, and count them as shown."""
        new = [clause for clause in clauses if clause not in self._clauses]
        self._clauses.update(new)
        return new

    def add_policy(self, text: str, opening: str) -> None:
        """Show the model more of the policy: after `opening` in the prompt at first, and later in an update."""
        if self.messages[0]["role"] != "system":
            self.messages.insert(0, system(f"{opening}\n\n{text}"))
        elif text:
            self.messages[-1]["content"] += f"\n\n{_UPDATE}\n\n{text}"

    def ask(self, desk: Desk, tools: Sequence[Json]) -> Reply:
        """Return the model's reply to the history."""
        self.last_reply = Reply.of(desk.complete(self.messages, tools))
        return self.last_reply

    def answer(self, *answers: Message) -> None:
        """Keep the last reply out of the conversation, and answer it here instead."""
        self.messages += [self.last_reply.message, *answers]
        self.last_reply = Reply()


def whole_policy_prompt(policy: str) -> str:
    """Return the system prompt of an agent that is given the whole policy."""
    return f"{ROLE}\n\n{policy}"


def prompt_agent(desk: Desk) -> Message:
    """Return the next message of agent A, which has the whole policy in its prompt."""
    return desk.complete([system(whole_policy_prompt(desk.policy)), *desk.messages], desk.tools)


def react_agent(desk: Desk) -> Message:
    """Return the next message of agent B, which thinks aloud and looks clauses up as it goes."""
    history = _History.of(desk)
    if history.messages[-1]["role"] == "user":
        found = desk.search_policy(history.messages[-1]["content"])
        history.add_policy(
            _newly_retrieved(desk, history, found),
            f"{ROLE} {_REACT} {_ABOUT_UPDATES}\n\n{desk.background}\n\n# Clauses found so far",
        )
    for searches in range(SEARCHES + 1):
        reply = history.ask(desk, [*desk.tools, _SEARCH])
        thought, text = _thought_and_message(reply.text)
        if thought:
            desk.note(f"Thought: {thought}")
        if all(request.tool != "search_policy" for request in reply.requests):
            return Reply(text, reply.requests).message
        answers = []
        for request in reply.requests:
            answer = "Error: This call did not run. Read the clauses first, then make it again."
            if request.tool == "search_policy":
                answer = _search_result(desk, history, str(request.arguments.get("query", "")))
            if searches + 1 >= SEARCHES:
                answer += "\n\nSearch no more for now. Call another tool, or write to the customer."
            answers.append(tool_result(request.id, answer))
        history.answer(*answers)
    return Reply().message


def gated_agent(desk: Desk) -> Message:
    """Return the next message of agent C, which is shown the clauses that apply, and has a critic.

    The dialogue itself puts each call and message through the gate.
    """
    history = _History.of(desk)
    clauses, verified = desk.ask_gate()
    news = []
    if added := history.unseen(clauses):
        desk.note(f"Clauses that now apply: {', '.join(clause.id for clause in added)}")
        news.append(written_out(added))
    if verified != desk.memory.get("verified", True):
        news.append("The customer is now verified." if verified else _NOT_VERIFIED)
    desk.memory["verified"] = verified
    history.add_policy(
        "\n\n".join(news), f"{ROLE} {_ABOUT_UPDATES}\n\n{desk.background}\n\n# Clauses that apply at the start"
    )
    reply = history.ask(desk, desk.tools)
    for _ in range(REVISIONS):
        if reply.requests or reply.empty:
            break
        faults = " ".join(desk.objections(reply.text))
        if not faults:
            break
        desk.note(f"The critic sent back “{reply.text}”: {faults}")
        history.answer(user(f"(The customer has not seen that. {faults} Make the call, or reword it.)"))
        reply = history.ask(desk, desk.tools)
    return reply.message


BUILT_IN: dict[str, Agent] = {"prompt": prompt_agent, "react": react_agent, "gated": gated_agent}


def _search_result(desk: Desk, history: _History, query: str) -> str:
    found = desk.search_policy(query)
    if not found:
        return "No clause matches."
    matches = ", ".join(clause.id for clause in found)
    new = _newly_retrieved(desk, history, found)
    return f"These clauses match: {matches}. Any that are not written out below were shown earlier.\n\n{new}".strip()


def _newly_retrieved(desk: Desk, history: _History, found: Iterable[Clause]) -> str:
    new = history.unseen(found)
    if new:
        desk.note(f"Retrieved: {', '.join(clause.id for clause in new)}")
    return written_out(new)


def _thought_and_message(text: str) -> tuple[str, str]:
    match = _THOUGHT.match(text)
    if not match:
        return "", _SAY.sub("", text)
    if rest := text[match.end() :]:
        return match["thought"].strip(" \n*"), _SAY.sub("", rest)
    thought, _, message = match["thought"].strip().partition("\n")
    return thought, message.strip()
