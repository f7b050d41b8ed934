"""The words by which a prompt changes its plan. None belongs to a domain: those words come from its choices.

These lists only decide what Goldsmith asks about. A reader of English decides what a prompt means, so a sentence
that they miss is no reason to lengthen them.
"""

from basics.english.prose import keys_of
from basics.english.words import phrases, words


def stems(text: str) -> frozenset[str]:
    """Return the stems of a text's words, to compare with `Token.key`."""
    return frozenset(keys_of(text))


WANTING = stems("want need like wish hope intend prefer")
INFORMING = stems("know ask check find see understand wonder learn hear verify tell mention confirm inquire")
WONDERING = stems("know wonder curious")
INDIFFERENT = stems("care matter mind")
INSISTING = stems("insist demand")
FALLBACKS = phrases("otherwise, or else, failing that, in that case, alternatively")
CHANGES_OF_MIND = phrases("change your mind, regret, second thoughts, never mind, reconsider")
GIVING_UP = phrases("do nothing, give up, forget it, keep it, keep the, keep them, leave it, leave the")
CARRYING_ON = phrases("still, either way, regardless, anyway, whatever happens, in any case, even if")
ASKING_A_FIGURE = phrases("how much, how many")
EVERY = words("all every everything each both")
SEQUENCE = words("before after first then once until last finally afterwards")
