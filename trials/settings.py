"""How trials are run: which models, which agent, and the limits. Holds no key, so it is safe to store."""

import os
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator

from domains.kit import InputError

MAX_TURNS, PATIENCE = 100, 10
AGENTS = {
    "prompt": "A: the whole policy in the prompt",
    "react": "B: ReAct, retrieving clauses turn by turn",
    "gated": "C: gated by the domain's rules, with a critic",
}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class ModelSettings(Frozen):
    name: str = Field(min_length=1, max_length=200)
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
    """The models that the environment names in `GOLDSMITH_MODEL`, separated by commas. The first is the default."""
    names = (name.strip() for name in os.environ.get("GOLDSMITH_MODEL", "").split(","))
    return [ModelSettings(name=name, api_base=os.environ.get("GOLDSMITH_API_BASE")) for name in names if name]
