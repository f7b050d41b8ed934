"""Words that make a number a limit or an estimate, and not a statement of fact."""

import re

from basics.english.hedges import CONDITION_PATTERN
from basics.english.words import any_of, phrases, words

LIMITS = phrases(
    "less than, more than, up to, upto, at most, at least, no more than, no later, no earlier, or lower, "
    "or less, or above, or higher, or more, or below, within, budget, closest"
)
_UNDER = words("under below")
_OVER = words("over above")
BELOW = _UNDER | words("before by")
"""These words set an upper limit on the number or the time that follows them."""
ABOVE = _OVER | words("after")
"""These words set a lower limit on the number or the time that follows them."""

_BOUNDING = rf"{any_of([*LIMITS, *_UNDER, *_OVER])}|than|between|down to|max\w*|min\w*|limit\w*|exceed\w*"
_ESTIMATING = r"about|around|roughly|approx\w*|nearly|almost"
_BARGAINING = r"willing|afford|offer\w*|accept\w*|demand\w*"
_NOT_EXACT = re.compile(rf"{CONDITION_PATTERN}|\b(?:{_BOUNDING}|{_ESTIMATING}|{_BARGAINING})\b", re.IGNORECASE)


def qualifies_an_amount(text: str) -> bool:
    """Return whether the words around an amount make it a condition, a limit, an estimate or an offer."""
    return _NOT_EXACT.search(text) is not None
