"""Which words of the prompt are about which decision.

The choice of a record, or of a list's items, goes by the request phrases: those that ask for its tool are its own.
Any other choice goes by the things that the prompt names: from the clause that names a step's record until the next
record is named, the words are that step's. Where the author has tied a step to a request, its quote decides.
"""

from functools import cached_property
from typing import TypeAlias

from basics.english import asking, prompt_words
from basics.values import at_path
from domains.kit import Option
from validation.search.slots import Slot
from validation.subject import PlayedStep, Subject
from validation.word_matching.passage import Mention
from validation.word_matching.requests import RequestPhrase
from validation.word_matching.scope import Relevance, Scope

Topic: TypeAlias = tuple[int, int | None]
"""A topic is a step's number, and an entry of its list or None for the whole step."""


class Scopes:
    """Scopes hold what the decisions of one task have in common: its slots, requests and the topic of each word."""

    def __init__(self, subject: Subject, slots: list[Slot], phrases: list[RequestPhrase]) -> None:
        self.subject, self.passage, self.slots, self.phrases = subject, subject.prompt, slots, phrases
        self.requests = [phrase for phrase in phrases if phrase.asks]
        """These are the phrases that seem to ask for something."""
        located = {ask.id: self.passage.locate(ask.quote) for ask in subject.task.asks}
        self.asks = {id: span for id, span in located.items() if span}
        """These are the words of each request that the author has marked, if they are in the prompt."""
        self._slots_by_step: dict[int, list[Slot]] = {}
        for slot in slots:
            self._slots_by_step.setdefault(slot.played.number, []).append(slot)
        self.requests_at: dict[int, list[RequestPhrase]] = {}
        for phrase in self.requests:
            for position in phrase.span:
                self.requests_at.setdefault(position, []).append(phrase)

    def of(self, slot: Slot, quote: range | None = None) -> Scope:
        """Return the scope of one decision. With a quote, only its words count, and its conditions hold."""
        return _SlotScope(self, slot, quote)

    def slots_of(self, played: PlayedStep) -> list[Slot]:
        """Return the slots of one step."""
        return self._slots_by_step.get(played.number, [])

    def records_of(self, played: PlayedStep) -> list[Option]:
        """Return the records that a step chooses."""
        return [slot.golden for slot in self.slots_of(played) if slot.is_record]

    def naming(self, option: Option, span: range) -> list[Mention]:
        """Return the words of a span that plainly name something of an option."""
        found = []
        for mention in self.passage.mentions_of(option):
            at = mention.span.start
            if at not in span or mention.negated or mention.loose:
                continue
            if mention.is_id or self.background[at] != Relevance.IDENTITY:
                found.append(mention)
        return found

    @cached_property
    def background(self) -> list[Relevance]:
        """Return each word's relevance to any write. Who the customer is, and what they wonder, have little."""
        domain, passage = self.subject.domain, self.passage
        record = self.subject.replay.start.record(domain.settings.customers, self.subject.customer or "")
        paths = [path for identity in domain.settings.identity for path in identity.needs.values()]
        details: set[int] = set()
        for path in paths:
            for value in at_path(record, path):
                details.update(span.start for span in passage.find(value))
        relevances: list[Relevance] = []
        for sentence in passage.sentences:
            only_wonders = passage.keys_in(sentence) & prompt_words.WONDERING and passage.supposed.isdisjoint(sentence)
            if any(position in self.requests_at for position in sentence):
                relevance = Relevance.SHARED
            elif asking.introduces_the_speaker(passage, sentence) and details.intersection(sentence):
                relevance = Relevance.IDENTITY
            elif sentence.start in self.subject.persona or only_wonders:
                relevance = Relevance.OTHER
            else:
                relevance = Relevance.SHARED
            relevances += [relevance] * len(sentence)
        return relevances

    @cached_property
    def topics(self) -> list[frozenset[Topic]]:
        """Return, for each word, the things that are being written of there."""
        named_at = self._things_named()
        starts: dict[int, frozenset[Topic]] = {}
        last = -1
        for at in sorted(named_at):
            # The topic starts with its clause, unless the thing before is named in the same clause.
            clause_starts = (n for n in range(at, last, -1) if asking.starts_a_clause(self.passage, n))
            starts[next(clause_starts, at)] = frozenset(named_at[at])
            last = at
        topics: list[frozenset[Topic]] = []
        current: frozenset[Topic] = frozenset()
        for position in range(len(self.passage.tokens)):
            current = starts.get(position, current)
            topics.append(current)
        return topics

    def _things_named(self) -> dict[int, set[Topic]]:
        named_at: dict[int, set[Topic]] = {}
        for slot in self.slots:
            if not (slot.is_list or slot.is_record):
                continue
            has_list = any(other.is_list for other in self.slots_of(slot.played))
            for index, pick in enumerate(slot.picks):
                mentions = [m for m in self.passage.mentions_of(pick) if m.identifies(pick)]
                ids = [mention for mention in mentions if mention.is_id]
                # A record goes by its id if it has one there, and otherwise by its list's items.
                if not slot.is_list and (ids or has_list):
                    mentions = ids
                for mention in mentions:
                    if self.background[mention.span.start] == Relevance.SHARED:
                        topic = (slot.played.number, index if slot.is_list else None)
                        named_at.setdefault(mention.span.start, set()).add(topic)
        return named_at

    @cached_property
    def claims(self) -> dict[int, list[tuple[Slot, bool]]]:
        """Return, by position, the slots whose golden value a word names, and whether it is more than a detail."""
        claims: dict[int, list[tuple[Slot, bool]]] = {}
        for slot in self.slots:
            for pick in slot.picks:
                for mention in self.passage.mentions_of(pick):
                    if not mention.loose:
                        claim = (slot, mention.identifies(pick))
                        for position in mention.span:
                            claims.setdefault(position, []).append(claim)
        return claims


class _SlotScope(Scope):
    def __init__(self, scopes: Scopes, slot: Slot, quote: range | None) -> None:
        self.scopes, self.slot, self.quote = scopes, slot, quote
        self.tool, self.picks_things = slot.played.step.tool, slot.is_record or slot.is_list
        self.ask = scopes.asks.get(slot.played.step.ask or "")
        vouched = range(0)
        if self.ask:
            vouched = range(self.ask.start, scopes.passage.sentence_at(self.ask.stop - 1).stop)
        super().__init__(scopes.passage, quote or vouched)

    def relevance(self, position: int) -> Relevance:
        if self.quote is not None:
            return Relevance.OWN if position in self.quote else Relevance.NONE
        if self.ask and position in self.ask:
            if self.picks_things or self._is_alone_in_its_ask:
                return Relevance.OWN
        elif self.ask and any(position in span for span in self.scopes.asks.values()):
            return Relevance.OTHER
        background = self.scopes.background[position]
        if self.picks_things:
            is_own = [self.tool in phrase.tools for phrase in self.scopes.requests_at.get(position, ())]
        elif background == Relevance.SHARED:
            is_own = list(map(self._is_own_topic, self.scopes.topics[position]))
        else:
            is_own = []
        if not is_own:
            return background
        return Relevance.OWN if any(is_own) else Relevance.OTHER

    def is_explained(self, position: int) -> bool:
        slot = self.slot
        for other, is_more_than_a_detail in self.scopes.claims.get(position, ()):
            if other is slot or (other.choice is slot.choice and not self.picks_things):
                continue
            # That a record happens to hold a red thing doesn't explain "red" where a new variant is being chosen.
            if is_more_than_a_detail or slot.index is None or not other.is_record:
                return True
        return False

    def is_borrowed(self, position: int) -> bool:
        phrases = self.scopes.requests_at.get(position)
        if not phrases or self.quote is not None:
            return False
        is_elsewhere = self.relevance(position) == Relevance.OTHER
        if self.slot.is_record:
            return is_elsewhere and self._picks_its_own_record
        if any(self.passage.words_in(phrase.span) & prompt_words.EVERY for phrase in phrases):
            return False
        if is_elsewhere:
            return bool(self._own_requests)
        # Of two like requests that name the same thing or nothing, nobody can say which is which step.
        steps = {step for step, _ in self.scopes.topics[position]}
        return self._has_a_like_request and (not steps or len(steps & self._like_steps) > 1)

    def _is_own_topic(self, topic: Topic) -> bool:
        step, entry = topic
        return step == self.slot.played.number and (entry is None or self.slot.index in (None, entry))

    @cached_property
    def _like_steps(self) -> set[int]:
        return {played.number for played in self.scopes.subject.writes if played.step.tool == self.tool}

    @cached_property
    def _own_requests(self) -> list[RequestPhrase]:
        return [phrase for phrase in self.scopes.requests if self.tool in phrase.tools]

    @cached_property
    def _has_a_like_request(self) -> bool:
        spans = {phrase.span for phrase in self._own_requests}
        return len(spans) > 1 and len(self._like_steps) > 1 and not self.ask

    @cached_property
    def _is_alone_in_its_ask(self) -> bool:
        step = self.slot.played.step
        if self.slot.index is not None and len(step.arguments[self.slot.choice.arguments[0]]) > 1:
            return False
        return sum((p.step.ask, p.step.tool) == (step.ask, step.tool) for p in self.scopes.subject.writes) == 1

    @cached_property
    def _picks_its_own_record(self) -> bool:
        """Return whether a request picks a record, however vaguely, and doesn't just go on about the one before."""
        for phrase in self._own_requests:
            if phrase.indefinite:
                return True
            if not phrase.points_back and any(self.scopes.naming(o, phrase.span) for o in self.slot.options):
                return True
        return False
