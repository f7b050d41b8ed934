"""What a failed request means: whether to try again, how long to wait, and what to tell the user."""

import re
from contextlib import suppress
from json import JSONDecodeError

from tenacity import RetryCallState, wait_exponential_jitter

from trials.budget import TrialEnded
from trials.providers.client import litellm
from trials.providers.keys import scrubbed
from trials.providers.names import provider_of
from trials.settings import ModelSettings

_TIMED_OUT, _CONFLICT, _RATE_LIMITED, _SERVER_ERROR = 408, 409, 429, 500
_LONGEST_WAIT = 60.0
_LONGEST_DETAIL = 400
_BACK_OFF = wait_exponential_jitter(max=_LONGEST_WAIT)
# Many servers give no code for an overlong conversation, so their words are all that there is to go by.
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long", re.IGNORECASE)
_RETRY_DELAY = re.compile(r"""retryDelay\W+(\d+(?:\.\d+)?)s""")
_WEB_PAGE = re.compile(r"<!doctype html|<html|<body", re.IGNORECASE)
_CLIENT_WORDS = re.compile(r"^(?:litellm\.\w+: )+(?=\w+Error: )|\b\w+Exception - ")


def is_passing(error: BaseException) -> bool:
    """Return whether the same request may well succeed a little later."""
    if _is_too_long(error) or "insufficient_quota" in _body(error):
        return False
    return _status(error) in (_TIMED_OUT, _CONFLICT, _RATE_LIMITED) or _status(error) >= _SERVER_ERROR


def seconds_to_wait(attempt: RetryCallState) -> float:
    """Return the pause that the provider asked for, or else one that doubles with each attempt."""
    error = attempt.outcome.exception() if attempt.outcome else None
    asked = _header(error, "retry-after")
    if delay := _RETRY_DELAY.search(_body(error)):  # Gemini gives it in the body.
        asked = delay[1]
    with suppress(ValueError):
        if float(asked) >= 0:
            return min(float(asked), _LONGEST_WAIT)
    return _BACK_OFF(attempt)


def ending_of(error: Exception, settings: ModelSettings) -> TrialEnded:
    """Return how the trial ends for a failure that will not be tried again."""
    if "html" in _header(error, "content-type") or _WEB_PAGE.search(_body(error)):
        return TrialEnded("provider_error", _about_a_web_page(error, settings))
    words, _, _ = scrubbed(str(error)).partition("Traceback (most recent call last)")
    words = _CLIENT_WORDS.sub("", words).strip()
    detail = f"{settings.name}: {words[:_LONGEST_DETAIL]}"
    return TrialEnded("context_too_long" if _is_too_long(error) else "provider_error", detail)


def _about_a_web_page(error: Exception, settings: ModelSettings) -> str:
    server = f"The server at {settings.api_base}" if settings.api_base else f"The provider of {settings.name}"
    problem = f"{server} answered with a web page, not with a model's reply."
    if not settings.api_base or _status(error) > _SERVER_ERROR:
        return f"{problem} It may be down, or something on the way may be blocking it. Try again later."
    if provider_of(settings) == "openai":
        return f"{problem} Check the address: that of a model's server usually ends in /v1."
    return f"{problem} Check the address."


def _is_too_long(error: BaseException) -> bool:
    if isinstance(error, litellm().ContextWindowExceededError):
        return True
    return _status(error) != _RATE_LIMITED and bool(_TOO_LONG.search(str(error)))


def _status(error: BaseException) -> int:
    return getattr(error, "status_code", None) or 0


def _causes(error: BaseException | None) -> list[BaseException]:
    """Return the error and those behind it. Only the HTTP client's own error holds all that the provider sent."""
    causes: list[BaseException] = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    return causes


def _body(error: BaseException | None) -> str:
    texts = []
    for cause in _causes(error):
        texts += [str(cause), str(getattr(cause, "body", ""))]
        if isinstance(cause, JSONDecodeError):
            texts.append(cause.doc)
    return " ".join(texts)


def _header(error: BaseException | None, name: str) -> str:
    for cause in _causes(error):
        headers = getattr(getattr(cause, "response", None), "headers", {})
        if name in headers:
            return str(headers[name])
    return ""
