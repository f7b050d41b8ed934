"""The tasks and the trials from which `goldsmith generate` learns."""

import sys
from pathlib import Path

from authoring.generating.learning import HARD, pass_rates, within_band
from basics.english.plurals import counted
from basics.errors import InputError
from domains.kit import Domain
from goldsmith.cli.inputs.task_inputs import Domains, exit_on, stream_entries
from goldsmith.cli.terminal import printable
from task_format import LoadedTask, Task
from trials.result_files import read_results


def composed_tasks(path: Path, domain: Domain, domains: Domains) -> list[Task]:
    """Return the domain's composed tasks at a path, and say how many others were passed over."""
    items = list(stream_entries(path, domains))
    exit_on(item for item in items if isinstance(item, InputError))
    tasks = [item.task for item in items if isinstance(item, LoadedTask)]
    composed = [task for task in tasks if task.intent and task.domain == domain.name]
    if not composed:
        problem = f"There is no composed task of the domain {domain.name} here."
        raise InputError(problem, "For more like a task that was written by hand, use `goldsmith template`.", path)
    if others := len(tasks) - len(composed):
        note = f"Note: {path} has {counted(others, 'task')} with no intent or of another domain, passed over."
        print(printable(note), file=sys.stderr)
    return composed


def models_to_copy(tasks: list[Task], results: Path | None, band: tuple[float, float] | None) -> list[Task]:
    """Return the tasks to make more like: all of them or, given their trials, those with a pass rate in the band."""
    if results is None:
        return tasks
    rates = pass_rates(read_results(results, str(results)), tasks)
    if not rates:
        raise InputError("None of these trials is of the --like tasks as they are now.", "Run them again.", results)
    if untried := sum(task.id not in rates for task in tasks):
        print(f"Note: {counted(untried, 'task')} with no scored trial, passed over.", file=sys.stderr)
    low, high = band or (0, HARD)
    models = within_band(tasks, rates, low, high)
    if not models:
        raise InputError(f"No task has a pass rate from {low:g} to {high:g}.", "Give a wider --band.", results)
    return models
