"""Calling a language model. The only module that imports litellm, and only when a model is first needed."""

import os
import random
import re
import threading
from collections.abc import Sequence
from typing import Any

from basics.errors import InputError
from basics.values import Json, thaw
from trials.budget import Budget, TrialEnded
from trials.chat import Message, Reply, function, user
from trials.results import Usage
from trials.settings import ModelSettings

# Without these, importing litellm fetches files from the internet and reads any `.env` nearby.
_OFFLINE = {"LITELLM_OFFLINE_MODE": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MODE": "PRODUCTION"}
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_KEY_SHAPED = re.compile(r"\bsk-[\w*.-]{8,}|(?<=Bearer )[\w*.~+/=-]{8,}")
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long", re.IGNORECASE)
_CLIENT_WORDS = re.compile(r"^litellm\.\w+: (?=\w+Error: )|\b\w+Exception - ")
_NO_KEY = "no-key"
_LONGEST_WAIT = 60.0
_importing = threading.Lock()


class Model:
    """One side's model for one trial. Counts what it uses. Any failure of the provider raises `TrialEnded`."""

    def __init__(self, settings: ModelSettings, seed: int | None = None, budget: Budget | None = None) -> None:
        self.settings, self.seed, self.budget = settings, seed, budget or Budget()
        self.usage = Usage()
        self.prompt = ""
        """The first system message that it was sent."""

    def complete(self, messages: Sequence[Message], tools: Sequence[Json] = ()) -> Message:
        """The model's next message."""
        self.prompt = self.prompt or next((m["content"] for m in messages if m["role"] == "system"), "")
        response = self._with_retries(messages, tools)
        used = getattr(response, "usage", None)
        tokens = (used.prompt_tokens or 0, used.completion_tokens or 0) if used else (0, 0)
        cost = response._hidden_params.get("response_cost") if has_price(self.settings) else None
        if price := self.settings.price:
            cost = (tokens[0] * price[0] + tokens[1] * price[1]) / 1e6
        self.usage += Usage(input_tokens=tokens[0], output_tokens=tokens[1], cost=cost)
        self.budget.spend(cost or 0.0)
        if self.budget.dollars is not None and (cost is None or not any(tokens)):
            self.budget.stop(f"{self.settings.name} does not say what it uses, so the spending cap can't be kept.")
        if not response.choices:
            raise TrialEnded("provider_error", f"{self.settings.name} answered with no message.")
        if response.choices[0].finish_reason == "content_filter":
            raise TrialEnded("provider_error", f"The provider of {self.settings.name} filtered the reply.")
        # A short secret may be an ordinary word, and hiding that would change the conversation.
        return _without_secrets(response.choices[0].message.model_dump(), _secrets(shortest=20))

    def reply(self, messages: Sequence[Message], tools: Sequence[Json] = ()) -> Reply:
        return Reply.of(self.complete(messages, tools))

    def _with_retries(self, messages: Sequence[Message], tools: Sequence[Json]) -> Any:
        litellm, settings, attempt = _litellm(), self.settings, 0
        while True:
            self.budget.check()
            try:
                return litellm.completion(
                    model=settings.name,
                    messages=thaw(messages),  # Copies, because litellm edits what it is given.
                    tools=thaw(tools) or None,
                    api_base=settings.api_base,
                    api_key=_placeholder_key(settings),
                    temperature=settings.temperature,
                    max_tokens=settings.max_tokens,
                    seed=self.seed,
                    timeout=settings.timeout,
                    max_retries=0,
                    drop_params=True,
                )
            except Exception as error:
                detail = f"{settings.name}: {_CLIENT_WORDS.sub('', scrubbed(str(error))).strip()[:400]}"
                status = getattr(error, "status_code", None) or 0
                if isinstance(error, litellm.ContextWindowExceededError) or (
                    status != 429 and _TOO_LONG.search(detail)
                ):
                    raise TrialEnded("context_too_long", detail) from None
                if attempt == settings.retries or not (status in (408, 409, 429) or status >= 500):
                    raise TrialEnded("provider_error", detail) from None
                self.budget.wait(_pause(error, attempt))
                attempt += 1


def has_price(settings: ModelSettings) -> bool:
    if settings.price:
        return True
    # Not `get_model_info`, which calls some providers' servers.
    prices = _litellm().model_cost
    return any(name in prices for name in (settings.name, settings.name.partition("/")[2]))


def check_model(settings: ModelSettings, capped: bool = False) -> None:
    """Refuses, before anything is spent, a model that can't be called or whose cost a cap could not count."""
    if "/" not in settings.name and settings.name not in _litellm().model_cost:
        fix = f"Put its provider first, as in openai/{settings.name}, which also suits a server of your own."
        raise InputError(f"It is not clear who serves the model {settings.name}.", fix)
    if capped and not has_price(settings):
        fix = "Give its price for a million tokens in and out, or run without a cap."
        raise InputError(f"The price of {settings.name} is unknown, so a spending cap can't be kept.", fix)


def calls_tools(settings: ModelSettings) -> bool:
    """One short request. Raises with the provider's words if the model does not answer."""
    check_model(settings)
    model = Model(settings.model_copy(update={"retries": 0, "timeout": 30, "max_tokens": 200}))
    clock = function("get_time", "Tell the time.", {"type": "object", "properties": {}})
    return bool(model.reply([user("What time is it? Use your tool.")], [clock]).requests)


def scrubbed(text: str) -> str:
    """Without the environment's keys, or anything shaped like one: providers echo them in errors."""
    return _KEY_SHAPED.sub("[hidden]", _without_secrets(text, _secrets()))


def _secrets(shortest: int = 8) -> list[str]:
    return [value for name, value in os.environ.items() if len(value) >= shortest and _SECRET_NAME.search(name)]


def _without_secrets(value: Json, secrets: list[str]) -> Json:
    if isinstance(value, dict):
        return {key: _without_secrets(part, secrets) for key, part in value.items()}
    if isinstance(value, list):
        return [_without_secrets(part, secrets) for part in value]
    for secret in secrets if isinstance(value, str) else ():
        value = value.replace(secret, "[hidden]")
    return value


def _placeholder_key(settings: ModelSettings) -> str | None:
    """None lets litellm take the key from the environment. A local server needs none, but the client does."""
    keyless = settings.api_base and settings.name.startswith("openai/") and not os.environ.get("OPENAI_API_KEY")
    return _NO_KEY if keyless or not settings.send_key else None


def _pause(error: Exception, attempt: int) -> float:
    headers = getattr(error, "litellm_response_headers", None) or {}
    try:
        return min(max(float(headers.get("retry-after", "")), 0.0), _LONGEST_WAIT)
    except ValueError:
        return min(2**attempt * random.uniform(0.5, 1.5), _LONGEST_WAIT)


def _litellm() -> Any:
    with _importing:
        os.environ.update(_OFFLINE)
        import litellm

        litellm.suppress_debug_info = True
        return litellm
