"""`goldsmith read`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli import model_options
from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.options import (
    DbOption,
    DomainOption,
    EncodingOption,
    MapOption,
    SheetOption,
    TasksPath,
    note_unused,
)

_FOR_A_LIVE_MODEL = (
    "api_base",
    "no_lookups",
    "workers",
    "max_cost",
    "price",
    "temperature",
    "reasoning_effort",
    "context_size",
    "max_tokens",
    "timeout",
    "retries",
)
_UNUSED_WITH = {
    "--cases": ("model", "again", *_FOR_A_LIVE_MODEL),
    "--requests": _FOR_A_LIVE_MODEL,
    "--results": ("again", *_FOR_A_LIVE_MODEL),
    "--readings": ("model", "again", *_FOR_A_LIVE_MODEL),
}


def register(app: typer.Typer) -> None:
    """Add the command to the app."""
    app.command()(read)


def read(
    context: typer.Context,
    path: TasksPath,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The reader, as litellm names it. Or set GOLDSMITH_MODEL.")
    ] = None,
    api_base: model_options.ApiBase = None,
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
    workers: model_options.Workers = model_options.WORKERS,
    max_cost: model_options.MaxCost = None,
    price: model_options.Price = None,
    temperature: model_options.Temperature = None,
    reasoning_effort: model_options.ReasoningEffort = None,
    context_size: model_options.ContextSize = None,
    max_tokens: model_options.MaxTokens = None,
    timeout: model_options.Timeout = model_options.TIMEOUT_SECONDS,
    retries: model_options.Retries = model_options.RETRIES,
    domain: DomainOption = None,
    db: DbOption = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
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
    if named:
        note_unused(context, _UNUSED_WITH[named[0]], f"with {named[0]}")
    context.with_resource(files_to_change(dry_run))
    has_read_all = True
    with Batch() as batch:
        errors = fill(batch, stream_inputs(path, domain, db, maps, sheet))
        members, unfinished = reading_runs.chosen(batch, task or [], path, errors)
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
            elif dry_run:
                reading_runs.foretell(waiting, settings, max_cost)
            else:
                has_read_all = reading_runs.ask_model(waiting, settings, workers, max_cost, lookups=not no_lookups)
    exit_on([*errors, *unfinished])
    if not has_read_all:
        raise typer.Exit(1)
