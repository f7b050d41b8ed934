"""Writing a new domain's folder, whole or not at all."""

import json
import os
import re
from collections.abc import Sequence
from datetime import date, datetime
from importlib import resources
from pathlib import Path
from string import Template
from textwrap import indent

from authoring.foreign_keys import Tables
from authoring.new_domain.drafted_tools import ToolDrafter, quoted
from authoring.new_domain.first_task import first_task
from authoring.new_domain.folders import check_name_and_folder, drafting, name_of
from authoring.new_domain.layout import Corrections, Layout, read_layout
from authoring.new_domain.schemas import schema_for
from authoring.new_domain.tables import read_tables
from authoring.policies import with_clause_ids
from basics.errors import InputError
from basics.text_files import write_file
from basics.values import Json
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.data_schema import fields_of, schema_of
from domains.kit.policy import parse_policy
from task_format import write_task

_ABOUT_IDENTITY = re.compile(r"(?i)\b(?:identity|authenticat\w+|(?:verify|identify) (?:the|each|every|who))\b")


def new_domain(
    folder: Path,
    *,
    policy: Path | None = None,
    data: Sequence[Path] = (),
    customers: str | None = None,
    extends: str | None = None,
    clock: datetime | None = None,
    layout: Layout | None = None,
) -> Domain:
    """Write a domain named after its folder. What is not given comes from the one it extends, or from a sample.

    `layout` stands in for `data`, where the tables have been read and corrected already.
    """
    name = name_of(folder)
    check_name_and_folder(name, folder)
    if customers is not None and (extends or not data):
        raise InputError("--customers names a table of --data, in a domain that extends none.", "Leave it out.")
    if clock and not (data or layout or extends):
        raise InputError("The sample's dates need its own clock.", "Use --clock with --data or --extends.")
    if extends:
        files = _extension(folder, load_domain(extends), extends, data)
    elif layout or data:
        files = _from_layout(layout or read_layout(data, Corrections(customers=customers)))
    else:
        files = _sample(with_rules=policy is None)
    if clock:
        files["domain.toml"] = f"clock = {clock.isoformat()}\n" + re.sub(r"(?m)^clock = .*\n", "", files["domain.toml"])
    title = name.replace("-", " ").capitalize()
    files["domain.toml"] = f'format = 1\nname = "{name}"\ntitle = "{title}"\n{files["domain.toml"]}'
    files["policy.md"] = (
        with_clause_ids(policy) if policy else Template(files["policy.md"]).safe_substitute(title=title)
    )
    if policy or "rules.py" not in files:
        files |= _first_rules(files["domain.toml"], files["policy.md"])
    files[f"tests/test_{name.replace('-', '_')}.py"] = _text("test.py")
    if task := files.get("tasks/first-task.yaml"):
        files["tasks/first-task.yaml"] = Template(task).safe_substitute(name=name)
    with drafting(folder, files) as draft:
        if "tasks/first-task.yaml" not in files and (first := first_task(load_domain(draft))):
            write_task(first, draft / "tasks/first-task.yaml")
    return load_domain(folder)


def replace_tables(domain: Domain, data: Sequence[Path], dry_run: bool = False) -> dict[str, int]:
    """Put tables in the domain's `db.json`, in place of any of the same name, and return their sizes."""
    if domain.name in built_in_domains():
        raise InputError(
            f"{domain.name} is built in.", f"Extend it: goldsmith domain new NAME --extends {domain.name}."
        )
    new = read_tables(data, fields_of(domain))
    files = data_files(domain, new)
    if not dry_run:
        for name, text in files.items():
            write_file(domain.folder / name, text)
    return {name: len(records) for name, records in new.items()}


def identity_clause(policy: str) -> str | None:
    """Return the id of the first clause that seems to be about who is calling, if one does."""
    clauses = parse_policy(policy).clauses.values()
    return next((c.id for c in clauses if _ABOUT_IDENTITY.search(f"{c.text} {c.id}")), None)


def _first_rules(settings: str, policy: str) -> dict[str, str]:
    """A way to identify customers needs a clause that demands it. Where none seems to, it is left switched off."""
    rules = _text("no_rules.py")
    clause = identity_clause(policy)
    if clause and "[[identity]]" in settings:
        rules += Template(_text("identity_rule.py")).substitute(clause=clause)
    else:
        hint = "# To check who is calling, take the # off these lines, and put verified_first in rules.py.\n"
        settings = re.sub(r"(?m)^\[\[identity]]\n(?:.+\n)+", lambda found: hint + indent(found[0], "# "), settings)
    return {"domain.toml": settings, "rules.py": rules}


def _text(name: str) -> str:
    return (resources.files(__package__) / "sample" / f"{name}.txt").read_text("utf-8")


def json_text(value: Json) -> str:
    """Return the text of a new domain's JSON file."""
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def _sample(with_rules: bool) -> dict[str, str]:
    files = {name: _text(name) for name in ("domain.toml", "policy.md", "db.json", "tools.py", "rules.py")}
    tables = json.loads(files["db.json"])
    task = _text("task.yaml") if with_rules else re.sub(r"(?m)^tests:.*\n", "", _text("task.yaml"))
    return files | {"schema.json": json_text(schema_for(tables, tables)), "tasks/first-task.yaml": task}


def _from_layout(layout: Layout) -> dict[str, str]:
    draft = ToolDrafter(layout.tables, layout.schema(), layout.customers)
    return {
        "domain.toml": f"clock = {date.today()}T09:00:00\n{draft.settings()}",
        "policy.md": _text("no_policy.md"),
        "db.json": json_text(layout.tables),
        "schema.json": json_text(draft.schema),
        "tools.py": draft.tools(),
    }


def _extension(folder: Path, parent: Domain, given: str, data: Sequence[Path]) -> dict[str, str]:
    if not data and not parent.data_path:
        raise InputError(f"The domain {parent.name} has no data of its own.", "Give the extension some with --data.")
    where = given if given in built_in_domains() else Path(os.path.relpath(parent.folder, folder.resolve())).as_posix()
    files = {"domain.toml": f"extends = {quoted(where)}\n", "policy.md": _text("extension_policy.md")}
    return files | (data_files(parent, read_tables(data, fields_of(parent))) if data else {})


def data_files(domain: Domain, new: Tables) -> dict[str, str]:
    """Return the files that put tables in a domain. The schema changes only for a table that it lacks."""
    tables = {**(domain.start.data() if domain.data_path else {}), **new}
    files = {"db.json": json_text(tables)}
    if unknown := [name for name in new if (name,) not in fields_of(domain)]:
        files["schema.json"] = json_text(schema_for(tables, unknown, schema_of(domain)))
    return files
