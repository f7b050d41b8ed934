"""`goldsmith check`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.options import DbOption, DomainOption, JsonOption, MapOption, SheetOption, TasksPath


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    path: TasksPath,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on an undecided task too.")] = False,
    notes: Annotated[bool, typer.Option("--notes", help="Show notes, which never change a verdict.")] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML, for CI.")] = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
) -> None:
    """Check tasks, and say what is wrong or open in each.

    Exit status: 0 done; 1 a task is invalid (with --strict, or undecided); 2 some input could not be used.
    """
    from domains.kit import InputError
    from goldsmith.cli.check_report import CheckReport, json_line
    from goldsmith.cli.inputs import exit_on, fill, stream_inputs
    from goldsmith.cli.junit import JUnit
    from goldsmith.cli.terminal import show
    from validation.batch import Batch, check_all

    failing = ("invalid", "undecided") if strict else ("invalid",)
    failed, readable, cases = False, CheckReport(notes), JUnit(failing)
    with Batch() as batch:
        errors = fill(batch, stream_inputs(path, domain, db, maps, sheet))
        for member, report in check_all(batch):
            if isinstance(report, InputError):
                errors.append(report)
                continue
            failed = failed or report.verdict in failing
            if junit:
                cases.add(member, report)
            if as_json:
                print(json_line(member, report))
            else:
                show(readable.task(member, report))
    if not as_json:
        show(readable.ending(len(errors)))
    if junit:
        try:
            cases.write(junit, errors)
        except InputError as error:
            errors.append(error)
    exit_on(errors)
    raise typer.Exit(int(failed))
