"""`goldsmith import`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, workspace_to_change
from goldsmith.cli.options import (
    DbOption,
    DomainOption,
    EncodingOption,
    JsonOption,
    MapOption,
    SheetOption,
    WorkspaceOption,
)


def register(app: typer.Typer) -> None:
    app.command("import")(import_tasks)
    app.command()(undo_import)


def import_tasks(
    path: Annotated[
        Path | None, typer.Argument(metavar="PATH", help="A task file or a folder of them, Goldsmith's or τ²'s.")
    ] = None,
    workspace: WorkspaceOption = None,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    starter: Annotated[bool, typer.Option("--starter", help="Import the starter tasks, in place of PATH.")] = False,
    submit: Annotated[bool, typer.Option("--submit", help="Check them now, and send them to review.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let the file win over edits made here.")] = False,
    author: Annotated[
        str | None, typer.Option(metavar="ACCOUNT", help="Who wrote them: gets their feedback, and can't review them.")
    ] = None,
    readings: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Readings to import, besides those kept with the tasks.")
    ] = None,
    maps: MapOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Bring tasks into a workspace, as drafts, with their readings. Importing again updates them.

    Exit status: 0 done; 2 some tasks were left out. The others are imported all the same.
    """
    import json
    from functools import partial

    from authoring.starter_tasks import STARTER_FOLDER
    from basics.errors import InputError
    from goldsmith.cli.inputs.task_inputs import exit_on, stream_inputs
    from goldsmith.cli.inputs.workspaces import Arrivals, import_summary, run_checks
    from goldsmith.cli.terminal import show
    from review_queue import OPERATOR
    from review_queue.domains import catalog
    from review_queue.people import accounts
    from review_queue.tasks import importing

    if starter == (path is not None):
        raise InputError("Name either the tasks to import, or --starter.")
    source = path or STARTER_FOLDER
    with workspace_to_change(workspace, dry_run) as opened:
        who = accounts.person(opened, accounts.normal(author)).name if author else OPERATOR
        arrivals = Arrivals(opened, readings or ())
        tasks = arrivals.tasks(stream_inputs(source, domain, db, maps, sheet, partial(catalog.domain, opened)))
        results = importing.import_tasks(
            opened, who, tasks, source.name, submit=submit, overwrite=overwrite, readings_of=arrivals.readings_of
        )
        arrivals.readings.note_unused()
        if submit:
            run_checks(opened, stage="checks")
        for done in results:
            if as_json:
                line = {"task": done.ref.id, "domain": done.ref.domain, "result": done.result, "reason": done.reason}
                print(json.dumps({**line, "readings": done.readings, "cost": done.cost}))
            if done.result in ("conflict", "refused"):
                fix = "Use --overwrite to let the file win." if done.result == "conflict" else ""
                arrivals.errors.append(InputError(f"Task {done.ref.id} is left out. {done.reason}", fix, source))
        if results and not as_json:
            show(import_summary(opened, results, submit))
    exit_on([*arrivals.errors, *arrivals.readings.errors])


def undo_import(
    id: Annotated[str | None, typer.Argument(metavar="ID", help="The import. Without it, they are listed.")] = None,
    workspace: WorkspaceOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Undo an import: archive the tasks that it added, and take back its changes to others.

    Exit status: 0 done; 1 some tasks were left as they are.
    """
    from basics.english.plurals import counted
    from goldsmith.cli.terminal import show
    from review_queue import OPERATOR
    from review_queue.tasks import undoing

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        if id is None:
            imports = undoing.imports(opened, OPERATOR)
            for one in imports:
                show(
                    [f"{one.id}  {one.at:%Y-%m-%d %H:%M} UTC  {one.source}: {counted(one.tasks, 'task')}, by {one.who}"]
                )
            show(["Nothing was undone. Name an import by its id." if imports else "There is no import to undo."])
            return
        results = undoing.undo(opened, OPERATOR, id)
        show(f"{task.result:<8}  {task.ref.domain}/{task.ref.id}: {task.words}" for task in results)
    raise typer.Exit(int(any(task.result == "left" for task in results)))
