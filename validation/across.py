"""Findings that take a set of tasks: one id used twice, and near-duplicates."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from basics.findings import Finding
from task_format import Task

ALIKE = 0.8
"""The share of their word pairs that two prompts must have in common."""

_BANDS, _ROWS = 12, 4
_COMPARED = 4
"""Each task is compared with at most this many in a bucket, so a template used throughout costs no all-pairs work."""
_NAMED = 3
_WORD = re.compile(r"\w+")


class _Outline(NamedTuple):
    """All that is kept of a task, so that a hundred thousand fit in memory."""

    domain: str
    id: str
    pairs: "array[int]"


def findings_across(given: Iterable[Task], places: Sequence[str] = ()) -> list[list[Finding]]:
    """The findings of each task, in the order given. `places` says where each one is, for the messages."""
    tasks = _outlines(given)
    findings: list[list[Finding]] = [[] for _ in tasks]
    by_id: dict[tuple[str, str], list[int]] = {}
    for position, task in enumerate(tasks):
        by_id.setdefault((task.domain, task.id), []).append(position)
    for (_, id), positions in by_id.items():
        if len(positions) > 1:
            where = f": {_listed([places[p] for p in positions[:_NAMED]], len(positions))}" if places else ""
            message = f"{len(positions)} tasks have the id {id}{where}."
            for position in positions:
                findings[position].append(Finding("duplicate-id", "error", message, "Give each its own id.", "id"))
    for group in _groups(tasks):
        ids = list(dict.fromkeys(tasks[position].id for position in group))
        for position in group if len(ids) > 1 else ():
            others = [id for id in ids[: _NAMED + 1] if id != tasks[position].id][:_NAMED]
            message = f"The prompt is nearly the same as that of {_listed(others, len(ids) - 1)}."
            fix = "Keep them all only if each tests something of its own."
            findings[position].append(Finding("near-duplicate", "note", message, fix, "prompt"))
    return findings


def near_duplicate_groups(tasks: Sequence[Task]) -> list[list[Task]]:
    """Groups of two or more tasks of one domain, in the order given, each with a prompt nearly like another's."""
    return [[tasks[position] for position in group] for group in _groups(_outlines(tasks))]


def _listed(names: list[str], total: int) -> str:
    return "; ".join(names) + (f" and {total - len(names)} more" if total > len(names) else "")


def _outlines(tasks: Iterable[Task]) -> list[_Outline]:
    return [_Outline(task.domain, task.id, _word_pairs(task)) for task in tasks]


def _groups(tasks: Sequence[_Outline]) -> list[list[int]]:
    pairs = [task.pairs for task in tasks]
    leaders = list(range(len(tasks)))

    def leader(position: int) -> int:
        while leaders[position] != position:
            leaders[position] = leaders[leaders[position]]
            position = leaders[position]
        return position

    for one, other in _candidates(tasks, pairs):
        if leader(one) != leader(other) and _alike(pairs[one], pairs[other]):
            leaders[leader(one)] = leader(other)
    groups: dict[int, list[int]] = {}
    for position in range(len(tasks)):
        groups.setdefault(leader(position), []).append(position)
    return [group for group in groups.values() if len(group) > 1]


def _word_pairs(task: Task) -> "array[int]":
    """Hashes of the prompt's pairs of neighbouring words, highest first. The persona, often shared, is left out."""
    prompt = task.prompt
    words = _WORD.findall(f"{prompt.known} {prompt.request} {prompt.instructions}".casefold())
    return array("I", sorted({crc32(f"{a} {b}".encode()) for a, b in pairwise(["", *words])}, reverse=True))


def _candidates(tasks: Sequence[_Outline], pairs: Sequence["array[int]"]) -> Iterator[tuple[int, int]]:
    """MinHash with one permutation: like prompts very probably agree on all the lowest hashes of some band of bins."""
    bins = _BANDS * _ROWS
    lowest = [array("I", map({h % bins: h for h in hashes}.get, range(bins), [0] * bins)) for hashes in pairs]
    for band in range(0, bins, _ROWS):
        buckets: dict[tuple[str, bytes], list[int]] = {}
        for position, task in enumerate(tasks):
            if any(rows := lowest[position][band : band + _ROWS]):
                bucket = buckets.setdefault((task.domain, rows.tobytes()), [])
                yield from ((position, other) for other in bucket[-_COMPARED:])
                bucket.append(position)


def _alike(one: "array[int]", other: "array[int]") -> bool:
    shared = len(set(one).intersection(other))
    return shared >= ALIKE * (len(one) + len(other) - shared)
