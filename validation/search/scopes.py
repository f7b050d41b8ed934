"""Which words of the prompt are about which decision."""

from functools import cached_property

from basics.english import prompt_words
from basics.values import at_path
from domains.kit import Option
from validation.search.slots import Slot
from validation.subject import PlayedStep, Subject
from validation.word_matching.contest import Scope, Zone
from validation.word_matching.mentions import ID, Mention, features, find_mentions
from validation.word_matching.requests import Wish
from validation.word_matching.scales import extremes

Owner = tuple[int, int | None]
"""A step's number, and an entry of its list."""


def is_primary(mention: Mention, option: Option) -> bool:
    """Whether the words are the option's id or what it is called, rather than a detail."""
    return not mention.loose and mention.feature[0] in (ID, *list(option.facts)[:1])


class Scopes:
    def __init__(self, subject: Subject, slots: list[Slot], wishes: list[Wish]) -> None:
        self.subject, self.passage, self.slots, self.wishes = subject, subject.prompt, slots, wishes
        located = {ask.id: self.passage.locate(ask.quote) for ask in subject.task.asks}
        self.asks = {id: span for id, span in located.items() if span}
        self._zones = {slot: self._zones_of(slot) for slot in slots}

    def named(self, option: Option) -> list[Mention]:
        return find_mentions(self.passage, features(option))

    @cached_property
    def background(self) -> list[Zone]:
        """Sentences that say who the customer is, or only ask for information, ask for no write."""
        domain, passage = self.subject.domain, self.passage
        record = self.subject.replay.start.record(domain.settings.customers, self.subject.customer or "")
        paths = [path for identity in domain.settings.identity for path in identity.needs.values()]
        identifying = {span.start for path in paths for value in at_path(record, path) for span in passage.find(value)}
        zones = []
        for sentence in passage.sentences:
            zone, keys = Zone.SHARED, passage.keys_in(sentence)
            if not any(wish.verb.start in sentence for wish in self.wishes if wish.live):
                if passage.keys[sentence.start : sentence.start + 2] in (
                    ["you", "are"],
                    ["your", "name"],
                ) and identifying.intersection(sentence):
                    zone = Zone.ASIDE
                elif sentence.start in self.subject.persona or (
                    keys & prompt_words.WONDERING and not any(n in passage.supposed for n in sentence)
                ):
                    zone = Zone.FOREIGN
            zones += [zone] * len(sentence)
        return zones

    def could_ask(self, wish: Wish, played: PlayedStep) -> bool:
        """ "Change the address" asks for a change of items only if it goes on to say what they are to be."""
        if played.step.tool in wish.particular or not wish.particular:
            return played.step.tool in wish.tools
        slots = [s for s in self.slots if s.played is played and not s.is_record and s.choice.kind != "some"]
        said = [
            m.span for slot in slots for m in self.named(slot.golden) if m.feature[1] not in slot.golden.was.values()
        ]
        said += [extreme.span for extreme in extremes(self.passage)]
        return played.step.tool in wish.tools and (not slots or any(span.start in wish.span for span in said))

    def is_asking(self, position: int) -> bool:
        return self.background[position] == Zone.SHARED

    @cached_property
    def _owners(self) -> list[frozenset[Owner]]:
        """For each word, the things being written of there: from the clause that names one until the next is named."""
        anchors: dict[int, set[Owner]] = {}
        for slot in self.slots:
            listed = slot.choice.kind == "some"
            has_list = any(s.played is slot.played and s.choice.kind == "some" for s in self.slots)
            for index, pick in enumerate(slot.picks if listed or slot.is_record else ()):
                for mention in self._own_mentions(slot, pick):
                    at = mention.span.start
                    if (
                        is_primary(mention, pick)
                        and self.is_asking(at)
                        and (listed or not has_list or mention.feature[0] == ID)
                    ):
                        anchors.setdefault(at, set()).add((slot.played.number, index if listed else None))
        owners: list[frozenset[Owner]] = [frozenset()] * len(self.passage.tokens)
        last = -1
        for at in sorted(anchors):
            start, first = at, self.passage.sentence_at(at).start
            while start > max(first, last + 1) and self.passage.tokens[start - 1].word not in ("and", ",", "also"):
                start -= 1
            # With no clause break between them, the words belong to the thing before.
            start = at if start == last + 1 and start != first else start
            owners[start:] = [frozenset(anchors[at])] * (len(owners) - start)
            last = at
        return owners

    def _own_mentions(self, slot: Slot, pick: Option) -> list[Mention]:
        """A record that has its id in the prompt is not also what a name shared with another step's record means."""
        mentions = self.named(pick)
        if not slot.is_record or all(mention.feature[0] != ID for mention in mentions):
            return mentions
        others = [s.golden for s in self.slots if s.choice is slot.choice and s.golden.value != pick.value]
        theirs = {mention.span for other in others for mention in self.named(other)}
        return [mention for mention in mentions if mention.span not in theirs]

    def _zones_of(self, slot: Slot) -> list[Zone]:
        zones = list(self.background)
        number, tool = slot.played.number, slot.played.step.tool
        picks_things = slot.is_record or slot.choice.kind == "some"
        if picks_things:
            for wish in (wish for wish in self.wishes if wish.live):
                for n in wish.span:
                    zones[n] = Zone.OWN if tool in wish.tools or zones[n] == Zone.OWN else Zone.FOREIGN
        else:
            for n, owners in enumerate(self._owners):
                if owners and zones[n] == Zone.SHARED:
                    mine = any(
                        step == number and (None in (entry, slot.index) or entry == slot.index)
                        for step, entry in owners
                    )
                    zones[n] = Zone.OWN if mine else Zone.FOREIGN
        own = self.asks.get(slot.played.step.ask or "", range(0))
        several = slot.index is not None and len(slot.played.step.arguments[slot.choice.arguments[0]]) > 1
        shared = (
            sum(played.step.ask == slot.played.step.ask and played.step.tool == tool for played in self.subject.writes)
            > 1
        )
        for span in self.asks.values() if own else ():
            for n in span:
                if n not in own:
                    zones[n] = Zone.FOREIGN
                elif picks_things or not (several or shared):
                    zones[n] = Zone.OWN
        return zones

    @cached_property
    def _claims(self) -> list[tuple[Slot, Option, Mention]]:
        """The words that name each golden value."""
        return [(slot, pick, mention) for slot in self.slots for pick in slot.picks for mention in self.named(pick)]

    @cached_property
    def explained(self) -> frozenset[int]:
        return frozenset(n for _, _, mention in self._claims if not mention.loose for n in mention.span)

    def of(self, slot: Slot) -> Scope:
        zones = self._zones[slot]
        explained: set[int] = set()
        spoken_for: set[int] = set()
        for other, pick, mention in self._claims:
            at = mention.span.start
            if (
                other is slot
                or mention.loose
                or (self._zones[other][at] >= Zone.FOREIGN > zones[at] and other.choice is slot.choice)
            ):
                continue
            # That a record happens to hold a red thing doesn't explain "red" where a new variant is being chosen.
            incidental = slot.index is not None and other.is_record and not is_primary(mention, pick)
            if not incidental and (other.choice is not slot.choice or slot.is_record or slot.choice.kind == "some"):
                explained.update(mention.span)
            fact, value = mention.feature
            if (
                (slot.is_record or slot.choice.kind == "some")
                and other.index is not None
                and pick.was.get(fact, value) != value
            ):
                spoken_for.update(mention.span)
        own = self.asks.get(slot.played.step.ask or "")
        vouched = range(own.start, self.passage.sentence_at(own.stop - 1).stop) if own else ()
        return Scope(
            self.passage, zones, frozenset(explained), frozenset(spoken_for), frozenset(vouched), self._borrowed(slot)
        )

    def _borrowed(self, slot: Slot) -> frozenset[int]:
        passage, zones = self.passage, self._zones[slot]
        live = [wish for wish in self.wishes if wish.live]
        own = [wish for wish in live if slot.played.step.tool in wish.tools]
        if not own or (slot.is_record and not any(self._says_which(slot, wish) for wish in own)):
            return frozenset()
        others = (wish for wish in live if slot.is_record or not passage.words_in(wish.span) & prompt_words.EVERY)
        # Of two like requests in the same words, nobody can say which is which step.
        alike = len({wish.span for wish in own}) > 1 and not slot.is_record and not slot.played.step.ask
        steps = {played.number for played in self.subject.writes if played.step.tool == slot.played.step.tool}

        owning = [steps.intersection(step for step, _ in owners) for owners in self._owners]

        def is_contested(n: int) -> bool:
            return alike and (len(owning[n]) > 1 or (not self._owners[n] and len(steps) > 1))

        return frozenset(n for wish in others for n in wish.span if zones[n] == Zone.FOREIGN or is_contested(n))

    def _says_which(self, slot: Slot, wish: Wish) -> bool:
        """Whether a wish picks its record by itself, however vaguely, and doesn't just go on about the one before."""
        named = any(m.span.start in wish.span and not m.loose for option in slot.options for m in self.named(option))
        return wish.indefinite or (named and not wish.points_back)

    def within(self, slot: Slot, span: range) -> Scope:
        """Only the words of a quote, whose conditions the author has answered for."""
        zones = [Zone.OWN if n in span else Zone.ASIDE for n in range(len(self.passage.tokens))]
        outside = frozenset(range(len(zones))).difference(span)
        whole = self.of(slot)
        return Scope(self.passage, zones, whole.explained, outside | whole.spoken_for, frozenset(span))
