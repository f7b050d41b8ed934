"""What becomes of each request that Goldsmith reads in a prompt: done, refused, set aside, or left unanswered."""

from dataclasses import dataclass, field
from typing import Literal

from basics.english import prompt_words
from domains.kit import Option
from validation.search.attempts import Chance, chance, end_of, records_for, start_of
from validation.search.runner import Runner
from validation.search.scopes import Scopes, is_primary
from validation.subject import PlayedStep
from validation.word_matching.contest import Zone
from validation.word_matching.mentions import ID, Mention, features, find_mentions
from validation.word_matching.requests import Wish


@dataclass(frozen=True)
class Fate:
    wish: Wish
    outcome: Literal["done", "refused", "set aside", "unanswered"]
    """A wish is set aside when a condition in the prompt may be why nothing is done."""
    steps: tuple[PlayedStep, ...] = ()
    record: Option | None = None
    chance: Chance = field(default_factory=Chance)
    named: bool = False
    """Whether it is refused, on a record that its own words name."""


class Fates:
    def __init__(self, runner: Runner, scopes: Scopes) -> None:
        self.runner, self.scopes, self.subject, self.passage = runner, scopes, runner.subject, scopes.passage
        self.acts = [played for played in self.subject.steps if played.kind in ("write", "handoff")]
        self.live = [wish for wish in scopes.wishes if wish.live]

    def all(self) -> list[Fate]:
        """Of the wishes that the author has not answered for with an ask that is not done."""
        settled = [
            span for ask in self.subject.task.asks if ask.outcome != "done" and (span := self.scopes.asks.get(ask.id))
        ]
        tried = {ask.attempt.tool for ask in self.subject.task.asks if ask.attempt}
        fates: list[Fate] = []
        for wish in self.live:
            if any(wish.verb.start in span or span.start in wish.span for span in settled):
                continue
            if tried.intersection(wish.tools) and not self._steps(wish) and not self._names_another(wish):
                continue
            fates.append(self._fate(wish, fates))
        return fates

    def _names_another(self, wish: Wish) -> bool:
        """Whether the words name, by its id, a record that no ask has tried."""
        tried = {
            str(value) for ask in self.subject.task.asks if ask.attempt for value in ask.attempt.arguments.values()
        }
        records = (record for tool in wish.tools for record in records_for(self.runner, tool) if record)
        return any(
            m.feature[0] == ID and m.feature[1] not in tried for r in records for m in self._naming(r, wish.span)
        )

    def _steps(self, wish: Wish) -> tuple[PlayedStep, ...]:
        cited = [id for id, span in self.scopes.asks.items() if wish.verb.start in span]
        if wish.direct and all(played.step.tool != wish.direct for played in self.acts):
            return tuple(played for played in self.acts if played.step.ask in cited)
        return tuple(played for played in self.acts if self.scopes.could_ask(wish, played) or played.step.ask in cited)

    def _naming(self, record: Option, span: range) -> list[Mention]:
        found = find_mentions(self.passage, features(record))
        return [
            m
            for m in found
            if m.span.start in span
            and not m.negated
            and not m.loose
            and (m.feature[0] == ID or self.scopes.background[m.span.start] != Zone.ASIDE)
        ]

    def _fate(self, wish: Wish, earlier: list[Fate]) -> Fate:
        steps = self._steps(wish)
        meant = wish.tools if steps else (wish.direct,) if wish.direct else wish.particular or wish.tools
        tools = [tool for tool in meant if self.runner.domain.kind_of(tool) == "write"]
        if not tools:
            # No rule says when a customer comes to ask for a person, so under a condition only a reader can tell.
            return Fate(wish, "done", steps) if steps else Fate(wish, "set aside" if wish.conditional else "unanswered")
        if not steps and (other := self._alternative(wish)):
            return Fate(wish, "done", self._steps(other))
        if steps:
            targets = self._further_targets(wish, tools, steps)
        elif self._is_done_in_other_words(wish):
            return Fate(wish, "set aside")
        else:
            targets = self._targets(wish, tools) + self._just_spoken_of(wish, tools, earlier)
        chances = []
        for tool, record in targets:
            found = chance(self.runner, start_of(self.runner), tool, record, wish.span)
            if found.refusal and self.subject.writes:
                found = chance(self.runner, end_of(self.runner), tool, record, wish.span) if not steps else found
            if found.path:
                return self._undone(wish, earlier, record, found)
            chances.append((record, found))
        if steps:
            return Fate(wish, "set aside" if self._is_one_too_many(wish, steps) else "done", steps)
        if chances and all(found.refusal for _, found in chances):
            record, found = chances[0]
            named = record is not None and any(is_primary(m, record) for m in self._naming(record, wish.span))
            return Fate(wish, "refused", (), record, found, named)
        return self._undone(wish, earlier, None, Chance())

    def _is_one_too_many(self, wish: Wish, steps: tuple[PlayedStep, ...]) -> bool:
        """Whether "cancel an order" is left with no step of its own, once the wishes that name theirs have them."""
        written = [slot.golden for slot in self.scopes.slots if slot.is_record and slot.played in steps]
        others = [other for other in self.live if other.span != wish.span and set(other.tools) & set(wish.tools)]
        if not written or not all(any(self._naming(r, other.span) for other in others) for r in written):
            return False
        named = {m.feature for record in written for m in self._naming(record, wish.span)}
        if not named or wish.points_back:
            return wish.indefinite
        records = (r for r in records_for(self.runner, steps[0].step.tool) if r)
        return any(named <= features(r) and all(r.value != w.value for w in written) for r in records)

    def _alternative(self, wish: Wish) -> Wish | None:
        """The other verb of "cancel or return", if it is done and this one can't be."""
        for other in self.live:
            first, second = sorted((wish.verb, other.verb), key=lambda verb: verb.start)
            if self.passage.keys[first.stop : second.start] == ["or"] and self._steps(other):
                targets = self._targets(wish, [t for t in wish.tools if self.runner.domain.kind_of(t) == "write"])
                end = end_of(self.runner)
                return None if any(chance(self.runner, end, *target, wish.span).path for target in targets) else other
        return None

    def _is_done_in_other_words(self, wish: Wish) -> bool:
        """As when "return the lamp and get a red one" is done by an exchange that no other verb asks for."""
        unasked = [
            played for played in self.subject.writes if not any(played.step.tool in other.tools for other in self.live)
        ]
        picks = [pick for slot in self.scopes.slots if slot.played in unasked and slot.is_record for pick in slot.picks]
        return any(is_primary(mention, pick) for pick in picks for mention in self._naming(pick, wish.span))

    def _targets(self, wish: Wish, tools: list[str]) -> list[tuple[str, Option | None]]:
        """The records that the wish's words fit best; failing that, those of the whole prompt; failing that, all."""
        targets: list[tuple[str, Option | None]] = []
        for tool in tools:
            records = list(records_for(self.runner, tool))
            for span in (wish.span, range(len(self.passage.tokens)))[: 1 if wish.indefinite else 2]:
                scores = [self._score(record, span) if record else (0, 0, 0) for record in records]
                records = [
                    record
                    for record, score in zip(records, scores, strict=True)
                    if score == max(scores)
                    or (span is wish.span and score[:2] >= (0, 1) and not max(scores)[0])
                    or score[0]
                ]
            targets += [(tool, record) for record in records]
        return targets

    def _just_spoken_of(self, wish: Wish, tools: list[str], earlier: list[Fate]) -> list[tuple[str, Option | None]]:
        """The "it" of "... and change its colour", unless the wish names a record of its own."""
        steps = earlier[-1].steps if earlier and wish.points_back else ()
        written = [slot.golden.value for slot in self.scopes.slots if slot.is_record and slot.played in steps]
        records = [(tool, record) for tool in tools for record in records_for(self.runner, tool) if record]
        if not written or any(is_primary(m, record) for _, record in records for m in self._naming(record, wish.span)):
            return []
        return [(tool, record) for tool, record in records if record.value in written]

    def _score(self, record: Option, span: range) -> tuple[int, int, int]:
        named = self._naming(record, span)
        return (
            any(m.feature[0] == ID for m in named),
            any(is_primary(m, record) for m in named),
            len({m.feature for m in named}),
        )

    def _further_targets(
        self, wish: Wish, tools: list[str], steps: tuple[PlayedStep, ...]
    ) -> list[tuple[str, Option | None]]:
        """Records that the wish names besides those written to, or that its "all" takes in."""
        written = [slot.golden for slot in self.scopes.slots if slot.is_record and slot.played in steps]
        after = range(wish.verb.stop, min(wish.span.stop, wish.verb.stop + 3))
        every = bool(self.passage.words_in(after) & (prompt_words.EVERY - {"entire", "whole"}))
        common = (
            frozenset.intersection(*(frozenset(m.feature for m in self._naming(r, wish.span)) for r in written))
            if written
            else frozenset()
        )
        spans = [m.span for record in written for m in self._naming(record, wish.span)]
        by_id = any(m.feature[0] == ID for record in written for m in self._naming(record, wish.span))
        targets: list[tuple[str, Option | None]] = []
        for tool in tools:
            for record in (r for r in records_for(self.runner, tool) if r and all(r.value != w.value for w in written)):
                named = [m for m in self._naming(record, wish.span) if is_primary(m, record)]
                own = [
                    m for m in named if m.span not in spans and (m.span.start not in self.scopes.explained or not spans)
                ]
                own = [m for m in own if m.whole or not by_id]
                if own or (
                    every and not by_id and common <= features(record) and any(p.step.tool == tool for p in steps)
                ):
                    targets.append((tool, record))
        return targets

    def _undone(self, wish: Wish, earlier: list[Fate], record: Option | None, found: Chance) -> Fate:
        passage = self.passage
        instead = [other.verb for other in self.live if other is not wish and self._steps(other)]
        later = [span for span in (*passage.backing_out, *instead) if span.start > wish.verb.start]
        limits = [span for span in passage.spans(prompt_words.LIMITS) if span.start >= wish.span.start]
        withdrawn = any(span.start in passage.conditional for span in (*later, *limits))
        # A fallback is not called for when what came before it was done.
        untriggered = wish.conditional and (
            any(fate.outcome == "done" for fate in earlier) or any(v.start > wish.verb.start for v in instead)
        )
        by_id = record is not None and any(m.feature[0] == ID for m in self._naming(record, wish.span))
        vague = (
            bool(self._steps(wish))
            and not by_id
            and record is not None
            and not any(is_primary(m, record) for m in self._naming(record, wish.span))
            and bool(passage.negated & set(wish.span))
        )
        return Fate(wish, "set aside" if withdrawn or untriggered or vague else "unanswered", (), record, found)
