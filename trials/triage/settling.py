"""Applying answers to the questions of a stored grade. Nothing is replayed, so the domain's data is not needed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from trials.results import Label, TrialResult
from trials.triage.agent_faults import of_words
from trials.triage.task_faults import noted_faults
from validation.grading.questions import Question, findings_of, is_sure, parts_passed


@dataclass(frozen=True)
class Answer:
    """An answer is a reader's or a person's yes or no to one question."""

    is_yes: bool
    by: str
    quote: str = ""


def settled(result: TrialResult, answers: Mapping[str, Answer]) -> TrialResult:
    """Return a result with these answers, by question key, and with the grade and the labels that follow."""
    if not any(question.key in answers for question in result.questions):
        return result
    questions = tuple(_answered(question, answers.get(question.key)) for question in result.questions)
    proved = [finding for finding in result.findings if "question" not in finding.evidence]
    findings = sorted([*proved, *findings_of(questions)], key=lambda finding: finding.severity != "error")
    resolution, policy = parts_passed(findings)
    updated = result.model_copy(
        update={
            "questions": questions,
            "findings": tuple(findings),
            "resolution": resolution,
            "policy": policy,
            "passed": resolution and policy,
            "sure": is_sure(findings, questions),
        }
    )
    changed = [new for old, new in zip(result.questions, questions, strict=True) if old.findings != new.findings]
    return updated.model_copy(update={"labels": _relabelled(updated, changed)}) if changed else updated


def _answered(question: Question, answer: Answer | None) -> Question:
    if answer is None:
        return question
    return replace(question, answer=answer.is_yes, answered_by=answer.by, quote=answer.quote)


def _relabelled(result: TrialResult, changed: list[Question]) -> tuple[Label, ...]:
    """Drop the labels that rested on a wrong guess, and add those that the answers call for."""
    keys = {question.key for question in changed}
    labels = [label for label in result.labels if label.question not in keys]
    if result.passed:
        # With no failure left, there is none to explain. What the customer made up, it still made up.
        labels = [label for label in labels if label.code == "made-up-value"]
    elif result.policy:
        labels = [label for label in labels if label.fault != "false_pass"]
    labels += noted_faults(result)
    if not any(label.fault == "task" for label in labels):
        for question in changed:
            labels += [of_words(finding, question.turn) for finding in question.findings if finding.severity == "error"]
    first = {label.key: label for label in reversed(labels)}
    return tuple(sorted(first.values(), key=lambda label: (label.turn, label.code)))
