"""Keeping API keys out of results, out of error messages and away from servers that should not have them."""

import os
import re

from basics.values import Json
from trials.providers.names import provider_of
from trials.settings import ModelSettings

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_KEY_SHAPED = re.compile(r"\bsk-[\w*.-]{8,}|(?<=Bearer )[\w*.~+/=-]{8,}")
_HIDDEN = "[hidden]"
_SHORTEST_IN_AN_ERROR = 8
# A short secret may be an ordinary word, and hiding that would change the conversation.
_SHORTEST_IN_A_REPLY = 20


def scrubbed(text: str) -> str:
    """Return an error's text without the environment's keys, or anything shaped like one. Providers echo them."""
    return _KEY_SHAPED.sub(_HIDDEN, _without(text, _secrets(_SHORTEST_IN_AN_ERROR)))


def without_keys(message: Json) -> Json:
    """Return a model's message with the environment's keys hidden."""
    return _without(message, _secrets(_SHORTEST_IN_A_REPLY))


def placeholder_key(settings: ModelSettings) -> str | None:
    """Return a dummy key for a server that is to get none, or None to let litellm take the environment's."""
    # A local server needs no key, but OpenAI's client refuses to start without one.
    has_none = settings.api_base and provider_of(settings) == "openai" and not os.environ.get("OPENAI_API_KEY")
    return "no-key" if has_none or not settings.send_key else None


def _secrets(shortest: int) -> list[str]:
    return [value for name, value in os.environ.items() if len(value) >= shortest and _SECRET_NAME.search(name)]


def _without(value: Json, secrets: list[str]) -> Json:
    if isinstance(value, dict):
        return {key: _without(part, secrets) for key, part in value.items()}
    if isinstance(value, list):
        return [_without(part, secrets) for part in value]
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, _HIDDEN)
    return value
