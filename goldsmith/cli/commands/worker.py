"""`goldsmith worker`."""

from typing import Annotated

import typer

from goldsmith.cli.options import SchedulerOption, WorkspaceOption, note_if_new


def register(app: typer.Typer) -> None:
    app.command()(worker)


def worker(
    workspace: WorkspaceOption = None,
    once: Annotated[bool, typer.Option("--once", help="Do what waits now, then stop.")] = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Do a workspace's checks, trials and pack builds. The workbench runs one of these itself.

    Exit status, with --once: 0 done; 1 a job failed.
    """
    import threading
    from contextlib import suppress

    from basics.english.plurals import counted
    from goldsmith.cli.inputs.workspaces import run_checks
    from goldsmith.cli.terminal import show
    from parallel import require_cluster
    from review_queue import Workspace
    from review_queue.background import jobs, worker

    require_cluster(scheduler)
    with Workspace(workspace) as opened:
        note_if_new(opened)
        if once:
            has_failed = False
            while job := jobs.run_next(opened, worker.HANDLERS, scheduler):
                show([f"{job.title}: {job.state}. {job.message}".strip()])
                has_failed = has_failed or job.state == jobs.FAILED
            print(f"Checked {counted(run_checks(opened, scheduler=scheduler), 'task')}.")
            raise typer.Exit(int(has_failed))
        print(f"Working for {opened.folder}. Press Ctrl+C to stop.", flush=True)
        with worker.in_background(opened, scheduler), suppress(KeyboardInterrupt):
            threading.Event().wait()
