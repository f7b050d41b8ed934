"""`goldsmith list`."""

from typing import Annotated

import typer

from goldsmith.cli.options import JsonOption, WorkspaceOption, note_if_new


def register(app: typer.Typer) -> None:
    app.command("list")(list_tasks)


def list_tasks(
    workspace: WorkspaceOption = None,
    domain: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="Only this domain's tasks.")] = None,
    stage: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only those at this stage, or 'in review', or 'archived'.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the tasks in a workspace, oldest first."""
    import json

    from basics.english.plurals import counted
    from domains.kit import load_domain
    from goldsmith.cli.terminal import columns, show
    from review_queue import Workspace
    from review_queue.domains import catalog
    from review_queue.review import configuring
    from review_queue.tasks import search

    with Workspace(workspace) as opened:
        if as_json or domain or stage:  # Otherwise the last line says where it looked.
            note_if_new(opened)
        if domain and domain not in catalog.names(opened):
            domain = load_domain(domain).name
        if stage:
            configuring.require_stage(opened, stage)
        tasks = search.find(opened, search.Filter(domain=domain, stage=stage), "created", limit=None).items
    if as_json:
        for task in tasks:
            line: dict[str, str | None] = {
                "task": task.id,
                "domain": task.domain,
                "stage": task.stage,
                "revision": task.revision,
            }
            line |= {"verdict": task.verdict, "author": task.author, "drafted_by": task.drafted_by}
            print(json.dumps({**line, "witness": task.witness}))
    elif tasks:
        rows = [(t.id, t.domain, t.stage, search.verdict_words(t), t.revision) for t in tasks]
        show([*columns(("TASK", "DOMAIN", "STAGE", "VERDICT", "REVISION"), rows), f"{counted(len(tasks), 'task')}."])
    elif domain or stage:
        show(["No task matches."])
    else:
        show([f"There are no tasks in {opened.folder}. Add some with `goldsmith import PATH` or `--starter`."])
