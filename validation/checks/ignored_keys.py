"""Keys in an imported τ² task that τ² passes over, so that what its author wrote there has no effect."""

from collections.abc import Iterator

from basics.errors import InputError
from basics.findings import Finding, Location
from task_format.tau2 import to_tau2
from task_format.tau2.shape import ignored_keys
from validation.subject import Subject


def ignored_tau2_keys(subject: Subject) -> Iterator[Finding]:
    """Report each key that the task brought from its τ² file and that τ² does not know."""
    if "tau2" not in subject.task.imported:
        return
    try:
        value = to_tau2(subject.task)
    except InputError:
        # The task has been edited into one that τ² can't hold, so its τ² file no longer matters.
        return
    for ignored in ignored_keys(value):
        key = ".".join(str(part) for part in ignored.path)
        message = f"The task's τ² file has the key {key}, which τ²-bench ignores, so it has no effect."
        location = Location(values=(key,))
        if ignored.meant:
            yield Finding("ignored-key", "question", message, f"Did you mean {ignored.meant}?", location=location)
        else:
            yield Finding("ignored-key", "note", message, "If it matters, put it in the task.", location=location)
