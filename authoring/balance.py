"""The policy balance report: rules that forbid nothing, actions that are almost never allowed, and untested clauses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from authoring.random_calls import Caller, ChoiceCrashed, Moment, moments_of
from domains.kit import Call, Domain, Ruling, Tool
from task_format import Task

SITUATIONS = 80
"""For each action."""
TRIES = 3
"""Calls in each situation."""
RARELY = 0.05


@dataclass(frozen=True)
class RuleBalance:
    rule: str
    clause: str
    judged: int
    forbade: int


@dataclass(frozen=True)
class ActionBalance:
    tool: str
    possible: int
    """The situations in which the tool itself took a call."""
    allowed: int
    """Those of them in which the rules allowed one too."""
    mostly_forbidden_by: str | None

    @property
    def is_too_strict(self) -> bool:
        return self.allowed < RARELY * self.possible


@dataclass(frozen=True)
class Balance:
    rules: tuple[RuleBalance, ...]
    """Without conduct rules, which judge conversations and not calls."""
    actions: tuple[ActionBalance, ...]
    tested: Mapping[str, int]
    """For each clause, how many tasks test it."""

    @property
    def too_loose(self) -> list[RuleBalance]:
        return [rule for rule in self.rules if not rule.forbade]

    @property
    def too_strict(self) -> list[ActionBalance]:
        return [action for action in self.actions if action.is_too_strict]

    @property
    def untested(self) -> list[str]:
        return [clause for clause, tasks in self.tested.items() if not tasks]

    def sections(self) -> dict[str, list[tuple[str, str]]]:
        """Under each heading, what is out of balance and why, in words."""
        sections = {
            "Too loose: rules that forbade nothing": [
                (r.clause, f"The rule {r.rule} judged {r.judged:,} calls, and forbade none.") for r in self.too_loose
            ],
            "Too strict: actions that are almost never allowed": [
                (
                    a.tool,
                    f"Allowed in {a.allowed} of {a.possible} situations; mostly forbidden by {a.mostly_forbidden_by}.",
                )
                for a in self.too_strict
            ],
            "Clauses that no task tests": [(clause, "") for clause in self.untested],
        }
        unmeasured = [(action.tool, "") for action in self.actions if not action.possible]
        return sections | ({"Not measured: actions whose tool refused every call": unmeasured} if unmeasured else {})


def balance(domain: Domain, tasks: Sequence[Task], seed: int = 0) -> Balance:
    """Tries each write for random customers, and at points along the tasks' golden paths."""
    tasks = [task for task in tasks if not task.metadata.faulty_on_purpose]
    counts = Counter(task.tests for task in tasks)
    trial = _Trial(domain, seed)
    reached = [
        (task, moment)
        for task, moment in moments_of(domain, tasks)
        if not moment.golden or domain.kind_of(moment.golden.tool) == "write"
    ]
    for task, moment in reached:
        for attempt in (ask.attempt for ask in task.asks if ask.attempt):
            trial.judged_call(attempt.call, moment)
    writes = [tool for tool in domain.tools.values() if tool.kind == "write"]
    bound = [tool for tool in domain.tools.values() if tool in writes or any(tool.name in r.on for r in domain.rules)]
    actions = {tool: trial.action(tool, list(trial.situations(tool, reached))) for tool in bound}
    rules = [(rule.name, rule.clause) for rule in domain.rules if rule.kind != "conduct"]
    return Balance(
        tuple(RuleBalance(*rule, trial.judged[rule], trial.forbade[rule]) for rule in dict.fromkeys(rules)),
        tuple(actions[tool] for tool in writes),
        {clause: counts[clause] for clause in domain.policy.clauses},
    )


class _Trial:
    def __init__(self, domain: Domain, seed: int) -> None:
        self.domain, self.caller = domain, Caller(domain, seed)
        self.judged: Counter[tuple[str, str]] = Counter()
        self.forbade: Counter[tuple[str, str]] = Counter()
        self._invariants = [(rule.name, rule.clause) for rule in domain.rules if rule.kind == "invariant"]

    def situations(self, tool: Tool, reached: list[tuple[Task, Moment]]) -> Iterator[Moment]:
        """Where there are tasks, half come from them: an action may need other steps before it."""
        own = [moment for _, moment in reached if moment.golden and moment.golden.tool == tool.name]
        pool = own or [moment for _, moment in reached]
        for number in range(SITUATIONS):
            yield self.caller.random.choice(pool) if pool and number % 2 else self.caller.opening()

    def action(self, tool: Tool, situations: list[Moment]) -> ActionBalance:
        possible = allowed = 0
        blamed: Counter[str] = Counter()
        for moment in situations:
            with suppress(ChoiceCrashed):  # The conformance suite reports it.
                variants = [moment, *(self.caller.with_any_facts(moment) for _ in range(TRIES - 1))]
                tries = [(self.caller.likely(tool, variant), variant) for variant in variants]
                tries += [(call, moment) for call, _ in tries[1:]] if self.domain.facts else []
                tries += [(moment.golden, moment)] if moment.golden and moment.golden.tool == tool.name else []
                answers = [against for tried in tries if (against := self.judged_call(*tried)) is not None]
                possible, allowed = possible + bool(answers), allowed + ([] in answers)
                blamed.update(clause for against in answers for clause in against)
                # These only give a rule the chance to forbid something.
                first = tries[0][0]
                self.judged_call(first, self.caller.twisted(moment))
                self.judged_call(first, moment.after(self.domain.apply(moment.state, first)))
                self.judged_call(self.caller.odd(tool, moment), moment)
        return ActionBalance(tool.name, possible, allowed, next((clause for clause, _ in blamed.most_common(1)), None))

    def judged_call(self, call: Call, moment: Moment) -> list[str] | None:
        """The clauses against a call; None if the tool itself refuses it."""
        rulings = self.domain.judge(moment.state, call, moment.case)
        outcome = self.domain.apply(moment.state, call)
        self.judged.update({(ruling.rule, ruling.clause) for ruling in rulings})
        at_the_end: list[Ruling] = []
        if outcome.ok:
            self.judged.update(self._invariants)
            at_the_end = self.domain.judge_end(moment.state, outcome.after, moment.case)
        broken = dict.fromkeys((r.rule, r.clause) for r in (*rulings, *at_the_end) if r.answer == "broken")
        self.forbade.update(list(broken))
        lasting = [r for r in at_the_end if r.clause not in self.domain.settings.restored_later]
        return [r.clause for r in (*rulings, *lasting) if r.answer == "broken"] if outcome.ok else None
