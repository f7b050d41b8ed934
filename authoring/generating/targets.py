"""What the generator aims to cover, and which of those targets a task covers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from authoring.composing.boundaries import clauses_at_boundary
from authoring.composing.composer import tags_of
from authoring.composing.phrasebook import phrasebook_of
from authoring.composing.sampling import askable_tools
from authoring.generating.plans import OUTCOMES, PRESSURES, Plan
from basics.english.plurals import counted
from domains.kit import Domain
from task_format import Task
from validation.intents import Derivation, try_call

DEPENDENT = "dependent requests"
FEATURES = ("fallback", "change of mind", "condition", "question", DEPENDENT)
Kind = Literal[
    "allows", "forbids", "just allows", "just forbids", "tool", "pair", "outcome", "feature", "pressure", "size"
]
CLAUSE_KINDS: tuple[Kind, ...] = ("allows", "forbids", "just allows", "just forbids")
_WORDS: dict[Kind, str] = {
    "allows": "{} allows",
    "forbids": "{} forbids",
    "just allows": "{} only just allows",
    "just forbids": "{} only just forbids",
    "tool": "{}",
    "pair": "{} with {}",
    "outcome": "{}",
    "pressure": "{} customer",
}
_FEATURE_WORDS = {
    "fallback": "a fallback",
    "change of mind": "a change of mind",
    "condition": "a limit on the cost",
    "question": "asking to be told something",
    DEPENDENT: "a request that depends on an earlier one",
}


class Target(NamedTuple):
    """A target is one thing that some task should show."""

    kind: Kind
    name: str
    other: str = ""
    """For a pair, the second tool."""

    def __str__(self) -> str:
        if self.kind == "size":
            return counted(int(self.name), "request")
        if self.kind == "feature":
            return _FEATURE_WORDS[self.name]
        return _WORDS[self.kind].format(self.name, self.other)


@dataclass(frozen=True)
class Gap:
    """A gap is something that no generated task covers, with the reason."""

    target: str
    reason: str


def targets_of(domain: Domain, plan: Plan) -> list[Target]:
    """Return all that a plan aims at. A plan for tasks like others aims at nothing else."""
    if plan.like:
        return []
    targets = []
    tools = [tool.name for tool in askable_tools(domain) if tool.kind == "write"]
    tools = [name for name in tools if not plan.tools or name in plan.tools]
    for clause in plan.clauses or domain.policy.clauses:
        rules = [rule for rule in domain.rules if rule.clause == clause and rule.kind != "conduct"]
        if any(not plan.tools or rule.kind == "invariant" or set(rule.on) & set(plan.tools) for rule in rules):
            targets += [Target(kind, clause) for kind in CLAUSE_KINDS if _suits_outcomes(kind, plan)]
    targets += [Target("outcome", outcome) for outcome in plan.outcomes or OUTCOMES]
    targets += [Target("pressure", pressure) for pressure in plan.pressures or PRESSURES]
    if plan.clauses or plan.outcomes:
        return targets
    targets += [Target("tool", name) for name in tools]
    targets += [Target("size", str(size)) for size in plan.sizes]
    targets += [Target("feature", feature) for feature in FEATURES]
    if max(plan.sizes) > 1:
        targets += _pairs(domain, tools)
    return targets


def _pairs(domain: Domain, tools: Iterable[str]) -> list[Target]:
    """A pair's tools are asked for in its order, so an urgent one comes first."""
    book = phrasebook_of(domain)
    ordered = sorted(tools, key=lambda name: (not book.of_tool(name).is_urgent, name))
    return [Target("pair", *pair) for pair in combinations(ordered, 2)]


def _suits_outcomes(kind: Kind, plan: Plan) -> bool:
    if kind.endswith("forbids"):
        return set(plan.outcomes) != {"allowed"}
    return set(plan.outcomes) != {"refusal"}


def covered_by(domain: Domain, task: Task, derivation: Derivation) -> frozenset[Target]:
    """Return the targets that a composed task covers, from what was derived and not from what was aimed at."""
    outcome, *features = tags_of(derivation)
    covered = {
        Target("outcome", outcome),
        Target("pressure", task.pressure),
        Target("size", str(len(derivation.requests))),
    }
    covered |= {Target("feature", feature) for feature in features}
    covered |= set(_clause_targets(domain, derivation))
    # A step that the agent takes unasked, such as sending a code, has clauses of its own.
    taken = {step.tool for step in task.golden if not step.fails}
    covered |= {Target("allows", rule.clause) for rule in domain.rules if not taken.isdisjoint(rule.on)}
    done = {derived.request.tool for derived in derivation.requests if derived.outcome == "done"}
    covered |= {Target("tool", name) for name in done}
    covered |= set(_pairs(domain, done))
    trials = [derived.trial for derived in derivation.requests if derived.trial]
    for trial in trials[1:]:
        if try_call(domain, trials[0].before, trial.call, carry_through=False).is_allowed != trial.is_allowed:
            covered.add(Target("feature", DEPENDENT))
    return frozenset(covered)


def _clause_targets(domain: Domain, derivation: Derivation) -> Iterator[Target]:
    for derived in derivation.requests:
        trial = derived.trial
        if trial is None or derived.outcome == "withdrawn":
            continue
        at_boundary = clauses_at_boundary(domain, trial.before, trial.call)
        for clause in derived.clauses:
            yield Target("forbids", clause)
            if clause in at_boundary:
                yield Target("just forbids", clause)
        if derived.outcome != "done":
            continue
        yield from (Target("just allows", clause) for clause in at_boundary)
        if domain.kind_of(trial.call.tool) == "write":
            yield from (Target("allows", rule.clause) for rule in domain.rules if rule.kind == "invariant")
