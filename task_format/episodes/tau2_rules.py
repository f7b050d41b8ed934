"""What an imported τ² task says about playing and grading it, beyond Goldsmith's own fields."""

from basics.values import at_path
from task_format.model import Step, Task


def compared_arguments(task: Task, step: Step) -> list[str] | None:
    """Return the arguments on which a call has to match a golden step, or None if the task lists none."""
    path = ["tau2", "evaluation_criteria", "actions", step.id, "compare_args"]
    names = next(iter(at_path(task.imported, path)), None)
    return names if isinstance(names, list) else None


def customer_may_use(task: Task, tool: str) -> bool:
    """Return whether a task offers one of the customer's tools to them. A task that lists none offers all."""
    offered = next(iter(at_path(task.imported, "tau2.user_tools")), None)
    return not isinstance(offered, list) or tool in offered
