"""Choosing the domain of a τ² or τ-bench task, where the user has named none."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from basics.errors import InputError
from basics.values import Json, at_path
from domains.kit import Domain, built_in_domains, load_domain
from domains.tau2_bridge import SUPPORTED_TAU2_DOMAINS, wrapping_of
from task_format.documents import Document
from task_format.finding_domains import DomainFinder

_IN_BOTH = ("telecom",)
"""τ²-bench and Goldsmith each have a domain of this name, with unrelated tools and data."""


@cache
def _built_in() -> frozenset[str]:
    return frozenset(built_in_domains())


def default_domain(named: str | None, document: Document, find: DomainFinder | None) -> str:
    """Return the domain of a task that was given none, from the name in the task or that of its folder."""
    name = named or Path(document.file).parent.name
    if f"tau2-{name}" in _built_in():
        return f"tau2-{name}"
    if named in _built_in() and (named not in _IN_BOTH or _is_written_for(load_domain(name), document.value)):
        return name
    if name and (wrapped := wrapped_domain(f"tau2-{name}", find)):
        return wrapped.name
    if named:
        return f"tau2-{named}"
    # This names no task, so that it is shown once for a file.
    fix = f"Name it with --domain. {SUPPORTED_TAU2_DOMAINS}"
    raise InputError("The tasks in this file do not name their domain.", fix, document.file)


def _is_written_for(domain: Domain, value: Json) -> bool:
    """Return whether every call of a τ² task fits a domain's tools, and one of them is more than a transfer."""
    calls = at_path(value, "initial_state.initialization_actions.*")
    calls += at_path(value, "evaluation_criteria.actions.*") + at_path(value, "evaluation_criteria.env_assertions.*")
    kinds = set()
    for call in calls:
        tool = domain.tools.get(call.get("func_name") or call.get("name"))
        if tool is None or tool.misfit(call.get("arguments") or {}, check_types=False):
            return False
        kinds.add(tool.kind)
    return bool(kinds - {"handoff"})


def wrapped_domain(name: str, find: DomainFinder | None) -> Domain | None:
    """Return the domain of this name, if it can be found and is a wrapped one."""
    if find and name not in _built_in():
        with suppress(InputError):
            if wrapping_of(domain := find(name)):
                return domain
    return None
