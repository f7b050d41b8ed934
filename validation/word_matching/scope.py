"""How the words of a prompt stand to one decision of the golden path."""

from enum import IntEnum

from validation.word_matching.passage import Mention, Passage


class Relevance(IntEnum):
    """Relevance says how closely a word bears on a decision. Closer is lower."""

    OWN = 0
    """The word is about this very decision."""
    SHARED = 1
    """The word could be about any decision."""
    OTHER = 2
    """The word is about something else. It can support the golden value, but no rival."""
    IDENTITY = 3
    """The word says who the customer is, so only an id counts."""
    NONE = 4


class Scope:
    """A scope answers, for one decision, how each word bears on it. In this plain one, every word is about it."""

    def __init__(self, passage: Passage, vouched: range = range(0)) -> None:
        self.passage = passage
        self.vouched = vouched
        """The author has said that the conditions of these words hold."""

    def relevance(self, position: int) -> Relevance:
        """Return how closely a word bears on the decision."""
        return Relevance.OWN

    def is_explained(self, position: int) -> bool:
        """Return whether a word names the golden value of another decision, and so favours no rival of this one."""
        return False

    def is_borrowed(self, position: int) -> bool:
        """Return whether a word belongs to another request, and may or may not be meant for this one too."""
        return False

    def counts(self, mention: Mention) -> bool:
        """Return whether a mention has any bearing on the decision."""
        furthest = Relevance.IDENTITY if mention.is_id else Relevance.OTHER
        return self.relevance(mention.span.start) <= furthest

    def is_hedged(self, span: range) -> bool:
        """Return whether words are inside an "if", or depend on one that the author has not answered for."""
        if span.start in self.passage.supposed:
            return True
        return span.start in self.passage.conditional and span.start not in self.vouched

    def is_unsure(self, span: range) -> bool:
        """Return whether words may not hold for this decision, being hedged or borrowed."""
        return self.is_hedged(span) or self.is_borrowed(span.start)
