"""`goldsmith replay`."""

import typer

from goldsmith.cli.gc_tuning import collect_seldom
from goldsmith.cli.options import DbOption, DomainOption, EncodingOption, JsonOption, MapOption, SheetOption, TasksPath
from goldsmith.cli.time_limit import TimeLimitOption


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    path: TasksPath,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    maps: MapOption = None,
    sheet: SheetOption = None,
    time_limit: TimeLimitOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Run each task's golden path, and show what it changes."""
    collect_seldom()
    from basics.english.plurals import counted
    from basics.errors import InputError
    from goldsmith.cli.inputs.task_inputs import exit_on, fill, stream_inputs
    from goldsmith.cli.progress import ProgressLine
    from goldsmith.cli.reports.replay_report import replay_all
    from goldsmith.cli.terminal import show
    from validation.batch import Batch

    replayed = failing = 0
    with Batch() as batch, ProgressLine("Replayed") as progress:
        errors = fill(batch, stream_inputs(path, domain, db, maps, sheet))
        for number, result in enumerate(replay_all(batch, as_json, time_limit)):
            progress(number, len(batch))
            progress.make_way()
            if isinstance(result, InputError):
                errors.append(result)
            elif as_json:
                print(*result.lines)
            else:
                show(result.lines)
                replayed += 1
                if result.fails_unexpectedly:
                    failing += 1
    if replayed:
        show([f"Replayed {counted(replayed, 'task')}; {failing or 'none'} with a step that fails unexpectedly."])
    exit_on(errors)
