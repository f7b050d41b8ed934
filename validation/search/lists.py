"""Whether the words of a prompt single out the items of a list: every one that is on it, and none that is not."""

from collections.abc import Callable

from basics.english import prompt_words
from domains.kit import Option
from validation.search.scopes import is_primary
from validation.search.slots import Slot
from validation.word_matching.contest import Scope, Weighing, Zone
from validation.word_matching.mentions import Mention, features, find_mentions
from validation.word_matching.weighing import weigh


def weigh_list(
    scope: Scope, slot: Slot, legal: Callable[[Option], bool], droppable: Callable[[Option], bool]
) -> Weighing:
    """A rival here is an item added or swapped in; a golden item among `standing` is one that could be left off."""
    passage, result = scope.passage, Weighing()
    offered = [pick for pick in slot.picks if slot.is_offered(pick)]
    found = [
        m
        for m in find_mentions(passage, frozenset().union(*map(features, slot.options)))
        if scope.zones[m.span.start] != Zone.ASIDE and m.span.start not in scope.spoken_for
    ]

    def called(option: Option) -> list[Mention]:
        has = features(option)
        return [m for m in found if m.feature in has and (is_primary(m, option) or m.feature[1] in option.names)]

    every = [
        range(n, n + 1)
        for n, token in enumerate(passage.tokens)
        if token.word in prompt_words.EVERY and scope.zones[n] == Zone.OWN and n not in passage.negated
    ]
    named = {id(pick): [m for m in called(pick) if not m.negated] for pick in offered}
    unnamed = [pick for pick in offered if not named[id(pick)] and not pick.usual]
    takes_all = bool(every and unnamed)
    for pick in offered:
        if mentions := named[id(pick)]:
            best = min(mentions, key=lambda m: (scope.is_hedged(m.span), scope.zones[m.span.start]))
            result.rule_out([], [best.span], scope.is_hedged(best.span) and len(slot.options) > 1)
        elif pick.usual:
            continue
        elif excepted := [m for m in called(pick) if scope.zones[m.span.start] != Zone.FOREIGN]:
            result.favoured = (pick, excepted[0])
            result.standing.append(pick)
        elif every:
            result.rule_out([], every[:1], all(map(scope.is_hedged, every)) and len(slot.options) > 1)
        elif droppable(pick):
            result.standing.append(pick)

    mine = [m.span for mentions in named.values() for m in mentions]
    for other in slot.others:
        mentions = called(other)
        twins = [pick for pick in offered if any(m.span in [n.span for n in named[id(pick)]] for m in mentions)]
        wanted = [
            m
            for m in mentions
            if not m.negated
            and m.span not in mine
            and (unnamed or m.span.start not in scope.explained)
            and scope.zones[m.span.start] != Zone.FOREIGN
        ]
        if twins or (not mentions and unnamed and not takes_all):
            _tell_apart(result, scope, (twins or unnamed)[0], other, legal)
        elif wanted and legal(other):
            withdrawn = any(n > wanted[0].span.start for n in passage.conditional) or all(
                scope.is_hedged(m.span) for m in wanted
            )
            if not unnamed and (withdrawn or other.usual or scope.zones[wanted[0].span.start] != Zone.OWN):
                result.rule_out([other], [wanted[0].span], True)
            else:
                result.favoured = (other, wanted[0])
                result.standing.append(other)
        elif takes_all and legal(other) and not mentions:
            result.standing.append(other)
        else:
            left_out = [m.span for m in mentions if m.negated][:1] if takes_all else []
            result.rule_out([other], left_out, bool(left_out) or (other.usual and not mentions and legal(other)))
    return result


def _tell_apart(result: Weighing, scope: Scope, pick: Option, other: Option, legal: Callable[[Option], bool]) -> None:
    if other.value == pick.value:
        # A second one of the very same thing: only a count could say whether it is meant too.
        result.rule_out([other], [], legal(other))
        return
    apart = weigh(scope, pick, [other], legal)
    result.rule_out(apart.ruled_out, apart.support, apart.doubtful)
    result.standing += apart.standing
    result.favoured = result.favoured or apart.favoured
