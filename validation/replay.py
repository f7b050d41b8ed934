"""Replaying a task: its set-up, then its golden path."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import TypeAlias

from basics.errors import GoldsmithError
from basics.values import Json, patched, thaw
from domains.kit import Domain, Outcome, State, changed_records
from domains.tau2_bridge import prepared_for_task
from task_format import After, Patch, Task
from validation.links import LINKS_KEPT, Link

Siblings: TypeAlias = Mapping[str, Task]
"""The other tasks of the same domain, by id: where `after` is looked up."""
NO_SIBLINGS: Siblings = MappingProxyType({})


class SetupError(GoldsmithError):
    """A SetupError says that a task's start state can't be built."""


@dataclass(frozen=True)
class Replay:
    """A replay is what came of running a task's golden path from its start state."""

    start: State
    outcomes: tuple[Outcome, ...]
    """One for each golden step. A failed step changes nothing, and the path carries on."""

    @property
    def end(self) -> State:
        """Return the state after the last step."""
        if not self.outcomes:
            return self.start
        return self.outcomes[-1].after

    @property
    def changes(self) -> dict[str, Json]:
        """Return the records that the golden path changed."""
        return changed_records(self.end, self.start)


def replay(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> Replay:
    """Run the task's golden path on its start state, and return each step's outcome and the end state.

    Raises `SetupError` if the start state can't be built.
    """
    return _run(task, domain, start_state(task, domain, siblings))


def start_state(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> State:
    """Return the domain's data as it is after the tasks that this one follows, and after its own set-up."""
    earlier = earlier_tasks(task, siblings)
    chain = [task, *earlier]
    first = chain[-1]
    # The chain stops short of a task that starts from the domain's data only at a circle or at a missing task.
    if first.after is not None:
        ids = [link.id for link in chain]
        if first.after in ids:
            raise SetupError(f"The tasks {', '.join(ids)} follow each other in a circle.")
        raise SetupError(f"Task {first.id} starts after task {first.after}, which is not among the tasks given.")
    state = domain.start
    for link in reversed(earlier):
        state, failing_step = _end_of(Link(link), domain, state)
        if failing_step is not None:
            raise SetupError(f"Task {task.id} starts after task {link.id}, whose step {failing_step} fails.")
    return _set_up(task, domain, state)


@lru_cache(maxsize=LINKS_KEPT)
def _end_of(link: Link, domain: Domain, state: State) -> tuple[State, int | None]:
    """Return where an earlier task ends, and the number of its first write that fails, if one does."""
    played = _run(link.task, domain, _set_up(link.task, domain, state))
    for number, outcome in enumerate(played.outcomes, 1):
        if not outcome.ok and domain.kind_of(outcome.call.tool) != "read":
            return played.end, number
    return played.end, None


def earlier_tasks(task: Task, siblings: Siblings) -> tuple[Task, ...]:
    """Return the tasks that this one follows, nearest first. Its replay depends on no other sibling."""
    chain = {task.id: task}
    while (after := task.after) and after in siblings and after not in chain:
        task = siblings[after]
        chain[task.id] = task
    return tuple(chain.values())[1:]


def customer_of(task: Task, domain: Domain, outcomes: Sequence[Outcome]) -> str | None:
    """Return the task's customer.

    Where it names none, that is the first whom its golden path identifies, or else the one whose records it uses most.
    """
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
    if found:
        return found[0]
    return max(used, key=used.__getitem__, default=None)


def _run(task: Task, domain: Domain, start: State) -> Replay:
    outcomes = []
    state = start
    for step in task.golden:
        outcome = domain.apply(state, step.call)
        outcomes.append(outcome)
        state = outcome.after
    return Replay(start, tuple(outcomes))


def _set_up(task: Task, domain: Domain, state: State) -> State:
    state = prepared_for_task(domain, state, (step.call for step in task.golden))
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
