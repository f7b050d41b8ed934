"""Freeing a task from those that it starts after."""

from domains.kit import Domain
from task_format import After, Patch, Task, ToolCall
from validation.replay import Siblings


def on_its_own(task: Task, domain: Domain, siblings: Siblings) -> Task:
    """Return the task with the same start state, but with what the tasks before it do as its own set-up."""
    setup: list[After | Patch | ToolCall] = []
    if task.after:
        earlier = on_its_own(siblings[task.after], domain, siblings)
        setup += earlier.setup
        for step in earlier.golden:
            if domain.kind_of(step.tool) == "write" and not step.fails:
                setup.append(ToolCall(tool=step.tool, arguments=step.arguments, actor=step.actor))
    setup += [entry for entry in task.setup if not isinstance(entry, After)]
    return task.model_copy(update={"setup": tuple(setup)})
