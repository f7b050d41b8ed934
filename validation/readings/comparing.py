"""Comparing a reading with a task: end states, transfers, refusals and answers. Free text is never compared."""

from collections.abc import Iterable, Sequence

from basics.findings import Finding
from basics.values import Json, thaw
from domains.kit import Domain, Outcome, State, changed_records
from validation.readings.model import Reading
from validation.readings.playing import PlayedReading, play
from validation.subject import Subject

_SETTLE = "Find out who is right. Mend the prompt or the golden path, or have a reviewer say that the reader is wrong."


def differences(subject: Subject, reading: Reading) -> list[Finding]:
    """Return a question for each way in which a reading departs from the task, and notes on what can't be compared."""
    played = play(subject, reading)
    evidence = side_by_side(subject, reading, played)
    findings = []
    if reading.doubt:
        findings.append(
            Finding("reading-doubt", "question", f"The reader has a doubt: {reading.doubt}", _SETTLE, evidence=evidence)
        )
    if played.failed:
        findings.append(
            Finding("reading-fails", "question", "The reading does not replay.", _SETTLE, evidence=evidence)
        )
    elif subject.domain.fingerprint(played.end) != subject.domain.fingerprint(subject.replay.end):
        findings.append(
            Finding("reading-differs", "question", "The reader ends elsewhere.", _SETTLE, evidence=evidence)
        )
    if _transfers(subject.domain, played.own) != _transfers(subject.domain, subject.replay.outcomes):
        findings.append(Finding("reading-transfer", "question", "The transfers differ.", _SETTLE, evidence=evidence))
    return findings


def side_by_side(subject: Subject, reading: Reading, played: PlayedReading) -> dict[str, Json]:
    """Return the golden outcome and the reader's, in the form in which a finding shows a rival."""
    return {
        "golden": _side(subject, "The golden path", subject.replay.outcomes, subject.replay.end),
        "rival": _side(subject, "The reader", played.outcomes, played.end),
        "reader": reading.reader,
    }


def _side(subject: Subject, label: str, outcomes: Sequence[Outcome], end: State) -> dict[str, Json]:
    calls = []
    for outcome in outcomes:
        call = outcome.call
        if subject.domain.kind_of(call.tool) != "read":
            calls.append({"tool": call.tool, "arguments": thaw(dict(call.arguments)), "actor": call.actor})
    return {"label": label, "calls": calls, "changes": changed_records(end, subject.replay.start)}


def _transfers(domain: Domain, outcomes: Iterable[Outcome]) -> set[str]:
    return {outcome.call.tool for outcome in outcomes if domain.kind_of(outcome.call.tool) == "handoff"}
