"""The rival that a finding sets against the golden path: comparing the two, and taking the rival's calls instead."""

from collections.abc import Mapping
from dataclasses import dataclass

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
    label: str
    calls: list[Call]
    acts: list[str]
    """The calls in words."""
    names: Mapping[str, str]
    end: State


@dataclass(frozen=True)
class ComparedField:
    """How each side leaves a field."""

    record: tuple[str, str]
    path: tuple[str | int, ...]
    golden: Json
    rival: Json


def sides_of(subject: Subject, finding: Finding) -> tuple[Side, Side] | None:
    """The golden path and the rival, if the finding has one."""
    golden, rival = finding.evidence.get("golden"), finding.evidence.get("rival")
    return (_side(subject, golden or {}), _side(subject, rival)) if isinstance(rival, dict) else None


def compared_fields(start: State, golden: State, rival: State) -> list[ComparedField]:
    """The fields that either side changes, record by record. Those in which they differ come first in each."""
    apart = [ComparedField((c.table, c.id), c.path, c.before, c.after) for c in diff(golden, rival)]
    alike = [
        ComparedField((c.table, c.id), c.path, c.after, c.after)
        for c in diff(start, golden)
        if not any(field.record == (c.table, c.id) and _overlap(field.path, c.path) for field in apart)
    ]
    records = list(dict.fromkeys(field.record for field in [*apart, *alike]))
    return sorted([*apart, *alike], key=lambda field: records.index(field.record))


def with_rival(subject: Subject, rival: Side) -> Task:
    """The golden path makes the rival's changes in place of its own. Its look-ups and hand-offs stay."""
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
        if played.kind == "write":
            order, ids = order + ids[:1], ids[1:]
        elif played.kind == "handoff":
            order, ids = [*order, *ids, played.step.id], []
        else:
            order.append(played.step.id)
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
