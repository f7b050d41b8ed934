"""`goldsmith domain`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.options import DbOption, JsonOption

DomainArgument = Annotated[str, typer.Argument(metavar="NAME|FOLDER", help="A built-in domain, or your own.")]
TasksOption = Annotated[
    Path | None, typer.Option("--tasks", metavar="PATH", help="By default, the domain's tasks/ or its starter tasks.")
]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="Another seed makes other calls.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Start a domain of your own, and check it.", no_args_is_help=True)
    for command in (new, check, balance, clauses, data):
        group.command()(command)
    app.add_typer(group, name="domain")


def new(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make. Its last part names the domain.")],
    policy: Annotated[Path | None, typer.Option(metavar="FILE", help="Your policy, as plain text or Markdown.")] = None,
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE|FOLDER", help="JSON, CSV or Excel tables. May be repeated.")
    ] = None,
    customers: Annotated[str | None, typer.Option(metavar="TABLE", help="The table of the people who call.")] = None,
    extends: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="A domain to build on.")] = None,
    clock: Annotated[datetime | None, typer.Option(metavar="YYYY-MM-DD", help="The day that it always is.")] = None,
) -> None:
    """Write a small working domain, with a task and a test."""
    from authoring.new_domain import new_domain
    from goldsmith.cli.reports.domain_report import new_lines
    from goldsmith.cli.terminal import show

    made = new_domain(folder, policy=policy, data=data or (), customers=customers, extends=extends, clock=clock)
    show(new_lines(made, folder))


def check(
    domain: DomainArgument,
    tasks: TasksOption = None,
    db: DbOption = None,
    calls: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="Random calls to each tool.")] = 100,
    seed: SeedOption = 0,
    notes: Annotated[bool, typer.Option("--notes", help="Show notes too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Run the conformance suite on a domain.

    Exit status: 0 it passes; 1 it has an error or a question; 2 it can't be loaded.
    """
    from authoring.conformance import check_domain
    from goldsmith.cli.reports.domain_report import check_json, check_lines, domain_and_tasks
    from goldsmith.cli.terminal import show

    loaded, found = domain_and_tasks(domain, db, tasks)
    report = check_domain(loaded, found, seed=seed, calls=calls)
    if as_json:
        print(check_json(report))
    else:
        show(check_lines(loaded, report, notes))
    raise typer.Exit(bool(report.problems))


def balance(
    domain: DomainArgument,
    tasks: TasksOption = None,
    db: DbOption = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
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


def clauses(file: Annotated[Path, typer.Argument(metavar="FILE", help="Plain text or Markdown.")]) -> None:
    """Print a policy with an id proposed for each clause that has none."""
    import sys

    from authoring.new_domain import with_clause_ids
    from goldsmith.cli.terminal import printable

    sys.stdout.buffer.write(printable(with_clause_ids(file)).encode())


def data(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Your own domain.")],
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JSON, CSV or Excel tables, or folders.")],
) -> None:
    """Put tables in a domain's db.json, in place of those of the same name."""
    from authoring.new_domain import replace_tables
    from authoring.wording import counted
    from domains.kit import load_domain
    from goldsmith.cli.terminal import show

    sizes = replace_tables(load_domain(folder), files)
    show(
        [
            *(f"{name}: {counted(size, 'record')}" for name, size in sizes.items()),
            f"Next: goldsmith domain check {folder}",
        ]
    )
