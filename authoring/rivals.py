"""The rival that a finding sets against the golden path: comparing the two, and taking the rival's calls instead."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

from authoring import edits
from authoring.sandbox import Sandbox
from basics.findings import Finding
from basics.values import Json, canonical
from domains.kit import Call, State, diff
from domains.kit.diffs import differences
from task_format import Task
from validation.subject import Subject


@dataclass(frozen=True)
class Side:
    """A side is the golden path or its rival: the writes that it makes, and the state in which it ends."""

    label: str
    calls: list[Call]
    acts: list[str]
    """The calls in words."""
    names: Mapping[str, str]
    end: State


@dataclass(frozen=True)
class ComparedField:
    """A compared field shows how each side leaves one field of a record."""

    record: tuple[str, str]
    path: tuple[str | int, ...]
    golden: Json
    rival: Json


def sides_of(subject: Subject, finding: Finding) -> tuple[Side, Side] | None:
    """Return the golden path and the rival, if the finding has one."""
    rival = finding.evidence.get("rival")
    if not isinstance(rival, dict):
        return None
    return _side(subject, finding.evidence.get("golden") or {}), _side(subject, rival)


def compared_fields(start: State, golden: State, rival: State) -> list[ComparedField]:
    """Return the fields that either side changes, record by record. In each, those that differ come first."""
    differing: dict[tuple[str, str], list[ComparedField]] = {}
    for change in diff(golden, rival):
        record = (change.table, change.id)
        differing.setdefault(record, []).append(ComparedField(record, change.path, change.before, change.after))
    by_record = {record: list(fields) for record, fields in differing.items()}
    for change in diff(start, golden):
        record = (change.table, change.id)
        if not any(_overlap(field.path, change.path) for field in differing.get(record, ())):
            by_record.setdefault(record, []).append(ComparedField(record, change.path, change.after, change.after))
    return list(chain.from_iterable(by_record.values()))


def with_rival(subject: Subject, rival: Side) -> Task:
    """Return the task with the rival's writes in place of its own. Its look-ups and hand-offs stay.

    Each of the rival's calls takes the same step, or else the most similar one, so that asks and pins survive
    where they can. Those steps then fill the places of the old writes in order, and any left over go before a hand-off.
    """
    task, old = subject.task, [played.step for played in subject.writes]
    spare, ids = [step for step in old if step.call not in rival.calls], []
    for call in rival.calls:
        if same := next((step for step in old if step.call == call and step.id not in ids), None):
            ids.append(same.id)
        elif near := _nearest(call, {step.id: step.call for step in spare if step.id not in ids}):
            task = edits.edit_step(task, near, call)
            ids.append(near)
        else:
            task = edits.add_step(task, call)
            ids.append(task.steps[-1].id)
    order: list[str] = []
    for played in subject.steps:
        if played.kind == "handoff":
            order += ids
            ids.clear()
        if played.kind != "write":
            order.append(played.step.id)
        elif ids:
            order.append(ids.pop(0))
    return edits.with_path(task, [edits.step_of(task, id) for id in [*order, *ids]])


def _nearest(call: Call, others: Mapping[str, Call]) -> str | None:
    def distance(id: str) -> int:
        return len(list(differences(canonical(dict(call.arguments)), canonical(dict(others[id].arguments)))))

    return min((id for id, other in others.items() if other.tool == call.tool), key=distance, default=None)


def _overlap(one: tuple[str | int, ...], other: tuple[str | int, ...]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))


def _side(subject: Subject, side: Json) -> Side:
    calls = [Call(call["tool"], call["arguments"], call.get("actor", "agent")) for call in side.get("calls", ())]
    played = Sandbox.of(subject, enforce=False).after(calls)
    acts = [tried for tried in played.tried if subject.domain.kind_of(tried.call.tool) != "read"]
    writes = [call for call in calls if subject.domain.kind_of(call.tool) == "write"]
    changed = {tuple(key.split("/", 1)): record for key, record in side.get("changes", {}).items()}
    end = subject.replay.start.with_records(changed)
    return Side(side.get("label", ""), writes, [tried.words for tried in acts], played.names, end)
