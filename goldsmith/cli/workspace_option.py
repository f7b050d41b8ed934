"""The option of every command that works on a workspace."""

from pathlib import Path
from typing import Annotated

import typer

WorkspaceOption = Annotated[
    Path | None, typer.Option("--workspace", metavar="FOLDER", help="Where work is kept. It is created if need be.")
]
