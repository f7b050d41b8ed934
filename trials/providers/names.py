"""What a model's name says of who serves it."""

from trials.settings import ModelSettings


def provider_of(settings: ModelSettings) -> str:
    """Return the part of the name before the first slash, which is empty if the name has no slash."""
    provider, slash, _ = settings.name.partition("/")
    return provider if slash else ""


def is_claude(settings: ModelSettings) -> bool:
    """Return whether the model is one of Anthropic's, whoever serves it."""
    return provider_of(settings) == "anthropic" or "claude" in settings.name.lower()


def is_ollama(settings: ModelSettings) -> bool:
    """Return whether the model is called in Ollama's own protocol."""
    return provider_of(settings) in ("ollama", "ollama_chat")
