"""The one place that imports litellm, which happens only when a model is first needed."""

import json
import logging
import os
import threading
import warnings
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from basics.values import Json

# Without these, importing litellm fetches files from the internet and reads any `.env` nearby.
_OFFLINE = {"LITELLM_OFFLINE_MODE": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MODE": "PRODUCTION"}
_importing = threading.Lock()


@dataclass
class Exchange:
    """An exchange is one request and its answer, in the provider's own protocol.

    litellm leaves out the settings that a model doesn't take, and smooths over some of the ways in which a reply can
    end. What was really sent and received is therefore taken from its logging hook.
    """

    sent: dict[str, Json] = field(default_factory=dict)
    received: dict[str, Json] = field(default_factory=dict)


_under_way: ContextVar[Exchange | None] = ContextVar("exchange", default=None)


def litellm() -> Any:
    """Return the litellm module, set up to contact nothing but the model that it is asked for."""
    with _importing:
        return _imported()


def completion(exchange: Exchange, **arguments: Any) -> Any:
    """Return litellm's response to one request, and fill in `exchange` even if the request fails."""
    token = _under_way.set(exchange)
    try:
        return litellm().completion(**arguments)
    finally:
        _under_way.reset(token)


def listing(name: str) -> dict[str, Any] | None:
    """Return litellm's entry on a model, with its prices and abilities, or None for a model that it doesn't list."""
    # `get_model_info` would call some providers' servers.
    listed = litellm().model_cost
    entry: dict[str, Any] | None = listed.get(name)
    if entry is None:
        # `responses/` only chooses which of OpenAI's two protocols is spoken.
        entry = listed.get(name.partition("/")[2].removeprefix("responses/"))
    return entry


@cache
def _imported() -> Any:
    os.environ.update(_OFFLINE)
    import litellm
    from litellm.integrations.custom_logger import CustomLogger

    class Recorder(CustomLogger):
        def log_pre_api_call(self, model: Any, messages: Any, kwargs: Any) -> None:
            if exchange := _under_way.get():
                exchange.sent = _as_object(kwargs.get("additional_args", {}).get("complete_input_dict"))

        def log_post_api_call(self, kwargs: Any, response_obj: Any, start_time: Any, end_time: Any) -> None:
            # For some providers this is called a second time, with litellm's translation of the answer.
            exchange = _under_way.get()
            if exchange and not exchange.received:
                exchange.received = _as_object(kwargs.get("original_response"))

    litellm.input_callback.append(Recorder())
    litellm.suppress_debug_info = True
    # pydantic warns of litellm's own types as they are first used, which is nothing that a user can act on.
    warnings.filterwarnings("ignore", message=".* using the `ReadOnly` qualifier")
    if "LITELLM_LOG" not in os.environ:
        logging.getLogger("LiteLLM").setLevel(logging.ERROR)
    return litellm


def _as_object(body: object) -> dict[str, Json]:
    if isinstance(body, str | bytes):
        with suppress(ValueError):
            body = json.loads(body)
    return body if isinstance(body, dict) else {}
