"""Claude's signed thinking, which may go back only behind the very conversation that it was written in.

The built-in agents only ever add to what they have sent, so all of their thinking goes back. An agent of the user's
own may rewrite its prompt, its tools or an earlier message. The thinking that followed the old text is then left out,
because newer models would refuse the whole request.
"""

import hashlib
from collections.abc import Sequence

from basics.values import Json, sorted_json
from trials.chat import REASONING_FIELDS, Message


class SignedThinking:
    """This remembers, for one model in one trial, the conversation that led up to each signed block of thinking."""

    def __init__(self) -> None:
        self._written_after: dict[str, str] = {}
        self._last_request = ""

    def sendable(self, messages: Sequence[Message], tools: Sequence[Json]) -> list[Message]:
        """Return the messages of the next request, without the thinking whose conversation has changed."""
        conversation = hashlib.sha256(_encoded(tools))
        kept = []
        for message in messages:
            so_far = conversation.hexdigest()
            if any(self._written_after.get(signature, so_far) != so_far for signature in _signatures(message)):
                message = {name: value for name, value in message.items() if name not in REASONING_FIELDS}
            conversation.update(_encoded(message))
            kept.append(message)
        self._last_request = conversation.hexdigest()
        return kept

    def note(self, reply: Message) -> None:
        """Remember that this reply answered the request that `sendable` last returned."""
        for signature in _signatures(reply):
            self._written_after[signature] = self._last_request


def _signatures(message: Message) -> list[str]:
    # A redacted block has `data` in place of a signature.
    signatures = (block.get("signature") or block.get("data") for block in message.get("thinking_blocks") or ())
    return [signature for signature in signatures if signature]


def _encoded(value: Json) -> bytes:
    return sorted_json(value).encode(errors="replace")
