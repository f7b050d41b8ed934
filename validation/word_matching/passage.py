"""A prompt with the mood of each word: negated, part of a condition, or dependent on one."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from basics.english import prompt_words
from basics.english.hedges import is_negator
from basics.english.money import is_money
from basics.english.prose import Prose


class Passage(Prose):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.memo: dict[Hashable, Any] = {}
        """What other modules have found in this text."""

    def spans(self, phrases: Iterable[str]) -> list[range]:
        """Wherever any of the phrases is, in order."""
        if (key := ("spans", *phrases)) not in self.memo:
            self.memo[key] = sorted((span for phrase in key[1:] for span in self.find(phrase)), key=lambda s: s.start)
        return self.memo[key]

    def word_before(self, position: int) -> str:
        """Empty at the start of a sentence."""
        return self.tokens[position - 1].word if position > self.sentence_at(position).start else ""

    def trimmed(self, span: range) -> range:
        """Without the "and you want to" that leads on to something else."""
        stop = span.stop
        while span.start + 1 < stop < self.sentence_at(span.start).stop and (
            self.tokens[stop - 1].word in prompt_words.LEADING_ON
        ):
            stop -= 1
        return range(span.start, stop)

    def counts(self, number: int) -> bool:
        """Whether the number is spelt out, as counts of things are."""
        return any(self.tokens[span.start].word.isalpha() for span in self.find(number))

    def is_money(self, position: int) -> bool:
        """Return whether the token at a position is an amount of money."""
        return is_money(self, position)

    def spans_of_keys(self, keys: Iterable[str]) -> list[range]:
        return [range(n, n + 1) for n in sorted(n for key in keys for n in self._positions.get(key, ()))]

    def sentence_text(self, position: int) -> str:
        return self.quote(self.sentence_at(position))

    def words_in(self, span: range) -> set[str]:
        return {self.tokens[n].word for n in span}

    def keys_in(self, span: range) -> set[str]:
        return {self.keys[n] for n in span}

    def near(self, span: range, reach: int) -> range:
        """The span and a few words on each side, within its sentence."""
        sentence = self.sentence_at(span.start)
        return range(max(sentence.start, span.start - reach), min(sentence.stop, span.stop + reach))

    def _clause_from(self, start: int, enders: frozenset[str]) -> range:
        sentence = self.sentence_at(start - 1)
        ends = (
            n for n in range(start, sentence.stop) if self.tokens[n].kind == "mark" or self.tokens[n].word in enders
        )
        return range(start, next(ends, sentence.stop))

    @cached_property
    def _negations(self) -> list[range]:
        starts = [n + 1 for n, t in enumerate(self.tokens) if is_negator(t.word)]
        # In "lid: no", the word is an answer.
        starts = [n for n in starts if self.word_before(n - 1) != ":" or self.tokens[n - 1].word not in ("no", "none")]
        starts += [span.stop for span in self.spans(prompt_words.NEGATING_PHRASES)]
        clauses = [self._clause_from(start, prompt_words.ENDS_A_NEGATION) for start in starts]
        # "and you ..." or "and want ..." starts a new clause; a bare "and" joins two negated things.
        afresh = prompt_words.WANTING | {"you", "i", "would"}
        return [
            range(c.start, next((n for n in c[1:] if self.keys[n] in afresh and self.keys[n - 1] == "and"), c.stop))
            for c in clauses
        ]

    @cached_property
    def negated(self) -> frozenset[int]:
        return frozenset(n for clause in self._negations for n in clause)

    @cached_property
    def indifferent(self) -> frozenset[int]:
        """Words of which the customer says that they don't care."""
        clauses = (clause for clause in self._negations if self.keys_in(clause[:2]) & prompt_words.INDIFFERENT)
        return frozenset(n for clause in clauses for n in clause)

    @cached_property
    def _if_clauses(self) -> list[range]:
        starts = [n + 1 for n, token in enumerate(self.tokens) if token.word in prompt_words.CONDITIONS]
        starts += [span.stop for span in self.spans(prompt_words.CONDITION_PHRASES)]
        clauses = [self._clause_from(start, frozenset({"then"})) for start in starts]
        timed = [
            self._clause_from(n + 1, frozenset()) for n, t in enumerate(self.tokens) if t.word in prompt_words.TEMPORAL
        ]
        clauses += [clause for clause in timed if self.keys_in(clause[:4]) & prompt_words.SPEECH]
        # Without a comma, the condition ends where "you" starts to want something.
        return [
            range(
                c.start,
                next(
                    (
                        n
                        for n in c[2:-1]
                        if self.keys[n] == "you" and self.keys[n + 1] in prompt_words.WANTING | {"prefer"}
                    ),
                    c.stop,
                ),
            )
            for c in clauses
        ]

    def _is_question(self, clause: range) -> bool:
        """As in "you wonder if ...": no condition at all."""
        return bool(self.keys_in(range(max(0, clause.start - 4), clause.start - 1)) & prompt_words.INFORMING) and (
            self.tokens[clause.start - 2].kind != "mark"
            and clause.start - 1 != self.sentence_at(clause.start - 1).start
        )

    def _is_disclosure(self, clause: range) -> bool:
        """As in "if asked for the reason, ...": it decides when something is said, not what is wanted."""
        keys = self.keys_in(clause)
        repeated = self.words_in(clause) & prompt_words.AGAIN
        return "ask" in self.keys_in(clause[:4]) and not (keys & prompt_words.CONFIRMING or repeated or "if" in keys)

    @cached_property
    def conditions(self) -> list[range]:
        return [c for c in self._if_clauses if not self._is_question(c) and not self._is_disclosure(c)]

    @cached_property
    def supposed(self) -> frozenset[int]:
        """Words inside an "if": they are not something that the customer wants."""
        return frozenset(n for clause in self._if_clauses if not self._is_question(clause) for n in clause)

    @cached_property
    def changes_of_mind(self) -> list[range]:
        return [span for span in self.spans(prompt_words.CHANGES_OF_MIND) if span.start not in self.negated]

    @cached_property
    def backing_out(self) -> list[range]:
        """Words with which a customer takes back some or all of what they asked for."""
        only = [span for span in self.find("only") if self.keys[span.start - 2 : span.start] != ["if", "and"]]
        return [*self.changes_of_mind, *self.spans(prompt_words.GIVING_UP), *only]

    @cached_property
    def conditional(self) -> frozenset[int]:
        """Words that hold only under a condition."""
        marked: set[int] = set()
        for clause in self.conditions:
            sentence = self.sentence_at(clause.start - 1)
            # A condition in brackets or after a "but" leaves what comes before it alone.
            breaks = [n for n in range(sentence.start, clause.start) if self.tokens[n].word in ("(", "but", "—")]
            marked.update(range(max(breaks, default=sentence.start), sentence.stop))
        for span in (*self.spans(prompt_words.FALLBACKS), *self.changes_of_mind):
            marked.update(range(span.start, self.sentence_at(span.start).stop))
        return frozenset(marked)

    @cached_property
    def paced(self) -> list[range]:
        """The sentences in which something depends on how often the agent has asked."""
        found = []
        for sentence in self.sentences:
            counts = [n for n in sentence if self.tokens[n].word in prompt_words.AGAIN]
            counts = [
                n
                for n in counts
                if self.tokens[n].word in ("again", "twice") or self.keys[n + 1 : n + 2] in (["time"], ["confirm"])
            ]
            asked = prompt_words.CONFIRMING | {"ask"}
            if any(
                self.keys_in(self.near(range(n, n + 1), 5)) & asked
                and (n in self.supposed or self.keys[n + 1 : n + 2] == ["time"])
                for n in counts
            ):
                found.append(sentence)
        return found
