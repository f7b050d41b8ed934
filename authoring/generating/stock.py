"""The offers that a survey of customers found, by the targets that each could serve."""

from collections import Counter, defaultdict

from authoring.composing.coherence import subject_of
from authoring.composing.offers import Offer
from authoring.composing.survey import Survey
from authoring.generating.plans import Plan
from authoring.generating.targets import CLAUSE_KINDS, DEPENDENT, Target
from domains.kit import Domain

_ENOUGH_CASES = 3


class Stock:
    """A stock holds the offers that a plan's tasks can be built around."""

    def __init__(self, domain: Domain, plan: Plan) -> None:
        self.domain, self.plan = domain, plan
        self.surveyed = 0
        self.offers: list[Offer] = []
        self.by_target: dict[Target, list[Offer]] = defaultdict(list)
        self.by_customer: dict[str | None, list[Offer]] = defaultdict(list)
        self.tools_allowed: dict[str | None, set[str]] = defaultdict(set)
        self.room: dict[str | None, int] = {}
        """By customer, about how many requests of theirs could be done in one call."""
        self.problems: dict[str, str] = {}
        self.obstacles: Counter[str] = Counter()
        """How many customers could ask for nothing at all, for each reason."""
        self.thresholds: set[str] = set()
        """These clauses have few cases at their boundary, though they do turn on a date or a number."""
        self._invariants = list(dict.fromkeys(rule.clause for rule in domain.rules if rule.kind == "invariant"))

    def add(self, survey: Survey) -> None:
        """Take in one customer's survey."""
        self.surveyed += 1
        self.problems |= survey.problems
        if survey.obstacle:
            self.obstacles[survey.obstacle] += 1
        subjects = set()
        for offer in survey.offers:
            calls = [wish.call for wish in (*offer.after, offer.wish)]
            if self.plan.tools and any(call.tool not in self.plan.tools for call in calls):
                continue
            self.offers.append(offer)
            self.by_customer[offer.customer].append(offer)
            for target in self._targets_served(offer):
                self.by_target[target].append(offer)
            if offer.is_allowed and not offer.after:
                self.tools_allowed[offer.customer].add(offer.wish.call.tool)
                subjects.add(subject_of(self.domain, offer.wish.call) or offer.wish.call.tool)
            self.room[offer.customer] = len(subjects)

    def add_set_up_cases(self, clause: str, offers: list[Offer]) -> None:
        """Take in a clause's offers that need a set-up. Each serves only where the data itself has too few cases."""
        scarce = [{target for target in self._targets_served(offer) if self.is_scarce(target)} for offer in offers]
        for offer, targets in zip(offers, scarce, strict=True):
            if any(target.name == clause for target in targets):
                self.by_customer[offer.customer].append(offer)
                for target in {*targets, Target("allows" if offer.is_allowed else "forbids", clause)}:
                    self.by_target[target].append(offer)

    def is_scarce(self, target: Target) -> bool:
        """Return whether there are too few offers for a target, for its tasks to differ."""
        return len(self.by_target[target]) < _ENOUGH_CASES

    def _targets_served(self, offer: Offer) -> list[Target]:
        tool = offer.wish.call.tool
        targets = []
        if offer.after:
            targets.append(Target("feature", DEPENDENT))
        for clause in offer.forbidden_by:
            targets.append(Target("forbids", clause))
            if clause in offer.at_boundary:
                targets.append(Target("just forbids", clause))
        if offer.is_allowed:
            targets.append(Target("tool", tool))
            targets += [Target("allows", clause) for clause in offer.judged_by]
            targets += [Target("just allows", clause) for clause in sorted(offer.at_boundary)]
            if self.domain.kind_of(tool) == "write":
                targets += [Target("allows", clause) for clause in self._invariants]
        return targets

    def for_target(self, target: Target) -> list[Offer]:
        """Return the offers around which a task for this target could be built."""
        if target.kind == "pair":
            firsts = self.by_target[Target("tool", target.name)]
            return [offer for offer in firsts if target.other in self.tools_allowed[offer.customer]]
        if target.kind in (*CLAUSE_KINDS, "tool") or target.name == DEPENDENT:
            return self.by_target[target]
        return self.offers
