"""What a set of trials shows, as data that the command line and the pages both render."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean
from typing import TypeVar

from basics.english.lists import first_few
from trials.metrics import Difficulty, Estimate, difficulty, pass_at_k, pass_hat_k, recorded_tallies_of, tallies_of
from trials.results import UNNAMED_CUSTOMER, Fault, TrialResult
from trials.settings import Frozen, ModelSettings

K = TypeVar("K", bound=Hashable)
NO_CLAUSE = "(no clause named)"
_MOST_TASKS_NAMED = 5


class Share(Frozen):
    """A share is a count that is never shown without its denominator."""

    count: int
    of: int

    def __str__(self) -> str:
        return f"{self.count} of {self.of} ({self.count / self.of:.0%})" if self.of else "none scored"


class LabelCount(Frozen):
    """A label count says how many trials of a run have one label."""

    fault: Fault
    code: str
    title: str
    trials: int


class RunReport(Frozen):
    """A run report covers one agent against one simulated customer."""

    name: str
    agent: str
    customer: str
    tasks: int
    trials: int
    lost: dict[str, int]
    """By how they ended. They are in no share and no estimate."""
    passed: Share
    passed_unspoiled: Share
    """Among the trials that neither the task nor the customer spoiled."""
    sure: Share
    faults: dict[str, int]
    """This counts the scored trials by their `fault`: agent, task or customer."""
    resolution: Share
    policy: Share
    unverified: Share
    """Trials with a write before the customer was verified."""
    pass_hat: tuple[Estimate, ...]
    pass_hat_unspoiled: tuple[Estimate, ...]
    """This leaves out the trials that the task or the customer spoiled."""
    pass_at: tuple[Estimate, ...]
    recorded_pass_hat: tuple[Estimate, ...]
    """From the rewards that another harness recorded, where there are any."""
    tokens: float | None
    """A scored dialogue's mean, both sides together."""
    cost: float | None
    by_clause: dict[str, Share]
    by_pressure: dict[str, Share]
    labels: tuple[LabelCount, ...]


class TaskReport(Frozen):
    """A task report says how one task fared."""

    domain: str
    task: str
    difficulty: Difficulty


class TrialReport(Frozen):
    """A trial report covers every run and every task of some trials."""

    format: int = 1
    runs: tuple[RunReport, ...]
    tasks: tuple[TaskReport, ...]
    warnings: tuple[str, ...]


def _run_name(agent: str, customer: str) -> str:
    if customer in ("", UNNAMED_CUSTOMER):
        return f"{agent}, with an unnamed customer"
    return f"{agent}, with {customer}"


def report_of(results: Sequence[TrialResult]) -> TrialReport:
    """Return the report on results that have been through `trials.triage.reviewed`."""
    runs = grouped(results, lambda result: (result.agent, result.customer))
    several = len({customer for _, customer in runs}) > 1
    tasks = grouped(results, lambda result: (result.domain, result.task))
    return TrialReport(
        runs=tuple(
            _run(_run_name(agent, customer) if several else agent, run) for (agent, customer), run in runs.items()
        ),
        tasks=tuple(TaskReport(domain=d, task=task, difficulty=difficulty(its)) for (d, task), its in tasks.items()),
        warnings=tuple(_warnings(results, list(runs.values()))),
    )


def grouped(results: Iterable[TrialResult], key: Callable[[TrialResult], K]) -> dict[K, list[TrialResult]]:
    """Return results by a key, in the order in which each key first appears."""
    groups: dict[K, list[TrialResult]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def _run(name: str, results: list[TrialResult]) -> RunReport:
    scored = [result for result in results if not result.lost]
    tallies = tallies_of(scored)
    recorded = recorded_tallies_of(scored)
    unspoiled = [result for result in scored if not result.spoiled]
    unspoiled_tallies = tallies_of(unspoiled)
    ks = range(1, max((tally.trials for tally in tallies), default=0) + 1)
    tokens = [result.total_usage.tokens for result in scored if result.total_usage.tokens]
    costs = [result.total_usage.cost if result.usage else None for result in results]
    labels: Counter[tuple[Fault, str, str]] = Counter()
    for result in scored:
        standing = [label for label in result.labels if label.status != "overruled"]
        labels.update({(label.fault, label.code, label.title) for label in standing})
    return RunReport(
        name=name,
        agent=results[0].agent,
        customer=results[0].customer,
        tasks=len({(result.domain, result.task) for result in results}),
        trials=len(results),
        lost=Counter(result.ended for result in results if result.lost),
        passed=_share(scored),
        passed_unspoiled=_share(unspoiled),
        sure=_share(scored, lambda result: result.sure),
        faults=Counter(result.fault for result in scored if result.fault),
        resolution=_share(scored, lambda result: result.resolution),
        policy=_share(scored, lambda result: result.policy),
        unverified=_share(scored, lambda result: result.unverified_writes > 0),
        pass_hat=tuple(filter(None, (pass_hat_k(tallies, k) for k in ks))),
        pass_hat_unspoiled=tuple(filter(None, (pass_hat_k(unspoiled_tallies, k) for k in ks))),
        pass_at=tuple(filter(None, (pass_at_k(tallies, k) for k in ks))),
        recorded_pass_hat=tuple(filter(None, (pass_hat_k(recorded, k) for k in ks))),
        tokens=fmean(tokens) if tokens else None,
        cost=None if None in costs else sum(cost or 0 for cost in costs),
        by_clause={c: _share(its) for c, its in sorted(grouped(scored, lambda r: r.clause or NO_CLAUSE).items())},
        by_pressure={p: _share(its) for p, its in grouped(scored, lambda result: result.pressure).items()},
        labels=tuple(
            LabelCount(fault=fault, code=code, title=title, trials=count)
            for (fault, code, title), count in sorted(labels.items(), key=lambda item: (item[0][0], -item[1], item[0]))
        ),
    )


def _share(results: Sequence[TrialResult], test: Callable[[TrialResult], bool] = lambda r: r.passed) -> Share:
    return Share(count=sum(map(test, results)), of=len(results))


def _warnings(results: Sequence[TrialResult], runs: list[list[TrialResult]]) -> Iterable[str]:
    if lost := sum(result.lost for result in results):
        yield f"{lost} of {len(results)} trials were lost. The figures rest on the other {len(results) - lost}."
    live = [result.settings for result in results if result.settings and not result.lost]
    if len(customers := sorted({result.customer for result in results})) > 1:
        yield f"The runs used different simulated customers ({', '.join(customers)}), so their scores don't compare."
    elif len({(s.customer_model.api_base, *_manner(s.customer_model), s.patience) for s in live}) > 1:
        yield "The simulated customers differed in address, temperature, effort or patience, so scores don't compare."
    if len({frozenset((r.domain, r.task) for r in run if not r.lost) for run in runs}) > 1:
        yield "The runs were not scored on the same tasks."
    for run in runs:
        played = [result.settings for result in run if result.settings and not result.lost]
        if len({(*_manner(settings.agent_model), settings.max_turns) for settings in played}) > 1:
            yield "One agent's trials differ in temperature, effort or turn limit, and are counted together."
            break
    tasks = grouped((result for result in results if not result.lost), lambda result: (result.domain, result.task))
    mixed = []
    for (_, task), trials in tasks.items():
        if len({(result.revision, result.domain_version) for result in trials}) > 1:
            mixed.append(task)
    if mixed:
        named = first_few(mixed, _MOST_TASKS_NAMED)
        yield f"Trials of different revisions of a task or its domain are counted together: {named}."


def _manner(model: ModelSettings) -> tuple[float | None, str | None]:
    return model.temperature, model.reasoning_effort
