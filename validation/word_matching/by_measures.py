"""Narrowing rivals by "the same size", "under $100" and "the cheapest". Each returns those that are left."""

from basics.english import prompt_words
from domains.kit import Option
from validation.word_matching.contest import Contest, Zone
from validation.word_matching.mentions import Mention, names_fact
from validation.word_matching.scales import Extreme, extremes, facts_meant, magnitudes, ranked


def by_sameness(contest: Contest, rivals: list[Option]) -> list[Option]:
    """ "The same size" rules out what changes the size, the golden option included."""
    passage = contest.passage
    for span in passage.spans(prompt_words.KEEPING) if contest.golden.was else ():
        words = range(span.stop, min(span.stop + 2, passage.sentence_at(span.start).stop))
        kept = {fact for fact in contest.golden.was if names_fact(passage, words, fact)}
        compared = "as" in passage.words_in(passage.near(span, 4)[-4:])
        if not kept or compared or span.start in passage.negated or contest.scope.zones[span.start] >= Zone.FOREIGN:
            continue
        keeping = [rival for rival in rivals if not kept & contest.changed(rival)]
        if not kept & contest.changed(contest.golden):
            out = [rival for rival in rivals if rival not in keeping]
            contest.result.rule_out(
                out, [range(span.start, words.stop)] * bool(out), bool(out) and contest.unsure(span)
            )
            rivals = keeping
        elif not contest.unsure(span) and (better := next(filter(contest.legal, keeping), None)):
            contest.result.favoured = (better, Mention((min(kept), ""), range(span.start, words.stop)))
    return rivals


def by_limits(contest: Contest, standing: list[Option]) -> list[Option]:
    """ "Before 7am" and "under $100", on whichever fact the golden option meets them."""
    for n, token in enumerate(contest.passage.tokens[1:], 1):
        word = contest.passage.tokens[n - 1].word
        if (
            word not in prompt_words.BELOW | prompt_words.ABOVE
            or token.kind not in ("time", "number")
            or contest.scope.zones[n] >= Zone.FOREIGN
        ):
            continue
        below = (word in prompt_words.BELOW) != (n in contest.passage.negated)
        limit = token.key if token.kind == "time" else float(token.key)
        for fact, value in contest.golden.facts.items():
            fits = ":" in str(value)[2:3] if token.kind == "time" else fact.endswith(prompt_words.MONEY)
            if fits and type(value) is not bool and magnitudes([value, limit]) and _within(value, limit, below):
                out = [rival for rival in standing if not _within(rival.facts.get(fact), limit, below)]
                contest.result.rule_out(out, [range(n - 1, n + 1)] * bool(out), bool(out))
                standing = [rival for rival in standing if rival not in out]
                break
    return standing


def by_extremes(contest: Contest, standing: list[Option]) -> list[Option]:
    nearest = sorted(extremes(contest.passage), key=lambda e: contest.scope.zones[e.span.start])
    for extreme in (e for e in nearest if contest.scope.zones[e.span.start] != Zone.ASIDE):
        if not standing:
            break
        facts, named = facts_meant(contest.passage, extreme, [contest.golden, *standing])
        elsewhere = contest.scope.zones[extreme.span.start] > (Zone.OWN if contest.record else Zone.SHARED)
        doubtful = not named or contest.unsure(extreme.span) or elsewhere
        kept = next((kept for fact in facts if (kept := _meeting(contest, extreme, fact, standing)) is not None), None)
        if kept is not None:
            out = [rival for rival in standing if rival not in kept]
            contest.result.rule_out(out, [extreme.span], doubtful and bool(out))
            standing = kept
        elif facts and not doubtful and not extreme.comparative and not contest.record:
            best = ranked([contest.golden, *standing], facts[0], extreme.sign, extreme.rank)
            if best and not _another_meets(contest, extreme, standing):
                contest.result.favoured = (best[0], Mention((facts[0], ""), extreme.span))
                return standing
            contest.result.doubtful = True
    return standing


def _another_meets(contest: Contest, failed: Extreme, standing: list[Option]) -> bool:
    others = [e for e in extremes(contest.passage) if e != failed and e.about == failed.about != ()]
    options = [contest.golden, *standing]
    return any(
        _meeting(contest, e, f, standing) is not None
        for e in others
        for f in facts_meant(contest.passage, e, options)[0]
    )


def _meeting(contest: Contest, extreme: Extreme, fact: str, standing: list[Option]) -> list[Option] | None:
    """The rivals that meet the words as well as the golden option does; None if it doesn't meet them."""
    options = [contest.golden, *standing]
    sizes = magnitudes([contest.golden.was.get(fact), *(option.facts.get(fact) for option in options)])
    if extreme.comparative and sizes:
        beyond = [
            option for option, size in zip(options, sizes[1:], strict=True) if (size - sizes[0]) * extreme.sign > 0
        ]
    else:
        beyond = ranked(options, fact, extreme.sign, extreme.rank) or []
    return beyond[1:] if beyond and beyond[0] is contest.golden else None


def _within(value: object, limit: str | float, below: bool) -> bool:
    sizes = magnitudes([value, limit])
    return sizes is None or (sizes[0] <= sizes[1] if below else sizes[0] >= sizes[1])
