import hashlib
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from packs import Options
from packs.splits import assign_splits
from support.packs.samples import EXTRAS, REFUSAL, TASKS, UPGRADE, built
from task_format import Task

SHARES = {"train": 80, "test": 20}


def task(number, like=None, **more):
    noise = hashlib.sha256(str(number if like is None else like).encode()).hexdigest()
    words = " ".join(noise.translate(str.maketrans("0123456789", "ghijklmnop"))[n : n + 6] for n in range(0, 60, 3))
    fields = {"id": f"t{number}", "domain": "d", "tests": f"clause{number % 4}", "prompt": {"request": words}}
    return Task.model_validate({**fields, **more})


def test_each_clause_is_divided_by_the_shares():
    tasks = [task(number) for number in range(200)]
    splits = assign_splits(tasks, SHARES, 0, {})
    held_out = Counter(one.tests for one in tasks if splits["d", one.id] == "test")
    assert len(held_out) == 4 and all(9 <= count <= 11 for count in held_out.values())
    assert splits == assign_splits(tasks[::-1], SHARES, 0, {})
    assert splits != assign_splits(tasks, SHARES, 1, {})


@given(st.integers(0, 1000))
def test_families_chains_and_near_duplicates_stay_together(seed):
    family = [task(0), *(task(number, metadata={"family": "t0"}) for number in (1, 2))]
    chain = [task(3), task(4, setup=[{"after": "t3"}]), task(5, setup=[{"after": "t4"}])]
    twins = [task(6), task(7, like=6)]
    splits = assign_splits([*family, *chain, *twins, task(8), task(9)], {"a": 1, "b": 1}, seed, {})
    assert all(len({splits["d", one.id] for one in group}) == 1 for group in (family, chain, twins))
    assert set(splits.values()) == {"a", "b"}


@given(st.sets(st.integers(0, 30), min_size=1), st.sets(st.integers(0, 30), min_size=1))
def test_a_task_keeps_its_split_whatever_comes_and_goes(first, second):
    before = assign_splits([task(number) for number in first], SHARES, 0, {})
    after = assign_splits([task(number) for number in second], SHARES, 0, before)
    assert all(before[key] == after[key] for key in before.keys() & after.keys())


def test_a_new_task_that_ties_two_splits_never_moves_a_training_task_into_the_test():
    tasks = [task(1), task(2, metadata={"family": "f"}), task(3, metadata={"family": "f"}, setup=[{"after": "t1"}])]
    splits = assign_splits(tasks, {"train": 1, "test": 9}, 0, {("d", "t1"): "test", ("d", "t2"): "train"})
    assert set(splits.values()) == {"train"}


def test_a_withdrawn_task_comes_back_to_its_split():
    first = built(options=Options(splits={"a": 1, "b": 1})).pack
    second = built([UPGRADE, EXTRAS, REFUSAL], previous=first).pack
    assert built(TASKS, previous=second).pack.splits == first.splits
