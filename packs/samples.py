"""Review by sample: what a random sample of a batch of tasks says about the rest.

The sample is drawn without replacement, so the number of faulty tasks in it follows the hypergeometric distribution.
The bound is the largest number of faulty tasks in the batch for which so clean a sample would still come up more than
one time in twenty. It is exact and one-sided: whatever the true number is, at most 5% of samples give a bound below it.
"""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb

from pydantic import BaseModel, ConfigDict

from basics.english.plurals import counted

CONFIDENCE_PERCENT = 95


class SampleReview(BaseModel):
    """A sample review is the evidence of a task that was approved with its batch, on the strength of a sample."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    batch: int
    size: int
    """The number of tasks from which the sample was drawn."""
    drawn: int
    found_faulty: int
    most_faulty: int
    """The upper bound on the faulty tasks among all `size`, those that were found included."""
    confidence_percent: int = CONFIDENCE_PERCENT
    was_read: bool = False
    """This task was in the sample. Otherwise no person reviewed it."""

    @classmethod
    def of(cls, batch: int, size: int, drawn: int, found_faulty: int) -> "SampleReview":
        """Return the review with the bound that these numbers support."""
        bound = most_faulty(size, drawn, found_faulty)
        return cls(batch=batch, size=size, drawn=drawn, found_faulty=found_faulty, most_faulty=bound)

    @property
    def bound_words(self) -> str:
        """Return the bound as a count and a share, as in "5 of the 50 (10.0%)". The share is rounded up."""
        tenths_of_a_percent = ceil(Fraction(1000 * self.most_faulty, self.size))
        return f"{self.most_faulty:,} of the {self.size:,} ({tenths_of_a_percent / 10:.1f}%)"

    @property
    def sentences(self) -> str:
        """Return what was read, what was found, and what follows for the batch."""
        found = f"found {self.found_faulty:,} faulty" if self.found_faulty else "found none faulty"
        if self.drawn == self.size:
            return f"A lead read the whole batch of {counted(self.size, 'task')}, and {found}."
        return (
            f"A lead read {self.drawn:,} of the batch's {self.size:,} tasks, drawn at random by Goldsmith, and "
            f"{found}. With {self.confidence_percent}% confidence, at most {self.bound_words} have a fault that such "
            "a reading would find."
        )


@lru_cache(maxsize=256)
def most_faulty(size: int, drawn: int, found_faulty: int) -> int:
    """Return the most faulty tasks that a batch can have, with 95% confidence, given what a random sample held."""
    all_samples = comb(size, drawn)

    def is_ruled_out(faulty: int) -> bool:
        as_clean = sum(comb(faulty, count) * comb(size - faulty, drawn - count) for count in range(found_faulty + 1))
        return 100 * as_clean <= (100 - CONFIDENCE_PERCENT) * all_samples

    # More faulty tasks make a clean sample less likely, so the first number that is ruled out is found by bisection.
    return bisect_left(range(size + 1), True, lo=found_faulty, key=is_ruled_out) - 1
