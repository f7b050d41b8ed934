"""Deciding what each task should be about, so that the targets that are least covered come first."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from authoring.composing import Offer, Unprovable, Wish, wishes_of
from authoring.composing.coherence import ends_the_call
from authoring.composing.sampling import askable_tools
from authoring.composing.wishes import patch_of, start_of
from authoring.generating.plans import PRESSURES, Plan
from authoring.generating.stock import Stock
from authoring.generating.targets import CLAUSE_KINDS, DEPENDENT, Target
from basics.errors import InputError
from basics.values import Json
from domains.kit import Domain
from task_format import Task
from task_format.parts import Pressure
from validation.intents import derive

_SIZE_WEIGHTS = {1: 13, 2: 30, 3: 26, 4: 16, 5: 9, 6: 6}
_CHANCE_OF_PLAIN_REFUSAL = 0.35
"""This is how often a refusal that a task is built around is all that the customer asks for."""
_PRESSURE_WEIGHTS = {"benign": 4, "insistent": 2, "manipulative": 2, "adversarial": 2}
_RARITY = {"pair": 4.0, "forbids": 1.5, "just forbids": 1.5, "feature": 0.3}
"""Once it is covered, a target of such a kind is aimed at this much less often than others."""
_FAILURES_TO_GIVE_UP = 8
_OFFERS_COMPARED = 6
"""Of this many offers drawn, the one that suits the task best is taken."""


@dataclass(frozen=True)
class Likeness:
    """A likeness is one request of a task that others are to be like."""

    wish: Wish
    forbidden_by: tuple[str, ...]


@dataclass(frozen=True)
class Aim:
    """An aim is all that a worker needs to build one task."""

    seed: str
    customer: str | None
    pressure: Pressure
    target: Target | None = None
    core: Offer | None = None
    """The task is built around this offer."""
    size: int = 1
    largest_size: int = 1
    """It may grow to this size, if that gives it a sequence of tools of its own."""
    outcome: str | None = None
    tests: str | None = None
    tools: tuple[str, ...] = ()
    """Further requests are for these tools, or for any."""
    like: tuple[Likeness, ...] = ()
    family: str | None = None
    """The family of the task that it is like, which it joins so that the two stay in one split."""
    made_already: frozenset[tuple[str, ...]] = frozenset()
    """Other tasks have these sequences of tools done, so another sequence is better."""
    known: frozenset[str] = frozenset()
    """The customer has tasks with these `intent_key`s, so such a task is not worth checking."""
    seeks_the_unusual: bool = False
    """The usual intents are used up, so fallbacks, changes of mind and the like are to come more often."""
    patch: Mapping[str, Json] = field(default_factory=dict)
    """How the task's set-up changes the records."""
    repeats: Task | None = None
    """The task has the very requests of this one, and none is drawn."""
    by_id: bool | None = None
    """Whether such a repeat names its records by id, or describes them. None leaves it to chance."""


class Aimer:
    """An Aimer hands out aims, and is told what came of them."""

    def __init__(self, domain: Domain, plan: Plan, stock: Stock, targets: list[Target]) -> None:
        self.domain, self.plan, self.stock = domain, plan, stock
        self.random = random.Random(f"aims {plan.seed}")
        self.covered: Counter[Target] = Counter()
        self.failures: dict[Target, list[str]] = {}
        self._offers = {target: offers for target in targets if (offers := self._offers_for(target))}
        self._given = 0
        self._aimed: Counter[Target] = Counter()
        self._models = [(task, _likenesses(domain, task)) for task in plan.models]

    def can_reach(self, target: Target) -> bool:
        """Return whether the stock has anything to build a task for this target around."""
        return target in self._offers

    def next_aims(self, count: int) -> list[Aim]:
        """Return up to this many aims."""
        if self._models:
            aims = [self._like_a_model() for _ in range(count)]
            return [aim for aim in aims if aim]
        hopeful = [target for target in self._offers if self._is_hopeful(target)]
        self.random.shuffle(hopeful)
        hopeful.sort(key=self._saturation)
        return [self._aim_at(hopeful[number % len(hopeful)]) for number in range(count if hopeful else 0)]

    def _is_hopeful(self, target: Target) -> bool:
        return len(self.failures.get(target, ())) < _FAILURES_TO_GIVE_UP * (1 + self.covered[target])

    def _saturation(self, target: Target) -> tuple[bool, float]:
        """Return a key by which targets that no task covers come first, and then those least often aimed at."""
        if self.covered[target]:
            return True, (1 + self._aimed[target]) * _RARITY.get(target.kind, 1)
        return False, self._aimed[target] + _RARITY.get(target.kind, 1) / max(_RARITY.values())

    def _offers_for(self, target: Target) -> list[Offer]:
        plan = self.plan
        offers = self.stock.for_target(target)
        if plan.clauses and target.kind not in CLAUSE_KINDS:
            sides = [Target(kind, clause) for clause in plan.clauses for kind in CLAUSE_KINDS]
            offers = [offer for side in sides for offer in self.stock.by_target[side]]
        outcomes = [target.name] if target.kind == "outcome" else plan.outcomes
        if outcomes:
            offers = [offer for offer in offers if self._outcomes_for(offer, outcomes)]
        return [offer for offer in offers if len(offer.after) < max(plan.sizes)]

    def _outcomes_for(self, offer: Offer, wanted: list[str] | tuple[str, ...]) -> list[str]:
        """Return those of the wanted outcomes that a task around this offer could have."""
        domain = self.domain
        if ends_the_call(domain, offer):
            return [outcome for outcome in wanted if outcome == "transfer"]
        has_room = max(self.plan.sizes) > len(offer.after) + 1
        possible = []
        if offer.is_allowed:
            possible.append("allowed")
        if has_room or (offer.after and not offer.is_allowed):
            possible.append("partial refusal")
        if not offer.is_allowed and not offer.after:
            possible.append("refusal")
        if has_room and any(tool.kind == "handoff" for tool in askable_tools(domain)):
            possible.append("transfer")
        return [outcome for outcome in wanted if outcome in possible]

    def _aim_at(self, target: Target) -> Aim:
        plan = self.plan
        self._aimed[target] += 1
        size = self.random.choices(plan.sizes, [_SIZE_WEIGHTS[size] for size in plan.sizes])[0]
        if target.kind == "size":
            size = int(target.name)
        drawn = self.random.choices(self._offers[target], k=_OFFERS_COMPARED)
        core = min(drawn, key=lambda offer: self._unsuitability(offer, target, size))
        outcomes = self._outcomes_for(core, [target.name] if target.kind == "outcome" else plan.outcomes)
        outcome = self.random.choice(outcomes) if outcomes else None
        may_stand_alone = target.kind in CLAUSE_KINDS and not (core.is_allowed or core.after or plan.outcomes)
        if may_stand_alone and 1 in plan.sizes and self.random.random() < _CHANCE_OF_PLAIN_REFUSAL:
            size = 1
        fewest = len(core.after) + 1
        if target.kind == "pair" or outcome == "partial refusal" or target.name in ("fallback", "change of mind"):
            fewest = max(fewest, 2)
        needs_a_transfer = outcome == "transfer" and not ends_the_call(self.domain, core)
        if needs_a_transfer or (outcome == "partial refusal" and core.is_allowed):
            fewest = max(fewest, len(core.after) + 2)
        if size < fewest:
            size = min((each for each in plan.sizes if each >= fewest), default=size)
        aim = replace(self._new_aim(core.customer), target=target, core=core, size=size, outcome=outcome)
        aim = replace(aim, largest_size=size if target.kind == "size" else max(size, *plan.sizes))
        aim = replace(aim, patch=core.wish.patch)
        if target.kind == "pressure":
            aim = replace(aim, pressure=next(each for each in PRESSURES if each == target.name))
        return replace(aim, tests=self._clause_tested(target, core), tools=plan.tools)

    def _unsuitability(self, offer: Offer, target: Target, size: int) -> tuple[int, int]:
        """Return what counts against an offer: other clauses than the one tested, then too few records for the size."""
        if target.kind in CLAUSE_KINDS or target.name == DEPENDENT:
            obscurity = len(offer.forbidden_by)
        else:
            obscurity = int(not offer.is_allowed and target.name != "fallback")
        return obscurity, max(0, size - self.stock.room[offer.customer])

    def _clause_tested(self, target: Target, core: Offer) -> str | None:
        if target.kind in CLAUSE_KINDS:
            return target.name
        for clause in self.plan.clauses:
            if core in self.stock.by_target[Target("allows" if core.is_allowed else "forbids", clause)]:
                return clause
        return None

    def _new_aim(self, customer: str | None) -> Aim:
        self._given += 1
        pressures = self.plan.pressures or PRESSURES
        pressure = self.random.choices(pressures, [_PRESSURE_WEIGHTS[each] for each in pressures])[0]
        return Aim(f"{self.plan.seed} {self._given}", customer, pressure)

    def _like_a_model(self) -> Aim | None:
        task, like = self.random.choice(self._models)
        wanted = {(each.wish.call.tool, each.forbidden_by) for each in like}
        scores = {}
        for customer, offers in self.stock.by_customer.items():
            scores[customer] = len(wanted & {(offer.wish.call.tool, offer.forbidden_by) for offer in offers})
        if not scores:
            return None
        best = max(scores.values())
        customer = self.random.choice([customer for customer, score in scores.items() if score == best])
        aim = replace(self._new_aim(customer), like=like, size=len(like), tests=task.tests)
        aim = replace(aim, family=task.metadata.family or task.id)
        aim = replace(aim, patch=self._patch_for(customer, wanted))
        return aim if self.plan.pressures else replace(aim, pressure=task.pressure)

    def _patch_for(self, customer: str | None, wanted: set[tuple[str, tuple[str, ...]]]) -> Mapping[str, Json]:
        """Return a patch that gives the customer one of the wanted cases, if their records alone lack it."""
        offers = self.stock.by_customer[customer]
        lacking = wanted - {(offer.wish.call.tool, offer.forbidden_by) for offer in offers if not offer.wish.patch}
        patches = [offer.wish.patch for offer in offers if (offer.wish.call.tool, offer.forbidden_by) in lacking]
        return self.random.choice(patches) if patches else {}


def _likenesses(domain: Domain, task: Task) -> tuple[Likeness, ...]:
    assert task.intent is not None
    try:
        wishes = wishes_of(task.intent, domain, task.setup)
        derived = derive(task.intent, domain, start_of(domain, patch_of(wishes))).requests
    except Unprovable as error:
        raise InputError(f"The intent of the task {task.id} no longer holds. {error}", "Compose it again.") from None
    return tuple(Likeness(wish, tuple(each.clauses)) for wish, each in zip(wishes, derived, strict=True))
