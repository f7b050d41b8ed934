"""The option of every command that works on a workspace."""

from pathlib import Path
from typing import Annotated

import typer

_HELP = "Where work is kept. By default GOLDSMITH_WORKSPACE, or else ./goldsmith-workspace."
WorkspaceOption = Annotated[Path | None, typer.Option("--workspace", metavar="FOLDER", help=_HELP)]
