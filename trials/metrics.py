"""pass^k and pass@k by the unbiased estimators, with intervals."""

from collections.abc import Callable, Iterable, Sequence
from math import comb, isclose, sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from trials.results import TrialResult
from trials.settings import Frozen

_Z = 1.959964


class Tally(NamedTuple):
    """A tally counts one task's scored trials, and how many of them passed."""

    trials: int
    passes: int
    unsure_passes: int = 0
    unsure_failures: int = 0


class Estimate(Frozen):
    """An estimate is a mean over tasks, with its 95% interval and the range that unsure grades allow."""

    k: int
    value: float
    low: float
    high: float
    tasks: int
    """This counts the tasks with at least k scored trials. The rest can't be estimated, and are left out."""
    least: float
    most: float
    """These are the value if every unsure grade is a failure, and if every one is a pass."""

    @property
    def range_words(self) -> str:
        """Return the range that unsure grades allow, or nothing if they allow none."""
        return f"{self.least:.3f} to {self.most:.3f}" if self.least < self.most else ""


class Difficulty(Frozen):
    """The difficulty of a task says how it fared, over every agent that played it."""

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
    """Estimate the chance that k trials of a task all pass."""
    return _estimate(tallies, k, lambda t: comb(t.passes, k) / comb(t.trials, k))


def pass_at_k(tallies: Iterable[Tally], k: int) -> Estimate | None:
    """Estimate the chance that at least one of k trials of a task passes."""
    return _estimate(tallies, k, lambda t: 1 - comb(t.trials - t.passes, k) / comb(t.trials, k))


def tallies_of(results: Iterable[TrialResult]) -> list[Tally]:
    """Return a tally of Goldsmith's grades for each task with a scored trial."""
    tallies = []
    for trials in _scored_by_task(results):
        unsure = [result.passed for result in trials if not result.sure]
        passes = sum(result.passed for result in trials)
        tallies.append(Tally(len(trials), passes, unsure.count(True), unsure.count(False)))
    return tallies


def recorded_tallies_of(results: Iterable[TrialResult]) -> list[Tally]:
    """Return a tally of the rewards that another harness recorded, for each task that has any."""
    by_task = _scored_by_task(result for result in results if result.recorded_reward is not None)
    return [Tally(len(trials), sum(map(is_rewarded, trials))) for trials in by_task]


def is_rewarded(result: TrialResult) -> bool:
    """Return whether the harness that recorded a trial gave it the full reward."""
    return isclose(result.recorded_reward or 0, 1, abs_tol=1e-6)


def _scored_by_task(results: Iterable[TrialResult]) -> Iterable[list[TrialResult]]:
    by_task: dict[tuple[str, str], list[TrialResult]] = {}
    for result in results:
        if not result.lost:
            by_task.setdefault((result.domain, result.task), []).append(result)
    return by_task.values()


def difficulty(results: Sequence[TrialResult]) -> Difficulty:
    """Return the difficulty of the one task that these results are about."""
    scored = [result for result in results if not result.lost]
    passed = sum(result.passed for result in scored)
    mark: Literal["saturated", "suspect"] | None = None
    if len(scored) > 1 and passed == len(scored):
        mark = "saturated"
    elif len(scored) > 1 and not passed:
        mark = "suspect"
    return Difficulty(
        scored=len(scored),
        passed=passed,
        lost=len(results) - len(scored),
        spoiled=sum(result.spoiled for result in scored),
        agents=tuple(sorted({result.agent for result in scored})),
        pass_rate=passed / len(scored) if scored else None,
        mark=mark,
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
    least = fmean(of_task(Tally(one.trials, one.passes - one.unsure_passes)) for one in usable)
    most = fmean(of_task(Tally(one.trials, one.passes + one.unsure_failures)) for one in usable)
    return Estimate(k=k, value=mean, low=low, high=high, tasks=len(values), least=least, most=most)


def _wilson(share: float, size: float) -> tuple[float, float]:
    """Return Wilson's score interval for a share that was seen in a sample of this size."""
    centre = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half = _Z * sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))
