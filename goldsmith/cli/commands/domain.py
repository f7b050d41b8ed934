"""`goldsmith domain`."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from basics.errors import InputError
from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.options import JSON_HAS_NOTES, DbOption, EncodingOption, JsonOption, note_unused

DomainArgument = Annotated[str, typer.Argument(metavar="NAME|FOLDER", help="A built-in domain, or your own.")]
FolderArgument = Annotated[Path, typer.Argument(metavar="FOLDER", help="Your own domain.")]
TasksOption = Annotated[
    Path | None, typer.Option("--tasks", metavar="PATH", help="By default, the domain's tasks/ or its starter tasks.")
]
_PYTHON_HELP = "The Python in which τ²-bench is installed."
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="Another seed makes other calls.")]


def register(app: typer.Typer) -> None:
    """Add the `domain` commands."""
    group = typer.Typer(help="Start a domain of your own, and check it.", no_args_is_help=True)
    for command in (new, connect, check, confirm, balance, clauses, revise, data):
        group.command()(command)
    app.add_typer(group, name="domain")


def new(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make. Its last part names the domain.")],
    policy: Annotated[Path | None, typer.Option(metavar="FILE", help="Word, PDF, Markdown or text.")] = None,
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE|FOLDER", help="JSON, CSV or Excel tables. May be repeated.")
    ] = None,
    customers: Annotated[str | None, typer.Option(metavar="TABLE", help="The table of the people who call.")] = None,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TABLE.COLUMN=TYPE", help="text, number, date, yes-or-no, one-of or list."),
    ] = None,
    ids: Annotated[
        list[str] | None, typer.Option("--id", metavar="TABLE=COLUMN", help="The column of a table's ids.")
    ] = None,
    links: Annotated[
        list[str] | None,
        typer.Option("--link", metavar="TABLE.COLUMN=TABLE", help="The table whose ids a column holds, or nothing."),
    ] = None,
    made_up: Annotated[bool, typer.Option("--made-up", help="Replace personal details with made-up ones.")] = False,
    grow: Annotated[
        list[str] | None, typer.Option(metavar="TABLE=N", help="Grow a table to N records with similar ones.")
    ] = None,
    extends: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="A domain to build on.")] = None,
    clock: Annotated[datetime | None, typer.Option(metavar="YYYY-MM-DD", help="The day that it always is.")] = None,
    tau2: Annotated[
        str | None, typer.Option("--tau2", metavar="NAME", help="Wrap this τ²-bench domain, with its tasks.")
    ] = None,
    python: Annotated[str | None, typer.Option(metavar="PATH", help=_PYTHON_HELP)] = None,
    task_set: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --tau2: the task set, if it has another name.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="With --tau2: a keyword for the domain's factory. May be repeated."),
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Write a small working domain, with a task and a test. Or wrap a domain of τ²-bench."""
    from authoring.new_domain import new_domain
    from goldsmith.cli.inputs.table_inputs import layout_from_flags
    from goldsmith.cli.reports.domain_report import layout_lines, new_lines
    from goldsmith.cli.terminal import show

    if (types or ids or links or made_up or grow) and (extends or not data):
        fix = "Give --data, in a domain that extends none."
        raise InputError("--type, --id, --link, --made-up and --grow are about the tables of --data.", fix)
    if tau2 is not None:
        from authoring.wrapping import wrap_domain
        from goldsmith.cli.reports.wrapping_report import wrapped_lines

        if policy or data or extends:
            raise InputError("--tau2 brings its own policy and data.", "Leave out --policy, --data and --extends.")
        if not python:
            raise InputError("--tau2 needs the Python in which τ²-bench is installed.", "Name it with --python.")
        options = _factory_options(option or [])
        wrapped = wrap_domain(
            folder, tau2, python, options=options, task_set=task_set, customers=customers, clock=clock
        )
        show(wrapped_lines(wrapped, folder))
        return
    if python or task_set or option:
        raise InputError("--python, --task-set and --option are for wrapping a τ²-bench domain.", "Add --tau2 NAME.")
    if extends or not data:
        made = new_domain(folder, policy=policy, data=data or (), customers=customers, extends=extends, clock=clock)
        show(new_lines(made, folder))
        return
    layout = layout_from_flags(data, customers, types or [], ids or [], links or [], made_up, grow or [])
    made = new_domain(folder, policy=policy, clock=clock, layout=layout)
    show(layout_lines(layout, made_up))
    show(new_lines(made, folder))


def _factory_options(pairs: list[str]) -> dict[str, object]:
    """Return the keywords that --option gives. A value is JSON if it can be, and otherwise text."""
    options: dict[str, object] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not key or not equals:
            raise InputError("--option needs a key and a value.", "Write it like --option retrieval_variant=bm25.")
        try:
            options[key] = json.loads(text)
        except ValueError:
            options[key] = text
    return options


def connect(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A domain that wraps one of τ²-bench.")],
    python: Annotated[str, typer.Option(metavar="PATH", help=_PYTHON_HELP)],
    dry_run: DryRunOption = False,
) -> None:
    """Say which Python runs a wrapped τ²-bench domain on this machine."""
    from authoring.wrapping import connect_domain
    from domains.kit import load_domain
    from domains.tau2_bridge.pythons import PYTHON_VARIABLE
    from goldsmith.cli.terminal import show

    context.with_resource(files_to_change(dry_run))
    domain = load_domain(folder)
    has_other_code = connect_domain(domain, python)
    lines = [f"{domain.name} now runs in {python}."]
    if os.environ.get(PYTHON_VARIABLE):
        lines = [f"{domain.name} will run in {python} once {PYTHON_VARIABLE}, which comes first, is no longer set."]
    if has_other_code:
        lines.append("Its code there has changed, so tau2.json was updated and the domain has a new version.")
    show(lines)


def check(
    context: typer.Context,
    domain: DomainArgument,
    tasks: TasksOption = None,
    db: DbOption = None,
    calls: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="Random calls to each tool.")] = 100,
    seed: SeedOption = 0,
    notes: Annotated[bool, typer.Option("--notes", help="Show notes too.")] = False,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Run the conformance suite on a domain.

    Exit status: 0 it passes; 1 it has an error or a question; 2 it can't be loaded.
    """
    from authoring.conformance.in_workers import check_domain_safely
    from goldsmith.cli.reports.domain_report import check_json, check_lines, domain_and_tasks
    from goldsmith.cli.terminal import show

    if as_json:
        note_unused(context, ("notes",), JSON_HAS_NOTES)
    loaded, found = domain_and_tasks(domain, db, tasks)
    report = check_domain_safely(loaded, found, seed=seed, calls=calls)
    if as_json:
        print(check_json(report))
    else:
        show(check_lines(loaded, report, notes))
    raise typer.Exit(bool(report.problems))


def confirm(
    context: typer.Context,
    folder: FolderArgument,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[CLAUSE...]", help="The clauses that agree with their rules.")
    ] = None,
    dry_run: DryRunOption = False,
) -> None:
    """Confirm that clauses agree with their rules, and remember all clauses so that later changes are noticed."""
    from authoring.policies.folders import confirm_in_folder
    from goldsmith.cli.reports.domain_report import confirmed_lines
    from goldsmith.cli.terminal import show

    context.with_resource(files_to_change(dry_run))
    show(confirmed_lines(confirm_in_folder(folder, ids or ()), ids or ()))


def balance(
    domain: DomainArgument,
    tasks: TasksOption = None,
    db: DbOption = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Show rules that forbid nothing, actions that are almost never allowed, and clauses that no task tests."""
    from authoring.balance import balance
    from goldsmith.cli.reports.domain_report import balance_json, balance_lines, domain_and_tasks
    from goldsmith.cli.terminal import show

    loaded, found = domain_and_tasks(domain, db, tasks)
    report = balance(loaded, found, seed=seed)
    if as_json:
        print(balance_json(loaded, report))
    else:
        show(balance_lines(loaded, report, len(found)))


def clauses(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Word, PDF, Markdown or text.")],
    encoding: EncodingOption = None,
) -> None:
    """Print a policy with an id proposed for each clause that has none."""
    import sys

    from authoring.policies import with_clause_ids
    from goldsmith.cli.terminal import printable

    sys.stdout.buffer.write(printable(with_clause_ids(file)).encode())


def revise(
    folder: FolderArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The revised policy: Word, PDF, Markdown or text.")],
    dry_run: DryRunOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Merge a revised policy into a domain clause by clause, keeping the ids."""
    from authoring.policies.folders import revise_in_folder
    from goldsmith.cli.reports.domain_report import revised_lines
    from goldsmith.cli.terminal import show

    show(revised_lines(revise_in_folder(folder, file, dry_run=dry_run), folder, dry_run))


def data(
    folder: FolderArgument,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JSON, CSV or Excel tables, or folders.")],
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Put tables in a domain's db.json, in place of those of the same name."""
    from authoring.new_domain import replace_tables
    from domains.kit import load_domain
    from goldsmith.cli.reports.domain_report import data_lines
    from goldsmith.cli.terminal import show

    domain = load_domain(folder)
    show(data_lines(domain, replace_tables(domain, files, dry_run), folder, dry_run))
