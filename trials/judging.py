"""From a conversation, live or recorded, to its result: the grade and the labels."""

from typing import Any

from domains.kit.conduct_rules import VERIFICATION_RULE, verified_at
from trials.conversation import Conversation
from trials.jobs import short_hash
from trials.results import LOST, TrialResult
from trials.triage import labels_of
from validation.grading import Grader


def judged(talk: Conversation, *, ended: str, trial: int = 0, **facts: Any) -> TrialResult:
    """`facts` are the result's fields that the conversation can't tell, such as its id and its models."""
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
    grade = Grader(talk.subject).grade(talk.episode(trial, ended))
    end = domain.fingerprint(talk.state)
    result = result.model_copy(
        update={
            "state": grade.state,
            "resolution": grade.resolution,
            "policy": grade.policy,
            "passed": grade.passed,
            "sure": grade.sure,
            "findings": grade.findings,
            "unverified_writes": _unverified_writes(talk),
            "end_state": "" if end == domain.fingerprint(start) else short_hash(end),
        }
    )
    return result.model_copy(update={"labels": labels_of(talk, result)})


def _unverified_writes(talk: Conversation) -> int:
    domain, customer = talk.domain, talk.case.customer
    since = verified_at(talk.played, domain, customer) if domain.settings.identity else (-1, -1)
    ways = {way.tool for way in domain.settings.identity}
    turns = [
        turn
        for turn, outcome in talk.done("write")
        if outcome.call.actor == "agent"
        and outcome.call.tool not in ways
        and (since is None or (turn, talk.played[turn].outcomes.index(outcome)) < since)
    ]
    if turns and any(rule.name == VERIFICATION_RULE for rule in domain.rules):
        # The domain's own rule exempts the writes that are part of verifying.
        breaches = {r.turn for r in domain.judge_conduct(talk.played, talk.case) if r.rule == VERIFICATION_RULE}
        return sum(turn in breaches for turn in turns)
    return len(turns)
