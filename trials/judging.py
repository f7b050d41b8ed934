"""From a conversation, live or recorded, to its result: the grade and the labels."""

from dataclasses import replace
from typing import Any

from domains.kit import Domain, Episode
from domains.kit.conduct_rules import VERIFICATION_RULE, SharedRule, is_guarded_write, verified_at
from domains.kit.tool_errors import CodeStopped
from task_format import Task
from trials.conversation import Conversation
from trials.jobs import short_hash
from trials.results import LOST, TrialResult
from trials.triage import labels_of
from validation.grading import Grade, Grader, playing
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import Subject


def grade(task: Task, domain: Domain, episode: Episode, siblings: Siblings = NO_SIBLINGS) -> Grade:
    """Grade one conversation, and say whose fault a failure is. Raises `SetupError` if the task can't even start."""
    subject = Subject(task, domain, siblings)
    result = judged(Conversation.of(subject, episode.turns), ended=episode.ended, id="")
    if result.lost:
        return replace(Grader(subject).grade(episode), sure=False, fault=None)
    parts = (result.state, result.resolution, result.policy)
    return Grade(*parts, result.findings, result.sure, result.fault, result.questions)


def judged(talk: Conversation, *, ended: str, trial: int = 0, **facts: Any) -> TrialResult:
    """Grade and triage a conversation. `facts` are the fields that it can't tell, such as its id and its models."""
    task, domain, start = talk.subject.task, talk.domain, talk.subject.replay.start
    result = TrialResult(
        task=task.id,
        domain=domain.name,
        revision=task.revision,
        domain_version=domain.version,
        trial=trial,
        pressure=task.pressure,
        clause=task.tests,
        turns=tuple(talk.records),
        ended=ended,
        **facts,
    )
    if ended in LOST:
        return result
    graded = Grader(talk.subject).grade_played(playing.Conversation(start, talk.played, ended))
    end = domain.fingerprint(talk.state)
    result = result.model_copy(
        update={
            "state": graded.state,
            "resolution": graded.resolution,
            "policy": graded.policy,
            "passed": graded.passed,
            "sure": graded.sure,
            "findings": graded.findings,
            "questions": graded.questions,
            "unverified_writes": _unverified_writes(talk),
            "end_state": "" if end == domain.fingerprint(start) else short_hash(end),
        }
    )
    return result.model_copy(update={"labels": labels_of(talk, result)})


def judged_or_lost(talk: Conversation, *, ended: str, detail: str, **facts: Any) -> TrialResult:
    """Return what `judged` does. If the domain's code does not finish, the trial is lost, but its turns are kept."""
    try:
        return judged(talk, ended=ended, detail=detail, **facts)
    except CodeStopped as error:
        return judged(talk, ended="crash", detail=str(error), **facts)


def _unverified_writes(talk: Conversation) -> int:
    domain = talk.domain
    if not domain.settings.identity:
        return 0
    since = verified_at(talk.played, domain, talk.case.customer)
    # The domain's own rule exempts the writes that are part of verifying.
    rules = [rule for rule in domain.rules if isinstance(rule, SharedRule) and rule.name == VERIFICATION_RULE]
    exempt = [tool for rule in rules for tool in rule.exempt]
    count = 0
    for played in talk.played:
        for position, outcome in enumerate(played.outcomes):
            is_early = since is None or (played.index, position) < since
            if is_early and outcome.ok and is_guarded_write(domain, outcome, exempt):
                count += 1
    return count
