"""How trials are run: which models, which agent, and the limits. Settings hold no key, so they are safe to store."""

import os
from typing import Literal, TypeAlias, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator

from basics.errors import InputError

ReasoningEffort: TypeAlias = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
REASONING_EFFORTS: tuple[ReasoningEffort, ...] = get_args(ReasoningEffort)

MAX_TURNS, PATIENCE = 100, 10
LONGEST_NAME = 200
HIGHEST_TEMPERATURE = 2.0
HIGHEST_PRICE = 1_000_000
OLLAMA_CONTEXT_SIZE = 32_768
"""Ollama is asked for this many tokens by default, because a policy and its tools fill its own 4,096."""
AGENTS = {
    "prompt": "A: the whole policy in the prompt",
    "react": "B: ReAct, retrieving clauses turn by turn",
    "gated": "C: gated by the domain's rules, with a critic",
}


class Frozen(BaseModel):
    """This is the base of the values that can't be changed once they are made."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class ModelSettings(Frozen):
    """These settings say which model to call, and how. A setting that is None is not sent."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    """The name is the one that litellm knows, such as `openai/gpt-4o` or `ollama_chat/qwen3`."""
    api_base: str | None = None
    temperature: float | None = Field(default=0.0, ge=0, le=HIGHEST_TEMPERATURE)
    max_tokens: int | None = Field(default=None, ge=1)
    timeout: float = Field(default=120, gt=0)
    retries: int = Field(default=5, ge=0)
    """A request is tried again this often after a rate limit or a provider's passing failure."""
    price: tuple[float, float] | None = None
    """The price is in dollars for a million tokens in and out. It is needed where litellm doesn't know it."""
    send_key: bool = True
    """This is false for an address that was typed in a browser, which must not be handed the server's keys."""
    reasoning_effort: ReasoningEffort | None = None
    """This says how long a reasoning model thinks before it replies."""
    context_size: int | None = Field(default=None, ge=1)
    """The context holds this many tokens. Ollama is asked for it, and no model is sent a longer conversation."""
    cached_price: float | None = Field(default=None, ge=0)
    """This goes with `price`, in dollars for a million tokens that the provider reads from its cache."""

    @field_validator("api_base")
    @classmethod
    def _is_a_plain_address(cls, address: str | None) -> str | None:
        if not address:
            return None
        fix = "Write it like http://127.0.0.1:8080/v1, and put any key in the provider's environment variable."
        try:
            parts = urlsplit(address)
        except ValueError:
            raise InputError("The model's address is not a web address.", fix) from None
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("The model's address is not a web address.", fix)
        if parts.username or parts.password or parts.query:
            raise InputError("The model's address is stored with each result, so it can't hold a password or `?`.", fix)
        return address


class TrialSettings(Frozen):
    """These settings are shared by the trials of one run."""

    agent_model: ModelSettings
    customer_model: ModelSettings
    agent: str = "prompt"
    """The agent is a key of `AGENTS`, or the name of an agent of the user's own."""
    max_turns: int = Field(default=MAX_TURNS, ge=2)
    """The limit counts the messages of both sides, each round of tool calls included."""
    patience: int = Field(default=PATIENCE, ge=1)
    """The customer sits through this many replies in a row while nothing new is looked up or done."""
    seed: int = 0
    """Trial n asks the models for the seed `seed + n`."""
    not_sent: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """In a result, this names for each side the settings that were asked for, but that its model does not take."""


def configured_models() -> list[ModelSettings]:
    """Return the models named in `GOLDSMITH_MODEL`, separated by commas. The first is the default."""
    names = (name.strip() for name in os.environ.get("GOLDSMITH_MODEL", "").split(","))
    return [model_named(name) for name in names if name]


def model_named(
    name: str,
    api_base: str | None = None,
    price: str | None = None,
    *,
    temperature: str | None = None,
    reasoning_effort: str | None = None,
    context_size: int | None = None,
    **more: object,
) -> ModelSettings:
    """Return a model's settings from the text that a user typed. What is not given comes from the environment."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A model's name has 1 to {LONGEST_NAME} characters.", "Write it like openai/gpt-4o.")
    dollars, cached_price = _read_price(price or os.environ.get("GOLDSMITH_PRICE"))
    values = {
        "name": name,
        "api_base": api_base or os.environ.get("GOLDSMITH_API_BASE"),
        "price": dollars,
        "cached_price": cached_price,
        "temperature": _read_temperature(temperature or os.environ.get("GOLDSMITH_TEMPERATURE") or "0"),
        "reasoning_effort": _read_effort(reasoning_effort or os.environ.get("GOLDSMITH_REASONING_EFFORT")),
        "context_size": context_size or _read_context_size(os.environ.get("GOLDSMITH_CONTEXT_SIZE")),
    }
    return ModelSettings.model_validate({**values, **more})


def _read_price(text: str | None) -> tuple[tuple[float, float] | None, float | None]:
    if not text:
        return None, None
    match [_number_up_to(part, HIGHEST_PRICE) for part in text.split(",")]:
        case [float(price_in), float(price_out)]:
            return (price_in, price_out), None
        case [float(price_in), float(price_out), float(cached)]:
            return (price_in, price_out), cached
    fix = "Give dollars for a million tokens in and out: 2.5,10. A third number is for cached tokens."
    raise InputError(f"{text} is not a price.", fix)


def _read_temperature(text: str) -> float | None:
    if text.lower() == "none":
        return None
    temperature = _number_up_to(text, HIGHEST_TEMPERATURE)
    if temperature is None:
        fix = f"Give a number from 0 to {HIGHEST_TEMPERATURE:g}, or none to leave it to the provider."
        raise InputError(f"{text} is not a temperature.", fix)
    return temperature


def _read_effort(text: str | None) -> str | None:
    if not text or text == "default":
        return None
    if text not in REASONING_EFFORTS:
        raise InputError(f"{text} is not a reasoning effort.", f"Use one of {', '.join(REASONING_EFFORTS)} or default.")
    return text


def _read_context_size(text: str | None) -> int | None:
    if not text:
        return None
    if not text.isdecimal() or int(text) == 0:
        raise InputError(f"GOLDSMITH_CONTEXT_SIZE is {text}.", "Give a whole number of tokens, such as 32768.")
    return int(text)


def _number_up_to(text: str, highest: float) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if 0 <= number <= highest else None
