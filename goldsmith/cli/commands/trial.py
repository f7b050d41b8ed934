"""`goldsmith trial`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli import model_options
from goldsmith.cli.dry_runs import NOTHING_CHANGED, DryRunOption
from goldsmith.cli.options import (
    DbOption,
    DomainOption,
    EncodingOption,
    JsonOption,
    SchedulerOption,
    TasksPath,
)


def register(app: typer.Typer) -> None:
    """Add the command to the app."""
    app.command()(trial)


def trial(
    path: TasksPath,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The agent's model, as litellm names it. Or set GOLDSMITH_MODEL.")
    ] = None,
    api_base: model_options.ApiBase = None,
    customer_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The customer's model, if not the agent's.")
    ] = None,
    customer_api_base: Annotated[
        str | None, typer.Option(metavar="URL", help="The customer's server, if not the agent's; - for its provider's.")
    ] = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="prompt (the default), react, gated or file.py:function. Repeat to compare."),
    ] = None,
    k: Annotated[int, typer.Option("--trials", "-k", metavar="N", min=1, max=1000, help="Trials of each task.")] = 4,
    task: Annotated[list[str] | None, typer.Option(metavar="ID", help="Play only this task. Can be repeated.")] = None,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="Where results are added. Trials scored there are not run again.")
    ] = Path("trials.jsonl"),
    workers: model_options.Workers = model_options.WORKERS,
    max_cost: model_options.MaxCost = None,
    price: model_options.Price = None,
    temperature: model_options.Temperature = None,
    customer_temperature: model_options.CustomerTemperature = None,
    reasoning_effort: model_options.ReasoningEffort = None,
    customer_reasoning_effort: model_options.CustomerReasoningEffort = None,
    context_size: model_options.ContextSize = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Each later trial of a task adds 1 to it.")] = 0,
    max_turns: Annotated[
        int, typer.Option(metavar="N", min=2, help="Messages and rounds of calls, of both sides.")
    ] = 100,
    patience: Annotated[
        int, typer.Option(metavar="N", min=1, help="Replies without progress that the customer sits through.")
    ] = 10,
    max_tokens: model_options.MaxTokens = None,
    timeout: model_options.Timeout = model_options.TIMEOUT_SECONDS,
    retries: model_options.Retries = model_options.RETRIES,
    scheduler: SchedulerOption = None,
    domain: DomainOption = None,
    db: DbOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
    dry_run: DryRunOption = False,
) -> None:
    """Play tasks with models, then grade and triage each trial.

    One model is the agent and another the customer. Run the same command again to resume.

    Exit status: 0 every trial was scored; 1 some were lost; 2 the input could not be used.
    """
    from contextlib import closing

    from goldsmith.cli.inputs.trial_inputs import model_from, tasks_to_play
    from goldsmith.cli.reports.trial_report import foretold, progress_line, report_lines
    from goldsmith.cli.terminal import printable, show
    from trials.budget import Budget
    from trials.jobs import plan_trials
    from trials.models import check_model, has_price, settings_not_sent
    from trials.plugins import load_agent
    from trials.reports import report_of
    from trials.result_files import Journal, read_results, require_results_or_nothing, result_line
    from trials.running import run_trials
    from trials.settings import AGENTS, TrialSettings
    from trials.triage import reviewed

    shared = {"max_tokens": max_tokens, "timeout": timeout, "retries": retries, "context_size": context_size}
    playing = model_from(model, api_base, price, temperature=temperature, reasoning_effort=reasoning_effort, **shared)
    calling = model_from(
        customer_model or playing.name,
        api_base,
        price,
        temperature=customer_temperature,
        reasoning_effort=customer_reasoning_effort,
        **shared,
    )
    if customer_api_base:
        address = None if customer_api_base == "-" else customer_api_base
        calling = calling.model_validate({**calling.model_dump(), "api_base": address})
    agents = dict((name, None) if name in AGENTS else load_agent(name) for name in agent or ["prompt"])
    members = tasks_to_play(path, domain, db, task or [])
    at_listed_price = calling.model_copy(update={"price": None, "cached_price": None})
    if calling.name != playing.name and has_price(at_listed_price):
        calling = at_listed_price
    for settings in (playing, calling):
        check_model(settings, capped=max_cost is not None)
    how = TrialSettings(agent_model=playing, customer_model=calling, max_turns=max_turns, patience=patience, seed=seed)
    jobs = [
        job
        for name in agents
        for one in members
        for job in plan_trials(one.task, one.domain, how.model_copy(update={"agent": name}), k, one.siblings)
    ]
    if dry_run:
        require_results_or_nothing(out)
        plan = foretold(jobs, read_results(out, str(out)) if out.exists() else [], out)
        print(printable(plan), file=sys.stderr if as_json else sys.stdout, flush=True)
        print(NOTHING_CHANGED, file=sys.stderr)
        return
    journal = Journal(out)
    earlier = [journal.results[job.id] for job in jobs if job.id in journal.results]
    scored = {result.id for result in earlier if not result.lost}
    budget, done = Budget(max_cost, sum(journal.spent[job.id] for job in jobs)), len(scored)
    if scored:
        print(f"Resuming: {done} of {len(jobs)} trials are already in {out}.", file=sys.stderr)
    for name, own in agents.items():
        waiting = [job for job in jobs if job.settings.agent == name and job.id not in scored]
        with closing(run_trials(waiting, workers, budget, own, scheduler)) as running:
            for result in running:
                journal.add(result)
                done += 1
                print(printable(progress_line(result, done, len(jobs), budget.spent)), file=sys.stderr)
    results = reviewed(journal.results[job.id] for job in jobs)
    if as_json:
        print(*map(result_line, results), sep="\n")
    else:
        show(
            ["", *report_lines(report_of(results)), f"The results are in {out}. Read them with goldsmith trial-report."]
        )
    for line in settings_not_sent(results):
        print(printable(line), file=sys.stderr)
    if any(result.lost for result in results):
        print("Some trials were lost. Run the same command again to retry them.", file=sys.stderr)
        raise typer.Exit(1)
