"""A golden option, its rivals, and the words of a prompt that bear on the choice between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from domains.kit import Option
from validation.word_matching.mentions import ID, Mention, features, find_mentions, names_fact
from validation.word_matching.passage import Passage
from validation.word_matching.scales import differences, magnitudes


class Zone(IntEnum):
    """How a word of the prompt stands to one decision."""

    OWN = 0
    SHARED = 1
    FOREIGN = 2
    """About something else: it can support the golden value, but no rival."""
    ASIDE = 3
    """Who the customer is: only ids count."""


@dataclass(frozen=True)
class Scope:
    passage: Passage
    zones: Sequence[Zone]
    explained: frozenset[int] = frozenset()
    """Words that name the golden value of another decision, and so favour no rival of this one."""
    spoken_for: frozenset[int] = frozenset()
    """Words that name what something else is to become, and so say nothing of this decision."""
    vouched: frozenset[int] = frozenset()
    """Words of which the author has said that their condition holds."""
    borrowed: frozenset[int] = frozenset()
    """Words of another request, which may or may not be meant for this one too."""

    def is_hedged(self, span: range) -> bool:
        """Whether the words are inside an "if", or depend on one that the author has not answered for."""
        at = span.start
        return at in self.passage.supposed or (at in self.passage.conditional and at not in self.vouched)


@dataclass
class Weighing:
    support: list[range] = field(default_factory=list)
    doubtful: bool = False
    ruled_out: list[Option] = field(default_factory=list)
    standing: list[Option] = field(default_factory=list)
    """Legal rivals that the words don't rule out: not always all of them."""
    favoured: tuple[Option, Mention] | None = None
    """An option that the words fit better than the golden one."""
    unstated: list[str] = field(default_factory=list)
    """Parts of the golden value that could only come from the prompt, and don't."""

    def rule_out(self, rivals: Sequence[Option], spans: Sequence[range], doubtful: bool) -> None:
        self.ruled_out += rivals
        self.support += [span for span in spans if span not in self.support]
        self.doubtful |= doubtful


class Contest:
    def __init__(
        self, scope: Scope, golden: Option, rivals: Sequence[Option], legal: Callable[[Option], bool], record: bool
    ) -> None:
        self.scope, self.passage, self.golden, self.legal, self.record = scope, scope.passage, golden, legal, record
        self.has = features(golden)
        self.old = features(Option(None, "", golden.was))
        self.rivals = [(rival, features(rival)) for rival in rivals]
        found = find_mentions(self.passage, self.has.union(*(has for _, has in self.rivals)))
        self.mentions = [m for m in self._with_differences(found) if self._counts(m)]
        self.named = [m for m in self.mentions if m.feature in self.has and not m.negated]
        self.result = Weighing()
        self.spoken_of: list[Option] = []
        """Rivals that the prompt has words for, against none for the golden option."""

    def _with_differences(self, found: list[Mention]) -> list[Mention]:
        """ "500 pieces less" names the value that is 500 below the present one, and not 500."""
        for span, amount in differences(self.passage) if self.golden.was else ():
            for fact, old in self.golden.was.items():
                if names_fact(self.passage, self.passage.near(span, 1), fact):
                    values = {value for _, has in self.rivals for name, value in has | self.has if name == fact}
                    meant = [v for v in values if (sizes := magnitudes([old, v])) and sizes[1] - sizes[0] == amount]
                    found = [m for m in found if m.span.start != span.start] + [Mention((fact, v), span) for v in meant]
        return found

    def _counts(self, mention: Mention) -> bool:
        at = mention.span.start
        if self.scope.zones[at] == Zone.ASIDE and mention.feature[0] != ID:
            return False
        if self.golden.was and mention.feature in self.old and self.scope.zones[at] == Zone.FOREIGN:
            return False
        return at not in self.scope.spoken_for and not (mention.loose and self.record)

    def unsure(self, span: range) -> bool:
        at = span.start
        hedged = self.scope.is_hedged(span)
        return hedged or at in self.scope.borrowed or (bool(self.golden.was) and self.scope.zones[at] == Zone.FOREIGN)

    def changed(self, option: Option) -> set[str]:
        return {fact for fact, value in self.golden.was.items() if option.facts.get(fact) != value}
