"""`goldsmith serve`: the workbench, in a browser."""

from typing import Annotated

import typer

from goldsmith.cli.gc_tuning import collect_seldom_while_serving
from goldsmith.cli.options import SchedulerOption, WorkspaceOption


def register(app: typer.Typer) -> None:
    @app.command()
    def serve(
        port: Annotated[
            int | None, typer.Option(min=1, max=65535, metavar="N", help="By default, the first free one from 8501.")
        ] = None,
        host: Annotated[
            str,
            typer.Option(metavar="ADDRESS", help="Where to listen. To let other machines in, first add an account."),
        ] = "127.0.0.1",
        workspace: WorkspaceOption = None,
        browser: Annotated[bool, typer.Option(help="Open a browser, if this machine has one.")] = True,
        scheduler: SchedulerOption = None,
    ) -> None:
        """Open the workbench in a browser. A new workspace gets the starter tasks."""
        collect_seldom_while_serving()  # Before the imports, which it would otherwise slow by a fifth.
        from goldsmith.pages.shell.server import run

        run(host, port, workspace, browser, scheduler)
