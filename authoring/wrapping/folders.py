"""Writing the folder of a wrapped domain, whole or not at all, and connecting it to a Python."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from authoring.foreign_keys import Tables
from authoring.new_domain import with_clause_ids
from authoring.new_domain.drafted_tools import quoted
from authoring.wrapping.describing import tools_used, wrapping_from
from authoring.wrapping.guessing import customers_table, owner_fields, with_ids_marked
from authoring.wrapping.trying import Tried, try_tasks
from basics.english.plurals import singular
from basics.errors import InputError
from basics.text_files import write_file
from basics.values import Json, leaves, sorted_json
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.data_files import data_text
from domains.tau2_bridge import Wrapping, wrapping_of
from domains.tau2_bridge.connection import close_connections, connection_to
from domains.tau2_bridge.process import HelperProcess
from domains.tau2_bridge.pythons import python_at, remember_python
from domains.tau2_bridge.wrapping import WRAPPING_FILE
from task_format import Task
from task_format.converting import write_tasks
from task_format.documents import Document
from task_format.tau2.importing import tau2_task

_TOOLS_FILE = '''"""The tools are τ²-bench's own, and run in its Python. tau2.json describes them."""

from domains.tau2_bridge import wrapped_tools

TOOLS = wrapped_tools(__file__)
'''
_LOADING = "while loading the domain"


@dataclass(frozen=True)
class Wrapped:
    """This is what came of wrapping a domain."""

    domain: Domain
    tasks: Sequence[Task]
    tried: Tried
    left_out: Sequence[str] = field(default_factory=list)
    """Each of these sentences is about a task that could not be brought."""
    task_sets: Sequence[str] = ()
    """These are the names of all the task sets that τ² has."""
    has_own_comparison: bool = False
    """If this is set, the domain has its own idea of which databases are the same, and Goldsmith does not follow it."""


def wrap_domain(
    folder: Path,
    tau2: str,
    python: str | Path,
    *,
    options: Mapping[str, Json] | None = None,
    task_set: str | None = None,
    customers: str | None = None,
    clock: datetime | None = None,
) -> Wrapped:
    """Write a domain that runs the τ² domain of this name, with its tasks. Raises `GoldsmithError`."""
    name = _name_for(folder)
    found = python_at(python)
    clock = clock or datetime.now().replace(second=0, microsecond=0)
    helper = HelperProcess(found, clock)
    described = helper.ask("describe", _LOADING, name=tau2, options=dict(options or {}))
    listed = helper.ask("tasks", "while loading the tasks", name=task_set or tau2)
    if task_set and task_set not in listed["sets"]:
        raise InputError(f"τ²-bench has no task set {task_set}.", f"It has {', '.join(listed['sets'])}.")
    tables = described["tables"]
    if customers and customers not in tables:
        raise InputError(f"There is no table {customers}.", f"The tables are {', '.join(tables)}.")

    with tempfile.TemporaryDirectory(prefix="goldsmith-wrapping-") as scratch:
        files = {
            "domain.toml": _settings(name, tau2, clock, tables, customers or customers_table(tables)),
            "policy.md": _with_clause_ids(described["policy"], Path(scratch)),
            "db.json": data_text(tables),
            "tools.py": _TOOLS_FILE,
        }
        # The tasks can be read only with a domain, and they decide some of its tools. So it is drafted twice.
        bare = _drafted(Path(scratch, "bare"), files, wrapping_from(tau2, described, (), ()))
        tasks, left_out = _imported(listed, bare)
        wrapping = wrapping_from(tau2, described, *tools_used(tasks))
        connection_to(wrapping, clock).adopt(helper)
        remember_python(wrapping, found)
        tried = try_tasks(tasks, _drafted(Path(scratch, "full"), files, wrapping))

    wrapping = wrapping.model_copy(update={"tools": with_ids_marked(wrapping.tools, tables, tried.outcomes)})
    _write(folder, files | {WRAPPING_FILE: _as_text(wrapping)}, tasks)
    return Wrapped(load_domain(folder), tasks, tried, left_out, listed["sets"], described["has_own_comparison"])


def connect_domain(domain: Domain, python: str | Path) -> bool:
    """Note which Python runs a wrapped domain on this machine, and return whether the code there is other code.

    If it is, `tau2.json` is brought up to date, which makes a new version. The data, policy and tasks stay.
    """
    old = wrapping_of(domain)
    if old is None:
        raise InputError(f"{domain.name} does not wrap a τ²-bench domain.", "Make one with `domain new --tau2`.")
    found = python_at(python)
    helper = HelperProcess(found, domain.settings.clock)
    described = helper.ask("describe", _LOADING, name=old.name, options=old.options)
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
        if kept := unchanged.get((tool.name, tool.actor, _without_marks(tool.parameters))):
            tool = tool.model_copy(update={"parameters": kept.parameters})
        tools.append(tool)
    new = new.model_copy(update={"tools": tuple(tools), "layouts": old.layouts})
    remember_python(new, found)
    write_file(domain.path_of(WRAPPING_FILE) or domain.folder / WRAPPING_FILE, _as_text(new))
    return True


def _table_names(layouts: Json) -> set[str]:
    return {collection["table"] for layout in layouts.values() for collection in layout["collections"]}


def _without_marks(parameters: Json) -> str:
    return sorted_json([(path, value) for path, value in leaves(parameters) if path[-1] != "x-ref"])


def _name_for(folder: Path) -> str:
    """Return the name of the domain in a folder. It is the folder's own, unless a built-in domain has that."""
    name = folder.resolve().name.replace("_", "-")
    if name in built_in_domains():
        name = f"{name}-wrapped" if name.startswith("tau2-") or f"tau2-{name}" in built_in_domains() else f"tau2-{name}"
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,59}", name):
        fix = "Use up to 60 small letters, digits and hyphens, as in car-hire."
        raise InputError(f"“{name}” can't name a domain.", fix)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("This exists already.", "Choose another name, or move it away.", folder)
    return name


def _settings(name: str, tau2: str, clock: datetime, tables: Tables, customers: str) -> str:
    lines = [
        "format = 1",
        f"name = {quoted(name)}",
        f"title = {quoted(f'τ²-bench {tau2}')}",
        "# The domain's code sees this time whenever it reads the clock.",
        f"clock = {clock.isoformat()}",
        "# τ²-bench hands a tool its arguments whatever their types.",
        "check_types = false",
        f"customers = {quoted(customers)}",
        "",
        "[tables]",
    ]
    owners = owner_fields(tables, customers)
    for table in tables:
        keys = [f"noun = {quoted(singular(table).replace('_', ' '))}"]
        if table in owners:
            keys.append(f"owner = {quoted(owners[table])}")
        lines.append(f"{quoted(table)} = {{ {', '.join(keys)} }}")
    return "\n".join(lines) + "\n"


def _with_clause_ids(policy: str, scratch: Path) -> str:
    """Return the policy with an id on each clause. One that has no clauses to find stays as it is."""
    file = scratch / "policy.md"
    write_file(file, policy)
    try:
        return with_clause_ids(file)
    except InputError:
        return policy


def _as_text(wrapping: Wrapping) -> str:
    return json.dumps(wrapping.model_dump(mode="json"), ensure_ascii=False, indent=2) + "\n"


def _drafted(folder: Path, files: Mapping[str, str], wrapping: Wrapping) -> Domain:
    folder.mkdir()
    for name, text in {**files, WRAPPING_FILE: _as_text(wrapping)}.items():
        write_file(folder / name, text)
    return load_domain(folder)


def _imported(listed: Json, domain: Domain) -> tuple[list[Task], list[str]]:
    """Return the tasks that can be read, and a sentence on each that can't."""
    tasks: dict[str, Task] = {}
    left_out = [f"Task {id}: τ²-bench itself refuses it." for id in listed["refused"]]
    for value in listed["tasks"]:
        document = Document({"evaluation_criteria": None, **value}, place=f"Task {value['id']}")
        try:
            task = tau2_task(document, domain.name, lambda _: domain)
        except InputError as error:
            left_out.append(str(error))
            continue
        if tasks.setdefault(task.id, task) is not task:
            left_out.append(f"Task {task.id}: An earlier task has this id too.")
    return list(tasks.values()), left_out


def _write(folder: Path, files: Mapping[str, str], tasks: Sequence[Task]) -> None:
    draft = folder.resolve().with_name(f".{os.urandom(8).hex()}.partial")
    try:
        (draft / "tasks").mkdir(parents=True)
        for name, text in files.items():
            write_file(draft / name, text)
        write_tasks(tasks, draft / "tasks", "folder")
        if folder.is_dir():
            for path in list(draft.iterdir()):
                path.rename(folder / path.name)
        else:
            draft.rename(folder)
    except OSError as error:
        raise InputError(f"The folder can't be written ({error.strerror}).", "Check the path.", folder) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
