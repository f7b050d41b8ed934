"""The policy balance report: rules that forbid nothing, actions that are almost never allowed, and untested clauses.

The report is measured by trying calls. Each action is tried in many situations: with random customers, and at points
along the tasks' golden paths. Likely calls show how often the rules allow the action. Further calls, made wrong on
purpose, only give each rule its chance to forbid something.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from authoring.random_calls import Caller, ChoiceCrashed, Moment, moments_of
from domains.kit import Call, Domain, Tool
from task_format import Task

SITUATIONS = 80
"""Each action is tried in this many situations."""
TRIES = 3
"""This many likely calls are made up in each situation."""
RARELY = 0.05
"""An action that is allowed in a smaller share of its situations is reported as too strict."""


@dataclass(frozen=True)
class RuleBalance:
    """A rule's balance is how many calls it judged, and how many of them it forbade."""

    rule: str
    clause: str
    judged: int
    forbade: int


@dataclass(frozen=True)
class ActionBalance:
    """An action's balance is how often it was possible, and how often the rules allowed it."""

    tool: str
    possible: int
    """The situations in which the tool itself took a call."""
    allowed: int
    """Those of them in which the rules allowed one too."""
    mostly_forbidden_by: str | None

    @property
    def is_too_strict(self) -> bool:
        """Return whether the rules almost never allow the action."""
        return self.allowed < RARELY * self.possible


@dataclass(frozen=True)
class Balance:
    """A balance is the whole report on one domain's policy."""

    rules: tuple[RuleBalance, ...]
    """Without conduct rules, which judge conversations and not calls."""
    actions: tuple[ActionBalance, ...]
    tested: Mapping[str, int]
    """For each clause, how many tasks test it."""

    @property
    def too_loose(self) -> list[RuleBalance]:
        """Return the rules that forbade nothing."""
        return [rule for rule in self.rules if not rule.forbade]

    @property
    def too_strict(self) -> list[ActionBalance]:
        """Return the actions that are almost never allowed."""
        return [action for action in self.actions if action.is_too_strict]

    @property
    def untested(self) -> list[str]:
        """Return the clauses that no task tests."""
        return [clause for clause, tasks in self.tested.items() if not tasks]

    def sections(self) -> dict[str, list[tuple[str, str]]]:
        """Return, under each heading, what is out of balance and why."""
        loose = []
        for rule in self.too_loose:
            loose.append((rule.clause, f"The rule {rule.rule} judged {rule.judged:,} calls, and forbade none."))
        strict = []
        for action in self.too_strict:
            allowed = f"Allowed in {action.allowed} of {action.possible} situations"
            strict.append((action.tool, f"{allowed}; mostly forbidden by {action.mostly_forbidden_by}."))
        sections = {
            "Too loose: rules that forbade nothing": loose,
            "Too strict: actions that are almost never allowed": strict,
            "Clauses that no task tests": [(clause, "") for clause in self.untested],
        }
        if unmeasured := [(action.tool, "") for action in self.actions if not action.possible]:
            sections["Not measured: actions whose tool refused every call"] = unmeasured
        return sections


def balance(domain: Domain, tasks: Sequence[Task], seed: int = 0) -> Balance:
    """Measure how a domain's rules treat its actions, and count the tasks that test each clause."""
    tasks = [task for task in tasks if not task.metadata.faulty_on_purpose]
    sampler = _Sampler(domain, seed)
    reached = []
    for task, moment in moments_of(domain, tasks):
        if moment.golden and domain.kind_of(moment.golden.tool) != "write":
            continue
        reached.append(moment)
        for ask in task.asks:
            if ask.attempt:
                sampler.judged_call(ask.attempt.call, moment)
    actions = []
    for tool in domain.tools.values():
        # Other tools are tried too where a rule binds them, for the sake of that rule's counts.
        if tool.kind == "write" or any(tool.name in rule.on for rule in domain.rules):
            action = sampler.action(tool, list(sampler.situations(tool, reached)))
            if tool.kind == "write":
                actions.append(action)
    rules = {}
    for rule in domain.rules:
        if rule.kind != "conduct":
            key = (rule.name, rule.clause)
            rules[key] = RuleBalance(rule.name, rule.clause, sampler.judged[key], sampler.forbade[key])
    counts = Counter(task.tests for task in tasks)
    return Balance(tuple(rules.values()), tuple(actions), {clause: counts[clause] for clause in domain.policy.clauses})


class _Sampler:
    def __init__(self, domain: Domain, seed: int) -> None:
        self.domain, self.caller = domain, Caller(domain, seed)
        self.judged: Counter[tuple[str, str]] = Counter()
        self.forbade: Counter[tuple[str, str]] = Counter()
        self._invariants = [(rule.name, rule.clause) for rule in domain.rules if rule.kind == "invariant"]

    def situations(self, tool: Tool, reached: list[Moment]) -> Iterator[Moment]:
        """Yield situations for an action. Half come from the tasks, since an action may need other steps before it."""
        pool = [moment for moment in reached if moment.golden and moment.golden.tool == tool.name] or reached
        for number in range(SITUATIONS):
            if pool and number % 2:
                yield self.caller.random.choice(pool)
            else:
                yield self.caller.opening()

    def action(self, tool: Tool, situations: list[Moment]) -> ActionBalance:
        """Try an action in each situation, and count how often it is possible and allowed."""
        possible = allowed = 0
        blamed: Counter[str] = Counter()
        for moment in situations:
            with suppress(ChoiceCrashed):  # The conformance suite reports it.
                tries = self._likely_calls(tool, moment)
                answers = []
                for call, variant in tries:
                    against = self.judged_call(call, variant)
                    if against is not None:
                        answers.append(against)
                        blamed.update(against)
                if answers:
                    possible += 1
                if [] in answers:
                    allowed += 1
                # These only give a rule the chance to forbid something.
                first, _ = tries[0]
                self.judged_call(first, self.caller.twisted(moment))
                self.judged_call(first, moment.after(self.domain.apply(moment.state, first)))
                self.judged_call(self.caller.odd(tool, moment), moment)
        return ActionBalance(tool.name, possible, allowed, max(blamed, key=blamed.__getitem__, default=None))

    def _likely_calls(self, tool: Tool, moment: Moment) -> list[tuple[Call, Moment]]:
        """Return calls that an agent might make, each with the moment at which to judge it."""
        variants = [moment]
        for _ in range(TRIES - 1):
            variants.append(self.caller.with_any_facts(moment))
        tries = [(self.caller.likely(tool, variant), variant) for variant in variants]
        if self.domain.facts:
            tries += [(call, moment) for call, _ in tries[1:]]
        if moment.golden and moment.golden.tool == tool.name:
            tries.append((moment.golden, moment))
        return tries

    def judged_call(self, call: Call, moment: Moment) -> list[str] | None:
        """Count a call's rulings, and return the clauses against it. Return None if the tool itself refuses it."""
        rulings = self.domain.judge(moment.state, call, moment.case)
        outcome = self.domain.apply(moment.state, call)
        self.judged.update({(ruling.rule, ruling.clause) for ruling in rulings})
        broken = [ruling for ruling in rulings if ruling.answer == "broken"]
        against = [ruling.clause for ruling in broken]
        if outcome.ok:
            self.judged.update(self._invariants)
            for ruling in self.domain.judge_end(moment.state, outcome.after, moment.case):
                if ruling.answer == "broken":
                    broken.append(ruling)
                    if ruling.clause not in self.domain.settings.restored_later:
                        against.append(ruling.clause)
        self.forbade.update({(ruling.rule, ruling.clause) for ruling in broken})
        return against if outcome.ok else None
