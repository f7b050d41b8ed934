"""Choosing how the customer singles out one value, so that it fits no other option."""

import random
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from authoring.composing.phrasebook import Phrasebook, PickPhrasing
from authoring.composing.plain_picks import FEATURES, ChosenValue
from authoring.composing.sampling import ref_of
from basics.english.dates import ISO_DATE
from basics.english.descriptions import features_phrasing, id_phrasing
from basics.english.money import SIGN_PATTERN
from basics.english.phrasings import SLOT, PhrasingError, slots_of
from basics.english.record_descriptions import naming_field
from basics.values import Json, canonical_json, thaw
from domains.kit import Call, Choice, Domain, Option
from task_format.intent import Pick
from validation.intents import Moment, Unprovable
from validation.intents.moments import options_at
from validation.intents.picking import fitting, ranked, same
from validation.intents.rendering import pick_words

_CHANCE_OF_SECOND_DESCRIPTION = 0.4
_PRICED_SLOT = re.compile(rf"{SIGN_PATTERN}\{{(\w+)")
_OWN_SLOTS = ("value", "label", "called", "entry")
_RANKS_THAT_MAY_BE_BEST = 3
"""An option this near the top may be the best of those that are available. Resolving the request settles that."""


@dataclass
class Picker:
    """A Picker words the values of one call."""

    domain: Domain
    book: Phrasebook
    moment: Moment
    call: Call
    random: random.Random
    by_id: bool = False
    may_rank: bool = False
    """Whether an option may be singled out as the cheapest, say."""
    used: Collection[str] = ()
    """The phrasings that the prompt has already."""
    earlier: dict[tuple[str, str], Pick] = field(default_factory=dict)
    """How the prompt has named records so far, by argument and id. A record keeps its name while that is clear."""
    for_other_entries: set[str] = field(default_factory=set)
    """The sentences that this call has for the entries of a list so far."""

    def picks(self, choice: Choice) -> Pick | tuple[Pick, ...]:
        """Return the pick for a choice's value, or one for each entry. Raise `Unprovable` if no words single it out."""
        value = choice.value_in(self.call.arguments)
        if choice.kind not in ("some", "each"):
            return self._pick(choice, value, None)
        if not value:
            raise Unprovable(f"The list of {choice.what} is empty.")
        entries = self.call.arguments.get(choice.of) or [None] * len(value)
        return tuple(self._pick(choice, part, entry) for part, entry in zip(value, entries, strict=False))

    def is_anothers(self, choice: Choice) -> bool:
        """Return whether the choice's value is a record of some other customer's."""
        ref = ref_of(self.domain.tools[self.call.tool], choice.arguments[0])
        value = choice.value_in(self.call.arguments)
        if ref is None or ref.inside or not isinstance(value, str) or ref.table == self.domain.settings.customers:
            return False
        owners = self.domain.owners(self.moment.state, ref.table, value)
        return bool(owners) and self.moment.case.customer not in owners

    def chosen(self, choice: Choice) -> ChosenValue:
        """Return the value that the call gives to a choice."""
        return ChosenValue(self.domain, self.moment, self.call, choice)

    def _pick(self, choice: Choice, value: Json, entry: Json) -> Pick:
        if value is None:
            raise Unprovable(f"The {choice.what} has no value.")
        if self.is_anothers(choice):
            return Pick(words=id_phrasing(self.chosen(choice).noun, value), value=value)
        options = options_at(self.domain, self.moment, choice, self._call_before(choice), entry)
        option = next((option for option in options if same(option.value, value)), None)
        known = self.earlier.get((choice.arguments[0], value)) if isinstance(value, str) else None
        if known and (known.value is not None or _singles_out(known, options, value)):
            return known
        phrasings = list(self.book.of_argument(self.call.tool, choice.arguments[0]))
        phrasings = [each for each in phrasings if each.is_unoffered and same(each.value, value)] or phrasings
        self.random.shuffle(phrasings)
        phrasings.sort(key=self._is_a_repeat)
        if not phrasings:
            phrasings = self.chosen(choice).phrasings(value, option, options)
            # Variety is for records with no name of their own.
            may_vary = option is not None and not option.was and not naming_field(option.facts)
            if may_vary and self.chosen(choice).is_id and self.random.random() < _CHANCE_OF_SECOND_DESCRIPTION:
                phrasings[:2] = reversed(phrasings[:2])
        if self._is_made_in_the_call(choice, value):
            phrasings = [phrasing for phrasing in phrasings if "value" not in slots_of(phrasing.words)]
        for phrasing in sorted(phrasings, key=self._preference):
            pick = self._from_phrasing(phrasing, value, option, options)
            if pick and (pick.value is not None or _singles_out(pick, options, value)) and _can_be_said(pick):
                if choice.kind == "each":
                    self.for_other_entries.add(phrasing.words)
                return self._with_links(pick, choice, value)
        raise Unprovable(f"No words single out the {choice.what} {option.label if option else value}.")

    def _is_a_repeat(self, phrasing: PickPhrasing) -> bool:
        return phrasing.words in self.for_other_entries or (phrasing.value is not None and phrasing.words in self.used)

    def _with_links(self, pick: Pick, choice: Choice, value: Json) -> Pick:
        """Return a pick with the names that its words give to linked records, so that each check can look them up."""
        unsaid = {name: fact for name, fact in pick.facts.items() if name not in slots_of(pick.words)}
        links = self.chosen(choice).links(unsaid, value)
        return pick.model_copy(update={"links": links}) if links else pick

    def _is_made_in_the_call(self, choice: Choice, value: Json) -> bool:
        """Return whether the value is the id of something that an earlier request makes, which nobody could know."""
        ref = ref_of(self.domain.tools[self.call.tool], choice.arguments[0])
        if ref is None or not isinstance(value, str):
            return False
        exists_now = self.domain.resolve(self.moment.state, ref, value)
        return bool(exists_now) and not self.domain.resolve(self.domain.start, ref, value)

    def _call_before(self, choice: Choice) -> Call:
        """Return the call as it stands when this choice comes to be decided."""
        choices = self.domain.choices[self.call.tool]
        decided = [name for earlier in choices[: choices.index(choice)] for name in earlier.arguments]
        return Call(
            self.call.tool, {name: self.call.arguments[name] for name in decided if name in self.call.arguments}
        )

    def _preference(self, phrasing: PickPhrasing) -> tuple[bool, bool, bool]:
        is_outright = "value" in slots_of(phrasing.words)
        prefers_ids = self.by_id and not phrasing.last_resort
        return phrasing.last_resort, is_outright != prefers_ids, not (phrasing.lowest or phrasing.highest)

    def _from_phrasing(
        self, phrasing: PickPhrasing, value: Json, option: Option | None, options: Sequence[Option]
    ) -> Pick | None:
        """Return the pick that a phrasing makes of this value, or None if the phrasing is not for it."""
        if phrasing.value is not None:
            return Pick(words=phrasing.words, value=value) if same(phrasing.value, value) else None
        if "value" in slots_of(phrasing.words):
            return Pick(words=self._with_years(_without_empty_slots(phrasing.words, value), value), value=thaw(value))
        if option is None or any(option.facts.get(name) is not None for name in phrasing.lacks):
            return None
        if any(same(option.facts.get(name), option.was.get(name)) for name in phrasing.changes):
            return None
        if (phrasing.lowest or phrasing.highest) and not self.may_rank:
            return None
        words, facts = phrasing.words, dict(phrasing.facts)
        if FEATURES in words:
            features = _features(option, only_changed=phrasing.keeps)
            if not features:
                return None
            words = words.replace(FEATURES, features_phrasing(features, self.book.features))
            facts |= features
        for name in slots_of(words):
            if name not in _OWN_SLOTS and name not in facts:
                facts[name] = self._said_of(option.facts.get(name), name, phrasing, options)
        priced = _PRICED_SLOT.findall(words)
        if any(isinstance(facts.get(name), list) and len(facts[name]) != priced.count(name) for name in priced):
            # Each amount of a list needs a slot, and a sign, of its own.
            return None
        called = ""
        if phrasing.called:
            called = next((name for name in option.names if re.fullmatch(phrasing.called, name)), "")
            if not called:
                return None
        return Pick(
            words=self._with_years(words, facts),
            label=option.label if "label" in slots_of(words) else "",
            called=called,
            facts=thaw(facts),
            **phrasing.model_dump(include={"keeps", "usual", "lowest", "highest"}),
        )

    def _said_of(self, fact: Json, name: str, phrasing: PickPhrasing, options: Sequence[Option]) -> Json:
        if not isinstance(fact, list | tuple):
            return fact
        entries = [entry for entry in fact if entry is not None]
        if name in phrasing.whole or not entries:
            return entries or None
        if phrasing.longest:
            # A repeated word says nothing more: "New York to Newark" beats "New York to New York".
            return max(entries, key=lambda entry: len(" ".join(set(str(entry).split()))))
        # Dates come in order, and a trip is known by its first.
        if ISO_DATE.match(str(entries[0])):
            return entries[0]
        telling = [entry for entry in entries if len(fitting(options, Pick(words="", facts={name: entry}))) == 1]
        return self.random.choice(telling or entries)

    def _with_years(self, words: str, values: Json) -> str:
        """Return the phrasing with its days as whole dates, unless they all fall in the present year."""
        years = {day[:4] for day in ISO_DATE.findall(canonical_json(values))}
        if years <= {str(self.domain.settings.clock.year)}:
            return words
        return words.replace(":day}", ":date}")


def _features(option: Option, only_changed: bool) -> dict[str, Json]:
    features = {}
    for name, old in option.was.items():
        if name.isidentifier() and name in option.facts and not (only_changed and same(option.facts[name], old)):
            features[name] = option.facts[name]
    return features


def _without_empty_slots(words: str, value: Json) -> str:
    """Return a phrasing without the parts between commas that would be blank, such as a second line of an address."""
    if not isinstance(value, dict):
        return words
    empty = {f"value.{name}" for name, part in value.items() if part in (None, "")}
    return ", ".join(part for part in words.split(", ") if empty.isdisjoint(slot[1] for slot in SLOT.finditer(part)))


def _singles_out(pick: Pick, options: Sequence[Option], value: Json) -> bool:
    fits = fitting(options, pick)
    if not (pick.lowest or pick.highest):
        return bool(fits) and all(same(option.value, value) for option in fits)
    ranks = ranked(fits, pick)
    near_the_top = ranks[:_RANKS_THAT_MAY_BE_BEST]
    return len(ranks) > 1 and any(len(tied) == 1 and same(tied[0].value, value) for tied in near_the_top)


def _can_be_said(pick: Pick) -> bool:
    try:
        return bool(pick_words(pick, "it"))
    except PhrasingError:
        return False
