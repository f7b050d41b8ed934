"""Finding the weekday that a text gives for a date."""

from basics.english.dates import weekday_named
from basics.english.prose import Prose

_LINKS = ("the", ",", "(")


def weekday_beside(prose: Prose, position: int) -> int | None:
    """Return the position of the weekday that goes with the date at a position, if there is one.

    It stands before the date, as in "Friday, the 19th of May", or in brackets after it.
    """
    words = [token.word for token in prose.tokens]
    before = position - 1
    while before >= 0 and words[before] in _LINKS:
        before -= 1
    candidates = [before]
    if words[position + 1 : position + 2] == ["("]:
        candidates.append(position + 2)
    for at in candidates:
        if 0 <= at < len(words) and weekday_named(words[at]) is not None:
            token = prose.tokens[at]
            if prose.text[token.start].isupper() or words[at].endswith("day"):  # Not "sat" or "wed".
                return at
    return None
