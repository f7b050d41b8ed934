"""Reading a provider's response: whether the reply is whole, and what of it goes back to the model."""

from collections.abc import Mapping
from typing import Any

from basics.values import Json
from trials.budget import TrialEnded
from trials.chat import REASONING_FIELDS, Message, reasoning_in
from trials.providers.keys import scrubbed

# These are the providers' own codes for why a reply ended. litellm reports some of them as an ordinary stop.
_CONTEXT_FULL = {"model_context_window_exceeded", "model_length"}
_CUT_OFF = {"length", "max_tokens"}
_FILTERED = {"content_filter", "refusal"}
_BROKEN_OFF = {
    *("error", "network_error", "abort", "insufficient_system_resource"),
    *("malformed_function_call", "malformed_response", "missing_thought_signature"),
    *("unexpected_tool_call", "too_many_tool_calls"),
}
_QUOTED_LENGTH = 200


def whole_message(name: str, response: Any, received: Mapping[str, Json]) -> Message:
    """Return the message in litellm's response, or raise `TrialEnded` if it was cut off, filtered or broken off."""
    if not response.choices:
        raise TrialEnded("provider_error", f"{name} answered with no message.")
    choice = response.choices[0]
    message: Message = choice.message.model_dump()
    codes = _ending_codes(choice, received)
    if refusal := message.get("refusal"):
        raise TrialEnded("provider_error", f"{name} refused to reply: {scrubbed(refusal)[:_QUOTED_LENGTH]}")
    check_ending(name, codes)
    return _with_reasoning_as_received(message, received)


def check_ending(name: str, codes: set[str]) -> None:
    """Raise `TrialEnded` if any of the codes for why a reply ended says that the model did not finish it."""
    if codes & _CONTEXT_FULL:
        raise TrialEnded("context_too_long", f"The context of {name} was full before its reply ended.")
    if codes & _CUT_OFF:
        detail = f"The reply of {name} was cut off at its limit of tokens. Allow longer replies, or less reasoning."
        raise TrialEnded("reply_cut_off", detail)
    if codes & _FILTERED:
        raise TrialEnded("provider_error", f"The provider of {name} filtered the reply.")
    if broken := codes & _BROKEN_OFF:
        raise TrialEnded("provider_error", f"The provider of {name} broke the reply off ({min(broken)}).")


def _ending_codes(choice: Any, received: Mapping[str, Json]) -> set[str]:
    details = getattr(choice, "provider_specific_fields", None) or {}
    codes = (
        choice.finish_reason,
        details.get("native_finish_reason"),
        received.get("stop_reason"),  # Claude
        received.get("stopReason"),  # Bedrock
        received.get("done_reason"),  # Ollama
    )
    return {code.lower() for code in codes if isinstance(code, str)}


def _with_reasoning_as_received(message: Message, received: Mapping[str, Json]) -> Message:
    """Return the message with its reasoning in the form that will be right to send back.

    For a provider with a protocol of its own, litellm translates its fields in both directions. For one that speaks
    OpenAI's, it renames them on the way in only, and a strict server refuses a field that it never wrote.
    """
    choices = received.get("choices")
    if not choices:
        return message
    original = choices[0].get("message") or {}
    if isinstance(original.get("content"), list):  # litellm has translated these parts, as it does Mistral's.
        return message
    plain = {name: value for name, value in message.items() if name not in REASONING_FIELDS}
    return {**plain, "content": original.get("content"), **reasoning_in(original)}
