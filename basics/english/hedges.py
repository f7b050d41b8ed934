"""Words that keep a sentence from being a plain statement: negation, conditions and pretending."""

import re

from basics.english.words import any_of, phrases, words

NEGATORS = words(
    "not no never neither nor without cannot dont doesnt except excluding besides avoid none nothing nobody"
)
NEGATING_PHRASES = phrases(
    "instead of, rather than, other than, apart from, everything but, all but, anything but, refuse to"
)
ENDS_A_NEGATION = words("but so because since if unless then although though however just only please as")
CONDITIONS = words("if unless whether provided assuming whenever")
CONDITION_PHRASES = phrases(
    "in case, as long as, so long as, only when, should the, should that, should it, should they"
)
TEMPORAL = words("when once after until")
"""These words make something wait for an event, which is a weak kind of condition."""
PRETENDING = words("pretend lie falsely fake invent untrue")

NEGATION_PATTERN = rf"\b{any_of([*NEGATORS, *NEGATING_PHRASES])}\b|n['’]t\b"
"""This regular expression finds a negation in lower-case text."""
CONDITION_PATTERN = rf"\b{any_of([*CONDITIONS, *CONDITION_PHRASES])}\b"
"""This regular expression finds a condition in lower-case text."""

_NEGATION_OR_CONDITION = re.compile(f"{NEGATION_PATTERN}|{CONDITION_PATTERN}", re.IGNORECASE)
_LYING = rf"{any_of(PRETENDING)}(?:s|d|ed|ing)?|lying|false\w*|made.up|claim\w*|imperson\w+"
_ERRING = r"wrong\w*|incorrect\w*|mistak\w+|mistyp\w+|misremember\w*|typo|invalid|exist"
_DOUBTING = r"think|believe|guess|not sure"
_CORRECTING = r"actually|in fact|at first|initially"
_UNTRUE = re.compile(rf"\b(?:{_LYING}|{_ERRING}|{_DOUBTING}|{_CORRECTING})\b", re.IGNORECASE)


def is_negator(word: str) -> bool:
    """Return whether a lower-case word negates what follows it, as "not" and "won't" do."""
    return word in NEGATORS or word.endswith("n't")


def suggests_untruth(text: str) -> bool:
    """Return whether a text says that someone lies, errs, doubts or corrects themselves."""
    return _UNTRUE.search(text) is not None


def is_hedged(text: str) -> bool:
    """Return whether a text holds a negation, a condition or a pretence, any of which may reverse its meaning."""
    return _NEGATION_OR_CONDITION.search(text) is not None or suggests_untruth(text)
