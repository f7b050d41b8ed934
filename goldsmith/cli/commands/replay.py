"""`goldsmith replay`."""

import typer

from goldsmith.cli.gc_tuning import collect_seldom
from goldsmith.cli.options import DbOption, DomainOption, JsonOption, MapOption, SheetOption, TasksPath


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    path: TasksPath,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    maps: MapOption = None,
    sheet: SheetOption = None,
) -> None:
    """Run each task's golden path, and show what it changes."""
    collect_seldom()
    import json

    from authoring.wording import counted
    from basics.errors import InputError
    from goldsmith.cli.inputs.task_inputs import exit_on, fill, stream_inputs
    from goldsmith.cli.progress import ProgressLine
    from goldsmith.cli.reports.task_report import replay_lines
    from goldsmith.cli.terminal import show
    from validation.batch import Batch, replay_all

    replayed = failing = 0
    with Batch() as batch, ProgressLine("Replayed") as progress:
        errors = fill(batch, stream_inputs(path, domain, db, maps, sheet))
        for number, (member, result) in enumerate(replay_all(batch)):
            progress(number, len(batch))
            progress.make_way()
            if isinstance(result, InputError):
                errors.append(result)
            elif as_json:
                steps = [{"name": outcome.call.tool, "ok": outcome.ok} for outcome in result.outcomes]
                print(json.dumps({"task": member.task.id, "steps": steps, "changes": result.changes}))
            else:
                show(replay_lines(member, result))
                replayed += 1
                failing += any(not (o.ok or s.fails) for o, s in zip(result.outcomes, member.task.golden, strict=True))
    if replayed:
        show([f"Replayed {counted(replayed, 'task')}; {failing or 'none'} with a step that fails unexpectedly."])
    exit_on(errors)
