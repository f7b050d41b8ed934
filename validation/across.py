"""Findings that take a set of tasks: one id used twice, and near-duplicates.

Two prompts are near-duplicates when they share most of their pairs of neighbouring words. Comparing
every prompt with every other would take too long, so MinHash picks the candidates. The hashes of a
prompt's word pairs are dealt into bins, and the lowest in each bin is kept. The bins are cut into
bands. Like prompts very probably agree on a whole band, and unlike ones very probably don't, so
only prompts that do are compared in full. Those found alike are joined into groups by union-find.
"""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from basics.english.lists import first_few
from basics.findings import Finding, Location
from task_format import Task

ALIKE = 0.8
"""The share of their word pairs that two prompts must have in common."""

_BANDS, _ROWS = 12, 4
_COMPARED = 4
"""Each task is compared with at most this many in a bucket, so a template used throughout costs no all-pairs work."""
_NAMED = 3
"""A message names at most this many other tasks."""
_WORD = re.compile(r"\w+")


class _Outline(NamedTuple):
    """An outline is all that is kept of a task, so that a hundred thousand fit in memory."""

    domain: str
    id: str
    pairs: "array[int]"


def findings_across(given: Iterable[Task], places: Sequence[str] = ()) -> list[list[Finding]]:
    """Return the findings of each task, in the order given. `places` says where each is, for the messages."""
    tasks = _outlines(given)
    findings: list[list[Finding]] = [[] for _ in tasks]
    by_id: dict[tuple[str, str], list[int]] = {}
    for position, task in enumerate(tasks):
        by_id.setdefault((task.domain, task.id), []).append(position)
    for (_, id), positions in by_id.items():
        if len(positions) == 1:
            continue
        message = f"{len(positions)} tasks have the id {id}"
        if places:
            message += ": " + first_few([places[position] for position in positions], _NAMED, separator="; ")
        for position in positions:
            findings[position].append(Finding("duplicate-id", "error", f"{message}.", "Give each its own id.", "id"))
    for group in _groups(tasks):
        ids = list(dict.fromkeys(tasks[position].id for position in group))
        if len(ids) == 1:
            continue
        for position in group:
            others = [id for id in ids[: _NAMED + 1] if id != tasks[position].id]
            named = first_few(others, _NAMED, total=len(ids) - 1, separator="; ")
            message = f"The prompt is nearly the same as that of {named}."
            fix = "Keep them all only if each tests something of its own."
            findings[position].append(
                Finding("near-duplicate", "note", message, fix, "prompt", location=Location("prompt"))
            )
    return findings


def near_duplicate_groups(tasks: Sequence[Task]) -> list[list[Task]]:
    """Return groups of tasks of one domain whose prompts are nearly the same, in the order given."""
    return [[tasks[position] for position in group] for group in _groups(_outlines(tasks))]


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
    """Return hashes of the prompt's word pairs, highest first. The persona, often shared, is left out."""
    prompt = task.prompt
    words = _WORD.findall(f"{prompt.known} {prompt.request} {prompt.instructions}".casefold())
    return array("I", sorted({crc32(f"{a} {b}".encode()) for a, b in pairwise(["", *words])}, reverse=True))


def _candidates(tasks: Sequence[_Outline], pairs: Sequence["array[int]"]) -> Iterator[tuple[int, int]]:
    """Yield the positions of tasks that agree on the lowest hashes of some band of bins."""
    lowest = [_lowest_in_each_bin(hashes) for hashes in pairs]
    for band in range(0, _BANDS * _ROWS, _ROWS):
        buckets: dict[tuple[str, bytes], list[int]] = {}
        for position, task in enumerate(tasks):
            rows = lowest[position][band : band + _ROWS]
            if not any(rows):
                continue
            bucket = buckets.setdefault((task.domain, rows.tobytes()), [])
            for other in bucket[-_COMPARED:]:
                yield position, other
            bucket.append(position)


def _lowest_in_each_bin(hashes: "array[int]") -> "array[int]":
    bins = _BANDS * _ROWS
    lowest = array("I", [0] * bins)
    # The hashes come highest first, so the last one put in a bin is its lowest.
    for value in hashes:
        lowest[value % bins] = value
    return lowest


def _alike(one: "array[int]", other: "array[int]") -> bool:
    shared = len(set(one).intersection(other))
    return shared >= ALIKE * (len(one) + len(other) - shared)
