"""Whether the words of a prompt single out the golden option among its rivals.

Rivals are narrowed in three rounds. First come the values that the prompt names: a rival is out if the prompt names
something that the golden option has and it lacks, and it is favoured if the reverse is true. Next, what the prompt
doesn't mention is taken to stay as it is. Last come superlatives such as "the cheapest", where the fact that they
measure is plain. Any other comparison is left to a reader. Whatever takes interpretation makes the result `doubtful`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from domains.kit import Option
from validation.word_matching.passage import Feature, Mention, features, old_features
from validation.word_matching.scales import fact_meant, ordering_facts, ranked
from validation.word_matching.scope import Relevance, Scope

_ENOUGH_RIVALS = 2
"""A finding shows one rival and says whether there are more, so no more than this need be replayed."""


@dataclass
class Weighing:
    """A weighing is what the words of a prompt say of one decision."""

    support: list[range] = field(default_factory=list)
    """These words speak for the golden value."""
    doubtful: bool = False
    ruled_out: list[Option] = field(default_factory=list)
    standing: list[Option] = field(default_factory=list)
    """These are some of the legal rivals that the words don't rule out."""
    favoured: tuple[Option, Mention] | None = None
    """This is an option that the words fit better than the golden one, with those words."""
    unstated: list[str] = field(default_factory=list)
    """These parts of the golden value could only come from the prompt, and don't."""

    def rule_out(self, rivals: Sequence[Option], words: range | None = None, *, doubtful: bool = False) -> None:
        """Note that these rivals are out, and the words that speak for the golden value."""
        self.ruled_out += rivals
        if words is not None and words not in self.support:
            self.support.append(words)
        self.doubtful |= doubtful

    def favour(self, rival: Option, mention: Mention) -> None:
        """Note that words point to a rival. The first such words are kept, unless later ones give an id."""
        if self.favoured is None or (mention.is_id and not self.favoured[1].is_id):
            self.favoured = (rival, mention)


def weigh(
    scope: Scope, golden: Option, rivals: Sequence[Option], legal: Callable[[Option], bool], is_record: bool = False
) -> Weighing:
    """Return what the words say of the golden option. `legal` replays a rival, and is asked only where it matters."""
    if is_record and (words := _id_given(scope, golden)):
        # An id leaves no doubt about which record is meant. A second record would be a second request.
        return Weighing(support=[words], ruled_out=list(rivals))
    return _OptionComparison(scope, golden, rivals, legal, is_record).run()


def _id_given(scope: Scope, record: Option) -> range | None:
    for mention in scope.passage.mentions_of(record):
        at = mention.span.start
        is_wanted = mention.is_id and not mention.negated and at not in scope.passage.supposed
        if is_wanted and scope.counts(mention) and not scope.is_borrowed(at):
            return mention.span
    return None


class _OptionComparison:
    def __init__(
        self, scope: Scope, golden: Option, rivals: Sequence[Option], legal: Callable[[Option], bool], is_record: bool
    ) -> None:
        self.scope, self.passage, self.golden, self.legal = scope, scope.passage, golden, legal
        self.is_record = is_record
        self.own, self.old = features(golden), old_features(golden)
        self.rivals = [(rival, features(rival)) for rival in rivals]
        found = self.passage.mentions(self.own.union(*(theirs for _, theirs in self.rivals)))
        self.mentions = self._bearing_on_it(found)
        self.named = [m for m in self.mentions if m.feature in self.own and not m.negated]
        self.named_positions = {position for mention in self.named for position in mention.span}
        self.result = Weighing()

    def run(self) -> Weighing:
        left = [rival for rival, theirs in self.rivals if not self._is_out_by_name(rival, theirs)]
        left = self._narrow_by_silence(left)
        if ordering_facts([self.golden]) and (self.passage.superlatives or self.passage.other_comparisons):
            left = self._narrow_by_superlatives(list(filter(self.legal, left)))
            left = self._leave_comparisons_to_a_reader(left)
        self.result.standing = list(islice(filter(self.legal, left), _ENOUGH_RIVALS))
        changed = self._changed_by(self.golden)
        for mention in self.named:
            if mention.feature[0] in changed:
                self.result.rule_out([], mention.span)
        if changed and not self.result.support:
            # Even with no rival left, a change that nobody asked for is not plainly right.
            self.result.doubtful = True
        return self.result

    def _bearing_on_it(self, found: list[Mention]) -> list[Mention]:
        own = [m for m in found if self.scope.relevance(m.span.start) == Relevance.OWN]
        settled = {m.feature for m in own if not m.negated and not self.scope.is_unsure(m.span)}
        # Where a decision's own words plainly name a value, it doesn't matter where else the prompt does.
        others = [m for m in found if m.feature not in settled and m not in own and self.scope.counts(m)]
        mentions = sorted(own + others, key=lambda mention: mention.span.start)
        if not self.is_record:
            return mentions
        # A record has many details, so one word of a detail means nothing.
        name = next(iter(self.golden.facts), None)
        return [mention for mention in mentions if not mention.loose or mention.feature[0] == name]

    def _is_out_by_name(self, rival: Option, theirs: frozenset[Feature]) -> bool:
        for_golden, for_rival = self._words_for_golden(theirs), self._words_for_rival(theirs)
        firm = [m for m in for_rival if not m.loose and not self.scope.is_unsure(m.span)]
        # What a thing is now says nothing where the prompt also says what it is to become.
        wanted_facts = {mention.feature[0] for mention in firm}
        for_golden = [m for m in for_golden if not (m.feature in self.old and m.feature[0] in wanted_facts)]
        points_to_rival = bool(firm) and all(self._is_incidental(mention, firm) for mention in for_golden)
        # Where the prompt has a condition, the golden value may be its fallback for what can't be had.
        may_be_a_fallback = bool(for_golden or self.passage.conditional)
        if points_to_rival and (not may_be_a_fallback or self.legal(rival)):
            if not firm[0].is_id and not self._leave_comparisons_to_a_reader([rival]):
                return True
            self.result.favour(rival, firm[0])
            return False
        if not for_golden:
            if for_rival and not self.legal(rival):
                self.result.rule_out([rival], for_rival[0].span, doubtful=True)
                return True
            return False
        best = min(for_golden, key=self._weakness)
        is_contested = bool(for_rival) and not self._outweighs(best, for_rival)
        is_weak = (best.loose and self.is_record) or (best.negated and not self.golden.usual)
        is_unsure = is_contested or is_weak or self.scope.is_unsure(best.span)
        # Unsure words are not needed against what can't be done, and may not hold in an order where it can.
        if not is_unsure or self.legal(rival):
            self.result.rule_out([rival], best.span, doubtful=is_unsure)
        return True

    def _words_for_golden(self, theirs: frozenset[Feature]) -> list[Mention]:
        """Return the words that name what only the golden option has, or reject what only the rival has."""
        shared = {m.span: m.feature[1] for m in self.mentions if m.feature in theirs and not m.negated}
        found = []
        for mention in self.named:
            # A date can fit two facts of the golden option, and only one of the rival's.
            if mention.feature not in theirs and shared.get(mention.span, mention.feature[1]) == mention.feature[1]:
                found.append(mention)
        only_theirs = theirs - self.own - self.old
        return found + [m for m in self.mentions if m.negated and m.feature in only_theirs]

    def _words_for_rival(self, theirs: frozenset[Feature]) -> list[Mention]:
        """Return the words that name what only the rival has, or reject what only the golden option has."""
        only_theirs = theirs - self.own - self.old
        rejectable = self.own - theirs - {mention.feature for mention in self.named}
        found = []
        for mention in self.mentions:
            if mention.negated:
                speaks = mention.feature in rejectable and not self.golden.usual
                speaks = speaks and (mention.is_id or not self.is_record)
            else:
                speaks = mention.feature in only_theirs and not self.named_positions.issuperset(mention.span)
                speaks = speaks and not self.scope.is_explained(mention.span.start)
            if speaks and self.scope.relevance(mention.span.start) != Relevance.OTHER:
                found.append(mention)
        return found

    def _weakness(self, mention: Mention) -> tuple[bool, bool, bool, bool, Relevance]:
        return (
            self.scope.is_unsure(mention.span),
            mention.negated,
            mention.feature in self.old,
            not mention.identifies(self.golden),
            self.scope.relevance(mention.span.start),
        )

    def _is_incidental(self, mention: Mention, for_rival: list[Mention]) -> bool:
        is_elsewhere = self.scope.relevance(mention.span.start) == Relevance.OTHER
        return mention.loose or (is_elsewhere and not self._outweighs(mention, for_rival))

    def _outweighs(self, mention: Mention, for_rival: list[Mention]) -> bool:
        """Return whether words call a record by its name, where those for the rival only give a detail."""
        if not self.is_record or not mention.identifies(self.golden):
            return False
        return not any(other.identifies(self.golden) for other in for_rival)

    def _changed_by(self, option: Option) -> set[str]:
        return {fact for fact, value in self.golden.was.items() if option.facts.get(fact) != value}

    def _narrow_by_silence(self, rivals: list[Option]) -> list[Option]:
        """What the prompt doesn't mention stays as it is, or as it usually is."""
        changed = self._changed_by(self.golden)
        changed_unasked = changed - {mention.feature[0] for mention in self.named}
        left = []
        for rival in rivals:
            changes_more = self._changed_by(rival) - changed and self._changed_by(rival) >= changed_unasked
            if changes_more or (self.golden.usual and not rival.usual):
                self.result.rule_out([rival])
            else:
                left.append(rival)
        return left

    def _narrow_by_superlatives(self, rivals: list[Option]) -> list[Option]:
        for superlative in sorted(self.passage.superlatives, key=lambda s: self.scope.relevance(s.span.start)):
            relevance = self.scope.relevance(superlative.span.start)
            if not rivals or relevance > Relevance.OTHER:
                break
            options = [self.golden, *rivals]
            fact = fact_meant(self.passage, superlative, options)
            if fact is None:
                if not superlative.measure:
                    rivals = self._leave_to_a_reader(rivals, superlative.span, ordering_facts(options))
                continue
            best = ranked(options, fact, superlative.direction, superlative.rank) or []
            furthest = Relevance.OWN if self.is_record else Relevance.SHARED
            is_unsure = relevance > furthest or self.scope.is_unsure(superlative.span)
            if best and best[0] is self.golden:
                out = [rival for rival in rivals if rival not in best]
                self.result.rule_out(out, superlative.span, doubtful=is_unsure and bool(out))
                rivals = best[1:]
            elif is_unsure or self.is_record or len(self.passage.superlatives) > 1 or self._comparisons():
                # Other words may leave the better options out.
                rivals = self._leave_to_a_reader(rivals, superlative.span, [fact])
            elif best:
                self.result.favour(best[0], Mention((fact, ""), superlative.span))
        return rivals

    def _comparisons(self) -> list[range]:
        return [s for s in self.passage.other_comparisons if self.scope.relevance(s.start) <= Relevance.SHARED]

    def _leave_comparisons_to_a_reader(self, rivals: list[Option]) -> list[Option]:
        if comparisons := self._comparisons():
            return self._leave_to_a_reader(rivals, comparisons[0], ordering_facts([self.golden, *rivals]))
        return rivals

    def _leave_to_a_reader(self, rivals: list[Option], words: range, facts: list[str]) -> list[Option]:
        """Rule out, with a doubt, the rivals that words about these facts could tell from the golden option."""
        left = []
        for rival in rivals:
            if any(rival.facts.get(fact) != self.golden.facts.get(fact) for fact in facts):
                self.result.rule_out([rival], words, doubtful=self.legal(rival))
            else:
                left.append(rival)
        return left
