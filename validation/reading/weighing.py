"""Whether the words of a prompt single out the golden option among its rivals.

Rivals are narrowed in the order in which a person would read: by the values that the prompt names, then by "cheapest"
and the like, then by what it leaves unsaid. Whatever takes interpretation is `doubtful`, and needs a person's yes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice

from domains.kit import Option
from domains.kit.prose import keys_of
from validation.reading import english
from validation.reading.mentions import ID, NAME, Feature, Mention, features, find_mentions, names_fact
from validation.reading.passage import Passage
from validation.reading.scales import Extreme, differences, extremes, facts_meant, magnitudes, ranked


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


def weigh(
    scope: Scope, golden: Option, rivals: Sequence[Option], legal: Callable[[Option], bool], record: bool = False
) -> Weighing:
    """`legal` is asked only where it matters. For a `record`, the words may well name rivals for other reasons."""
    return _Scales(scope, golden, rivals, legal, record).weigh()


class _Scales:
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
                    values = {option.facts.get(fact) for option in (self.golden, *(r for r, _ in self.rivals))}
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

    def _unsure(self, span: range) -> bool:
        at = span.start
        hedged = at in self.passage.supposed or (at in self.passage.conditional and at not in self.scope.vouched)
        return hedged or at in self.scope.borrowed or (bool(self.golden.was) and self.scope.zones[at] == Zone.FOREIGN)

    def weigh(self) -> Weighing:
        undecided = [rival for rival, has in self.rivals if not self._by_values(rival, has)]
        standing = self._by_sameness(undecided)
        if any(magnitudes([value]) for value in self.golden.facts.values()):
            standing = list(filter(self.legal, standing))
            for narrow in (self._by_limits, self._by_extremes, self._by_silence):
                standing = narrow(standing) if standing else standing
        else:
            # Nothing can be ranked, so it takes no more replays than it does to show that the choice is open.
            standing = list(islice(filter(self.legal, self._by_silence(standing)), 2))
        result = self.result
        result.standing = standing
        if result.favoured and result.favoured[0] in result.ruled_out:
            result.favoured = None
        self._account_for_changes()
        return result

    def _against(self, has: frozenset[Feature]) -> list[Mention]:
        """The words that speak for a rival and not for the golden option."""
        mine = [m.span for m in self.named]
        return [
            m
            for m in self.mentions
            if m.feature in has
            and m.feature not in self.has
            and m.feature not in self.old
            and not m.negated
            and self.scope.zones[m.span.start] != Zone.FOREIGN
            and m.span.start not in self.scope.explained
            and not any(m.span.start in span and m.span.stop <= span.stop for span in mine)
        ]

    def _by_values(self, rival: Option, has: frozenset[Feature]) -> bool:
        """Whether the values that the prompt names rule this rival out."""
        theirs = [m.span for m in self.mentions if m.feature in has and not m.negated]
        pro = [m for m in self.named if m.feature not in has and m.span not in theirs and not self._blurred(m, has)]
        con = self._against(has)
        if not con and pro:
            sure = [m for m in pro if not self._unsure(m.span)]
            best = min(
                sure or pro, key=lambda m: (m.feature in self.old, m.feature[0] != ID, self.scope.zones[m.span.start])
            )
            # Unsure words are not needed against what can't be done, and may not hold where it can.
            if sure or self.legal(rival):
                self.result.rule_out([rival], [best.span], not sure)
            return True
        if not con and (twice := self._fits_twice(has)):
            self.result.rule_out([rival], [twice.span], self.legal(rival))
            return True
        refused = [m for m in self.mentions if m.negated and m.feature in has - self.has and m.feature not in self.old]
        if not con:
            unwanted = [m for m in self.mentions if m.negated and m.feature in self.has - has and self._own(m)]
            unwanted = [
                m
                for m in unwanted
                if (m.feature[0] == ID or not self.record) and not any(n.feature == m.feature for n in self.named)
            ]
            if refused and not unwanted:
                self.result.rule_out([rival], [refused[0].span], not self.golden.usual and self.legal(rival))
            elif unwanted and not self.golden.usual and self.legal(rival):
                self.result.favoured = self.result.favoured or (rival, unwanted[0])
            return bool(refused and not unwanted)
        return self._by_conflict(rival, pro, con)

    def _fits_twice(self, has: frozenset[Feature]) -> Mention | None:
        """Words such as a date that fit two facts of the golden option, and only one of the rival's."""
        shared = [m for m in self.named if m.feature in has and m.feature[0] != NAME]
        lacking = (m for m in self.named if m.feature not in has and m.feature not in self.old)
        return next(
            (m for m in lacking if any(s.span == m.span and s.feature[1] == m.feature[1] for s in shared)), None
        )

    def _own(self, mention: Mention) -> bool:
        return self.scope.zones[mention.span.start] != Zone.FOREIGN and mention.span.start not in self.passage.supposed

    def _by_conflict(self, rival: Option, pro: list[Mention], con: list[Mention]) -> bool:
        firm = [m for m in con if not self._unsure(m.span) and not m.loose]
        if not self.legal(rival):
            # What the prompt asks for can't be done. The golden value needs words of its own, or a fallback.
            if (pro and self.record) or (any(self._sure_on_fact(m, pro) for m in con) and self.scope.vouched):
                self.result.rule_out([rival], [pro[0].span], False)
            elif pro or self.passage.conditional or not firm:
                self.result.rule_out([rival], [m.span for m in (*pro[:1], con[0])], True)
            else:
                self.result.favoured = self.result.favoured or (rival, firm[0])
            return bool(pro)
        # What the thing is now speaks for nothing where the prompt says what it is to become.
        pro = [m for m in pro if m.feature not in self.old or all(m.feature[0] != other.feature[0] for other in firm)]
        if preferred := self._preferred(rival, pro, con):
            self.result.favoured = self.result.favoured or (rival, preferred)
            return False
        if not pro:
            self.spoken_of.append(rival)
            if firm and (not self.result.favoured or firm[0].feature[0] == ID):
                self.result.favoured = (rival, firm[0])
            return False
        if self.record and self._outweighs(pro, con):
            self.result.rule_out([rival], [pro[0].span], all(self._unsure(m.span) for m in pro))
            return True
        first_choice = firm and all(self._is_fallback(m, firm[0]) for m in pro) and not self.passage.changes_of_mind
        elsewhere = all(self.scope.zones[m.span.start] == Zone.FOREIGN for m in pro)
        if (first_choice and not self.record and not self.golden.was) or (firm and elsewhere):
            self.result.favoured = self.result.favoured or (rival, firm[0])
            return False
        self.result.rule_out([rival], [pro[0].span], True)
        return True

    def _preferred(self, rival: Option, pro: list[Mention], con: list[Mention]) -> Mention | None:
        """In "you prefer A, then B", B is not the answer while the same thing can be had with A."""
        facts = self.golden.facts
        differing = [f for f in facts if facts[f] != rival.facts.get(f) and not f.endswith(english.MONEY)]
        if len(differing) != 1 or not pro or self.passage.changes_of_mind:
            return None
        first, sentence = con[0], self.passage.sentence_at(con[0].span.start)
        ranked_later = all(m.span.start in range(first.span.stop, sentence.stop) for m in pro)
        return first if ranked_later and "prefer" in self.passage.keys[sentence.start : first.span.start] else None

    def _sure_on_fact(self, other: Mention, pro: list[Mention]) -> bool:
        return any(m.span.start in self.scope.vouched for m in pro) and other.span.start not in self.scope.vouched

    def _outweighs(self, pro: list[Mention], con: list[Mention]) -> bool:
        """An id, or what the record is called, tells more than a detail that another record happens to share."""
        order = [ID, *list(self.golden.facts)[:1]]
        best = [
            min(order.index(m.feature[0]) if m.feature[0] in order else len(order) for m in ms) for ms in (pro, con)
        ]
        return best[0] < best[1]

    def _is_fallback(self, mention: Mention, first: Mention) -> bool:
        at = mention.span.start
        return at > first.span.start and at in self.passage.conditional and at not in self.scope.vouched

    def _blurred(self, mention: Mention, has: frozenset[Feature]) -> bool:
        """Whether "the cheapest economy" could take in a rival that is "basic economy"."""
        fact, value = mention.feature
        sentence = self.passage.sentence_at(mention.span.start)
        if fact in (ID, NAME) or not any(
            e.about == english.MONEY and e.sign < 0 and e.span.start in sentence for e in extremes(self.passage)
        ):
            return False
        wider = [f for f in has if f[0] == fact and set(keys_of(str(value))) < set(keys_of(str(f[1])))]
        return bool(wider) and not any(m.negated and m.feature in wider for m in self.mentions)

    def _by_sameness(self, rivals: list[Option]) -> list[Option]:
        """ "The same size" rules out what changes the size, the golden option included."""
        passage = self.passage
        for span in passage.spans(english.KEEPING) if self.golden.was else ():
            words = range(span.stop, min(span.stop + 2, passage.sentence_at(span.start).stop))
            kept = {fact for fact in self.golden.was if names_fact(passage, words, fact)}
            compared = "as" in passage.words_in(passage.near(span, 4)[-4:])
            if not kept or compared or span.start in passage.negated or self.scope.zones[span.start] >= Zone.FOREIGN:
                continue
            keeping = [rival for rival in rivals if not kept & self._changed(rival)]
            if not kept & self._changed(self.golden):
                out = [rival for rival in rivals if rival not in keeping]
                self.result.rule_out(out, [range(span.start, words.stop)] * bool(out), bool(out) and self._unsure(span))
                rivals = keeping
            elif not self._unsure(span) and (better := next(filter(self.legal, keeping), None)):
                self.result.favoured = (better, Mention((min(kept), ""), range(span.start, words.stop)))
        return rivals

    def _by_limits(self, standing: list[Option]) -> list[Option]:
        """ "Before 7am" and "under $100", on whichever fact the golden option meets them."""
        for n, token in enumerate(self.passage.tokens[1:], 1):
            word = self.passage.tokens[n - 1].word
            if (
                word not in english.BELOW | english.ABOVE
                or token.kind not in ("time", "number")
                or self.scope.zones[n] >= Zone.FOREIGN
            ):
                continue
            below = (word in english.BELOW) != (n in self.passage.negated)
            limit = token.key if token.kind == "time" else float(token.key)
            for fact, value in self.golden.facts.items():
                fits = ":" in str(value)[2:3] if token.kind == "time" else fact.endswith(english.MONEY)
                if fits and type(value) is not bool and magnitudes([value, limit]) and _within(value, limit, below):
                    out = [rival for rival in standing if not _within(rival.facts.get(fact), limit, below)]
                    self.result.rule_out(out, [range(n - 1, n + 1)] * bool(out), bool(out))
                    standing = [rival for rival in standing if rival not in out]
                    break
        return standing

    def _by_extremes(self, standing: list[Option]) -> list[Option]:
        nearest = sorted(extremes(self.passage), key=lambda e: self.scope.zones[e.span.start])
        for extreme in (e for e in nearest if self.scope.zones[e.span.start] != Zone.ASIDE):
            if not standing:
                break
            facts, named = facts_meant(self.passage, extreme, [self.golden, *standing])
            elsewhere = self.scope.zones[extreme.span.start] > (Zone.OWN if self.record else Zone.SHARED)
            doubtful = not named or self._unsure(extreme.span) or elsewhere
            kept = next((kept for fact in facts if (kept := self._meeting(extreme, fact, standing)) is not None), None)
            if kept is not None:
                out = [rival for rival in standing if rival not in kept]
                self.result.rule_out(out, [extreme.span], doubtful and bool(out))
                standing = kept
            elif facts and not doubtful and not extreme.comparative and not self.record:
                best = ranked([self.golden, *standing], facts[0], extreme.sign, extreme.rank)
                if best and not self._another_meets(extreme, standing):
                    self.result.favoured = (best[0], Mention((facts[0], ""), extreme.span))
                    return standing
                self.result.doubtful = True
        return standing

    def _another_meets(self, failed: Extreme, standing: list[Option]) -> bool:
        others = [e for e in extremes(self.passage) if e != failed and e.about == failed.about != ()]
        options = [self.golden, *standing]
        return any(
            self._meeting(e, f, standing) is not None for e in others for f in facts_meant(self.passage, e, options)[0]
        )

    def _meeting(self, extreme: Extreme, fact: str, standing: list[Option]) -> list[Option] | None:
        """The rivals that meet the words as well as the golden option does; None if it doesn't meet them."""
        options = [self.golden, *standing]
        sizes = magnitudes([self.golden.was.get(fact), *(option.facts.get(fact) for option in options)])
        if extreme.comparative and sizes:
            beyond = [
                option for option, size in zip(options, sizes[1:], strict=True) if (size - sizes[0]) * extreme.sign > 0
            ]
        else:
            beyond = ranked(options, fact, extreme.sign, extreme.rank) or []
        return beyond[1:] if beyond and beyond[0] is self.golden else None

    def _changed(self, option: Option) -> set[str]:
        return {fact for fact, value in self.golden.was.items() if option.facts.get(fact) != value}

    def _by_silence(self, standing: list[Option]) -> list[Option]:
        """What the prompt doesn't mention stays as it is, or as it usually is."""
        favoured = self.result.favoured[0] if self.result.favoured else None
        changed = self._changed(self.golden)
        unsaid = changed - {m.feature[0] for m in self.named}
        out = [
            rival
            for rival in standing
            if rival is not favoured
            and (
                (self.golden.usual and not rival.usual)
                or (self._changed(rival) - changed and self._changed(rival) >= unsaid and rival not in self.spoken_of)
            )
        ]
        self.result.rule_out(out, [], False)
        return [rival for rival in standing if rival not in out]

    def _account_for_changes(self) -> None:
        """Even with no rival left, a change that nobody asked for is not plainly right."""
        asked = {m.feature[0] for m in self.named if not self._unsure(m.span)}
        exact = ID in asked or NAME in asked
        by_extreme = any(e.span in self.result.support and e.about for e in extremes(self.passage))
        keeps = any(self.passage.keys[s.stop : s.stop + 1] != ["time"] for s in self.passage.spans(english.KEEPING))
        if self._changed(self.golden) - asked and not exact and not (by_extreme and not keeps):
            self.result.doubtful = True
        self.result.support += [
            m.span
            for m in self.named
            if m.feature[0] in self._changed(self.golden) and m.span not in self.result.support
        ]


def _within(value: object, limit: str | float, below: bool) -> bool:
    sizes = magnitudes([value, limit])
    return sizes is None or (sizes[0] <= sizes[1] if below else sizes[0] >= sizes[1])
