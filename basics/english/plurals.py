"""The singular and the plural of a noun.

`singular` and `plural` ask inflect, which is imported only then, so that `check` and `--help` start quickly.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import inflect

_LAST_WORD = re.compile(r"(?P<start>.*?)(?P<word>[^\W\d_]+)", re.DOTALL)
_SINGULAR_ENDINGS = ("ss", "us", "sis")
"""inflect takes any noun in -s for a plural, and would make "addres" of "address" and "statu" of "status"."""
_PLURALS_IN_US = ("menus", "skus", "cpus", "gpus", "bureaus")


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    """Return a name with its last word in the singular: `order_status` for `order_statuses`."""
    match = _LAST_WORD.fullmatch(name)
    if match is None:
        return name
    word = match["word"]
    if word.lower().endswith(_SINGULAR_ENDINGS) and word.lower() not in _PLURALS_IN_US:
        return name
    return match["start"] + (_engine().singular_noun(word) or word)


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    """Return a singular name with its last word in the plural: "gift policies" for "gift policy"."""
    match = _LAST_WORD.fullmatch(name)
    if match is None:
        return name
    return match["start"] + _engine().plural_noun(match["word"])


def without_plural_s(word: str) -> str:
    """Return a word without a final s. This is quick and good enough to compare words, but not to show one."""
    return word.removesuffix("s")


def counted(number: int, noun: str, plural_form: str = "") -> str:
    """Return a number with its noun: "1 task" or "1,200 tasks". Give `plural_form` where adding an s is wrong."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural_form or noun + 's'}"


@lru_cache(maxsize=1)
def _engine() -> "inflect.engine":
    import inflect

    return inflect.engine()
