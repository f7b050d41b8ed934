"""Telling which words of a text are negated, stand inside an "if", or depend on one.

There is no parser here. A negation or a condition is taken to run from its first word to the next punctuation mark,
or to the next word that starts a new clause.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from basics.english import hedges, prompt_words
from basics.english.prompt_words import stems
from basics.english.prose import Prose
from basics.english.words import words

_LEADING_ON = words(", ( : — and or but then also you want to a an would like just only please first")
_SPEECH = stems("ask say tell told offer confirm confirmation refuse mention suggest")
_CONFIRMING = stems("confirm confirmation sure")
_REPEATS = words("again twice")
_ORDINALS = words("second third fourth 2nd 3rd")
_NEW_SUBJECT = prompt_words.WANTING | words("you i would")
_ASIDES = words("( but —")
_OPENING_WORDS = 4
"""A clause's subject and verb are among this many words at its start."""


class MarkedProse(Prose):
    """A MarkedProse is a text that knows the mood of each word. Its sets hold positions of tokens."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._spans: dict[tuple[str, ...], list[range]] = {}

    def spans(self, phrases: Iterable[str]) -> list[range]:
        """Return each place that has one of the phrases, in order."""
        wanted = tuple(phrases)
        if wanted not in self._spans:
            found = chain.from_iterable(map(self.find, wanted))
            self._spans[wanted] = sorted(found, key=lambda span: span.start)
        return self._spans[wanted]

    def positions_of(self, key: str) -> list[int]:
        """Return the positions of the words that have this stem."""
        return self._positions.get(key, [])

    def word_before(self, position: int) -> str:
        """Return the word before a position, or "" at the start of a sentence."""
        if position > self.sentence_at(position).start:
            return self.tokens[position - 1].word
        return ""

    def sentence_text(self, position: int) -> str:
        """Return the text of the sentence that holds a position."""
        return self.quote(self.sentence_at(position))

    def words_in(self, span: range) -> set[str]:
        """Return the words of a span, in lower case."""
        return {self.tokens[position].word for position in span}

    def keys_in(self, span: range) -> set[str]:
        """Return the stems of a span's words."""
        return {self.keys[position] for position in span}

    def near(self, span: range, reach: int) -> range:
        """Return the span with up to `reach` more words on each side, within its sentence."""
        sentence = self.sentence_at(span.start)
        return range(max(sentence.start, span.start - reach), min(sentence.stop, span.stop + reach))

    def trimmed(self, span: range) -> range:
        """Return the span without a closing "and you want to", which leads on to something else."""
        stop = span.stop
        if stop >= self.sentence_at(span.start).stop:
            return span
        while stop > span.start + 1 and self.tokens[stop - 1].word in _LEADING_ON:
            stop -= 1
        return range(span.start, stop)

    @cached_property
    def words(self) -> set[str]:
        """Return all the words of the text, in lower case."""
        return {token.word for token in self.tokens}

    @cached_property
    def negated(self) -> frozenset[int]:
        """Return the words that follow a "not" or the like."""
        return frozenset(chain.from_iterable(self._negations))

    @cached_property
    def indifferent(self) -> frozenset[int]:
        """Return the words of which the speaker says that they don't care."""
        clauses = [c for c in self._negations if self.keys_in(c[:2]) & prompt_words.INDIFFERENT]
        return frozenset(chain.from_iterable(clauses))

    @cached_property
    def supposed(self) -> frozenset[int]:
        """Return the words inside an "if", which are not something that the speaker wants."""
        return frozenset(chain.from_iterable(self._if_clauses))

    @cached_property
    def conditional(self) -> frozenset[int]:
        """Return the words that hold only under a condition, as a fallback or after a change of mind."""
        marked: set[int] = set()
        for clause in self._if_clauses:
            if self._only_times_a_disclosure(clause):
                continue
            sentence = self.sentence_at(clause.start - 1)
            # A condition in brackets or after a "but" leaves what comes before it alone.
            breaks = [n for n in range(sentence.start, clause.start) if self.tokens[n].word in _ASIDES]
            marked.update(range(max(breaks, default=sentence.start), sentence.stop))
        for span in (*self.spans(prompt_words.FALLBACKS), *self._changes_of_mind):
            marked.update(range(span.start, self.sentence_at(span.start).stop))
        return frozenset(marked)

    @cached_property
    def backing_out(self) -> list[range]:
        """Return the words with which a speaker takes back some or all of what they asked for."""
        only = [span for span in self.find("only") if self.keys[span.stop : span.stop + 1] != ["if"]]
        return [*self._changes_of_mind, *self.spans(prompt_words.GIVING_UP), *only]

    @cached_property
    def counting_questions(self) -> list[range]:
        """Return the sentences in which something depends on how often the other side has asked."""
        sentences = []
        for position, token in enumerate(self.tokens):
            following = self.keys[position + 1 : position + 2]
            is_nth_time = token.word in _ORDINALS and following in (["time"], ["confirm"])
            if is_nth_time or (token.word in _REPEATS and position in self.supposed):
                around = self.near(range(position, position + 1), _OPENING_WORDS + 1)
                if self.keys_in(around) & (_CONFIRMING | {"ask"}):
                    sentences.append(self.sentence_at(position))
        return list(dict.fromkeys(sentences))

    @cached_property
    def _changes_of_mind(self) -> list[range]:
        return [span for span in self.spans(prompt_words.CHANGES_OF_MIND) if span.start not in self.negated]

    def _clause_from(self, start: int, enders: frozenset[str]) -> range:
        end = self.sentence_at(start - 1).stop
        for position in range(start, end):
            if self.tokens[position].kind == "mark" or self.tokens[position].word in enders:
                return range(start, position)
        return range(start, end)

    @cached_property
    def _negations(self) -> list[range]:
        starts = [span.stop for span in self.spans(hedges.NEGATING_PHRASES)]
        for position, token in enumerate(self.tokens):
            is_an_answer = token.word in ("no", "none") and self.word_before(position) == ":"
            if hedges.is_negator(token.word) and not is_an_answer:
                starts.append(position + 1)
        clauses = []
        for start in starts:
            clause = self._clause_from(start, hedges.ENDS_A_NEGATION)
            # "And you" starts a new clause, while a bare "and" joins two negated things.
            ends = [n for n in clause[1:] if self.keys[n - 1] == "and" and self.keys[n] in _NEW_SUBJECT]
            clauses.append(range(start, min(ends, default=clause.stop)))
        return clauses

    @cached_property
    def _if_clauses(self) -> list[range]:
        starts = [span.stop for span in self.spans(hedges.CONDITION_PHRASES)]
        for position, token in enumerate(self.tokens):
            if token.word in hedges.CONDITIONS and not self._opens_a_question(position):
                starts.append(position + 1)
            elif token.word in hedges.TEMPORAL:
                # "When the agent asks" waits for something that may not happen, and "when you travel" doesn't.
                clause = self._clause_from(position + 1, frozenset())
                if self.keys_in(clause[:_OPENING_WORDS]) & _SPEECH:
                    starts.append(position + 1)
        clauses = []
        for start in starts:
            clause = self._clause_from(start, words("then"))
            # Without a comma, the condition ends where "you" starts to want something.
            ends = [n for n in clause[2:-1] if self.keys[n] == "you" and self.keys[n + 1] in prompt_words.WANTING]
            clauses.append(range(start, min(ends, default=clause.stop)))
        return clauses

    def _opens_a_question(self, position: int) -> bool:
        """Return whether an "if" is that of "you wonder if", which is no condition."""
        if not self.word_before(position) or self.tokens[position - 1].kind == "mark":
            return False
        before = range(max(0, position - _OPENING_WORDS + 1), position)
        return bool(self.keys_in(before) & prompt_words.INFORMING)

    def _only_times_a_disclosure(self, clause: range) -> bool:
        """Return whether a clause is like "if asked why", which decides when a thing is said and not what is wanted."""
        if self.keys_in(clause) & (_CONFIRMING | {"if"}) or self.words_in(clause) & (_REPEATS | _ORDINALS):
            return False
        return "ask" in self.keys_in(clause[:_OPENING_WORDS])
