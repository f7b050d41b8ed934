"""The values that an agent is given: those in the prompt and those in the policy."""

import re
from functools import lru_cache

from basics.english.ids import SHORTEST_ID
from basics.english.prose import Prose
from basics.values import Json
from domains.kit import Domain

_LONG_NUMBER = re.compile(r"\d{6,}")


def gives(prompt: Prose, value: Json) -> bool:
    """Return whether the prompt gives a value.

    A name also counts inside an id (ana_ruiz_2210) or run into another (AnaRuiz), and an id by its long number alone.
    """
    if prompt.find(value):
        return True
    if not isinstance(value, str):
        return False
    if value.isalpha():
        return _gives_inside_a_word(prompt, value)
    # Typed without a space, as in "zip19122", a value is still there for anyone to read.
    bare = value.removeprefix("#").casefold()
    text = prompt.text.casefold()
    if len(bare) > SHORTEST_ID and bare in text and re.search(rf"(?<!\d){re.escape(bare)}(?!\d)", text):
        return True
    return any(number in prompt.keys for number in _LONG_NUMBER.findall(value))


def _gives_inside_a_word(prompt: Prose, name: str) -> bool:
    if name.istitle() and name in prompt.text and re.search(rf"{name}(?![a-z])", prompt.text):
        return True
    ids = " ".join(token.word for token in prompt.tokens if token.kind == "id")
    return name.casefold() in re.split(r"[\W\d_]+", ids)


def written(prompt: Prose, position: int) -> str:
    """Return a token as the prompt writes it, in its own letter case."""
    return prompt.quote(range(position, position + 1))


@lru_cache(maxsize=32)
def policy_of(domain: Domain) -> Prose:
    """Return the text of a domain's policy, in which an agent can also find values."""
    return Prose(domain.policy.text)
