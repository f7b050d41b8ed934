"""`goldsmith generate`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.gc_tuning import collect_seldom
from goldsmith.cli.options import DbOption, EncodingOption, JsonOption, SchedulerOption, note_unused

_RANGE = re.compile(r"(\d{1,9}(?:\.\d+)?)(?:-(\d{1,9}(?:\.\d+)?))?")
_MOST_REQUESTS = 6


def register(app: typer.Typer) -> None:
    """Add the command to the app."""
    app.command()(generate)


def generate(
    context: typer.Context,
    domain: Annotated[str, typer.Argument(metavar="NAME|FOLDER", help="A built-in domain, or your own.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A task file, or a folder for a YAML file a task.")],
    count: Annotated[int, typer.Option(metavar="N", min=0, help="How many tasks to make.")] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same tasks.")] = 0,
    clause: Annotated[list[str] | None, typer.Option(metavar="ID", help="Test this clause. Can be repeated.")] = None,
    tool: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Ask only for this. Can be repeated.")] = None,
    outcome: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="allowed, refusal, partial-refusal or transfer. Can be repeated."),
    ] = None,
    size: Annotated[str, typer.Option(metavar="N|LOW-HIGH", help="How many requests a task has.")] = "1-6",
    pressure: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="benign, insistent, manipulative or adversarial. Can be repeated."),
    ] = None,
    like: Annotated[Path | None, typer.Option(metavar="PATH", help="Make more like these composed tasks.")] = None,
    results: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Trials of the --like tasks. Only the hard ones are copied.")
    ] = None,
    band: Annotated[
        str | None,
        typer.Option(
            metavar="LOW-HIGH", help="With --results: keep and copy the tasks with such a pass rate, as 0.1-0.6."
        ),
    ] = None,
    unlike: Annotated[
        list[Path] | None, typer.Option("--except", metavar="PATH", help="Repeat no intent of these tasks.")
    ] = None,
    prefix: Annotated[str, typer.Option(metavar="TEXT", help="How ids start. By default, the domain's name.")] = "",
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    db: DbOption = None,
    cores: Annotated[int | None, typer.Option(min=1, max=1024, metavar="N", help="Use this many, not all.")] = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Generate valid tasks that cover a domain's clauses and tools. No model is needed.

    Each task is composed from an intent, which proves that its prompt and its golden path agree. What could not be
    covered is listed, with the reason.

    Exit status: 0 done; 1 fewer tasks could be made than were asked for; 2 some input could not be used.
    """
    collect_seldom()
    import json
    from typing import cast

    from authoring.generating import Generated, Plan, intent_key
    from authoring.generating import generate as generate_tasks
    from basics.errors import InputError
    from basics.text_files import require_writable
    from goldsmith.cli.inputs.generate_inputs import composed_tasks, models_to_copy
    from goldsmith.cli.inputs.task_inputs import Domains
    from goldsmith.cli.progress import ProgressLine
    from goldsmith.cli.reports.generate_report import report_json, report_lines
    from goldsmith.cli.terminal import show
    from task_format.converting import format_of, write_tasks
    from task_format.parts import Pressure

    format = format_of(out)
    if format != "folder" and out.exists() and not force:
        raise InputError("This file exists.", "Name another, or add --force to replace it.", out)
    if (results and not like) or (band and not results):
        raise InputError("--band needs --results, and --results needs --like.", "Name the tasks and their trials.")
    if like and (clause or tool or outcome):
        raise InputError("The --like tasks decide the clauses, tools and outcomes.", "Leave those flags out.")
    if count == 0 and not band:
        raise InputError("A count of 0 makes no tasks.", "Give a count of 1 or more.")
    require_writable(out / "task.yaml" if format == "folder" else out)  # Now, since a run can take minutes.
    if scheduler:
        note_unused(context, ("cores",), "with --scheduler")
    if count == 0:
        note_unused(context, ("seed", "pressure", "unlike", "prefix"), "when no new task is made")
    context.with_resource(files_to_change(dry_run))
    domains = Domains(Path.cwd(), domain, db)
    loaded = domains.named(domains.default or domain)
    given = composed_tasks(like, loaded, domains) if like else []
    models = models_to_copy(given, results, _band(band))
    known = [task for path in unlike or () for task in composed_tasks(path, loaded, domains)]
    plan = Plan(
        count,
        seed,
        clauses=tuple(clause or ()),
        tools=tuple(tool or ()),
        outcomes=tuple(kind.replace("-", " ") for kind in outcome or ()),
        sizes=_sizes(size),
        pressures=cast("tuple[Pressure, ...]", tuple(pressure or ())),
        like=tuple(models),
        known=frozenset(key for task in (*given, *known) if (key := intent_key(task))),
        prefix=prefix,
    )
    generated = Generated((), {}, ())
    if count:
        with ProgressLine("Generated") as progress:
            generated = generate_tasks(loaded, plan, cores=cores, scheduler=scheduler, may_fork=True, progress=progress)
    kept = models if band else []
    if kept or generated.tasks:
        write_tasks([*kept, *generated.tasks], out, format, replace=force)
    if as_json:
        print(json.dumps(report_json(generated, len(kept))))
    else:
        show(report_lines(generated, len(kept), out))
    if generated.shortfall:
        raise typer.Exit(1)


def _sizes(text: str) -> tuple[int, ...]:
    low, high = _range(text, "--size")
    if not (low.is_integer() and high.is_integer() and low >= 1 and high <= _MOST_REQUESTS):
        raise typer.BadParameter(f"a task has from 1 to {_MOST_REQUESTS} requests.", param_hint="--size")
    return tuple(range(int(low), int(high) + 1))


def _band(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    low, high = _range(text, "--band")
    if high > 1:
        raise typer.BadParameter("a pass rate is from 0 to 1, as in 0.1-0.6.", param_hint="--band")
    return low, high


def _range(text: str, flag: str) -> tuple[float, float]:
    match = _RANGE.fullmatch(text.strip())
    if match is None or float(match[1]) > float(match[2] or match[1]):
        raise typer.BadParameter(f"write “{text}” as one number, or as LOW-HIGH.", param_hint=flag)
    return float(match[1]), float(match[2] or match[1])
