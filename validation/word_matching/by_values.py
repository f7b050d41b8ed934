"""Weighing one rival against the golden option by the values that the prompt names."""

from basics.english import prompt_words
from basics.english.prose import keys_of
from domains.kit import Option
from validation.word_matching.contest import Contest, Zone
from validation.word_matching.mentions import ID, NAME, Feature, Mention
from validation.word_matching.scales import extremes


def by_values(contest: Contest, rival: Option, has: frozenset[Feature]) -> bool:
    """Whether the values that the prompt names rule this rival out."""
    theirs = [m.span for m in contest.mentions if m.feature in has and not m.negated]
    pro = [m for m in contest.named if m.feature not in has and m.span not in theirs and not _blurred(contest, m, has)]
    con = _against(contest, has)
    if not con and pro:
        sure = [m for m in pro if not contest.unsure(m.span)]
        best = min(
            sure or pro, key=lambda m: (m.feature in contest.old, m.feature[0] != ID, contest.scope.zones[m.span.start])
        )
        # Unsure words are not needed against what can't be done, and may not hold where it can.
        if sure or contest.legal(rival):
            contest.result.rule_out([rival], [best.span], not sure)
        return True
    if not con and (twice := _fits_twice(contest, has)):
        contest.result.rule_out([rival], [twice.span], contest.legal(rival))
        return True
    refused = [
        m for m in contest.mentions if m.negated and m.feature in has - contest.has and m.feature not in contest.old
    ]
    if not con:
        unwanted = [m for m in contest.mentions if m.negated and m.feature in contest.has - has and _own(contest, m)]
        unwanted = [
            m
            for m in unwanted
            if (m.feature[0] == ID or not contest.record) and not any(n.feature == m.feature for n in contest.named)
        ]
        if refused and not unwanted:
            contest.result.rule_out([rival], [refused[0].span], not contest.golden.usual and contest.legal(rival))
        elif unwanted and not contest.golden.usual and contest.legal(rival):
            contest.result.favoured = contest.result.favoured or (rival, unwanted[0])
        return bool(refused and not unwanted)
    return _by_conflict(contest, rival, pro, con)


def _against(contest: Contest, has: frozenset[Feature]) -> list[Mention]:
    """The words that speak for a rival and not for the golden option."""
    mine = [m.span for m in contest.named]
    return [
        m
        for m in contest.mentions
        if m.feature in has
        and m.feature not in contest.has
        and m.feature not in contest.old
        and not m.negated
        and contest.scope.zones[m.span.start] != Zone.FOREIGN
        and m.span.start not in contest.scope.explained
        and not any(m.span.start in span and m.span.stop <= span.stop for span in mine)
    ]


def _blurred(contest: Contest, mention: Mention, has: frozenset[Feature]) -> bool:
    """Whether "the cheapest economy" could take in a rival that is "basic economy"."""
    fact, value = mention.feature
    sentence = contest.passage.sentence_at(mention.span.start)
    if fact in (ID, NAME) or not any(
        e.about == prompt_words.MONEY and e.sign < 0 and e.span.start in sentence for e in extremes(contest.passage)
    ):
        return False
    wider = [f for f in has if f[0] == fact and set(keys_of(str(value))) < set(keys_of(str(f[1])))]
    return bool(wider) and not any(m.negated and m.feature in wider for m in contest.mentions)


def _fits_twice(contest: Contest, has: frozenset[Feature]) -> Mention | None:
    """Words such as a date that fit two facts of the golden option, and only one of the rival's."""
    shared = [m for m in contest.named if m.feature in has and m.feature[0] != NAME]
    lacking = (m for m in contest.named if m.feature not in has and m.feature not in contest.old)
    return next((m for m in lacking if any(s.span == m.span and s.feature[1] == m.feature[1] for s in shared)), None)


def _own(contest: Contest, mention: Mention) -> bool:
    return (
        contest.scope.zones[mention.span.start] != Zone.FOREIGN and mention.span.start not in contest.passage.supposed
    )


def _by_conflict(contest: Contest, rival: Option, pro: list[Mention], con: list[Mention]) -> bool:
    firm = [m for m in con if not contest.unsure(m.span) and not m.loose]
    if not contest.legal(rival):
        # What the prompt asks for can't be done. The golden value needs words of its own, or a fallback.
        if (pro and contest.record) or (any(_sure_on_fact(contest, m, pro) for m in con) and contest.scope.vouched):
            contest.result.rule_out([rival], [pro[0].span], False)
        elif pro or contest.passage.conditional or not firm:
            contest.result.rule_out([rival], [m.span for m in (*pro[:1], con[0])], True)
        else:
            contest.result.favoured = contest.result.favoured or (rival, firm[0])
        return bool(pro)
    # What the thing is now speaks for nothing where the prompt says what it is to become.
    pro = [m for m in pro if m.feature not in contest.old or all(m.feature[0] != other.feature[0] for other in firm)]
    if preferred := _preferred(contest, rival, pro, con):
        contest.result.favoured = contest.result.favoured or (rival, preferred)
        return False
    if not pro:
        contest.spoken_of.append(rival)
        if firm and (not contest.result.favoured or firm[0].feature[0] == ID):
            contest.result.favoured = (rival, firm[0])
        return False
    if contest.record and _outweighs(contest, pro, con):
        contest.result.rule_out([rival], [pro[0].span], all(contest.unsure(m.span) for m in pro))
        return True
    first_choice = firm and all(_is_fallback(contest, m, firm[0]) for m in pro) and not contest.passage.changes_of_mind
    elsewhere = all(contest.scope.zones[m.span.start] == Zone.FOREIGN for m in pro)
    if (first_choice and not contest.record and not contest.golden.was) or (firm and elsewhere):
        contest.result.favoured = contest.result.favoured or (rival, firm[0])
        return False
    contest.result.rule_out([rival], [pro[0].span], True)
    return True


def _preferred(contest: Contest, rival: Option, pro: list[Mention], con: list[Mention]) -> Mention | None:
    """In "you prefer A, then B", B is not the answer while the same thing can be had with A."""
    facts = contest.golden.facts
    differing = [f for f in facts if facts[f] != rival.facts.get(f) and not f.endswith(prompt_words.MONEY)]
    if len(differing) != 1 or not pro or contest.passage.changes_of_mind:
        return None
    first, sentence = con[0], contest.passage.sentence_at(con[0].span.start)
    ranked_later = all(m.span.start in range(first.span.stop, sentence.stop) for m in pro)
    return first if ranked_later and "prefer" in contest.passage.keys[sentence.start : first.span.start] else None


def _sure_on_fact(contest: Contest, other: Mention, pro: list[Mention]) -> bool:
    return any(m.span.start in contest.scope.vouched for m in pro) and other.span.start not in contest.scope.vouched


def _outweighs(contest: Contest, pro: list[Mention], con: list[Mention]) -> bool:
    """An id, or what the record is called, tells more than a detail that another record happens to share."""
    order = [ID, *list(contest.golden.facts)[:1]]
    best = [min(order.index(m.feature[0]) if m.feature[0] in order else len(order) for m in ms) for ms in (pro, con)]
    return best[0] < best[1]


def _is_fallback(contest: Contest, mention: Mention, first: Mention) -> bool:
    at = mention.span.start
    return at > first.span.start and at in contest.passage.conditional and at not in contest.scope.vouched
