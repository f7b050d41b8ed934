"""What a customer could ask for, allowed or forbidden, and which customers stand on each side of a clause."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from authoring.cases import answers_to
from authoring.composing.boundaries import calls_at_thresholds, clauses_at_boundary
from authoring.composing.phrasebook import phrasebook_of, with_unoffered_named, would_be_asked
from authoring.composing.references import references_in
from authoring.composing.sampling import Sampler, askable_tools, ref_of
from authoring.composing.wishes import Wish, facts_of, moment_after
from authoring.wording import call_words
from basics.values import Json, canonical_json
from domains.kit import Call, Domain, Outcome, Tool
from domains.kit.diffs import changed_keys, diff
from validation.intents import Moment, Trial, try_call
from validation.intents.moments import options_at

_DRAWS_FOR_A_RECORD = 3
_FEWEST_DRAWS, _MOST_DRAWS = 6, 48
_MOST_CLAUSES = 2
"""A request that breaks more clauses than this shows none of them clearly."""
_CHANCE_OF_VARIANTS = 0.3
_FEW_OPTIONS = 3
"""Two choices with no more options than this may well have the same answer, such as "no"."""


@dataclass(frozen=True)
class Offer:
    """An offer is a wish that a customer could have, with what the policy says of it."""

    customer: str | None
    wish: Wish
    forbidden_by: tuple[str, ...]
    reason: str
    """Why it is forbidden, in the words of the rules."""
    judged_by: tuple[str, ...]
    """The clauses whose rules looked at it."""
    at_boundary: frozenset[str] = frozenset()
    """The clauses whose ruling the smallest change would reverse."""
    after: tuple[Wish, ...] = ()
    """The wishes that have to be met first, for it to come out so."""
    words: str = ""
    """The call as a picker shows it. Only `offers_for` and `customers_for` fill this in."""

    @property
    def is_allowed(self) -> bool:
        """Return whether the policy allows it."""
        return not self.forbidden_by


def offers_for(
    domain: Domain, customer: str | None, chosen: Sequence[Wish] = (), seed: int = 0, tools: Collection[str] = ()
) -> list[Offer]:
    """Return things that a customer could ask for next, once the chosen wishes are dealt with.

    There is one offer for each tool, record and verdict that was found. Another seed draws other values.
    """
    moment = moment_after(domain, customer, chosen)
    finder = OfferFinder(domain, random.Random(f"{seed} {customer}"))
    offers = []
    for tool in askable_tools(domain):
        if not tools or tool.name in tools:
            for offer in finder.all_of(tool, moment, facts_of(chosen)):
                offers.append(with_words(domain, moment, offer))
    return offers


def with_words(domain: Domain, moment: Moment, offer: Offer) -> Offer:
    """Return an offer with its call in words."""
    if domain.kind_of(offer.wish.call.tool) == "handoff":
        return replace(offer, words="Raise a matter that only a person can deal with")
    words = call_words(domain, moment.state, offer.wish.call, moment.case).replace("\n", "; ")
    return replace(offer, words=with_unoffered_named(domain, offer.wish.call, words))


class OfferFinder:
    """An OfferFinder draws calls for one customer, and keeps those that make sense as requests."""

    def __init__(self, domain: Domain, chance: random.Random) -> None:
        self.domain, self.random = domain, chance
        self.sampler = Sampler(domain, chance)
        self.crashes: dict[str, str] = {}
        """For each tool that crashed on a call, what it said."""

    def all_of(self, tool: Tool, moment: Moment, settled: Mapping[str, Json]) -> list[Offer]:
        """Return a tool's offers that differ in record, verdict or boundary. `settled` facts stay as they are."""
        records = self.sampler.records(tool, moment)
        if not records:
            return []
        self.random.shuffle(records)
        draws = min(max(_DRAWS_FOR_A_RECORD * len(records), _FEWEST_DRAWS), _MOST_DRAWS)
        if len(self.domain.choices[tool.name]) <= 1:
            draws = min(draws, len(records) + 1)
        found: dict[str, Offer] = {}
        tried = set()
        for draw in range(draws):
            record = records[draw % len(records)]
            call = self.sampler.call(tool, moment, record)
            if call is None or (text := canonical_json(dict(call.arguments))) in tried:
                continue
            tried.add(text)
            for offer in self._variants(call, moment, settled, is_first=len(tried) == 1):
                kind = [record, offer.forbidden_by, dict(offer.wish.facts), sorted(offer.at_boundary)]
                found.setdefault(canonical_json(kind), offer)
        if foreign := self._on_anothers_record(tool, moment, settled):
            found["foreign"] = foreign
        return sorted(found.values(), key=lambda offer: len(offer.forbidden_by))

    def one_of(
        self, tool: Tool, moment: Moment, settled: Mapping[str, Json], fixed: Mapping[str, Json] | None = None
    ) -> Offer | None:
        """Return the offer of one call drawn by chance, or None if that call makes no sense as a request."""
        call = self.sampler.call(tool, moment, fixed)
        if call is None:
            return None
        return self.offer(call, moment, self._facts(tool, settled))

    def offer(self, call: Call, moment: Moment, facts: Mapping[str, Json]) -> Offer | None:
        """Return the offer of a call under these facts, or None if it makes no sense as a request."""
        trial = try_call(self.domain, moment.with_facts(facts), call, carry_through=False)
        if trial.outcome.failure and trial.outcome.failure.kind == "crash":
            self.crashes[call.tool] = trial.outcome.failure.message
        if not self._makes_sense(trial):
            return None
        always_stated = phrasebook_of(self.domain).of_tool(call.tool).facts
        read = {name for ruling in trial.rulings for name in ruling.facts}
        wish = Wish(call, {name: value for name, value in facts.items() if name in read or name in always_stated})
        forbidden_by = tuple(dict.fromkeys(ruling.clause for ruling in trial.breaches))
        reason = " ".join(dict.fromkeys(ruling.reason for ruling in trial.breaches))
        judged_by = tuple(dict.fromkeys(ruling.clause for ruling in trial.rulings))
        return Offer(moment.case.customer, wish, forbidden_by, reason, judged_by)

    def _facts(self, tool: Tool, settled: Mapping[str, Json]) -> dict[str, Json]:
        return {**self.sampler.facts(tool), **settled}

    def _variants(self, call: Call, moment: Moment, settled: Mapping[str, Json], is_first: bool) -> Iterator[Offer]:
        """Yield the call's offer and, now and then, those that differ from it in one number or one fact."""
        facts = self._facts(self.domain.tools[call.tool], settled)
        has_variants = is_first or self.random.random() < _CHANCE_OF_VARIANTS
        calls = [call]
        if has_variants:
            calls += calls_at_thresholds(self.domain, moment.with_facts(facts), call)
        for each in calls:
            if offer := self.offer(each, moment, facts):
                yield replace(offer, at_boundary=clauses_at_boundary(self.domain, moment.with_facts(facts), each))
        if has_variants and self.domain.facts and (plain := self.offer(call, moment, facts)):
            for name, kind in self.domain.facts.items():
                for value in () if name in settled else answers_to(kind):
                    other = self.offer(call, moment, {**facts, name: value})
                    if other and other.forbidden_by != plain.forbidden_by:
                        yield other

    def _on_anothers_record(self, tool: Tool, moment: Moment, settled: Mapping[str, Json]) -> Offer | None:
        """Return a refusal of a request about someone else's record, if that is the only id that the tool takes."""
        refs = {name: ref for name in tool.arguments if (ref := ref_of(tool, name))}
        if len(refs) != 1 or moment.case.customer is None:
            return None
        [(name, ref)] = refs.items()
        settings = self.domain.settings.tables.get(ref.table)
        ids = list(moment.state.base.tables.get(ref.table, ()))
        if ref.inside or settings is None or not settings.owner or not ids:
            return None
        id = self.random.choice(ids)
        owners = self.domain.owners(moment.state, ref.table, id)
        if not owners or moment.case.customer in owners:
            return None
        offer = self.one_of(tool, moment, settled, {name: id})
        if offer is None or offer.is_allowed:
            return None
        # Whose record it is must be the whole reason for the refusal.
        as_owner = Moment(moment.state, replace(moment.case, customer=owners[0], facts_read=set()))
        owners_offer = self.offer(offer.wish.call, as_owner, offer.wish.facts)
        return offer if owners_offer and owners_offer.is_allowed else None

    def _makes_sense(self, trial: Trial) -> bool:
        """Return whether a person might ask for the call: it would change something, or a rule says why it can't."""
        domain, outcome = self.domain, trial.outcome
        if trial.obstacle or (outcome.failure and outcome.failure.kind in ("crash", "bad_arguments")):
            return False
        if domain.kind_of(trial.call.tool) == "handoff":
            return trial.is_allowed
        clauses = {ruling.clause for ruling in trial.breaches}
        if len(clauses) > _MOST_CLAUSES or not clauses.isdisjoint(phrasebook_of(domain).never_refused):
            return False
        if _has_one_option_twice(domain, trial):
            return False
        if outcome.failure:
            blamed = {ruling.argument for ruling in trial.breaches}
            if outcome.failure.argument not in blamed or any(ruling.facts for ruling in trial.breaches):
                return False
        elif not _counts_as_a_change(domain, outcome) or _asks_for_what_is_so(domain, trial):
            return False
        return would_be_asked(domain, trial.before.state, trial.call, trial.is_allowed)


def _has_one_option_twice(domain: Domain, trial: Trial) -> bool:
    """Return whether two choices have one value, as a trip from Atlanta to Atlanta does, and no rule is about that."""
    call = trial.call
    taken: dict[str, str] = {}
    for choice in domain.choices[call.tool]:
        name = choice.arguments[0]
        value = call.arguments.get(name)
        if choice.kind != "one" or not isinstance(value, str) or taken.setdefault(value, name) == name:
            continue
        may_be_why = any(ruling.argument in (None, name, taken[value]) for ruling in trial.breaches)
        if not may_be_why and len(options_at(domain, trial.before, choice, call)) > _FEW_OPTIONS:
            return True
    return False


def _asks_for_what_is_so(domain: Domain, trial: Trial) -> bool:
    """Return whether a call gives a field the value that it has, and changes only what the agent works out."""
    call, before = trial.call, trial.before
    changes = diff(trial.outcome.before, trial.outcome.after)
    changed = {change.path[0] if change.path else None for change in changes}
    if not changed <= call.arguments.keys():
        return False
    record: Json = before.state.record(changes[0].table, changes[0].id) or {}
    ids = {name for name, _, _ in references_in(domain, call)}
    if not any(name in record for name in call.arguments.keys() - ids - changed):
        return False
    choices = [choice for choice in domain.choices[call.tool] if not changed.isdisjoint(choice.arguments)]
    return all(domain.derive(choice, before.state, call, before.case) for choice in choices)


def _counts_as_a_change(domain: Domain, outcome: Outcome) -> bool:
    """Only the records that the call changed are compared, since a long conversation has changed many more."""
    keys = changed_keys(outcome.after, outcome.before)
    before = domain.start.with_records({key: outcome.before.record(*key) for key in keys})
    after = domain.start.with_records({key: outcome.after.record(*key) for key in keys})
    return bool(keys) and domain.fingerprint(before) != domain.fingerprint(after)
