"""What the commands that work on a workspace share."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.errors import InputError
from goldsmith.cli.inputs.reading_inputs import Readings
from goldsmith.cli.progress import ProgressLine
from goldsmith.cli.terminal import printable
from parallel import workers_for
from review_queue import TaskRef, Workspace
from review_queue.domains import catalog
from review_queue.review import checks, unfinished
from review_queue.tasks import search
from review_queue.tasks.importing import Imported
from task_format import Task
from validation.batch import Member
from validation.checker_version import checker_version
from validation.readings import Reading

if TYPE_CHECKING:
    from goldsmith.cli.inputs.task_inputs import Input

_RESULTS = {"kept": "kept as edited here", "conflict": "in conflict"}


class Arrivals:
    """Lets each task's domain into the workspace ahead of it, and keeps what could not be used."""

    def __init__(self, workspace: Workspace, reading_files: Sequence[Path] = ()) -> None:
        self.workspace = workspace
        self.readings = Readings(reading_files)
        self._readings_found: dict[TaskRef, list[Reading]] = {}
        self.errors: list[InputError] = []
        self._versions: dict[str, str | None] = {}

    def tasks(self, inputs: Iterable["Input | InputError"]) -> Iterator[Task]:
        try:
            for item in inputs:
                if isinstance(item, InputError):
                    self.errors.append(item)
                elif self._admits(item):
                    member = Member(item.task, item.domain, {}, item.entry.file, item.entry.place)
                    self._readings_found[TaskRef(item.task.domain, item.task.id)] = self.readings.of(member)
                    yield item.task
        except InputError as error:
            self.errors.append(error)

    def readings_of(self, task: Task) -> list[Reading]:
        """Return the readings of a task that `tasks` has yielded."""
        return self._readings_found.get(TaskRef(task.domain, task.id), [])

    def _admits(self, item: "Input") -> bool:
        name, version = item.domain.name, item.domain.version
        if name not in self._versions:
            self._versions[name] = None
            try:
                if catalog.admit(self.workspace, item.domain):
                    print(f"Note: {name} has changed, so all its tasks will be checked again.", file=sys.stderr)
                self._versions[name] = version
            except InputError as error:
                self.errors.append(error)
        if self._versions[name] not in (None, version):
            problem = f"These tasks use another version of {name}, or other data, than the ones before them."
            self.errors.append(InputError(problem, "Import them into a workspace of their own.", item.entry.file))
        return self._versions[name] == version


def import_summary(workspace: Workspace, results: Sequence[Imported], submitted: bool) -> Iterator[str]:
    tally = ", ".join(f"{n:,} {_RESULTS.get(kind, kind)}" for kind, n in Counter(r.result for r in results).items())
    yield f"{counted(len(results), 'task')} for {workspace.name}: {tally}."
    for result in results:
        if result.cost:
            yield f"  {result.ref.id}: {result.cost}"
    if readings := sum(result.readings for result in results):
        yield f"{counted(readings, 'new reading')} came with them."
    if submitted:
        refs = {result.ref for result in results}
        stages = Counter(task.stage for task in search.find(workspace, limit=None).items if task.ref in refs)
        yield f"By stage: {', '.join(f'{n:,} {stage}' for stage, n in stages.most_common())}."
    elif checks.waiting(workspace):
        yield "They are checked in the background once you open the workbench, with `goldsmith serve`."


def run_checks(workspace: Workspace, stage: str | None = None, scheduler: str | None = None) -> int:
    """Checks the tasks that wait, on every core or a cluster, with a count on the terminal."""
    catalog.refresh(workspace)
    checks.retry_crashed(workspace)
    with (
        workers_for(checks.waiting(workspace), scheduler, code_version=checker_version) as workers,
        ProgressLine("Checked") as progress,
    ):
        count = checks.run_waiting(workspace, workers, progress, stage=stage)
    note_on_hold(workspace)
    return count


def note_on_hold(workspace: Workspace) -> None:
    """Say which tasks are on hold, if any are."""
    if held := unfinished.on_hold(workspace):
        names = first_few([f"{ref.domain}/{ref.id}" for ref in held])
        note = f"Note: on hold, with approvals kept, because a check did not finish: {names}."
        print(printable(f"{note} `goldsmith worker --once` checks them again."), file=sys.stderr)
