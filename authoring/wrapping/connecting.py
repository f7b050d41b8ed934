"""Connecting a wrapped domain to the Python that runs it on this machine."""

from pathlib import Path

from authoring.wrapping.describing import wrapping_from
from basics.errors import InputError
from basics.text_files import write_file
from basics.values import Json, leaves, sorted_json
from domains.kit import Domain
from domains.tau2_bridge import wrapping_of
from domains.tau2_bridge.connection import close_connections
from domains.tau2_bridge.process import LOADING, HelperProcess
from domains.tau2_bridge.pythons import python_at, remember_python
from domains.tau2_bridge.wrapping import WRAPPING_FILE


def connect_domain(domain: Domain, python: str | Path) -> bool:
    """Note which Python runs a wrapped domain on this machine, and return whether the code there is other code.

    If it is, `tau2.json` is brought up to date, which makes a new version. The data, policy and tasks stay.
    """
    old = wrapping_of(domain)
    if old is None:
        raise InputError(f"{domain.name} does not wrap a τ²-bench domain.", "Make one with `domain new --tau2`.")
    found = python_at(python)
    helper = HelperProcess(found, domain.settings.clock)
    described = helper.ask("describe", LOADING, name=old.name, options=old.options)
    if described["code"] == old.code:
        remember_python(old, found)
        close_connections()
        return False

    if _table_names(described["layouts"]) != _table_names(old.model_dump()["layouts"]):
        problem = f"τ²-bench's {old.name} has other tables in that Python."
        raise InputError(problem, "Wrap it again, in a new folder.", domain.folder)
    known = {tool.name for tool in old.tools}
    new = wrapping_from(old.name, described, known, {tool.name for tool in old.tools if tool.kind != "setup"})
    # A tool whose arguments are as they were keeps the ids that were marked in it.
    unchanged = {(tool.name, tool.actor, _without_marks(tool.parameters)): tool for tool in old.tools}
    tools = []
    for tool in new.tools:
        kept = unchanged.get((tool.name, tool.actor, _without_marks(tool.parameters)), tool)
        tools.append(tool.model_copy(update={"parameters": kept.parameters}))
    new = new.model_copy(update={"tools": tuple(tools), "layouts": old.layouts})
    remember_python(new, found)
    write_file(domain.path_of(WRAPPING_FILE) or domain.folder / WRAPPING_FILE, new.as_text())
    return True


def _table_names(layouts: Json) -> set[str]:
    return {collection["table"] for layout in layouts.values() for collection in layout["collections"]}


def _without_marks(parameters: Json) -> str:
    return sorted_json([(path, value) for path, value in leaves(parameters) if path[-1] != "x-ref"])
