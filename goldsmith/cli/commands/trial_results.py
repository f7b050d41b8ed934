"""`goldsmith trial-report` and `goldsmith training-data`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.options import DbOption, DomainOption, EncodingOption, JsonOption, note_unused

Files = Annotated[
    list[Path],
    typer.Argument(metavar="RESULTS...", help="Results of goldsmith trial, τ²-bench results or τ-bench trajectories."),
]
Tasks = Annotated[
    Path | None, typer.Option("--tasks", metavar="PATH", help="The tasks, for recordings that don't hold their own.")
]
Answers = Annotated[
    Path | None, typer.Option("--answers", metavar="FILE", help="A reader's kept answers, if not beside RESULTS.")
]


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command()(trial_report)
    app.command()(training_data)


def trial_report(
    context: typer.Context,
    results: Files,
    task: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Show this task's transcripts instead. Can be repeated.")
    ] = None,
    tasks: Tasks = None,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    answers: Answers = None,
    encoding: EncodingOption = None,
) -> None:
    """Report on trials: pass^k, compliance, and whose fault the failures are."""
    from basics.errors import InputError
    from goldsmith.cli.inputs.grade_inputs import with_kept_answers
    from goldsmith.cli.inputs.trial_inputs import Results
    from goldsmith.cli.reports.trial_report import report_lines
    from goldsmith.cli.terminal import show
    from trials.reports import report_of
    from trials.result_files import result_line
    from trials.transcripts import transcript

    read = Results(results, tasks, domain, db)
    if not read.were_graded_here:
        note_unused(context, ("tasks", "domain", "db"), "on trials that are graded already")
    found = with_kept_answers(read.all, results, answers)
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
    context: typer.Context,
    results: Files,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The JSON Lines file to write.")],
    kind: Annotated[Literal["chats", "pairs", "hard-tasks"], typer.Option(help="What a line holds.")] = "chats",
    tasks: Tasks = None,
    domain: DomainOption = None,
    db: DbOption = None,
    include_unsure: Annotated[
        bool, typer.Option("--include-unsure", help="Keep trials whose grade is unsure. Each line has `sure`.")
    ] = False,
    include_spoiled: Annotated[
        bool, typer.Option("--include-spoiled", help="Keep trials that the task or the customer spoiled.")
    ] = False,
    answers: Answers = None,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Export graded trials for training. Those that are lost, unsure, or spoiled by task or customer are left out."""
    from basics.english.plurals import counted
    from basics.errors import InputError
    from basics.own_files import require_own_lines
    from basics.text_files import replacing
    from goldsmith.cli.inputs.grade_inputs import with_kept_answers
    from goldsmith.cli.inputs.trial_inputs import Results
    from goldsmith.cli.terminal import show
    from trials.training import training_lines, usable

    if out.resolve() in [file.resolve() for file in results]:
        raise InputError("This file holds the results.", "Name another with --out.", out)
    require_own_lines(out, {"format", "task", "domain", "revision"}, "training data", but_not="turns")
    context.with_resource(files_to_change(dry_run))
    read, count = Results(results, tasks, domain, db), 0
    found = with_kept_answers(read.all, results, answers)
    with replacing(out) as stream:
        for line in training_lines(kind, found, read.domain_named, include_unsure, include_spoiled):
            stream.write(line.encode(errors="replace"))
            count += 1
    sound = usable(found, unsure=True, spoiled=include_spoiled)
    show(
        [f"Wrote {counted(count, 'line')} to {out}. Lost or spoiled: {len(found) - len(sound)} of {len(found)} trials."]
    )
    if not include_unsure and (unsure := sum(not result.sure for result in sound)):
        show([f"Left out as unsure: {unsure}. Settle them with goldsmith grade --reader, or add --include-unsure."])
