"""The small words of English, and ways to write down a list of words."""

import re
from collections.abc import Iterable


def words(text: str) -> frozenset[str]:
    """Return the words of a text that separates them with spaces, to compare with `Token.word`."""
    return frozenset(text.split())


def phrases(text: str) -> tuple[str, ...]:
    """Return the phrases of a text that separates them with commas, to pass to `Prose.find`."""
    return tuple(part.strip() for part in text.split(","))


def any_of(choices: Iterable[str]) -> str:
    """Return a regular expression that matches any one of these words or phrases, trying the longest first."""
    longest_first = sorted(choices, key=lambda choice: (-len(choice), choice))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


INDEFINITE_ARTICLES = words("a an")
DEFINITE_DETERMINERS = words("the your this that")
"""These words point at a thing that the reader already knows: "the $40 fee"."""
DETERMINERS = INDEFINITE_ARTICLES | DEFINITE_DETERMINERS | words("their his her its")
"""These words open a noun phrase."""
PREPOSITIONS = words("to into from of in on at by for with")

_FUNCTION_WORDS = (
    INDEFINITE_ARTICLES
    | DEFINITE_DETERMINERS
    | words("of to in on at for and or with by from is are be it its you as one all per any other")
)
FILLER = _FUNCTION_WORDS | words("my no not yes none new same type kind id")
"""These words don't tell one option from another when they stand in its name."""
POLICY_FILLER = (
    _FUNCTION_WORDS
    | PREPOSITIONS
    | words(
        """about after agent also always been before being both but can cannot could customer customers do does each
        every has have how if may more must need needs once only our own please policy shall should so such than their
        them then there these they this those under unless up user users was we were what when where which while who
        will within would"""
    )
)
"""These words don't tell one clause of a policy from another. "No" and "not" do, so they are left out."""

SENTENCE_WORDS = words("we you they if when unless only is are can may must should never not these")
"""A line with one of these words is a sentence, and not a heading."""
BEFORE_A_NAME = words("ending number numbered called named")
"""These words only introduce a name or a number: "the card ending in 4410"."""


def without_repeated_preposition(before: str, phrase: str) -> str:
    """Return a phrase as it goes on after `before`: after "Send it by", "by mail" becomes "mail"."""
    first, _, rest = phrase.partition(" ")
    if rest and first in PREPOSITIONS and before.split()[-1:] == [first]:
        return rest
    return phrase
