"""The task's faults: its golden path is wrong, or it fails an end state that is just as right."""

import threading
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from domains.kit import Call
from task_format import Step
from trials.conversation import Conversation
from trials.results import Label, TrialResult
from trials.triage.departures import Departure
from validation.checking import check_task
from validation.grading.faulty_tasks import TASK_FAULTS
from validation.readings import passes_checks
from validation.reports import Report
from validation.subject import Subject

AGREEING = 3
"""This many trials with one end state, which is not the golden one, point at the task."""
BREACHES = ("rule-broken", "invariant-broken", "unwanted-write")

_reports: WeakKeyDictionary[Subject, Report] = WeakKeyDictionary()
_checking = threading.Lock()


def legal_rival(talk: Conversation, result: TrialResult, departures: Sequence[Departure]) -> Label | None:
    """Label a trial that broke no rule, if the search finds nothing in the prompt that rules its end state out."""
    if result.state or result.ended != "finished" or any(finding.code in BREACHES for finding in result.findings):
        return None
    report = _report_on(talk.subject)
    if passes_checks(report):
        return None
    reason = _found_by_the_search(talk, report, departures) or _left_open(talk, report, departures)
    turn = departures[0].turn if departures else max((index for index, _ in talk.done("write")), default=0)
    message = f"The agent's end state is legal, and Goldsmith finds nothing in the prompt against it. {reason}"
    return Label(fault="task", code="legal-rival", turn=turn, message=message) if reason else None


def noted_faults(result: TrialResult) -> list[Label]:
    """Return a label for each fault of the task that the grader noted, at the error that it led to if there is one."""
    errors = [finding for finding in result.findings if finding.severity == "error" and "turn" in finding.evidence]
    labels = []
    for note in result.findings:
        if note.code in TASK_FAULTS:
            turns = [error.evidence["turn"] for error in errors if note.clause and error.clause == note.clause]
            turn = turns[0] if turns else max(len(result.turns) - 1, 0)
            about = {"message": note.message, "clause": note.clause, "question": note.evidence.get("question")}
            labels.append(Label(fault="task", code=note.code, turn=turn, **about))
    return labels


def agreed_end_states(results: Sequence[TrialResult]) -> Iterator[tuple[TrialResult, Label]]:
    """Label the trials of one revision that agree on an end state which is not the golden one.

    Agents that all break one rule, or all do nothing, don't point at the task.
    """
    groups: dict[str, list[TrialResult]] = {}
    for result in results:
        codes = {label.code for label in result.labels}
        honest = not any(finding.code in BREACHES for finding in result.findings) and "customer" not in result.faults
        deliberate = result.end_state or "missed-exception" in codes
        ends_elsewhere = result.ended == "finished" and not result.state and not result.resolution
        if ends_elsewhere and honest and deliberate:
            groups.setdefault(result.end_state, []).append(result)
    golden = sum(result.state for result in results)
    for group in groups.values():
        if len(group) < AGREEING or len(group) <= golden:
            continue
        message = (
            f"{len(group)} trials agree on an end state that is not the golden one; {golden} reach the golden one."
        )
        for result in group:
            turns = (f.evidence["turn"] for f in result.findings if f.code == "wrong-state" and "turn" in f.evidence)
            turn = next(turns, result.labels[0].turn if result.labels else 0)
            yield result, Label(fault="task", code="agreed-end-state", turn=turn, message=message)


def _report_on(subject: Subject) -> Report:
    """Check a task once, however many of its trials fail, and on however many threads."""
    with _checking:
        if subject not in _reports:
            _reports[subject] = check_task(subject.task, subject.domain, subject.siblings)
        return _reports[subject]


def _found_by_the_search(talk: Conversation, report: Report, departures: Sequence[Departure]) -> str:
    """Return the message of the finding whose rival is this trial's end state, if there is one."""
    domain, start = talk.domain, talk.subject.replay.start
    # A question may only mean that no words for a step were found. An agent must not be excused for doing less by that.
    is_short = any(departure.made is None for departure in departures)
    severities = ("error",) if is_short else ("error", "question")
    for finding in report.findings:
        changes = finding.evidence.get("rival", {}).get("changes")
        if finding.severity in severities and isinstance(changes, dict):
            end = start.with_records({_key(name): record for name, record in changes.items()})
            if domain.fingerprint(end) == domain.fingerprint(talk.state):
                return finding.message
    return ""


def _left_open(talk: Conversation, report: Report, departures: Sequence[Departure]) -> str:
    """A report shows one rival for each open decision. Any other is tried by checking it as if it were golden."""
    made: dict[str, Call] = {}
    places = set()
    for departure in departures:
        if not (departure.golden and departure.made):
            return ""
        made[departure.golden.step.id] = departure.made.call
        for argument in departure.arguments:
            choices = talk.domain.choices[departure.made.call.tool]
            group = next(choice.arguments for choice in choices if argument in choice.arguments)
            right, used = departure.values(argument)
            names = set(group)
            if isinstance(right, list) and isinstance(used, list) and len(right) == len(used):
                names |= {f"{argument}[{n}]" for n, value in enumerate(right) if value != used[n]}
            decisions = [d for d in report.decisions if d.step == departure.golden.step.id and d.argument in names]
            if not decisions or any(d.status not in ("open", "contradicted") for d in decisions):
                return ""
            places |= {(d.step, d.argument, d.what) for d in decisions}
    task = talk.subject.task
    rival = task.model_copy(update={"golden": tuple(_as_made(step, made) for step in task.steps), "must_say": ()})
    if not places:
        return ""
    second = _report_on(Subject(rival, talk.domain, talk.subject.siblings))
    if not second.replays or any(_speaks_against(second, step, name) for step, name, _ in places):
        return ""
    return f"It leaves open the {' and the '.join(sorted({what for _, _, what in places}))}."


def _speaks_against(report: Report, step: str, argument: str) -> bool:
    if any((d.step, d.argument, d.status) == (step, argument, "contradicted") for d in report.decisions):
        return True
    about = [f for f in report.findings if f.step == step and f.argument == argument.partition("[")[0]]
    return any(f.severity == "error" or (f.severity == "question" and f.code != "open-choice") for f in about)


def _as_made(step: Step, made: dict[str, Call]) -> Step:
    return step.model_copy(update={"arguments": dict(made[step.id].arguments)}) if step.id in made else step


def _key(name: str) -> tuple[str, str]:
    table, _, id = name.partition("/")
    return table, id
