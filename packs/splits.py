"""Dividing tasks among splits, so that nothing in one gives away a task in another."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from packs.entries import TaskKey
from task_format import Task
from validation.across import near_duplicate_groups

Stratum = tuple[str, str, str]


def assign_splits(
    tasks: Sequence[Task], shares: Mapping[str, float], seed: int, earlier: Mapping[TaskKey, str]
) -> dict[TaskKey, str]:
    """Stratified by domain, clause and pressure. A task stays in its `earlier` split, and its kin join it there."""
    wanted = {name: shares[name] / sum(shares.values()) for name in sorted(shares)}
    overall: Counter[str] = Counter()
    by_stratum: dict[Stratum, Counter[str]] = defaultdict(Counter)
    assigned: dict[TaskKey, str] = {}

    def held(group: list[Task]) -> set[str]:
        return {earlier[_key(task)] for task in group if earlier.get(_key(task)) in wanted}

    def order(group: list[Task]) -> tuple[object, ...]:
        shuffled = hashlib.sha256(repr((seed, _key(group[0]))).encode()).digest()
        return not held(group), -len(group), _stratum(group[0]), shuffled

    def shortfall(name: str, group: list[Task]) -> float:
        # Counting the whole pack too spreads strata that are too small to divide.
        counts = (overall, by_stratum[_stratum(group[0])])
        return sum(wanted[name] * (count.total() + len(group)) - count[name] for count in counts)

    for group in sorted(kin(tasks), key=order):
        if before := held(group):
            # Where kin straddle two splits, moving a task into training spoils no score; the other way would.
            split = max(sorted(before), key=lambda name: (name == "train", wanted[name]))
        else:
            split = max(wanted, key=lambda name: shortfall(name, group))
        for task in group:
            assigned[_key(task)] = split
            overall[split] += 1
            by_stratum[_stratum(task)][split] += 1
    return assigned


def kin(tasks: Sequence[Task]) -> list[list[Task]]:
    """The groups that families, chains and near-duplicates tie together."""
    leader = {_key(task): _key(task) for task in tasks}

    def find(key: TaskKey) -> TaskKey:
        while leader[key] != key:
            leader[key] = leader[leader[key]]
            key = leader[key]
        return key

    for one, other in _ties(tasks):
        if other in leader:
            leader[find(one)] = find(other)
    groups = defaultdict(list)
    for task in sorted(tasks, key=_key):
        groups[find(_key(task))].append(task)
    return list(groups.values())


def _ties(tasks: Sequence[Task]) -> Iterator[tuple[TaskKey, TaskKey]]:
    families: dict[str, TaskKey] = {}
    for task in tasks:
        if task.metadata.family:
            yield _key(task), families.setdefault(task.metadata.family, _key(task))
            # Tasks made from a task name it as their family.
            yield _key(task), (task.domain, task.metadata.family)
        if task.after:
            yield _key(task), (task.domain, task.after)
    for group in near_duplicate_groups(tasks):
        yield from ((_key(task), _key(group[0])) for task in group)


def _key(task: Task) -> TaskKey:
    return task.domain, task.id


def _stratum(task: Task) -> Stratum:
    return task.domain, task.tests or "", task.pressure
