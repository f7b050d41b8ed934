"""What a reply costs."""

from typing import Any

from trials.providers.client import listing
from trials.providers.names import is_claude
from trials.results import Usage
from trials.settings import ModelSettings

_MILLION = 1_000_000
# Anthropic's prices for reading and writing its cache, as multiples of the price of a token in.
_CLAUDE_READ, _CLAUDE_WRITE = 0.1, 1.25


def has_price(settings: ModelSettings) -> bool:
    """Return whether the model's price was given, or is one that litellm lists."""
    return bool(settings.price) or listing(settings.name) is not None


def usage_of(settings: ModelSettings, response: Any) -> Usage:
    """Return the tokens that one of litellm's responses used, and their cost if the price is known."""
    used = getattr(response, "usage", None)
    tokens_in = getattr(used, "prompt_tokens", 0) or 0
    tokens_out = getattr(used, "completion_tokens", 0) or 0
    cost = None
    if settings.price:
        price_in, price_out = settings.price
        price_read, price_written = _cache_prices(settings, price_in)
        details = getattr(used, "prompt_tokens_details", None)
        read = getattr(details, "cached_tokens", 0) or 0
        written = getattr(details, "cache_creation_tokens", 0) or 0
        fresh = max(tokens_in - read - written, 0)
        cost = (fresh * price_in + read * price_read + written * price_written + tokens_out * price_out) / _MILLION
    elif has_price(settings):
        cost = response.hidden_params.get("response_cost")
    return Usage(input_tokens=tokens_in, output_tokens=tokens_out, cost=cost)


def _cache_prices(settings: ModelSettings, price_in: float) -> tuple[float, float]:
    """Return the prices of a token read from the provider's cache, and of one written to it.

    They stand to the given price as the listed ones do to theirs. Where nothing is known of a discount, a cached token
    costs in full, so that a spending cap errs on the safe side.
    """
    read, written = (_CLAUDE_READ, _CLAUDE_WRITE) if is_claude(settings) else (1.0, 1.0)
    listed = listing(settings.name) or {}
    if listed_in := listed.get("input_cost_per_token"):
        if listed_read := listed.get("cache_read_input_token_cost"):
            read = listed_read / listed_in
        if listed_written := listed.get("cache_creation_input_token_cost"):
            written = listed_written / listed_in
    if settings.cached_price is not None:
        return settings.cached_price, written * price_in
    return read * price_in, written * price_in
