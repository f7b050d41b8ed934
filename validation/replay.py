"""Replaying a task: its set-up, then its golden path."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypeAlias

from basics.errors import GoldsmithError
from basics.values import Json, patched, thaw
from domains.kit import Domain, Outcome, State, changed_records
from task_format import After, Patch, Task

Siblings: TypeAlias = Mapping[str, Task]
"""The other tasks of the same domain, by id: where `after` is looked up."""
NO_SIBLINGS: Siblings = MappingProxyType({})


class SetupError(GoldsmithError):
    """A task's start state can't be built."""


@dataclass(frozen=True)
class Replay:
    start: State
    outcomes: tuple[Outcome, ...]
    """One for each golden step. A failed step changes nothing, and the path carries on."""

    @property
    def end(self) -> State:
        return self.outcomes[-1].after if self.outcomes else self.start

    @property
    def changes(self) -> dict[str, Json]:
        """The records that the golden path changed."""
        return changed_records(self.end, self.start)


def replay(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> Replay:
    """Raises `SetupError` if the task can't even start."""
    return _run(task, domain, start_state(task, domain, siblings))


def start_state(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> State:
    """The domain's data, after the tasks that this one follows and its own set-up."""
    chain = {task.id: task}
    link = task
    while (earlier := link.after) is not None:
        if earlier in chain:
            raise SetupError(f"The tasks {', '.join(chain)} follow each other in a circle.")
        if earlier not in siblings:
            raise SetupError(f"Task {link.id} starts after task {earlier}, which is not among the tasks given.")
        link = chain[earlier] = siblings[earlier]
    state = domain.start
    for link in reversed(list(chain.values())[1:]):
        played = _run(link, domain, _set_up(link, domain, state))
        for number, outcome in enumerate(played.outcomes, 1):
            if not outcome.ok and domain.kind_of(outcome.call.tool) != "read":
                raise SetupError(f"Task {task.id} starts after task {link.id}, whose step {number} fails.")
        state = played.end
    return _set_up(task, domain, state)


def earlier_tasks(task: Task, siblings: Siblings) -> tuple[Task, ...]:
    """Those from whose end state it starts, nearest first: all of `siblings` that its replay can depend on."""
    chain = {task.id: task}
    while task.after and task.after in siblings and task.after not in chain:
        task = siblings[task.after]
        chain[task.id] = task
    return tuple(chain.values())[1:]


def customer_of(task: Task, domain: Domain, outcomes: Sequence[Outcome]) -> str | None:
    """The task's customer; where it names none, the one whom its golden path looks up or whose records it uses."""
    if task.customer or not domain.settings.customers:
        return task.customer
    identifying = {identity.tool for identity in domain.settings.identity}
    found: list[str] = []
    used: Counter[str] = Counter()
    for outcome in outcomes:
        if outcome.call.tool in identifying and outcome.ok:
            found += sorted(id for table, id in outcome.read if table == domain.settings.customers)
        if tool := domain.tools.get(outcome.call.tool):
            for _, ref, id in tool.references(outcome.call.arguments):
                for key in domain.resolve(outcome.before, ref, id)[:1]:
                    used.update(domain.owners(outcome.before, *key))
    return next(iter([*found, *(id for id, _ in used.most_common(1))]), None)


def _run(task: Task, domain: Domain, start: State) -> Replay:
    outcomes: list[Outcome] = []
    for step in task.golden:
        outcomes.append(domain.apply(outcomes[-1].after if outcomes else start, step.call))
    return Replay(start, tuple(outcomes))


def _set_up(task: Task, domain: Domain, state: State) -> State:
    for number, entry in enumerate(task.setup, 1):
        if isinstance(entry, Patch):
            for table, records in entry.patch.items():
                if table not in state.base.tables:
                    raise SetupError(f"Set-up {number} of task {task.id} patches {table}, which is not a table.")
                state = state.with_records(
                    {(table, id): patched(thaw(state.record(table, id)), patch) for id, patch in records.items()}
                )
        elif not isinstance(entry, After):
            outcome = domain.apply(state, entry.call, setup=True)
            if outcome.failure:
                raise SetupError(f"Set-up {number} of task {task.id} fails. {outcome.failure.message}")
            state = outcome.after
    return state
