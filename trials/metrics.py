"""pass^k and pass@k by the unbiased estimators, with intervals. No model takes part in a score."""

from collections.abc import Callable, Iterable, Sequence
from math import comb, sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from trials.results import TrialResult
from trials.settings import Frozen

_Z = 1.959964


class Tally(NamedTuple):
    """One task's scored trials, and how many of them passed."""

    trials: int
    passes: int


class Estimate(Frozen):
    """A mean over tasks, with its 95% interval."""

    k: int
    value: float
    low: float
    high: float
    tasks: int
    """Those with at least k scored trials: the rest can't be estimated, and are left out."""


class Difficulty(Frozen):
    """How one task fared, over every agent that played it."""

    scored: int
    passed: int
    lost: int
    spoiled: int
    agents: tuple[str, ...]
    pass_rate: float | None
    """None when no trial was scored."""
    mark: Literal["saturated", "suspect"] | None
    """Every trial passed, or every one failed. One trial alone earns no mark."""


def pass_hat_k(tallies: Iterable[Tally], k: int) -> Estimate | None:
    """The chance that k trials of a task all pass."""
    return _estimate(tallies, k, lambda t: comb(t.passes, k) / comb(t.trials, k))


def pass_at_k(tallies: Iterable[Tally], k: int) -> Estimate | None:
    """The chance that at least one of k trials of a task passes."""
    return _estimate(tallies, k, lambda t: 1 - comb(t.trials - t.passes, k) / comb(t.trials, k))


def tallies_of(
    results: Iterable[TrialResult], passed: Callable[[TrialResult], bool] = lambda result: result.passed
) -> list[Tally]:
    """One for each task with a scored trial."""
    outcomes: dict[tuple[str, str], list[bool]] = {}
    for result in results:
        if not result.lost:
            outcomes.setdefault((result.domain, result.task), []).append(passed(result))
    return [Tally(len(passes), sum(passes)) for passes in outcomes.values()]


def difficulty(results: Sequence[TrialResult]) -> Difficulty:
    """Of the one task that these results are about."""
    scored = [result for result in results if not result.lost]
    passed = sum(result.passed for result in scored)
    return Difficulty(
        scored=len(scored),
        passed=passed,
        lost=len(results) - len(scored),
        spoiled=sum(result.spoiled for result in scored),
        agents=tuple(sorted({result.agent for result in scored})),
        pass_rate=passed / len(scored) if scored else None,
        mark=None if len(scored) < 2 else "saturated" if passed == len(scored) else None if passed else "suspect",
    )


def _estimate(tallies: Iterable[Tally], k: int, of_task: Callable[[Tally], float]) -> Estimate | None:
    usable = [tally for tally in tallies if tally.trials >= k]
    if not usable:
        return None
    values = [of_task(tally) for tally in usable]
    mean = fmean(values)
    # Trials of one task are not independent, so the sample is worth somewhere between its tasks and its groups of k.
    groups = sum(tally.trials // k for tally in usable)
    if len(values) == 1:
        worth: float = groups
    elif spread := variance(values):
        worth = min(groups, max(len(values), len(values) * mean * (1 - mean) / spread))
    else:
        worth = len(values)
    low, high = _wilson(mean, worth)
    return Estimate(k=k, value=mean, low=low, high=high, tasks=len(values))


def _wilson(share: float, size: float) -> tuple[float, float]:
    centre = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half = _Z * sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))
