"""`goldsmith trial-report` and `goldsmith training-data`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from goldsmith.cli.options import DbOption, DomainOption, JsonOption

Files = Annotated[
    list[Path],
    typer.Argument(metavar="RESULTS...", help="Results of goldsmith trial, τ²-bench results or τ-bench trajectories."),
]
Tasks = Annotated[
    Path | None, typer.Option("--tasks", metavar="PATH", help="The tasks, for recordings that don't hold their own.")
]


def register(app: typer.Typer) -> None:
    app.command()(trial_report)
    app.command()(training_data)


def trial_report(
    results: Files,
    task: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Show this task's transcripts instead. Can be repeated.")
    ] = None,
    tasks: Tasks = None,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
) -> None:
    """Report on trials: pass^k, compliance, and whose fault the failures are."""
    from basics.errors import InputError
    from goldsmith.cli.inputs.trial_inputs import Results
    from goldsmith.cli.reports.trial_report import report_lines
    from goldsmith.cli.terminal import show
    from trials.reports import report_of
    from trials.result_files import result_line
    from trials.transcripts import transcript

    found = Results(results, tasks, domain, db).all
    if missing := sorted(set(task or ()) - {result.task for result in found}):
        raise InputError(f"There is no trial of task {missing[0]} in these results.", "Check its id.")
    for result in sorted((r for r in found if r.task in (task or ())), key=lambda r: (r.task, r.agent, r.trial)):
        if as_json:
            print(result_line(result))
        else:
            show([*transcript(result).split("\n"), ""])
    if not task and as_json:
        print(report_of(found).model_dump_json())
    elif not task:
        show(report_lines(report_of(found)))


def training_data(
    results: Files,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The JSON Lines file to write.")],
    kind: Annotated[Literal["chats", "pairs", "hard-tasks"], typer.Option(help="What a line holds.")] = "chats",
    tasks: Tasks = None,
    domain: DomainOption = None,
    db: DbOption = None,
) -> None:
    """Export graded trials for training. Lost trials, and those that the task or the customer spoiled, are left out."""
    from authoring.wording import counted
    from basics.errors import InputError
    from basics.text_files import replacing
    from goldsmith.cli.inputs.trial_inputs import Results
    from goldsmith.cli.terminal import show
    from trials.training import training_lines, usable

    if out.resolve() in [file.resolve() for file in results]:
        raise InputError("This file holds the results.", "Name another with --out.", out)
    found, count = Results(results, tasks, domain, db), 0
    with replacing(out) as stream:
        for line in training_lines(kind, found.all, found.domain_named):
            stream.write(line.encode(errors="replace"))
            count += 1
    left_out = len(found.all) - len(usable(found.all))
    show([f"Wrote {counted(count, 'line')} to {out}. Lost or spoiled: {left_out} of {len(found.all)} trials."])
