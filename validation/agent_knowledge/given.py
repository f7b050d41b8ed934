"""What a prompt gives away, and whether it gives it as the truth."""

import re

from basics.english.hedges import is_hedged, suggests_untruth
from basics.english.ids import SHORTEST_ID
from basics.english.prose import Prose
from basics.values import Json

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


def sentence(prompt: Prose, position: int) -> str:
    """Return the text of the sentence that holds a token."""
    return prompt.quote(prompt.sentence_at(position))


def words_before(prompt: Prose, position: int, count: int) -> list[str]:
    """Return up to `count` words that lead up to a token, within its sentence."""
    start = max(prompt.sentence_at(position).start, position - count)
    return [token.word for token in prompt.tokens[start:position]]


def meant_to_be_untrue(prompt: Prose, position: int) -> bool:
    """Return whether this sentence or the next says that the customer errs, lies or corrects themselves."""
    number = prompt.tokens[position].sentence
    return any(suggests_untruth(prompt.quote(span)) for span in prompt.sentences[number : number + 2])


def hedged(text: str) -> bool:
    """Return whether a sentence holds a negation, a condition or a pretence, which may reverse its meaning."""
    return is_hedged(text)
