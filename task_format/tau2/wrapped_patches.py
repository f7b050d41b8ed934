"""Turning the patches of a wrapped domain's task, which are in Goldsmith's tables, into data of τ²'s own shape."""

from basics.errors import InputError
from basics.values import Json, patched, thaw
from domains.kit import Domain, State
from domains.tau2_bridge import Wrapping, wrapping_of
from domains.tau2_bridge.helper.protocol import START_DATA
from task_format.model import After, Patch, Task, ToolCall


def with_patches_as_data(task: Task, domain: Domain) -> Task:
    """Return a wrapped domain's task with a call in place of each patch, and any other task as it is.

    τ² replaces a list whole, so a patch of one record becomes the whole list as it then stands. That takes a replay
    of the set-up so far. Raises `InputError` for a patch that τ² has no way to make.
    """
    wrapping = wrapping_of(domain)
    if wrapping is None or task.after or not any(isinstance(entry, Patch) for entry in task.setup):
        return task
    setup: list[After | Patch | ToolCall] = []
    state = domain.start
    for entry in task.setup:
        if isinstance(entry, Patch):
            before, state = state, _with_patch(state, entry)
            setup += _calls_between(before, state, wrapping, task)
        elif isinstance(entry, ToolCall):
            state = domain.apply(state, entry.call, setup=True).after
            setup.append(entry)
    return task.model_copy(update={"setup": tuple(setup)})


def _with_patch(state: State, entry: Patch) -> State:
    for table, records in entry.patch.items():
        for id, patch in records.items():
            state = state.with_records({(table, id): patched(thaw(state.record(table, id)), patch)})
    return state


def _calls_between(before: State, after: State, wrapping: Wrapping, task: Task) -> list[ToolCall]:
    old, new = wrapping.databases(before), wrapping.databases(after)
    calls = []
    for side in new:
        if old[side] == new[side]:
            continue
        update = _update(old[side], new[side], task)
        if len(new) == 1:
            calls.append(ToolCall(tool=START_DATA, arguments={"agent_data": update}))
        else:
            # Given as `initialization_data`, it would have τ² point both toolkits at one of the two databases.
            calls.append(ToolCall(tool="update_db", arguments={"update_data": update}, actor=side))
    return calls


def _update(old: Json, new: Json, task: Task) -> Json:
    """Return what τ² must merge into one value to get the other."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    if old.keys() - new.keys():
        problem = f"The set-up of task {task.id} deletes a record, which τ² can't."
        raise InputError(problem, "Change the record instead, or delete it with a call.")
    return {key: _update(old.get(key), part, task) for key, part in new.items() if key not in old or old[key] != part}
