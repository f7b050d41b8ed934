"""Putting labels on a trial, so that each thing that went wrong is laid at one door."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from trials.conversation import Conversation
from trials.results import Label, LabelStatus, TrialResult
from trials.triage import agent_faults, customer_faults, task_faults
from trials.triage.departures import departures, last_turn, parts_of


def labels_of(talk: Conversation, result: TrialResult) -> tuple[Label, ...]:
    """What one trial shows by itself. Every failed trial gets at least one."""
    made_up = dict(customer_faults.made_up_values(talk))
    labels = [*made_up.values(), *(() if result.passed else _of_a_failure(talk, result, set(made_up)))]
    first = {label.key: label for label in reversed(labels)}
    return tuple(sorted(first.values(), key=lambda label: (label.turn, label.code)))


def reviewed(
    results: Iterable[TrialResult], decisions: Mapping[tuple[str, str], LabelStatus] = MappingProxyType({})
) -> list[TrialResult]:
    """With the labels that take several trials, and reviewers' decisions by (result's id, label's key)."""
    results = [_decided(result, result.labels, decisions) for result in results]
    by_revision: dict[tuple[str, ...], list[TrialResult]] = {}
    for result in results:
        by_revision.setdefault((result.domain, result.domain_version, result.task, result.revision), []).append(result)
    agreed = {r.id: label for group in by_revision.values() for r, label in task_faults.agreed_end_states(group)}
    return [
        _decided(result, (*result.labels, agreed[result.id]), decisions)
        if result.id in agreed and all(label.code != agreed[result.id].code for label in result.labels)
        else result
        for result in results
    ]


def _decided(
    result: TrialResult, labels: Iterable[Label], decisions: Mapping[tuple[str, str], LabelStatus]
) -> TrialResult:
    decided = (one.model_copy(update={"status": decisions.get((result.id, one.key), one.status)}) for one in labels)
    return result.model_copy(update={"labels": tuple(decided)})


def _of_a_failure(talk: Conversation, result: TrialResult, made_up: set[str]) -> Iterator[Label]:
    errors = [finding for finding in result.findings if finding.severity == "error"]
    graded = [(f, label) for f in errors if (label := agent_faults.of_finding(talk, result, f))]
    breaches = [label for f, label in graded if f.code == "conduct-broken" or f.code in task_faults.BREACHES]
    invented = list(agent_faults.invented_arguments(talk))
    explained = {label.turn for f, label in graded if f.code in task_faults.BREACHES} | {one.turn for one in invented}
    labels = [] if result.state else list(_of_the_end_state(talk, result, made_up, explained))
    # What the agent then failed to say follows from the other's fault.
    excused = bool(labels) and all(label.fault != "agent" for label in labels)
    labels += [label for finding, label in graded if not (excused and finding.code == "not-said")] + invented
    if breaches and result.state and result.ended == "finished":
        first = breaches[0]
        message = f"The end state is right, so grading on it alone would pass this trial. {first.message}"
        labels.append(
            Label(fault="false_pass", code="false-pass", turn=first.turn, message=message, clause=first.clause)
        )
    yield from labels
    yield from task_faults.demanded_breaches(result)
    if errors and not labels and not made_up:
        turn = errors[0].evidence.get("turn", last_turn(talk))
        code = "did-not-act" if errors[0].code in ("no-handoff", "call-missing") else "wrong-choice"
        yield Label(fault="agent", code=code, turn=turn, message=errors[0].message, clause=errors[0].clause)


def _of_the_end_state(
    talk: Conversation, result: TrialResult, made_up: set[str], explained: set[int]
) -> Iterator[Label]:
    found = departures(talk)
    if rival := task_faults.legal_rival(talk, result, found):
        yield rival
        return
    for departure in found:
        if departure.made and departure.turn in explained:
            continue
        used = {str(part) for name in departure.arguments for part in parts_of(departure.values(name)[1])}
        if used & made_up or (departure.made is None and result.ended != "finished"):
            continue
        yield (
            customer_faults.accepted_wrongly(talk, departure)
            or customer_faults.left_early(talk, result, departure)
            or agent_faults.of_departure(talk, departure, found)
        )
