"""`goldsmith read`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.options import (
    ApiBaseOption,
    DbOption,
    DomainOption,
    EncodingOption,
    MapOption,
    SheetOption,
    TasksPath,
)


def register(app: typer.Typer) -> None:
    """Add the command to the app."""
    app.command()(read)


def read(
    path: TasksPath,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The reader, as litellm names it. Or set GOLDSMITH_MODEL.")
    ] = None,
    api_base: ApiBaseOption = None,
    cases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the blind cases as JSON Lines, and call no model.")
    ] = None,
    requests: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write OpenAI batch requests for --model, and call no model.")
    ] = None,
    results: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the readings in the results of such a batch.")
    ] = None,
    readings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep these readings, such as answers to the blind cases.")
    ] = None,
    task: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this task. Can be repeated.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Also the tasks that this model has read already.")] = False,
    no_lookups: Annotated[bool, typer.Option("--no-lookups", help="Offer the model no tools.")] = False,
    workers: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="Tasks at a time.")] = 4,
    max_cost: Annotated[float | None, typer.Option(metavar="DOLLARS", min=0, help="The spending cap.")] = None,
    price: Annotated[
        str | None,
        typer.Option(metavar="IN,OUT[,CACHED]", help="Dollars for a million tokens, where litellm doesn't know."),
    ] = None,
    temperature: Annotated[
        str | None, typer.Option(metavar="N", help="How freely the model writes: 0 (the default) to 2, or none.")
    ] = None,
    reasoning_effort: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="How long the model thinks, such as low or high.")
    ] = None,
    context_size: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Tokens that the model's context holds.")
    ] = None,
    max_tokens: Annotated[int | None, typer.Option(metavar="N", min=1, help="The longest reply.")] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", min=0.1, help="How long to wait for a reply.")] = 120,
    retries: Annotated[
        int, typer.Option(metavar="N", min=0, max=20, help="Tries after a rate limit or a brief failure.")
    ] = 5,
    domain: DomainOption = None,
    db: DbOption = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Have a model solve each task blind, so that a check can compare its answer with the golden path.

    Readings are kept in goldsmith-readings.jsonl beside the tasks, where later checks find them. Run the same
    command again to resume.

    Exit status: 0 done; 1 some tasks were not read; 2 some input could not be used.
    """
    from basics.errors import InputError
    from goldsmith.cli import reading_runs
    from goldsmith.cli.inputs.task_inputs import exit_on, fill, stream_inputs
    from validation.batch import Batch

    files = {"--cases": cases, "--requests": requests, "--results": results, "--readings": readings}
    named = [flag for flag, file in files.items() if file]
    if len(named) > 1:
        raise InputError(f"{' and '.join(named)} can't be used together.", "Run the command once for each.")
    with Batch() as batch:
        errors = fill(batch, stream_inputs(path, domain, db, maps, sheet))
        members = reading_runs.chosen(batch, task or [], path, errors)
        if cases:
            reading_runs.save_cases(members, cases, errors)
        elif results:
            reading_runs.keep_results(members, results, model, errors)
        elif readings:
            reading_runs.keep_readings(members, readings, errors)
        else:
            from goldsmith.cli.inputs.trial_inputs import model_from

            limits = {"max_tokens": max_tokens, "timeout": timeout, "retries": retries, "context_size": context_size}
            settings = model_from(
                model, api_base, price, temperature=temperature, reasoning_effort=reasoning_effort, **limits
            )
            waiting = reading_runs.unread_by(settings.name, members, again, errors)
            # Nothing is spent on half of what was meant.
            exit_on(errors)
            if requests:
                reading_runs.save_requests(waiting, requests, settings.name, errors)
            elif not reading_runs.ask_model(waiting, settings, workers, max_cost, lookups=not no_lookups):
                raise typer.Exit(1)
    exit_on(errors)
