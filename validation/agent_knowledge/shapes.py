"""Telling that two texts are ids of one kind."""

import re
from difflib import SequenceMatcher

_CODE = re.compile(r"[A-Z0-9]{5,8}")
_PREFIXED = re.compile(r"[A-Z]{1,3}\d{3,}")
_NAMED = re.compile(r"(?:[a-z]+_){2,}(\d+)")


def shape(text: str) -> str:
    """The same for ids that are built alike: #W123 and W987, two emails, two booking codes."""
    text = text.removeprefix("#")
    if "@" in text:
        return "@"
    if _CODE.fullmatch(text) and not text.isdigit() and not _PREFIXED.fullmatch(text):
        return "X" * len(text)
    if named := _NAMED.fullmatch(text):
        return f"a_a_{len(named[1])}"
    return re.sub(r"\d", "9", text.casefold())


def nearly(one: str, other: str) -> bool:
    """Whether a slip of the hand could make one of the other."""
    return SequenceMatcher(None, one.casefold().removeprefix("#"), other.casefold().removeprefix("#")).ratio() >= 0.8
