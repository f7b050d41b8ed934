"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

TasksPath = Annotated[
    Path, typer.Argument(metavar="PATH", help="A task file or a folder of them, Goldsmith's or τ²'s.")
]
DomainOption = Annotated[
    str | None, typer.Option("--domain", metavar="NAME|FOLDER", help="The domain, where the tasks don't name one.")
]
DbOption = Annotated[Path | None, typer.Option("--db", metavar="FILE", help="Data to use instead of the domain's own.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Write one JSON object a line, and nothing else.")]
MapOption = Annotated[
    list[str] | None, typer.Option("--map", metavar="HEADER=FIELD", help="Say what a sheet's column holds.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")
]
SheetOption = Annotated[str | None, typer.Option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")]

_WHERE = "Where work is kept. By default GOLDSMITH_WORKSPACE, or else ./goldsmith-workspace."
WorkspaceOption = Annotated[Path | None, typer.Option("--workspace", metavar="FOLDER", help=_WHERE)]
