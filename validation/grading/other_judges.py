"""How τ²-bench and τ-bench would score an episode, to compare with a grade and to check an export."""

from basics.values import at_path
from domains.kit import Episode, State, changed_records
from validation.grading.assertions import failed_assertions
from validation.grading.grader import Grader
from validation.grading.playing import Conversation


def passes_tau_bench(grader: Grader, episode: Episode) -> bool:
    """The very same database, and every required answer. How the conversation ended is not looked at."""
    conversation = grader.play(episode)
    return _identical(grader, conversation.end) and _communicates(grader, conversation)


def passes_tau2(grader: Grader, episode: Episode) -> bool:
    """The parts that the task is graded on, each as τ² checks it, leaving out its assertions for a language model."""
    conversation, task = grader.play(episode), grader.task
    calls = [outcome.call for _, outcome in conversation.outcomes]
    must_say_counts = "must_say" in task.grade_on and not at_path(task.imported, "tau2.uncounted")
    return (
        episode.ended == "finished"
        and ("state" not in task.grade_on or _identical(grader, conversation.end))
        and (not must_say_counts or _communicates(grader, conversation))
        and ("assertions" not in task.grade_on or not any(failed_assertions(task, grader.domain, conversation.end)))
        and (
            "calls" not in task.grade_on
            or all(
                any(
                    call.tool == step.tool
                    and (grader.domain.kind_of(step.tool) == "handoff" or call.arguments == step.arguments)
                    for call in calls
                )
                for step in task.golden
            )
        )
    )


def _identical(grader: Grader, end: State) -> bool:
    golden = grader.subject.replay.end
    # The grader's own comparison is looser and remembered, so it settles most cases for nothing.
    return grader.same(end, golden) and not changed_records(end, golden)


def _communicates(grader: Grader, conversation: Conversation) -> bool:
    """Each value is a substring of one message, in lower case and with the message's commas removed."""
    texts = [text.lower().replace(",", "") for _, text in conversation.said]
    return all(any(str(entry.value).lower() in text for text in texts) for entry in grader.task.must_say)
