"""The options that go with a request to a model, and which of them reached the provider."""

from collections.abc import Mapping
from typing import Any

from basics.values import Json
from trials.providers.client import listing
from trials.providers.keys import placeholder_key
from trials.providers.names import is_claude, is_ollama, provider_of
from trials.settings import OLLAMA_CONTEXT_SIZE, ModelSettings

# The names under which each setting appears in the providers' protocols.
_PROTOCOL_NAMES = {
    "temperature": {"temperature"},
    "seed": {"seed", "random_seed"},
    "max_tokens": {
        *("max_tokens", "max_completion_tokens", "max_output_tokens", "max_new_tokens"),
        *("maxOutputTokens", "maxTokens", "num_predict"),
    },
    "reasoning_effort": {"reasoning_effort", "reasoning", "effort", "thinking", "think", "thinkingConfig"},
    "context_size": {"num_ctx"},
}
# Claude caches only up to a marked message. The first mark serves every trial, and the second this trial's next turn.
_CACHE_MARKS = ({"location": "message", "role": "system"}, {"location": "message", "index": -1})


def request_options(settings: ModelSettings, seed: int | None) -> dict[str, Any]:
    """Return the arguments for litellm's `completion`, other than the messages and the tools."""
    options: dict[str, Any] = {
        "model": settings.name,
        "api_base": settings.api_base,
        "api_key": placeholder_key(settings),
        "temperature": settings.temperature,
        "max_tokens": settings.max_tokens,
        "reasoning_effort": settings.reasoning_effort,
        "seed": seed,
        "timeout": settings.timeout,
        "max_retries": 0,
        "drop_params": True,
    }
    if is_claude(settings) and settings.reasoning_effort not in (None, "none"):
        options["temperature"] = None  # Claude refuses to think at a chosen temperature.
    if _takes_cache_marks(settings):
        options["cache_control_injection_points"] = [dict(mark) for mark in _CACHE_MARKS]
    if is_ollama(settings):
        options["num_ctx"] = context_size(settings)
        # Newer versions then report an overlong conversation, and don't drop its start.
        options["extra_body"] = {"truncate": False, "shift": False}
    return options


def context_size(settings: ModelSettings) -> int | None:
    """Return how many tokens the model's context holds, or None where it is left to the provider."""
    if settings.context_size is None and is_ollama(settings):
        return OLLAMA_CONTEXT_SIZE
    return settings.context_size


def settings_in(request: Mapping[str, Json]) -> set[str]:
    """Return the names of the settings that the body of a request holds, at its top or in a group of options."""
    names = set()
    for name, value in request.items():
        if value is not None:
            names.add(name)
        if isinstance(value, dict):
            names.update(inner for inner in value if value[inner] is not None)
    return {setting for setting, spellings in _PROTOCOL_NAMES.items() if spellings & names}


def _takes_cache_marks(settings: ModelSettings) -> bool:
    if provider_of(settings) == "anthropic":
        return True
    if not is_claude(settings) or provider_of(settings) == "openai":
        return False
    return bool((listing(settings.name) or {}).get("supports_prompt_caching"))
