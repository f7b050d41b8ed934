"""Telling ids from words and amounts, and telling that two ids are of one kind."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from basics.english.money import is_money
from basics.english.prose import Prose, Token

SHORTEST_ID = 4
"""Anything shorter, such as "2nd" or "A4", turns up in ordinary sentences."""
ID_WORD = re.compile(r"#?\w[\w-]*")
"""This pattern splits a text into the pieces that could be ids."""

_TWO_DIGITS = re.compile(r"\d\d")
_CODE = re.compile(r"[A-Z0-9]{5,8}")
_LETTERS_THEN_DIGITS = re.compile(r"[A-Z]{1,3}\d{3,}")
_NAME_THEN_DIGITS = re.compile(r"(?:[a-z]+_){2,}(\d+)")
_TYPO_SIMILARITY = 0.8
"""Two ids of five characters that differ in one are this similar."""


def looks_like_id(text: str) -> bool:
    """Return whether a value looks like an id: one word of some length, in capitals or with a digit in it."""
    if " " in text or len(text) < SHORTEST_ID:
        return False
    return text.isupper() or any(character.isdigit() for character in text)


def names_an_id_of(field: str, noun: str) -> bool:
    """Return whether a field is named for the id of such a thing, as `customer_no` is for a customer's."""
    return field in [f"{noun}_{ending}" for ending in ("id", "no", "number", "ref", "reference", "code")]


def is_id_key(key: str) -> bool:
    """Return whether a key in a record is an id or a date, and not a field's name such as `address2`."""
    return _TWO_DIGITS.search(key) is not None


def is_id(prose: Prose, position: int) -> bool:
    """Return whether the token at a position is an id, an email address, or a long run of digits that is not money."""
    token = prose.tokens[position]
    if len(token.key) < SHORTEST_ID:
        return False
    return token.kind == "id" or (token.word.isdigit() and not is_money(prose, position))


def ids_not_given(text: str, given: str) -> Iterator[Token]:
    """Yield each id in a text that appears nowhere in `given`, in any letter case or spelling."""
    # Models escape underscores for Markdown.
    prose = Prose(text.replace("\\_", "_"))
    folded = given.casefold()
    for position, token in enumerate(prose.tokens):
        if is_id(prose, position) and token.key not in folded and not Prose(given).find(token.word):
            yield token


def id_shape(text: str) -> str:
    """Return a text that is the same for ids built alike: #W123 and W987, two email addresses, or two booking codes."""
    text = text.removeprefix("#")
    if "@" in text:
        return "@"
    # In a random code, letters and digits fall anywhere, so only its length counts.
    if _CODE.fullmatch(text) and not text.isdigit() and not _LETTERS_THEN_DIGITS.fullmatch(text):
        return "X" * len(text)
    if named := _NAME_THEN_DIGITS.fullmatch(text):
        return f"a_a_{len(named[1])}"
    return re.sub(r"\d", "9", text.casefold())


def could_be_typo(one: str, other: str) -> bool:
    """Return whether a slip of the hand could turn one id into the other."""
    matcher = SequenceMatcher(None, one.casefold().removeprefix("#"), other.casefold().removeprefix("#"))
    return matcher.ratio() >= _TYPO_SIMILARITY
