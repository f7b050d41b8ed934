"""Writing the folder of a wrapped domain from what τ² says of it."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from authoring.foreign_keys import Tables
from authoring.new_domain import with_clause_ids
from authoring.new_domain.drafted_tools import quoted
from authoring.new_domain.folders import check_name_and_folder, drafting, name_of
from authoring.wrapping.describing import tools_used, wrapping_from
from authoring.wrapping.guessing import customers_table, owner_fields, with_ids_marked
from authoring.wrapping.trying import Tried, try_tasks
from basics.english.plurals import singular
from basics.errors import InputError
from basics.text_files import write_file
from basics.values import Json
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.data_files import data_text
from domains.kit.policy import parse_policy
from domains.tau2_bridge import Wrapping
from domains.tau2_bridge.connection import connection_to
from domains.tau2_bridge.process import LOADING, HelperProcess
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


@dataclass(frozen=True)
class Wrapped:
    """This is what came of wrapping a domain."""

    domain: Domain
    tasks: Sequence[Task]
    tried: Tried
    left_out: Sequence[str]
    """Each of these sentences is about a task that could not be brought."""
    task_sets: Sequence[str]
    """These are the names of all the task sets that τ² has."""
    has_own_comparison: bool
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
    check_name_and_folder(name, folder)
    found = python_at(python)
    clock = clock or datetime.now().replace(second=0, microsecond=0)
    helper = HelperProcess(found, clock)
    described = helper.ask("describe", LOADING, name=tau2, options=dict(options or {}))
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
        bare = _loaded_from(Path(scratch, "bare"), files, wrapping_from(tau2, described, (), ()))
        tasks, left_out = _imported(listed, bare)
        wrapping = wrapping_from(tau2, described, *tools_used(tasks))
        connection_to(wrapping, clock).adopt(helper)
        remember_python(wrapping, found)
        tried = try_tasks(tasks, _loaded_from(Path(scratch, "full"), files, wrapping))

    wrapping = wrapping.model_copy(update={"tools": with_ids_marked(wrapping.tools, tables, tried.outcomes)})
    with drafting(folder, files | {WRAPPING_FILE: wrapping.as_text()}) as draft:
        write_tasks(tasks, draft / "tasks", "folder")
    return Wrapped(load_domain(folder), tasks, tried, left_out, listed["sets"], described["has_own_comparison"])


def _name_for(folder: Path) -> str:
    """Return the name of the domain in a folder. It is the folder's own, unless a built-in domain has that."""
    name, built_in = name_of(folder), built_in_domains()
    if name not in built_in:
        return name
    if name.startswith("tau2-") or f"tau2-{name}" in built_in:
        return f"{name}-wrapped"
    return f"tau2-{name}"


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
        noun = table if table.endswith("_data") else singular(table)
        keys = [f"noun = {quoted(noun.replace('_', ' '))}"]
        if table in owners:
            keys.append(f"owner = {quoted(owners[table])}")
        lines.append(f"{quoted(table)} = {{ {', '.join(keys)} }}")
    return "\n".join(lines) + "\n"


def _with_clause_ids(policy: str, scratch: Path) -> str:
    """Return the policy with an id on each clause. One that has no clauses to find stays as it is."""
    lines = policy.splitlines()
    for number, line in enumerate(lines):
        # A word in brackets at the start of a line would be taken for an id, and may well come twice.
        if parse_policy(line).clauses and _has_repeated_ids(policy):
            start = re.search(r"[*`\\]*\[", line)
            assert start
            lines[number] = f"{line[: start.start()]}[line-{number + 1}] {line[start.start() :]}"
    file = scratch / "policy.md"
    write_file(file, "\n".join(lines))
    try:
        return with_clause_ids(file)
    except InputError:
        return policy


def _has_repeated_ids(policy: str) -> bool:
    try:
        parse_policy(policy)
    except InputError:
        return True
    return False


def _loaded_from(folder: Path, files: Mapping[str, str], wrapping: Wrapping) -> Domain:
    folder.mkdir()
    for name, text in {**files, WRAPPING_FILE: wrapping.as_text()}.items():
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
