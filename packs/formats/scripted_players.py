"""Both sides of a scripted episode, as stand-ins for models in a live conversation."""

from collections import deque

from domains.kit import Actor, Episode
from trials.chat import Reply, ToolRequest
from trials.customers import STOP

# A script may give one side two messages in a row; a live conversation needs something in between.
_FILLERS = {"agent": "Over to you.", "customer": "I see."}


class ScriptedPlayers:
    def __init__(self, episode: Episode) -> None:
        self._turns = deque(episode.turns)

    def reply(self, actor: Actor) -> Reply:
        if not self._turns:
            return Reply(STOP if actor == "customer" else "")
        if self._turns[0].actor != actor:
            return Reply(_FILLERS[actor])
        turn, left = self._turns.popleft(), len(self._turns)
        requests = (
            ToolRequest(f"call_{left}_{n}", call.tool, dict(call.arguments)) for n, call in enumerate(turn.calls)
        )
        return Reply(turn.text, tuple(requests))
