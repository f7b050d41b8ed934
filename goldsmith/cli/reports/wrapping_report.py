"""What `domain new --tau2` prints."""

from collections.abc import Iterator
from pathlib import Path

from authoring.wrapping import Wrapped
from basics.english.lists import first_few
from basics.english.plurals import counted
from domains.tau2_bridge import wrapping_of
from goldsmith.cli.reports.domain_report import workbench_commands

_TASKS_NAMED = 3


def wrapped_lines(wrapped: Wrapped, folder: Path) -> Iterator[str]:
    """Yield what was made, what the user should know about it, and the next commands."""
    domain = wrapped.domain
    sizes = [f"{name} ({len(records):,})" for name, records in domain.start.base.tables.items()]
    agents, customers = len(domain.tools_of("agent")), len(domain.tools_of("customer"))
    yield f"Made the domain {domain.name} in {folder}."
    yield f"  Data:   {', '.join(sizes)}"
    yield f"  People: {domain.settings.customers or 'none. If a table holds them, name it in domain.toml.'}"
    yield f"  Tools:  {agents} of the agent's, {customers} of the customer's"
    yield f"  Policy: {counted(len(domain.policy.clauses), 'clause')}, none with a rule yet"
    yield f"  Clock:  always {domain.settings.clock:%Y-%m-%d %H:%M}; change it in domain.toml"
    yield f"  Tasks:  {len(wrapped.tasks):,}, in {folder / 'tasks'}"
    yield from _notes(wrapped)
    yield "Next:"
    yield from workbench_commands(domain, folder)


def _notes(wrapped: Wrapped) -> Iterator[str]:
    wrapping = wrapping_of(wrapped.domain)
    assert wrapping
    for key, value in wrapping.options.items():
        yield f"Note: it runs with {key}={value}. --option sets another value."
    if not wrapped.tasks and not wrapped.left_out:
        yield f"Note: it has no tasks. --task-set names one of {', '.join(wrapped.task_sets)}."
    for sentence in wrapped.left_out:
        yield f"Note: left out: {sentence}"
    if ids := wrapped.tried.failing:
        yield f"Note: the set-up or a write fails in {_tasks(ids)}."
    if ids := wrapped.tried.unrepeatable:
        yield (
            f"Note: a write uses the clock or random numbers in {_tasks(ids)}. Both are fixed here, "
            "but in τ²-bench the end state may differ from run to run."
        )
    if wrapped.has_own_comparison:
        yield (
            "Note: this domain compares databases in a way of its own, and Goldsmith compares them whole. "
            "List what does not count under [equivalence] in domain.toml."
        )


def _tasks(ids: list[str]) -> str:
    return f"{counted(len(ids), 'task')} ({first_few(ids, _TASKS_NAMED)})"
