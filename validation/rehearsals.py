"""Rehearsing a domain's code in a worker, before a page runs the same code in the server.

A page needs states and outcomes, which are too large to send between processes. So it runs tools itself, and a tool
that loops or exits would end the page before it has shown the step to mend. Domain code is deterministic: what has
finished in a worker will finish here too. Each answer is remembered, so that nobody waits out a time limit twice.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any, NoReturn

from basics.values import Json, thaw
from domains.kit import Call, Case, Domain, State, Tool, ToolError
from domains.kit.loading import is_built_in
from domains.kit.state import Key
from domains.kit.tool_errors import ChoiceFailed
from parallel import Crash, run_one
from task_format import Task
from validation.crashes import TaskChain
from validation.replay import SetupError, Siblings
from validation.subject import Subject

_ANSWERS_KEPT = 1000
_crashes: dict[tuple[str, str], Crash | None] = {}


def rehearse_task(task: Task, domain: Domain, siblings: Siblings) -> Crash | None:
    """Return why a task's set-up and golden path can't safely be run, or None if they can."""
    chain = TaskChain.of(task, siblings)
    # The prompt is left out, so that an author who is typing one waits for nothing.
    calls = [(link.setup, [step.call for step in link.golden]) for link in (task, *chain.earlier.values())]
    return _rehearse(_play_task, domain, chain, repr((calls, task.customer, task.facts)))


def rehearse_call(call: Call, domain: Domain, state: State, case: Case) -> Crash | None:
    """Return why a call can't safely be judged and made, or None if it can."""
    changed_records = {key: thaw(record) for key, record in state.overlay.items()}
    item = (replace(call, arguments=thaw(call.arguments)), changed_records, case.customer, thaw(dict(case.facts)))
    return _rehearse(_play_call, domain, item, repr(item))


@lru_cache(maxsize=8)
def without_code(domain: Domain) -> Domain:
    """Return a stand-in for a domain, with no rules and with tools that refuse every call, to show a task with."""
    return replace(domain, declared={name: _refusing(tool) for name, tool in domain.tools.items()})


def _rehearse(work: Callable[[Domain, Any], None], domain: Domain, item: Any, description: str) -> Crash | None:
    if is_built_in(domain.folder):
        return None
    key = (domain.version, hashlib.sha256(description.encode(errors="replace")).hexdigest())
    with suppress(KeyError):
        return _crashes[key]
    crash = run_one(work, domain, item)
    if len(_crashes) >= _ANSWERS_KEPT:
        _crashes.clear()
    _crashes[key] = crash
    return crash


def _play_task(domain: Domain, chain: TaskChain) -> None:
    try:
        subject = Subject(chain.task, domain, chain.earlier)
    except SetupError:  # A page then shows the task without its set-up.
        subject = Subject(chain.task.model_copy(update={"setup": ()}), domain)
    for played in subject.steps:  # This runs the rules.
        _ask_choices(domain, played.outcome.before, played.outcome.call, played.case)


def _ask_choices(domain: Domain, state: State, call: Call, case: Case) -> None:
    """Run a call's choices, as a page will to put the step in words. It can do without one that only crashes."""
    for choice in domain.choices.get(call.tool, ()):
        entries = call.arguments.get(choice.of) if choice.kind == "each" else [None]
        if not isinstance(entries, list):
            entries = []
        with suppress(ChoiceFailed):
            domain.derive(choice, state, call, case)
            for entry in entries:
                domain.options(choice, state, call, case, entry)


def _play_call(domain: Domain, item: tuple[Call, dict[Key, Json], str | None, dict[str, Json]]) -> None:
    call, changed_records, customer, facts = item
    state = domain.start.with_records(changed_records)
    domain.judge(state, call, Case(customer, facts))
    domain.apply(state, call, setup=True)


def _refusing(tool: Tool) -> Tool:
    @wraps(tool.function)
    def refuse(*_: object, **__: object) -> NoReturn:
        raise ToolError("This step was not run, because the domain's code did not finish on this task.")

    return Tool(refuse, tool.kind, tool.actor, tool.says)
