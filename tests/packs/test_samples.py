from fractions import Fraction
from itertools import combinations

import pytest

from packs.samples import SampleReview, most_faulty


@pytest.mark.parametrize(("size", "drawn"), [(9, 3), (12, 5), (10, 10), (11, 1)])
def test_the_bound_is_the_tightest_that_at_most_one_sample_in_twenty_gets_wrong(size, drawn):
    samples = list(combinations(range(size), drawn))

    def share_of_samples(faulty, is_counted):
        return Fraction(sum(is_counted(sum(task < faulty for task in sample)) for sample in samples), len(samples))

    for faulty in range(size + 1):
        assert share_of_samples(faulty, lambda found, true=faulty: most_faulty(size, drawn, found) < true) <= 0.05
    for found in range(drawn + 1):
        assert share_of_samples(most_faulty(size, drawn, found), lambda count, most=found: count <= most) > 0.05


def test_in_a_large_batch_the_bound_nears_the_binomial_one():
    assert most_faulty(100_000, 59, 0) / 100_000 == pytest.approx(1 - 0.05 ** (1 / 59), abs=1e-4)


def test_the_share_is_never_rounded_down():
    assert SampleReview.of(1, 12, 5, 0).bound_words == "4 of the 12 (33.4%)"
