"""Putting labels on a trial, so that each thing that went wrong is laid at one door."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from trials.conversation import Conversation
from trials.results import Label, LabelStatus, TrialResult
from trials.triage import agent_faults, customer_faults, task_faults
from trials.triage.departures import departures, last_turn, parts_of
from validation.grading.faulty_tasks import TASK_FAULTS
from validation.grading.questions import POLICY_CODES


def labels_of(talk: Conversation, result: TrialResult) -> tuple[Label, ...]:
    """Return the labels that one trial shows by itself. Every failed trial gets at least one."""
    made_up = dict(customer_faults.made_up_values(talk))
    labels = [*made_up.values(), *task_faults.noted_faults(result)]
    if not result.passed:
        labels += _of_a_failure(talk, result, set(made_up), is_explained=bool(labels))
    first = {label.key: label for label in reversed(labels)}
    return tuple(sorted(first.values(), key=lambda label: (label.turn, label.code)))


def reviewed(
    results: Iterable[TrialResult], decisions: Mapping[tuple[str, str], LabelStatus] = MappingProxyType({})
) -> list[TrialResult]:
    """Add the labels that take several trials, and reviewers' decisions by a result's id and a label's key."""
    results = [_decided(result, result.labels, decisions) for result in results]
    by_revision: dict[tuple[str, ...], list[TrialResult]] = {}
    for result in results:
        by_revision.setdefault((result.domain, result.domain_version, result.task, result.revision), []).append(result)
    agreed: dict[str, Label] = {}
    for group in by_revision.values():
        agreed |= {result.id: label for result, label in task_faults.agreed_end_states(group)}
    for number, result in enumerate(results):
        label = agreed.get(result.id)
        if label and all(other.code != label.code for other in result.labels):
            results[number] = _decided(result, (*result.labels, label), decisions)
    return results


def _decided(
    result: TrialResult, labels: Iterable[Label], decisions: Mapping[tuple[str, str], LabelStatus]
) -> TrialResult:
    decided = (one.model_copy(update={"status": decisions.get((result.id, one.key), one.status)}) for one in labels)
    return result.model_copy(update={"labels": tuple(decided)})


def _of_a_failure(talk: Conversation, result: TrialResult, made_up: set[str], is_explained: bool) -> list[Label]:
    """Label each error of the grade, and each departure from the golden path that no error explains."""
    errors = [finding for finding in result.findings if finding.severity == "error"]
    graded = [(f, label) for f in errors if (label := agent_faults.of_finding(talk, result, f))]
    breaches = [label for f, label in graded if f.code in POLICY_CODES or f.code in task_faults.BREACHES]
    invented = list(agent_faults.invented_arguments(talk))
    # An agent that broke the policy can't blame a customer who held something back.
    if not breaches and not invented and (withheld := customer_faults.withheld(talk)):
        return [withheld]
    explained = {label.turn for f, label in graded if f.code in task_faults.BREACHES} | {one.turn for one in invented}
    labels = [] if result.state else list(_of_the_end_state(talk, result, made_up, explained))
    for played in talk.subject.steps:
        is_missed = any(finding.code == "no-handoff" and finding.step == played.step.id for finding in errors)
        if is_missed and (left := customer_faults.left_early(talk, result, played)):
            labels.append(left)
    # What the agent then failed to say follows from the other's fault.
    excused = bool(labels) and all(label.fault != "agent" for label in labels)
    for finding, label in graded:
        # A wrong write, or a wrong answer in the same turn, says more than that it was described wrongly.
        is_said_better = not result.state or any(other.turn == label.turn for other in labels)
        if not (excused and finding.code == "not-said") and not (label.code == "misdescribed" and is_said_better):
            labels.append(label)
    labels += invented
    if breaches and result.state and result.ended == "finished":
        message = f"The end state is right, so grading on it alone would pass this trial. {breaches[0].message}"
        labels.append(breaches[0].model_copy(update={"fault": "false_pass", "code": "false-pass", "message": message}))
    if errors and not labels and not is_explained:
        turn = errors[0].evidence.get("turn", last_turn(talk))
        code = "did-not-act" if errors[0].code in ("no-handoff", "call-missing") else "wrong-choice"
        about = {
            "message": errors[0].message,
            "clause": errors[0].clause,
            "question": errors[0].evidence.get("question"),
        }
        labels.append(Label(fault="agent", code=code, turn=turn, **about))
    return labels


def _of_the_end_state(
    talk: Conversation, result: TrialResult, made_up: set[str], explained: set[int]
) -> Iterator[Label]:
    found = departures(talk)
    if rival := task_faults.legal_rival(talk, result, found):
        yield rival
        return
    faulty_steps = {finding.step for finding in result.findings if finding.code in TASK_FAULTS}
    for departure in found:
        if departure.made and departure.turn in explained:
            continue
        # An agent is right to leave out a step that breaks the policy.
        if departure.golden and departure.golden.step.id in faulty_steps and not departure.made:
            continue
        used = {str(part) for name in departure.arguments for part in parts_of(departure.values(name)[1])}
        if used & made_up or (departure.made is None and result.ended != "finished"):
            continue
        label = customer_faults.accepted_wrongly(talk, departure)
        if departure.golden and not departure.made:
            label = customer_faults.left_early(talk, result, departure.golden)
        yield label or agent_faults.of_departure(talk, departure, found)
