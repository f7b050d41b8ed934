"""How τ²-bench and τ-bench would score an episode, to compare with a grade and to check an export."""

from basics.values import at_path
from domains.kit import Call, Episode, State, changed_records
from task_format import Step
from task_format.episodes.tau2_rules import compared_arguments
from validation.grading.assertions import failed_assertions
from validation.grading.grader import Grader
from validation.grading.playing import Conversation


def passes_tau_bench(grader: Grader, episode: Episode) -> bool:
    """Return whether τ-bench would pass an episode: it wants the very same database, and every required answer."""
    conversation = grader.play(episode)
    return _identical(grader, conversation.end) and _communicates(grader, conversation)


def passes_tau2(grader: Grader, episode: Episode) -> bool:
    """Return whether τ² would pass an episode, leaving out its assertions for a language model."""
    conversation, task = grader.play(episode), grader.task
    calls = [outcome.call for _, outcome in conversation.outcomes]
    must_say_counts = "must_say" in task.grade_on and not at_path(task.imported, "tau2.uncounted")
    return (
        episode.ended == "finished"
        and ("state" not in task.grade_on or _identical(grader, conversation.end))
        and (not must_say_counts or _communicates(grader, conversation))
        and ("assertions" not in task.grade_on or not any(failed_assertions(task, grader.domain, conversation.end)))
        and ("calls" not in task.grade_on or all(_is_called(grader, step, calls) for step in task.steps))
    )


def _is_called(grader: Grader, step: Step, calls: list[Call]) -> bool:
    """τ² compares the arguments that the task lists, or else all that the call gives.

    An export lists none for a transfer, so only a task that came from τ² can demand its very words.
    """
    names = compared_arguments(grader.task, step)
    if names is None and grader.domain.kind_of(step.tool) == "handoff" and "tau2" not in grader.task.imported:
        names = []
    for call in calls:
        compared = call.arguments if names is None else names
        if call.tool == step.tool and all(call.arguments.get(name) == step.arguments.get(name) for name in compared):
            return True
    return False


def _identical(grader: Grader, end: State) -> bool:
    golden = grader.subject.replay.end
    # The grader's own comparison is looser and remembered, so it settles most cases for nothing.
    return grader.same(end, golden) and not changed_records(end, golden)


def _communicates(grader: Grader, conversation: Conversation) -> bool:
    """Return whether each value is a substring of one message, in lower case and without commas."""
    texts = [text.lower().replace(",", "") for _, text in conversation.said]
    return all(any(str(entry.value).lower() in text for text in texts) for entry in grader.task.must_say)
