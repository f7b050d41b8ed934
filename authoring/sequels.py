"""Freeing a task from those that it starts after."""

from domains.kit import Domain
from task_format import After, Patch, Task, ToolCall
from validation.replay import Siblings


def on_its_own(task: Task, domain: Domain, siblings: Siblings) -> Task:
    """With the same start state: what the tasks before it do becomes its own set-up."""
    before: list[After | Patch | ToolCall] = []
    if task.after:
        earlier = on_its_own(siblings[task.after], domain, siblings)
        writes = [step for step in earlier.golden if domain.kind_of(step.tool) == "write" and not step.fails]
        before = [*earlier.setup, *(ToolCall(tool=s.tool, arguments=s.arguments, actor=s.actor) for s in writes)]
    return task.model_copy(update={"setup": (*before, *(e for e in task.setup if not isinstance(e, After)))})
