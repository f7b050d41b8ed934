"""How trials are run: which models, which agent, and the limits. Holds no key, so it is safe to store."""

import os
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator

from basics.errors import InputError

MAX_TURNS, PATIENCE = 100, 10
LONGEST_NAME = 200
AGENTS = {
    "prompt": "A: the whole policy in the prompt",
    "react": "B: ReAct, retrieving clauses turn by turn",
    "gated": "C: gated by the domain's rules, with a critic",
}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class ModelSettings(Frozen):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    """As litellm knows it: `openai/gpt-4o`, `ollama_chat/qwen3`."""
    api_base: str | None = None
    temperature: float | None = Field(default=0.0, ge=0, le=2)
    max_tokens: int | None = Field(default=None, ge=1)
    timeout: float = Field(default=120, gt=0)
    retries: int = Field(default=5, ge=0)
    """After a rate limit or a provider's passing failure."""
    price: tuple[float, float] | None = None
    """Dollars for a million tokens in and out, for a model whose price litellm doesn't know."""
    send_key: bool = True
    """False for an address that was typed in a browser: it must not be handed the server's keys."""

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
    agent_model: ModelSettings
    customer_model: ModelSettings
    agent: str = "prompt"
    """A key of `AGENTS`, or the name of an agent of the user's own."""
    max_turns: int = Field(default=MAX_TURNS, ge=2)
    """Messages of both sides, each round of tool calls included."""
    patience: int = Field(default=PATIENCE, ge=1)
    """How many of the agent's replies in a row the customer sits through while nothing new is looked up or done."""
    seed: int = 0
    """Trial n asks the models for the seed `seed + n`."""


def configured_models() -> list[ModelSettings]:
    """Those named in `GOLDSMITH_MODEL`, separated by commas. The first is the default."""
    names = (name.strip() for name in os.environ.get("GOLDSMITH_MODEL", "").split(","))
    return [model_named(name) for name in names if name]


def model_named(name: str, api_base: str | None = None, price: str | None = None, **more: object) -> ModelSettings:
    """`price` is as in "2.5,10". What is not given comes from `GOLDSMITH_API_BASE` and `GOLDSMITH_PRICE`."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A model's name has 1 to {LONGEST_NAME} characters.", "Write it like openai/gpt-4o.")
    price = price or os.environ.get("GOLDSMITH_PRICE")
    try:
        dollars = tuple(map(float, price.split(","))) if price else None
        if dollars and (len(dollars) != 2 or not all(0 <= part < 1e6 for part in dollars)):
            raise ValueError
    except ValueError:
        raise InputError(f"{price} is not a price.", "Give dollars for a million tokens in and out: 2.5,10.") from None
    api_base = api_base or os.environ.get("GOLDSMITH_API_BASE")
    return ModelSettings.model_validate({"name": name, "api_base": api_base, "price": dollars, **more})
