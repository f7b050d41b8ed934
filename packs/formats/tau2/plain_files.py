"""A domain's plain files, in τ²'s data layout. They hold no code, so whoever uses them brings the tools.

τ² has tools of its own for retail and airline. Each task of those domains is tried against our copies of them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from authoring.sequels import on_its_own
from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Domain, State, built_in_domains, changed_records, load_domain
from domains.tau2_bridge import wrapping_of
from packs.formats.format import as_json
from packs.formats.strictness import doubts
from packs.formats.tau2.flight_times import with_flight_times
from packs.pack import Pack
from task_format import Patch, Task
from task_format.tau2 import from_tau2, to_tau2
from task_format.tau2.exporting import is_expressible
from validation.grading import Grader
from validation.replay import start_state
from validation.subject import Subject

TAU2_PREFIX = "tau2-"
_DATA_FILES = {"agent": "db.json", "customer": "user_db.json"}


class PlainFiles:
    """The plain files of one domain are gathered here, a task at a time."""

    def __init__(self, pack: Pack, domain: Domain) -> None:
        self.tasks: list[Json] = []
        self._pack, self._domain = pack, domain
        self._wrapping = wrapping_of(domain)
        self._theirs = None if self._wrapping else _counterpart(domain)

    def add(self, subject: Subject) -> Json:
        """Add a task, and return it as it is written. Return None if τ²'s set-up can't give its start state."""
        task = with_plain_setup(subject)
        if task is None:
            return None
        if "assertions" in task.grade_on and not all(map(is_expressible, task.assertions)):
            task = graded_on_state(task)
        self.tasks.append(to_tau2(task, self._domain))
        return self.tasks[-1]

    def warnings(self, grader: Grader, value: Json) -> list[str]:
        """Return what goes wrong with an added task under τ²'s own tools, if it has any for this domain."""
        if self._theirs is None:
            return []
        problems = [*_tried(grader, value, self._theirs), *doubts(self._pack, grader.task, self._domain, self._theirs)]
        return [f"This is about the plain files, run with τ²'s own tools. {problem}" for problem in problems]

    def files(self) -> dict[str, bytes]:
        """Return the tasks, the data and the policy, by file name."""
        files = {"tasks.json": as_json(self.tasks), "policy.md": self._domain.policy.text.encode()}
        if self._wrapping:
            for side, database in self._wrapping.databases(self._domain.start).items():
                files[_DATA_FILES[side]] = as_json(database, indent=None)
            return files
        data = self._domain.start.data()
        if self._theirs and self._theirs.name == f"{TAU2_PREFIX}airline":
            data["flights"] = with_flight_times(data["flights"])
        return {**files, "db.json": as_json(data, indent=None)}


def graded_on_state(task: Task) -> Task:
    """Return the task, graded on its end state as well."""
    if "state" in task.grade_on:
        return task
    return task.model_copy(update={"grade_on": ("state", *task.grade_on)})


def with_plain_setup(subject: Subject) -> Task | None:
    """Return the task with a set-up that τ² has: no chain, and patches before calls. None if none gives its start."""
    task, domain, start = subject.task, subject.domain, subject.replay.start
    for setup in (on_its_own(task, domain, subject.siblings).setup, _as_patch(start)):
        flat = task.model_copy(update={"setup": setup})
        try:
            to_tau2(flat, domain)  # Raises for a set-up that τ² can't express.
            if changed_records(start_state(flat, domain)) == changed_records(start):
                return flat
        except GoldsmithError:
            continue
    return None


def _as_patch(start: State) -> tuple[Patch, ...]:
    tables: dict[str, dict[str, Json]] = defaultdict(dict)
    for (table, id), record in start.overlay.items():
        tables[table][id] = record
    return (Patch(patch=tables),)


def _counterpart(domain: Domain) -> Domain | None:
    """The built-in domain that behaves as τ²'s tools do, on this domain's data."""
    if domain.name.startswith(TAU2_PREFIX) and domain.name in built_in_domains():
        return domain
    if TAU2_PREFIX + domain.name in built_in_domains():
        return replace(load_domain(TAU2_PREFIX + domain.name), data_file=domain.data_path)
    return None


def _tried(grader: Grader, value: Json, theirs: Domain) -> Iterator[str]:
    try:
        subject = Subject(from_tau2(value, theirs.name), theirs)
        end = subject.replay.end
    except GoldsmithError as error:
        yield f"It can't start. {error}"
        return
    if not subject.replays:
        yield "Its golden path fails, and τ² skips a failed step without a word."
    elif changed_records(end) != changed_records(grader.subject.replay.end):
        yield "It ends in another state than the one that was reviewed."
