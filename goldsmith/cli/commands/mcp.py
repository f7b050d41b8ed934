"""`goldsmith mcp`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli import model_options
from goldsmith.cli.options import DbOption, DomainOption, EncodingOption, TasksPath, note_unused


def register(app: typer.Typer) -> None:
    """Add the command to the app."""
    app.command()(mcp)


def mcp(
    context: typer.Context,
    path: TasksPath,
    task: Annotated[str | None, typer.Option(metavar="ID", help="The task, where PATH holds several.")] = None,
    gated: Annotated[bool, typer.Option("--gated", help="Run the domain's rules before each call.")] = False,
    customer_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The customer's model. Without one, the customer is scripted.")
    ] = None,
    api_base: model_options.ApiBase = None,
    customer_temperature: model_options.CustomerTemperature = None,
    customer_reasoning_effort: model_options.CustomerReasoningEffort = None,
    context_size: model_options.ContextSize = None,
    name: Annotated[str, typer.Option(metavar="NAME", help="What reports call the agent.")] = "outside agent",
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where graded results are added.")] = Path("trials.jsonl"),
    domain: DomainOption = None,
    db: DbOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Let an outside agent play a task over MCP, and grade it.

    The task's tools and its customer are served on standard input and output.

    Exit status: 0 done; 1 the domain's code did not finish in a conversation; 2 the input could not be used.
    """
    from basics.errors import InputError
    from goldsmith.cli.inputs.trial_inputs import model_from, tasks_to_play
    from goldsmith.cli.terminal import printable
    from trials.environment import Environment
    from trials.mcp_server import serve
    from trials.result_files import Journal
    from trials.results import TrialResult
    from trials.transcripts import verdict_line

    chosen, *others = tasks_to_play(path, domain, db, [task] if task else [])
    if others:
        raise InputError(f"There are {len(others) + 1} tasks here.", "Choose one with --task.", path)
    customer = None
    if customer_model:
        customer = model_from(
            customer_model,
            api_base,
            temperature=customer_temperature,
            reasoning_effort=customer_reasoning_effort,
            context_size=context_size,
        )
    else:
        of_the_model = ("api_base", "customer_temperature", "customer_reasoning_effort", "context_size")
        note_unused(context, of_the_model, "without --customer-model")
    environment = Environment(
        chosen.task, chosen.domain, chosen.siblings, customer=customer, gated=gated, agent_name=name
    )
    journal = Journal(out)

    crashed = []

    def keep(result: TrialResult) -> None:
        if result.ended == "crash":
            crashed.append(result)
        trial = sum((r.task, r.agent) == (result.task, result.agent) for r in journal.results.values())
        journal.add(result.model_copy(update={"trial": trial}))
        print(printable(f"{result.task} #{trial}: {verdict_line(result)}"), file=sys.stderr)

    serve(environment, keep)
    if crashed:
        raise typer.Exit(1)
