"""`goldsmith grade`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli import model_options
from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.options import JSON_HAS_NOTES, DbOption, DomainOption, EncodingOption, JsonOption, note_unused


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command()(grade)


def grade(
    context: typer.Context,
    results: Annotated[
        Path,
        typer.Argument(metavar="RESULTS", help="τ²-bench results, τ-bench trajectories, or Goldsmith's episodes."),
    ],
    tasks: Annotated[
        Path | None, typer.Option("--tasks", metavar="PATH", help="The tasks, in place of any that RESULTS holds.")
    ] = None,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    notes: Annotated[bool, typer.Option("--notes", help="Show notes, which never change a grade.")] = False,
    reader: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Have this model answer the questions of unsure grades.")
    ] = None,
    api_base: model_options.ApiBase = None,
    max_cost: model_options.MaxCost = None,
    price: model_options.Price = None,
    workers: model_options.Workers = model_options.WORKERS,
    batch_requests: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the reader's requests as an OpenAI batch, and call nobody."),
    ] = None,
    batch_results: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the reader's answers from a batch's results.")
    ] = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where answers are kept. By default, beside RESULTS.")
    ] = None,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Grade recorded conversations on resolution and on policy, and say which grades are sure.

    Exit status: 0 done, whatever the grades; 1 the reader did not finish; 2 some input could not be used.
    """
    from basics.errors import InputError
    from goldsmith.cli.inputs.grade_answers import Reading
    from goldsmith.cli.inputs.grade_inputs import Graders, require_answers, with_answers
    from goldsmith.cli.inputs.task_inputs import exit_on
    from goldsmith.cli.reports.grade_report import grade_lines, json_line, summary_lines
    from goldsmith.cli.terminal import show
    from trials.kept_answers import KeptAnswers, answers_beside
    from trials.settings import model_named

    if batch_requests and not reader:
        raise InputError("A batch's requests have to name a model.", "Add --reader, as in --reader openai/gpt-4o.")
    if not reader or batch_requests or batch_results:
        note_unused(context, ("api_base", "max_cost", "price", "workers"), "unless a --reader is called")
    if as_json:
        note_unused(context, ("notes",), JSON_HAS_NOTES)
    if not batch_results and (batch_requests or not reader):  # No answer will be added, so the file is only read.
        require_answers(answers)
    context.with_resource(files_to_change(dry_run))
    kept = KeptAnswers(answers or answers_beside(results), is_dry_run=dry_run)
    graders = Graders(results, tasks, domain, db)
    graded, errors = graders.results()
    reading, has_finished = Reading(graded, graders.policies, kept), True
    if batch_results:
        errors += reading.from_batch(batch_results, reader)
    if batch_requests and reader:
        reading.to_batch(batch_requests, reader)
    elif reader and not batch_results:
        has_finished = reading.from_model(model_named(reader, api_base, price), max_cost, workers, dry_run)
    once = with_answers(graded, [kept])
    for result in graded:
        if as_json:
            print(json_line(once[result.id]))
        else:
            show(grade_lines(once[result.id], notes))
    if not as_json:
        show(summary_lines(list(once.values())))
    exit_on(errors)
    if not has_finished:
        raise typer.Exit(1)
