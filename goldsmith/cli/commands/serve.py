"""`goldsmith serve`: the workbench, in a browser."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    @app.command()
    def serve(
        port: Annotated[
            int | None, typer.Option(min=1, max=65535, metavar="N", help="By default, the first free one from 8501.")
        ] = None,
        host: Annotated[str, typer.Option(help="Any but this machine's own address needs accounts.")] = "127.0.0.1",
        workspace: Annotated[
            Path | None, typer.Option(metavar="FOLDER", help="Where work is kept. It is created if need be.")
        ] = None,
        browser: Annotated[bool, typer.Option(help="Open a browser, if this machine has one.")] = True,
    ) -> None:
        """Open the workbench."""
        from goldsmith.pages.shell.server import run

        run(host, port, workspace, browser)
