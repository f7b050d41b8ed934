"""What a task's trials come to at a trials stage.

An unsure grade may be a pass or a failure, so the share of passes is known only to lie in a range. The stage decides
once that whole range is inside its band, or wholly to one side. Until then, Goldsmith can't tell.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from basics.english.plurals import counted
from review_queue.review.stages import Stage
from trials.results import TrialResult


@dataclass(frozen=True)
class Tally:
    """A tally is the outcome of a task's trials, with a sentence on why."""

    outcome: Literal["too few", "unsure", "within", "outside"]
    words: str = ""


def tally_of(stage: Stage, results: Sequence[TrialResult]) -> Tally:
    """Return what these trials come to. Lost ones don't count, nor do those that are surely spoiled."""
    scored = [result for result in results if not result.lost]
    if sum(not result.spoiled for result in scored) < stage.trials:
        return Tally("too few")
    counting = [result for result in scored if not (result.spoiled and result.sure)]
    passed = sum(result.passed and result.sure for result in counting)
    unsure = sum(not result.sure for result in counting)
    least, most = passed / len(counting), (passed + unsure) / len(counting)

    low, high = stage.band
    wanted = f"this stage wants {low:.0%} to {high:.0%}"
    said = f"{passed} of {len(counting)} trials passed"
    if unsure:
        said += f", not counting {counted(unsure, 'unsure grade')}"
    if low <= least and most <= high:
        return Tally("within", f"{said}.")
    if least > high:
        return Tally("outside", f"{said}; {wanted}. The task is too easy.")
    if most < low:
        return Tally("outside", f"{said}; {wanted}. The task is too hard.")
    return Tally("unsure", f"{said}; {wanted}. Goldsmith can't tell until the unsure grades are settled, under Trials.")
