"""`goldsmith convert`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.options import DbOption, DomainOption, MapOption, SheetOption, TasksPath


class Format(StrEnum):
    yaml = "yaml"
    json = "json"
    jsonl = "jsonl"
    tau2 = "tau2"
    csv = "csv"
    xlsx = "xlsx"


class Rows(StrEnum):
    task = "task"
    step = "step"


def register(app: typer.Typer) -> None:
    app.command()(convert)


def convert(
    path: TasksPath,
    out: Annotated[
        Path | None,
        typer.Argument(metavar="[OUT]", help="A file, or a folder for a YAML file a task. Without it, only a preview."),
    ] = None,
    to: Annotated[Format | None, typer.Option(help="The format, where OUT's ending doesn't say.")] = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
    rows: Annotated[Rows, typer.Option(help="What one row holds in the sheet that is written.")] = Rows.task,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    domain: DomainOption = None,
    db: DbOption = None,
) -> None:
    """Convert tasks between YAML, JSON, JSON Lines, τ², CSV and Excel.

    Nothing is written unless every task can be read.
    """
    from collections import Counter

    from goldsmith.cli.inputs import Domains, exit_on, sheet_preview, stream_entries
    from goldsmith.cli.terminal import counted, preview_lines, show, task_line
    from task_format import Loaded
    from task_format.converting import format_of, write_tasks
    from task_format.detection import syntax_of
    from task_format.tau2 import tau2_losses

    format = format_of(out, to and to.value) if out else None
    domains = Domains(path, domain, db)
    if maps or sheet or syntax_of(path.name) == "sheet":
        preview = sheet_preview(path, domains, maps, sheet)
        show(preview_lines(preview))
        loaded = preview.loaded
    else:
        loaded = Loaded.of(stream_entries(path, domains))
    show(f"Note: {entry.where}: {note}" for entry in loaded.entries for note in entry.notes)
    if out is None or format is None:
        show(task_line(entry.task) for entry in loaded.entries)
        show([f"Read {counted(len(loaded.entries), 'task')}. Nothing was written."])
        exit_on(loaded.errors)
        return
    exit_on(loaded.errors)
    write_tasks(loaded.tasks, out, format, "step" if rows is Rows.step else "task", replace=force)
    show([f"Wrote {counted(len(loaded.entries), 'task')} to {out}."])
    if format == "tau2":
        losses = Counter(loss for task in loaded.tasks for loss in tau2_losses(task))
        show(f"τ² has no place for {loss}: left out of {counted(count, 'task')}." for loss, count in losses.items())
