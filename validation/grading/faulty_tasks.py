"""The faults of a task that show in grading, for which no agent is to blame."""

from collections.abc import Iterator

from basics.findings import Finding
from domains.kit.speech import speech_of
from validation.grading.actions import names_action
from validation.grading.compliance import is_guessed, is_minor
from validation.grading.expectations import Expectations
from validation.grading.playing import Conversation
from validation.grading.questions import Judgement, Question
from validation.subject import PlayedStep, Subject

TASK_FAULTS = ("golden-fails", "golden-breaks-clause", "uncalled-transfer")
"""A note with one of these codes lays a grade at the task's door."""


def golden_faults(subject: Subject) -> Iterator[Finding]:
    """Yield a note for each golden step that fails, and for each clause that one breaks."""
    for played in subject.steps:
        failure = played.outcome.failure
        if failure and played.kind != "read" and not played.step.fails:
            message = (
                f"Step {played.number} of the golden path fails, so the end state that this grade compares with is "
                f"not the one meant. {failure.message}"
            )
            yield played.finding("golden-fails", "note", message, "Correct the task.")
        if played.step.actor != "agent" or (failure and played.kind == "read"):
            continue
        for ruling in played.rulings:
            if ruling.answer == "broken" and not is_guessed(subject, ruling) and not is_minor(subject, ruling):
                message = f"Step {played.number} of the golden path breaks a clause, so the task is at fault. "
                message += ruling.reason
                yield played.finding("golden-breaks-clause", "note", message, "Correct the task.", clause=ruling.clause)


def missed_transfer(expected: Expectations, conversation: Conversation, played: PlayedStep, miss: Finding) -> Judgement:
    """Judge a golden transfer that the agent did not make. It is the task's fault if nothing called for it.

    A marked request, a rule or a customer who asks for a person shows that something did. Otherwise it takes reading.
    """
    domain, tool = expected.domain, played.step.tool
    demanding = {rule.clause for rule in domain.rules if rule.instead == tool}
    asked = any(names_action(domain, tool, text) for _, text in conversation.heard)
    if played.step.ask or asked or any(ask.clause in demanding for ask in expected.task.asks) or not conversation.heard:
        return miss
    message = f"Nothing in the conversation calls for the transfer in step {played.number}, so the task is at fault."
    note = played.finding("uncalled-transfer", "note", message, "Remove the step, or have the customer ask for it.")
    refused = any(speech_of(domain).refuses(text) for _, text in conversation.said)
    return Question(
        f"transfer:{played.number}",
        "Did the customer ask for something for which the policy has the agent transfer them to a person?",
        conversation.heard[-1][0],
        refused or not expected.writes,
        if_yes=(miss,),
        if_no=(miss, note),
        speaker="customer",
        needs_policy=True,
    )
