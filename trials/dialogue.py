"""Taking turns. The agent's side is driven from outside: by a trial, an RL loop or an MCP client."""

from collections.abc import Callable, Sequence

from basics.english.plain_speech import addresses_a_reader
from basics.values import canonical_json
from domains.kit import Actor, Call, Turn
from domains.kit.calls import Act
from trials.budget import TrialEnded
from trials.chat import Message, Reply, tool_result, user
from trials.conversation import Conversation
from trials.customers import STOP, ModelCustomer, ScriptedCustomer
from trials.declarations import split_declaration
from trials.gate import Gate
from trials.models import Model
from trials.results import OUT_OF_PATIENCE
from validation.subject import Subject

GREETING = "Hello! How can I help you today?"
EMPTY_REPLIES = 3
"""After this many in a row, a side counts as silent."""
_NUDGE = "(Your last reply was empty. Send a message or call a tool.)"
_STOPS = (STOP, "###TRANSFER###", "###OUT-OF-SCOPE###")


class Dialogue:
    """A dialogue passes turns between an agent and a customer, who is scripted if it has no model.

    Nothing here raises for a model's fault: `ended` names it.
    """

    def __init__(self, subject: Subject, customer: Model | None, max_turns: int, patience: int, gated: bool) -> None:
        self.conversation = talk = Conversation(subject)
        self.gate = Gate(talk) if gated else None
        self.messages: list[Message] = []
        """The conversation as the agent has seen it."""
        self.ended = self.detail = ""
        self._customer: Callable[[Sequence[Message]], Reply] = (
            ModelCustomer(customer, talk, patience) if customer else ScriptedCustomer(talk)
        )
        self._customer_messages: list[Message] = []
        self._unheard = [GREETING]
        self._turns_left, self._patience = max_turns, patience
        self._empty = self._idle = 0
        self._calls_seen: set[str] = set()
        self._closing = False

    def open(self) -> list[Message]:
        """Return the customer's first message."""
        self.messages += self._hear_customer()
        return list(self.messages)

    def step(self, reply: Reply) -> list[Message]:
        """Take the agent's reply, and return what it sees next: a result for each call, or the customer's answer."""
        self._empty = self._empty + 1 if reply.empty else 0
        self._turns_left -= 1
        if reply.empty:
            self.conversation.asides.append("The agent's reply held no text and no call.")
            if self._closing or self._empty >= EMPTY_REPLIES:
                self.end("finished" if self._closing else "agent_silent")
            # Many chat templates insist that roles alternate.
            reply, seen = Reply("…"), [user(_NUDGE)]
        elif reply.requests:
            seen = self._run("agent", reply)
        else:
            seen = self._say(reply.text)
        if self._turns_left <= 0:
            self.end("finished" if self._closing else "turn_limit")
        self.messages += [reply.message, *seen]
        return seen

    def end(self, ended: str, detail: str = "") -> None:
        """End the dialogue, unless it has ended already. The last aside explains an ending that has no `detail`."""
        if self.ended:
            return
        if not detail and ended != "finished" and self.conversation.asides:
            detail = self.conversation.asides[-1]
        self.ended, self.detail = ended, detail

    def _say(self, text: str) -> list[Message]:
        if self.gate and (refusal := self.gate.refusal(Turn("agent", text))):
            self.conversation.asides.append(f"The gate held back “{text}”: {refusal}")
            return [user(f"(The gate held that message back, so the customer has not seen it. {refusal})")]
        self.conversation.take(Turn("agent", text))
        self._unheard.append(text)
        self._idle += 1
        if self._closing:
            self.end("finished")
        elif self._idle >= self._patience:
            self.end("finished", OUT_OF_PATIENCE)
        return [] if self.ended else self._hear_customer()

    def _run(self, actor: Actor, reply: Reply, declared: tuple[Act, ...] | None = None) -> list[Message]:
        talk, refusals = self.conversation, self._refusals(actor, reply)
        talk.asides += [f"{r.tool} did not run. {refusals[r.id]}" for r in reply.requests if r.id in refusals]
        allowed = [request for request in reply.requests if request.id not in refusals]
        results = {id: f"Error: This call did not run. {refusal}" for id, refusal in refusals.items()}
        if allowed:
            calls = tuple(Call(request.tool, request.arguments, actor) for request in allowed)
            record = talk.take(Turn(actor, reply.text, calls, declared))
            if actor == "agent" and reply.text:
                self._unheard.append(reply.text)
            for request, call in zip(allowed, record.calls, strict=True):
                results[request.id] = call.result
                if call.ok and (key := canonical_json([call.tool, call.arguments])) not in self._calls_seen:
                    self._calls_seen.add(key)
                    self._idle = 0
                self._closing |= call.ok and talk.domain.kind_of(call.tool) == "handoff"
        return [tool_result(request.id, results[request.id]) for request in reply.requests]

    def _refusals(self, actor: Actor, reply: Reply) -> dict[str, str]:
        if any(request.unreadable for request in reply.requests):
            # The reply was probably cut off, and its other calls may lean on the broken one.
            other = "Another call in the same reply could not be read."
            return {
                r.id: f"Its arguments could not be read: {r.unreadable}" if r.unreadable else other
                for r in reply.requests
            }
        refusals: dict[str, str] = {}
        passed: tuple[Call, ...] = ()
        if actor == "customer":
            return refusals
        for request in reply.requests:
            calls = (*passed, Call(request.tool, request.arguments))
            if self.gate and (refusal := self.gate.refusal(Turn(actor, reply.text, calls))):
                refusals[request.id] = f"The gate refused it: {refusal}"
            else:
                passed = calls
        return refusals

    def _hear_customer(self) -> list[Message]:
        heard = "\n\n".join(self._unheard)
        self._customer_messages.append(user(heard))
        self._unheard.clear()
        said: list[str] = []
        try:
            while self._turns_left > 0:
                self._turns_left -= 1
                reply = self._customers_reply()
                text, declared = self._words_and_acts(reply, heard)
                self._customer_messages.append(reply.message)
                taken = len(self.conversation.played)
                if reply.requests:
                    self._customer_messages += self._run("customer", Reply(text, reply.requests), declared)
                elif text or (declared is not None and taken):
                    self.conversation.take(Turn("customer", text, declared=declared))
                if text and len(self.conversation.played) > taken:
                    said.append(text)
                if self._closing or not reply.requests:
                    break
        except TrialEnded as error:
            self.end(error.ended, error.detail)
        # A customer who says yes and stops in one message leaves the agent its turn; a bare stop leaves it nothing.
        if not self.conversation.played:
            self.end("customer_silent", "The customer stopped before saying anything.")
        elif not said:
            self.end("finished" if self._closing else "turn_limit")
        return [user("\n\n".join(said))] if said else []

    def _words_and_acts(self, reply: Reply, heard: str) -> tuple[str, tuple[Act, ...] | None]:
        """Split the customer's reply into what the agent hears and what it declares, and note a signal to stop."""
        text = reply.text
        for stop in _STOPS:
            if stop in text:
                text, self._closing = text.replace(stop, ""), True
        text, declared = split_declaration(text, self.conversation.domain)
        # An agent that tells the customer what to declare gets no declaration.
        return text, None if addresses_a_reader(heard) else declared

    def _customers_reply(self) -> Reply:
        for _ in range(EMPTY_REPLIES):
            reply = self._customer(self._customer_messages)
            stops = any(stop in reply.text for stop in _STOPS)
            if reply.requests or stops or split_declaration(reply.text, self.conversation.domain)[0]:
                return reply
            self._customer_messages += [Reply("…").message, user(_NUDGE)]
        raise TrialEnded("customer_silent", f"{EMPTY_REPLIES} replies in a row held no text and no call.")
