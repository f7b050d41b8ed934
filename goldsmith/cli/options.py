"""The arguments and options that several commands share."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goldsmith.cli.terminal import printable

if TYPE_CHECKING:
    from review_queue import Workspace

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
JSON_HAS_NOTES = "with --json, which always holds the notes"

_WHERE = "Where work is kept. By default GOLDSMITH_WORKSPACE, or else ./goldsmith-workspace."
WorkspaceOption = Annotated[Path | None, typer.Option("--workspace", metavar="FOLDER", help=_WHERE)]


@contextmanager
def variable_set(name: str, value: str | None) -> Iterator[None]:
    """Give an environment variable a flag's value, if it has one, so that worker processes see it too."""
    before = os.environ.get(name, "")
    os.environ[name] = value or before
    try:
        yield
    finally:
        os.environ[name] = before


@contextmanager
def _reading_in(encoding: str | None) -> Iterator[None]:
    """Apply --encoding while a command runs. Afterwards, say which files' encodings had to be guessed."""
    from basics.text_encodings import ENCODING_VARIABLE, choosing_encoding, describe_encoding

    with choosing_encoding(encoding) as choice:
        try:
            with variable_set(ENCODING_VARIABLE, encoding):
                yield
        finally:
            for file, guess in choice.guesses.items():
                note = f"Note: {file} is not UTF-8, and was read as {describe_encoding(guess)}."
                print(printable(f"{note} If its letters look wrong, name another with --encoding."), file=sys.stderr)


def _apply_encoding(context: typer.Context, encoding: str | None) -> str | None:
    context.with_resource(_reading_in(encoding))
    return encoding


EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        callback=_apply_encoding,
        help="The encoding of files that are not UTF-8, such as cp1250. By default it is guessed.",
    ),
]
"""A command only has to declare this option. It applies to every file that the command then reads."""


def note_if_new(workspace: "Workspace") -> None:
    """Say that a command which expects a workspace has had to make one, since its name may have been mistyped."""
    if workspace.created:
        note = f"Note: there was no workspace in {workspace.folder} until now."
        print(printable(f"{note} If you meant another, name it with --workspace."), file=sys.stderr)


def note_unused(context: typer.Context, names: Sequence[str], why: str) -> None:
    """Say which of these parameters were typed, though they have no effect. `why` completes "has no effect"."""
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in names and source and source.name == "COMMANDLINE":
            print(
                f"Note: {'/'.join((*parameter.opts, *parameter.secondary_opts))} has no effect {why}.", file=sys.stderr
            )
