"""`goldsmith convert`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.options import DbOption, DomainOption, EncodingOption, MapOption, SheetOption, TasksPath, note_unused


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
    context: typer.Context,
    path: TasksPath,
    out: Annotated[
        Path | None,
        typer.Argument(metavar="OUT", help="A file, or a folder for a YAML file a task. Without it, only a preview."),
    ] = None,
    to: Annotated[Format | None, typer.Option(help="The format, where OUT's ending doesn't say.")] = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    rows: Annotated[Rows, typer.Option(help="What one row holds in the sheet that is written.")] = Rows.task,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    domain: DomainOption = None,
    db: DbOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Convert tasks between YAML, JSON, JSON Lines, τ², CSV and Excel.

    Nothing is written unless every task can be read.
    """
    from collections import Counter
    from collections.abc import Iterable, Iterator

    from basics.english.plurals import counted
    from basics.errors import InputError
    from goldsmith.cli.inputs.task_inputs import Domains, exit_on, items_of, sheet_previews, stream_entries
    from goldsmith.cli.reports.task_report import preview_lines, task_line
    from goldsmith.cli.terminal import show
    from task_format import LoadedTask, Patch, Task
    from task_format.converting import format_of, write_tasks
    from task_format.detection import syntax_of
    from task_format.entries import Item, without_duplicates
    from task_format.tau2 import tau2_losses
    from task_format.tau2.wrapped_patches import with_patches_as_data

    format = format_of(out, to and to.value) if out else None
    if out is None:
        note_unused(context, ("to", "rows", "force", "dry_run"), "without OUT")
    elif format not in ("csv", "xlsx"):
        note_unused(context, ("rows",), "unless a sheet is written")
    if out and out.resolve() == path.resolve() and not force:
        raise InputError(
            "OUT is where the tasks are read from.", "Name another, or add --force to write over them.", out
        )
    context.with_resource(files_to_change(dry_run and out is not None))
    domains = Domains(path, domain, db)
    items: Iterable[Item] = stream_entries(path, domains)
    if maps or sheet or syntax_of(path.name) == "sheet":
        previews = sheet_previews(path, domains, maps, sheet)
        for preview in previews:
            show(preview_lines(preview))
        items = items_of(previews)
    read, losses, sources = 0, Counter[str](), set[str]()

    def in_tau2s_shape(item: LoadedTask) -> Task:
        """Only a wrapped domain's patches need changing. Tasks convert even where their domain is not at hand."""
        if not any(isinstance(entry, Patch) for entry in item.task.setup):
            return item.task
        try:
            found = domains.of(item)
        except InputError:
            return item.task
        return with_patches_as_data(item.task, found)

    def tasks() -> Iterator[Task]:
        nonlocal read
        errors = []
        for item in without_duplicates(items):
            if isinstance(item, InputError):
                errors.append(item)
            elif isinstance(item, LoadedTask):
                show(f"Note: {item.where}: {note}" for note in item.notes)
                losses.update(tau2_losses(item.task) if format == "tau2" else ())
                read += 1
                sources.add(item.file)
                yield in_tau2s_shape(item) if format == "tau2" else item.task
        exit_on(errors)

    if out is None or format is None:
        show(map(task_line, tasks()))
        show([f"Read {counted(read, 'task')}. Nothing was written."])
        return
    write_tasks(tasks(), out, format, "step" if rows is Rows.step else "task", replace=force)
    show([f"Wrote {counted(read, 'task')} to {out}."])
    show(f"τ² has no place for {loss}: left out of {counted(count, 'task')}." for loss, count in losses.items())
    show(_readings_left_behind(sources, out if format == "folder" else out.parent))


def _readings_left_behind(task_files: set[str], destination: Path) -> list[str]:
    """Return a note for each file of readings that the written tasks are no longer beside."""
    from task_format.folders import READINGS_FILE

    notes = []
    for folder in sorted({Path(file).parent for file in task_files}):
        if (folder / READINGS_FILE).is_file() and folder.resolve() != destination.resolve():
            fix = "Give that file to `goldsmith check` or `goldsmith import`, with --readings."
            notes.append(f"Note: the tasks' readings stay in {folder / READINGS_FILE}. {fix}")
    return notes
