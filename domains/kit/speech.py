"""Finding the way in which a domain judges words."""

from functools import lru_cache

from basics.english.speech import ENGLISH, Speech
from domains.kit.domain import Domain


@lru_cache(maxsize=64)
def speech_of(domain: Domain) -> Speech:
    """The domain's own way of judging words, or else the built-in one."""
    return next((own for own in reversed(domain.declarations(Speech)) if own is not ENGLISH), ENGLISH)
