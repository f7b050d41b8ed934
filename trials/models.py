"""Calling a language model. What differs from one provider to the next is in `trials.providers`."""

from collections.abc import Iterable, Sequence
from typing import Any

from tenacity import Retrying, retry_if_exception, stop_after_attempt

from basics.english.lists import listed
from basics.errors import InputError
from basics.values import Json, thaw
from trials.budget import Budget, TrialEnded
from trials.chat import Message, Reply, as_text, function, tool_result, user
from trials.providers import client, failures
from trials.providers.keys import scrubbed, without_keys
from trials.providers.names import is_claude
from trials.providers.options import context_size, request_options, settings_in
from trials.providers.prices import has_price, usage_of
from trials.providers.replies import whole_message
from trials.providers.thinking import SignedThinking
from trials.results import TrialResult, Usage
from trials.settings import ModelSettings

__all__ = ["Model", "calls_tools", "check_model", "has_price", "scrubbed", "settings_not_sent", "with_settings_sent"]

# The rest is for the reply, the chat template, and the difference between our count of tokens and the model's.
_USABLE_CONTEXT = 0.85


class Model:
    """A model plays one side of one trial, and counts what it uses.

    It raises `TrialEnded` for any failure of the provider, and for a reply that was cut off or filtered.
    """

    def __init__(self, settings: ModelSettings, seed: int | None = None, budget: Budget | None = None) -> None:
        self.settings = settings
        self.seed = seed
        self.budget = budget or Budget()
        self.usage = Usage()
        self.prompt = ""
        """This is the first system message that it was sent."""
        self.sent: set[str] | None = None
        """These are the names of the settings that all of its requests held. It is None before the first request."""
        self._thinking = SignedThinking()

    def complete(self, messages: Sequence[Message], tools: Sequence[Json] = ()) -> Message:
        """Return the model's next message, with the reasoning that is to go back to it in later turns."""
        self.prompt = self.prompt or next((m["content"] for m in messages if m["role"] == "system"), "")
        messages = thaw(messages)
        tools = thaw(tools)
        if is_claude(self.settings):
            messages = self._thinking.sendable(messages, tools)
        self._check_that_it_fits(messages, tools)
        response, exchange = self._request_with_retries(messages, tools)
        usage = usage_of(self.settings, response)
        self._count(usage)
        size = context_size(self.settings)
        if size is not None and usage.tokens >= size:
            raise TrialEnded("context_too_long", f"{self.settings.name} filled its context of {size:,} tokens.")
        message: Message = without_keys(whole_message(self.settings.name, response, exchange.received))
        self._thinking.note(message)
        return message

    def reply(self, messages: Sequence[Message], tools: Sequence[Json] = ()) -> Reply:
        """Return the model's next message, read into its text and its calls."""
        return Reply.of(self.complete(messages, tools))

    def _request_with_retries(self, messages: Sequence[Message], tools: Sequence[Json]) -> tuple[Any, client.Exchange]:
        retrying = Retrying(
            retry=retry_if_exception(failures.is_passing),
            stop=stop_after_attempt(1 + self.settings.retries),
            wait=failures.seconds_to_wait,
            sleep=self.budget.wait,
            reraise=True,
        )
        try:
            return retrying(self._request, messages, tools)
        except TrialEnded:
            raise
        except Exception as error:
            raise failures.ending_of(error, self.settings) from None

    def _request(self, messages: Sequence[Message], tools: Sequence[Json]) -> tuple[Any, client.Exchange]:
        self.budget.check()
        exchange = client.Exchange()
        options = request_options(self.settings, self.seed)
        try:
            # These are copies, because litellm edits what it is given.
            return client.completion(exchange, messages=thaw(messages), tools=thaw(tools) or None, **options), exchange
        finally:
            if exchange.sent:
                held = settings_in(exchange.sent)
                self.sent = held if self.sent is None else self.sent & held

    def _check_that_it_fits(self, messages: Sequence[Message], tools: Sequence[Json]) -> None:
        """Refuse a conversation that nearly fills a known context: some servers drop its start without a word."""
        size = context_size(self.settings)
        if size is None:
            return
        texts = [as_text(tools)]
        for message in messages:
            texts.append(as_text(message.get("content") or ""))
            texts += [as_text(call.get("function", call)) for call in message.get("tool_calls") or ()]
        tokens = client.litellm().token_counter(text="\n".join(texts))
        if tokens > _USABLE_CONTEXT * size:
            detail = f"It has about {tokens:,} tokens, and the context size of {self.settings.name} is {size:,}."
            raise TrialEnded("context_too_long", detail)

    def _count(self, usage: Usage) -> None:
        self.usage += usage
        self.budget.spend(usage.cost or 0.0)
        if self.budget.dollars is not None and (usage.cost is None or not usage.tokens):
            self.budget.stop(f"{self.settings.name} does not say what it uses, so the spending cap can't be kept.")


def with_settings_sent(result: TrialResult, agent: Model | None, customer: Model | None) -> TrialResult:
    """Return the result with only the settings that really reached each side's provider."""
    models = {side: model for side, model in (("agent", agent), ("customer", customer)) if model}
    changes: dict[str, Any] = {}
    if not any("seed" in (model.sent or ()) for model in models.values()):
        changes["seed"] = None
    if result.settings:
        recorded: dict[str, Any] = {"not_sent": {}}
        for side, model in models.items():
            asked = {
                "temperature": model.settings.temperature,
                "max_tokens": model.settings.max_tokens,
                "reasoning_effort": model.settings.reasoning_effort,
                "context_size": context_size(model.settings),
            }
            sent = model.sent or set()
            values = {name: value if name in sent else None for name, value in asked.items()}
            recorded[f"{side}_model"] = model.settings.model_copy(update=values)
            asked["seed"] = model.seed
            left_out = tuple(name for name, value in asked.items() if value is not None and name not in sent)
            if left_out and model.sent is not None:
                recorded["not_sent"][side] = left_out
        changes["settings"] = result.settings.model_copy(update=recorded)
    return result.model_copy(update=changes)


def settings_not_sent(results: Iterable[TrialResult]) -> list[str]:
    """Return a sentence for each side whose model does not take some of the settings that were asked for."""
    sentences = set()
    for result in results:
        if result.settings:
            for side, names in result.settings.not_sent.items():
                settings = listed([name.replace("_", " ") for name in names], "or")
                sentences.add(f"The {side}'s model was sent no {settings}, which it does not take.")
    return sorted(sentences)


def check_model(settings: ModelSettings, capped: bool = False) -> None:
    """Refuse, before anything is spent, a model that can't be called or whose cost a cap could not count."""
    if "/" not in settings.name and client.listing(settings.name) is None:
        fix = f"Put its provider first, as in openai/{settings.name}, which also suits a server of your own."
        raise InputError(f"It is not clear who serves the model {settings.name}.", fix)
    if capped and not has_price(settings):
        fix = "Give its price for a million tokens in and out, or run without a cap."
        raise InputError(f"The price of {settings.name} is unknown, so a spending cap can't be kept.", fix)


def calls_tools(settings: ModelSettings) -> bool:
    """Return whether the model calls a tool when asked to. Raise with the provider's words if it does not answer.

    The model is then given the call's result, since some providers refuse only the second request of a conversation.
    """
    check_model(settings)
    model = Model(settings.model_copy(update={"retries": 0}))
    tools = [function("get_time", "Tell the time.", {"type": "object", "properties": {}})]
    question = user("What time is it? Use your tool.")
    reply = model.reply([question], tools)
    if not reply.requests:
        return False
    results = [tool_result(request.id, "12:00") for request in reply.requests]
    model.reply([question, reply.message, *results], tools)
    return True
