"""What a prompt gives away, and whether it gives it as the truth."""

from basics.english.hedges import is_hedged, suggests_untruth
import re

from basics.english.prose import Prose
from basics.values import Json

_LONG_NUMBER = re.compile(r"\d{6,}")


def gives(prompt: Prose, value: Json) -> bool:
    """Also a name inside an id (ana_ruiz_2210) or run into another (AnaRuiz), and an id by its long number alone."""
    if prompt.find(value):
        return True
    if not isinstance(value, str):
        return False
    if value.isalpha():
        if value.istitle() and value in prompt.text and re.search(rf"{value}(?![a-z])", prompt.text):
            return True
        return any(value.casefold() in re.split(r"[\W\d_]+", t.word) for t in prompt.tokens if t.kind == "id")
    # Typed without a space, as in "zip19122", a value is still there for anyone to read.
    bare, text = value.removeprefix("#").casefold(), prompt.text.casefold()
    if len(bare) > 4 and bare in text and re.search(rf"(?<!\d){re.escape(bare)}(?!\d)", text):
        return True
    return any(number in prompt.keys for number in _LONG_NUMBER.findall(value))


def written(prompt: Prose, position: int) -> str:
    """A token in its own letter case."""
    return prompt.quote(range(position, position + 1))


def sentence(prompt: Prose, position: int) -> str:
    return prompt.quote(prompt.sentence_at(position))


def words_before(prompt: Prose, position: int, count: int) -> list[str]:
    """The words that lead up to a token, within its sentence."""
    start = max(prompt.sentence_at(position).start, position - count)
    return [token.word for token in prompt.tokens[start:position]]


def meant_to_be_untrue(prompt: Prose, position: int) -> bool:
    """Whether this sentence or the next says that the customer errs, lies or corrects themselves."""
    number = prompt.tokens[position].sentence
    return any(suggests_untruth(prompt.quote(span)) for span in prompt.sentences[number : number + 2])


def hedged(text: str) -> bool:
    """Return whether a sentence holds a negation, a condition or a pretence, which may reverse its meaning."""
    return is_hedged(text)
