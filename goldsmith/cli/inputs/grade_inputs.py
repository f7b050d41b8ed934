"""From RESULTS, --tasks, --domain and --db to each episode's grader."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from basics.errors import InputError
from goldsmith.cli.inputs.task_inputs import Domains
from task_format import Entry, Task, read_tasks
from task_format.episodes import Recording, read_episodes
from validation.grading import Grader
from validation.replay import SetupError
from validation.subject import Subject


class Graders:
    """Raises `InputError` at once if --domain or --db can't be used."""

    def __init__(self, results: Path, tasks: Path | None, domain: str | None, db: Path | None) -> None:
        self._domains, self._tasks = Domains(tasks or results, domain, db), tasks
        read = read_episodes(results, self._domains.default)
        self.recordings, self.errors = read.entries, read.errors
        self._given: dict[str, list[Entry]] = defaultdict(list)
        self._siblings: dict[str, dict[str, Task]] = defaultdict(dict)
        if tasks:
            loaded = read_tasks(tasks, self._domains.default, self._domains.named)
            self.errors += loaded.errors
            self.recordings = self.recordings if loaded.entries else []
            for entry in loaded.entries:
                self._given[entry.task.id].append(entry)
                self._siblings[entry.task.domain][entry.task.id] = entry.task

    def of(self, recording: Recording) -> Grader:
        """Raises `InputError` if the episode's task or its domain can't be used."""
        entry = self._entry(recording)
        try:
            domain = self._domains.of(replace(entry, data_file=entry.data_file or recording.data_file))
            return Grader(Subject(entry.task, domain, self._siblings[entry.task.domain]))
        except SetupError as error:
            raise InputError(str(error), "Correct the set-up.", entry.file, entry.place) from None
        except InputError as error:
            raise (error if error.file else InputError(error.problem, error.fix, entry.file)) from None

    def _entry(self, recording: Recording) -> Entry:
        id, where = recording.episode.task, (recording.file, recording.place)
        if not self._tasks:
            if recording.task:
                return Entry(recording.task, *where)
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
