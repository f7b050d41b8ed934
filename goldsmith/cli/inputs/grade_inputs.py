"""From RESULTS, --tasks, --domain and --db to each episode's grader."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from basics.english.plurals import counted
from basics.errors import InputError
from domains.kit.tool_errors import CodeStopped
from goldsmith.cli.inputs.task_inputs import Domains, stream_entries
from goldsmith.cli.terminal import printable
from task_format import LoadedTask, Task
from task_format.entries import without_duplicates
from task_format.episodes import Recording, read_episodes
from trials.kept_answers import KeptAnswers, answers_beside
from trials.recorded import result_of
from trials.results import TrialResult
from trials.triage import reviewed
from validation.grading import Grader
from validation.replay import SetupError
from validation.subject import Subject


class Graders:
    """This finds the task of each recording. Raises `InputError` at once if --domain or --db can't be used.

    Warnings about the file are shown at once, so that they come before any score.
    """

    def __init__(self, results: Path, tasks: Path | None, domain: str | None, db: Path | None) -> None:
        self._domains, self._tasks = Domains(tasks or results, domain, db), tasks
        read = read_episodes(results, self._domains.default, self._domains.named)
        self.recordings, self.errors = read.entries, read.errors
        for warning in read.warnings:
            print(printable(f"Warning: {warning}"), file=sys.stderr)
        self.policies: dict[str, str] = {}
        """This holds the policy of each domain that has been used, by its name."""
        self._given: dict[str, list[LoadedTask]] = defaultdict(list)
        self._siblings: dict[str, dict[str, Task]] = defaultdict(dict)
        self._subjects: dict[tuple[str, str], Subject] = {}
        self._stopped: dict[str, InputError] = {}
        if tasks:
            self._read_tasks(tasks)

    def of(self, recording: Recording) -> Grader:
        """Return a recording's grader. Raises `InputError` if its task or its domain can't be used."""
        entry = self._entry(recording)
        if entry.task.revision in self._stopped:
            raise self._stopped[entry.task.revision].with_traceback(None)
        try:
            domain = self._domains.of(replace(entry, data_file=entry.data_file or recording.data_file))
            key = (entry.task.revision, domain.version)
            if key not in self._subjects:
                self._subjects[key] = Subject(entry.task, domain, self._siblings[entry.task.domain])
        except SetupError as error:
            raise InputError(str(error), "Correct the set-up.", entry.file, entry.place) from None
        except CodeStopped as error:
            problem = f"Task {entry.task.id} can't be graded. {error.problem}"
            self._stopped[entry.task.revision] = InputError(problem, error.fix, entry.file, entry.place)
            raise self._stopped[entry.task.revision] from None
        except InputError as error:
            raise (error if error.file else InputError(error.problem, error.fix, entry.file)) from None
        self.policies[domain.name] = domain.policy.text
        return Grader(self._subjects[key])

    def results(self) -> tuple[list[TrialResult], list[InputError]]:
        """Grade and triage every recording that can be, in file order, and return the errors too."""
        results, errors = [], list(self.errors)
        for recording in self.recordings:
            try:
                results.append(self._with_parts_if_lost(recording, self.result_of(recording)))
            except InputError as error:
                errors.append(error)
        return results, errors

    def result_of(self, recording: Recording) -> TrialResult:
        """Grade and triage one recording. Raises `InputError`, with its place, if that can't be done."""
        subject = self.of(recording).subject
        try:
            return result_of(recording, subject)
        except CodeStopped as error:
            problem = f"This conversation of task {subject.task.id} was not graded. {error.problem}"
            raise InputError(problem, error.fix, recording.file, recording.place) from None

    def _with_parts_if_lost(self, recording: Recording, result: TrialResult) -> TrialResult:
        """A lost conversation is not scored, but its line still says how far it got."""
        if not result.lost:
            return result
        grade = self.of(recording).grade(recording.episode)
        return result.model_copy(update={"state": grade.state, "policy": grade.policy, "findings": grade.findings})

    def _read_tasks(self, path: Path) -> None:
        for item in without_duplicates(stream_entries(path, self._domains)):
            if isinstance(item, InputError):
                self.errors.append(item)
            elif isinstance(item, LoadedTask):
                self._given[item.task.id].append(item)
                self._siblings[item.task.domain][item.task.id] = item.task
        if not self._given:
            self.recordings = []
            self.errors = self.errors or [
                InputError("There are no tasks here.", "Name the tasks that were played.", path)
            ]

    def _entry(self, recording: Recording) -> LoadedTask:
        id, where = recording.episode.task, (recording.file, recording.place)
        if not self._tasks:
            if recording.task:
                return LoadedTask(recording.task, *where)
            fix = "Name the tasks with --tasks."
            raise recording.task_error or InputError(f"The file does not hold task {id}.", fix, recording.file)
        entries = self._given.get(id, [])
        if len(entries) > 1:
            entries = [e for e in entries if e.task.domain == (recording.domain or self._domains.default)] or entries
        if not entries:
            raise InputError(f"Task {id} is not in {self._tasks}.", "Name the tasks that were played.", *where)
        if len(entries) > 1:
            names = " and ".join(entry.task.domain for entry in entries)
            raise InputError(f"There is a task {id} in {names}.", "Name the tasks of one domain only.", *where)
        return entries[0]


def with_answers(results: Iterable[TrialResult], kept: Sequence[KeptAnswers]) -> dict[str, TrialResult]:
    """Return each trial once, by its id, with the kept answers and the labels that take several trials."""
    once = {result.id: result for result in results}
    for answers in kept:
        applied = {id: answers.applied_to(result) for id, result in once.items()}
        if count := sum(applied[id] is not result for id, result in once.items()):
            print(printable(f"Used the answers in {answers.file} for {counted(count, 'grade')}."), file=sys.stderr)
        if others := answers.count_about_others(once.values()):
            note = f"Note: no question here matches {counted(others, 'answer')} in {answers.file}."
            print(printable(f"{note} An answer holds only for the same task and conversation."), file=sys.stderr)
        once = applied
    return {result.id: result for result in reviewed(once.values())}


def require_answers(given: Path | None) -> None:
    """Raise `InputError` if --answers names a file that is not there."""
    if given and not given.is_file():
        raise InputError("There is no such file of answers.", "Check the path.", given)


def with_kept_answers(results: Iterable[TrialResult], files: Sequence[Path], given: Path | None) -> list[TrialResult]:
    """Return results with the answers that are kept beside their files, or in the `given` file."""
    require_answers(given)
    places = [given] if given else dict.fromkeys(map(answers_beside, files))
    return list(with_answers(results, [KeptAnswers(place) for place in places]).values())
