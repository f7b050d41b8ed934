"""Conversations recorded elsewhere, graded and triaged like live trials."""

from collections.abc import Callable
from pathlib import PurePath

from basics.errors import InputError
from domains.kit import Domain
from task_format import Task
from task_format.episodes import Recording, episode_line, parse_episodes
from trials.conversation import Conversation
from trials.jobs import short_hash
from trials.judging import judged
from trials.result_files import holds_results, read_results
from trials.results import UNNAMED_CUSTOMER, TrialResult, Usage
from validation.replay import SetupError
from validation.subject import Subject

_KEPT = ("id", "trial", "agent", "customer", "settings", "seed", "prompts", "usage", "ended", "detail")


def result_of(recording: Recording, subject: Subject) -> TrialResult:
    """Grade and triage a recording. The tools' results in it are those of replaying its calls here."""
    episode = recording.episode
    agent = recording.models.get("agent") or PurePath(recording.file).name.split(".json")[0]
    return judged(
        Conversation.of(subject, episode.turns),
        id=short_hash([subject.task.revision, subject.domain.version, agent, episode_line(episode, "")]),
        trial=episode.trial,
        ended=episode.ended,
        detail=recording.warning,
        agent=f"recorded · {agent}",
        customer=recording.models.get("customer", UNNAMED_CUSTOMER),
        recorded_reward=recording.reward,
        usage={
            actor: Usage(**recording.spent[actor]._asdict()) if actor in recording.spent else Usage(cost=None)
            for actor in ("agent", "customer")
        },
    )


def regraded(result: TrialResult, subject: Subject) -> TrialResult:
    """Grade and triage a result afresh, from its turns alone."""
    kept = {name: getattr(result, name) for name in (*_KEPT, "recorded_reward")}
    talk = Conversation(subject)
    for record in result.turns:
        talk.asides += record.asides
        talk.take(record.turn)
    return judged(talk, **kept)


def results_from(
    content: bytes,
    name: str,
    domain_named: Callable[[str], Domain],
    subject_named: Callable[[str, str], Subject | None],
) -> list[tuple[Task, TrialResult]]:
    """Read an upload, all of it or none. Every grade is worked out afresh, whatever the file claims.

    `subject_named(domain, id)` finds a task that the file does not carry.
    """

    def known(domain: str | None, id: str) -> Subject:
        if subject := domain and subject_named(domain, id):
            return subject
        raise InputError(f"The file does not hold task {id}, and it is not here.", "Import the tasks first.", name)

    carried: dict[str, Subject] = {}

    def subject_of(recording: Recording) -> Subject:
        if recording.task_error:
            raise recording.task_error
        if (task := recording.task) is None:
            return known(recording.domain, recording.episode.task)
        if task.revision not in carried:
            carried[task.revision] = Subject(task, domain_named(task.domain))
        return carried[task.revision]

    found = []
    try:
        if holds_results(content, name):
            for result in read_results(content, name):
                subject = known(result.domain, result.task)
                if result.revision != subject.task.revision:
                    problem = f"These trials played another revision of task {result.task} than the one that is here."
                    raise InputError(problem, "Import that revision, or run the trials again.", name)
                found.append((subject.task, regraded(result, subject)))
            return found
        recordings = parse_episodes(content, name, find=domain_named)
        if recordings.errors:
            raise recordings.errors[0]
        subjects = ((recording, subject_of(recording)) for recording in recordings.entries)
        return [(subject.task, result_of(recording, subject)) for recording, subject in subjects]
    except SetupError as error:
        raise InputError(str(error), "Correct the set-up.", name) from None
