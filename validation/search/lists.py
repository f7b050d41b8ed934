"""Whether the words of a prompt single out the items of a list: every one that is on it, and none that is not.

Each golden item needs its name, or a word such as "all". Each other item is a rival if the prompt names it too, or if
the words that name a golden item fit it as well. A golden item among `standing` is one that could be left off.
"""

from basics.english import prompt_words
from domains.kit import Option
from validation.search.runner import Runner
from validation.search.slots import Slot
from validation.word_matching.passage import Mention, features
from validation.word_matching.scope import Relevance, Scope
from validation.word_matching.weighing import Weighing, weigh


def weigh_list(runner: Runner, scope: Scope, slot: Slot) -> Weighing:
    """Return what the words say of a slot whose value is a list of options."""
    comparison = _ListComparison(runner, scope, slot)
    for pick in comparison.picks:
        comparison.weigh_pick(pick)
    for other in slot.others:
        comparison.weigh_other(other)
    return comparison.result


class _ListComparison:
    def __init__(self, runner: Runner, scope: Scope, slot: Slot) -> None:
        self.runner, self.scope, self.slot, self.result = runner, scope, slot, Weighing()
        passage = scope.passage
        found = passage.mentions(frozenset().union(*map(features, slot.options)))
        self.mentions = [m for m in found if scope.relevance(m.span.start) <= Relevance.OTHER]
        self.picks = [pick for pick in slot.picks if slot.is_offered(pick)]
        self.unnamed = [pick for pick in self.picks if not self._wanting(pick) and not pick.usual]
        self.every = []
        for span in passage.spans(sorted(prompt_words.EVERY)):
            if scope.relevance(span.start) == Relevance.OWN and span.start not in passage.negated:
                self.every.append(span)

    def _naming(self, option: Option) -> list[Mention]:
        has = features(option)
        found = [mention for mention in self.mentions if mention.feature in has]
        return [m for m in found if m.identifies(option) or m.feature[1] in option.names]

    def _wanting(self, option: Option) -> list[Mention]:
        return [mention for mention in self._naming(option) if not mention.negated]

    def _legal(self, option: Option) -> bool:
        return self.slot.rival(self.runner, option) is not None

    def weigh_pick(self, pick: Option) -> None:
        scope, result = self.scope, self.result
        has_a_choice = len(self.slot.options) > 1
        rejecting = [m for m in self._naming(pick) if scope.relevance(m.span.start) != Relevance.OTHER]
        if wanting := self._wanting(pick):
            best = min(wanting, key=lambda m: (scope.is_hedged(m.span), scope.relevance(m.span.start)))
            result.rule_out([], best.span, doubtful=has_a_choice and scope.is_hedged(best.span))
        elif pick.usual:
            # A list of which the prompt names nothing at all rests on the domain's default alone.
            names_none = len(self.picks) == len(self.slot.picks) and not any(map(self._wanting, self.picks))
            result.doubtful |= names_none and any(map(self._legal, self.slot.others))
        elif rejecting:
            result.favour(pick, rejecting[0])
        elif self.every:
            result.rule_out([], self.every[0], doubtful=has_a_choice and all(map(scope.is_hedged, self.every)))
        elif partly := [m for m in self.mentions if m.loose and m.feature in features(pick) and not m.negated]:
            result.rule_out([], partly[0].span, doubtful=has_a_choice)
        elif self.slot.without(self.runner, pick):
            result.standing.append(pick)

    def weigh_other(self, other: Option) -> None:
        scope, result = self.scope, self.result
        naming = self._naming(other)
        spans = {mention.span for mention in naming}
        alike = [pick for pick in self.picks if any(m.span in spans for m in self._wanting(pick))]
        wanting = []
        for mention in self._wanting(other):
            at = mention.span.start
            if scope.relevance(at) != Relevance.OTHER and (self.unnamed or not scope.is_explained(at)):
                wanting.append(mention)
        takes_all = bool(self.every and self.unnamed)
        if alike:
            self._tell_apart(alike[0], other)
        elif self.unnamed and not naming and not takes_all:
            self._tell_apart(self.unnamed[0], other)
        elif wanting and self._legal(other):
            first = wanting[0].span
            may_be_withdrawn = max(scope.passage.conditional, default=0) > first.start or scope.is_hedged(first)
            may_be_incidental = other.usual or scope.relevance(first.start) != Relevance.OWN
            if not self.unnamed and (may_be_withdrawn or may_be_incidental):
                result.rule_out([other], first, doubtful=True)
            else:
                result.favour(other, wanting[0])
        elif takes_all and naming:
            # This is the exception in "everything but the lamp".
            result.rule_out([other], naming[0].span, doubtful=naming[0].negated)
        elif takes_all and self._legal(other):
            result.standing.append(other)
        else:
            result.rule_out([other], doubtful=other.usual and not naming and self._legal(other))

    def _tell_apart(self, pick: Option, other: Option) -> None:
        if other.value == pick.value:
            # This is a second one of the very same thing, and only a count could say whether it is meant too.
            self.result.rule_out([other], doubtful=self._legal(other))
            return
        apart = weigh(self.scope, pick, [other], self._legal)
        self.result.rule_out(apart.ruled_out, doubtful=apart.doubtful)
        self.result.support += apart.support
        self.result.standing += apart.standing
        if apart.favoured:
            self.result.favour(*apart.favoured)
