"""`goldsmith check`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.gc_tuning import collect_seldom
from goldsmith.cli.options import (
    JSON_HAS_NOTES,
    DbOption,
    DomainOption,
    EncodingOption,
    JsonOption,
    MapOption,
    SchedulerOption,
    SheetOption,
    TasksPath,
    note_unused,
)
from goldsmith.cli.time_limit import TimeLimitOption


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    context: typer.Context,
    path: TasksPath,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on an open question too.")] = False,
    readings: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Readings to compare, besides those kept with the tasks.")
    ] = None,
    readers: Annotated[int, typer.Option(metavar="N", min=1, help="How many models must agree with a task.")] = 1,
    require_witness: Annotated[
        bool, typer.Option("--require-witness", help="Fail on a task that no reader vouches for.")
    ] = False,
    notes: Annotated[bool, typer.Option("--notes", help="Show notes, which never change a verdict.")] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML, for CI.")] = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
    cores: Annotated[int | None, typer.Option(min=1, max=1024, metavar="N", help="Use this many, not all.")] = None,
    scheduler: SchedulerOption = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Neither use kept results nor keep any.")] = False,
    time_limit: TimeLimitOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Check tasks, and say what is wrong or open in each.

    A task is valid when its checks pass and it has a witness, such as a reading by `goldsmith read`.

    Results are kept in your cache folder, or in GOLDSMITH_CACHE, so an unchanged task is not checked again.

    Exit status: 0 done; 1 a task is invalid (with --strict, or has an open question; with --require-witness, or has
    no witness); 2 some input could not be used, or a check did not finish.
    """
    collect_seldom()
    import sys
    from contextlib import closing

    from basics.errors import InputError
    from goldsmith.cli.inputs.reading_inputs import Readings
    from goldsmith.cli.inputs.task_inputs import exit_on, fill, stream_inputs
    from goldsmith.cli.progress import ProgressLine
    from goldsmith.cli.reports.check_report import CheckReport, json_line
    from goldsmith.cli.reports.junit import JUnit
    from goldsmith.cli.terminal import show
    from parallel.kept_reports import KeptReports, cache_folder
    from validation.batch import Batch
    from validation.checker_version import checker_version
    from validation.checking_many import check_all
    from validation.crashes import has_crashed
    from validation.readings import passes_checks
    from validation.reports import Report

    def fails(report: Report) -> bool:
        if report.verdict == "invalid" or (strict and not passes_checks(report)):
            return True
        return require_witness and report.witness is None

    if as_json:
        note_unused(context, ("notes",), JSON_HAS_NOTES)
    if scheduler:
        note_unused(context, ("cores",), "with --scheduler")
    failed, readable, cases = False, CheckReport(notes), JUnit(fails)
    found = Readings(readings or ())
    kept = None if no_cache else KeptReports(cache_folder(), checker_version())
    unfinished = []
    with (
        Batch() as batch,
        ProgressLine("Checked") as progress,
        closing(check_all(batch, kept, scheduler, cores, progress, time_limit, found.of, readers)) as reports,
    ):
        errors = fill(batch, stream_inputs(path, domain, db, maps, sheet))
        for member, report in reports:
            if isinstance(report, InputError):
                errors.append(report)
                continue
            if has_crashed(report):
                problem = f"The check of task {report.task} did not finish (check-crashed)."
                unfinished.append(InputError(problem, "", member.file, member.place))
            failed = failed or fails(report)
            if junit:
                cases.add(member, report)
            if as_json:
                progress.make_way()
                print(json_line(member, report))
            elif lines := readable.task(member, report):
                progress.make_way()
                show(lines)
    errors += found.errors
    found.note_unused()
    if kept:
        kept.tidy()
        if kept.trouble:
            fix = "Name another folder in GOLDSMITH_CACHE, or use --no-cache."
            print(f"Note: results can't be kept in {kept.folder} ({kept.trouble}). {fix}", file=sys.stderr)
    if not as_json:
        show(readable.ending(len(errors)))
    if junit:
        try:
            cases.write(junit, errors)
        except InputError as error:
            errors.append(error)
    exit_on([*errors, *unfinished])
    raise typer.Exit(int(failed))
