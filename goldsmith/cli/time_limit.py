"""The option that says how long one task may take, and what a command does about code that can't be stopped."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer

from basics.errors import GoldsmithError
from basics.time_limits import LONGEST_TIME_LIMIT, TIME_LIMIT_VARIABLE, has_time_limit, if_stuck
from goldsmith.cli.options import variable_set
from goldsmith.cli.terminal import printable

_HELP = f"Give up on a task after this long. By default {TIME_LIMIT_VARIABLE}, or else 25."


def _apply_time_limit(context: typer.Context, seconds: float | None) -> float | None:
    """The limit holds for loading the domain too, which reads it from the environment."""
    if seconds:
        context.with_resource(variable_set(TIME_LIMIT_VARIABLE, f"{seconds:g}"))
    return seconds


TimeLimitOption = Annotated[
    float | None,
    typer.Option(
        "--time-limit", min=1, max=LONGEST_TIME_LIMIT, metavar="SECONDS", callback=_apply_time_limit, help=_HELP
    ),
]


@contextmanager
def safe_from_domain_code(context: typer.Context) -> Iterator[None]:
    """Keep a user's code from ending the command as if it had succeeded, and end it if that code can't be stopped."""
    exit_now, command_process = os._exit, os.getpid()

    def exit_unless_domain_code(status: int) -> NoReturn:
        if has_time_limit() and os.getpid() == command_process:
            raise SystemExit(status)  # This ends only the work that ran the code.
        exit_now(status)

    def give_up(error: GoldsmithError) -> None:
        if context.invoked_subcommand == "serve":  # One page is stuck, and everyone else can go on.
            return
        sys.stdout.flush()
        print(printable(f"The command did not finish. {error}"), file=sys.stderr, flush=True)
        exit_now(2)

    os._exit = exit_unless_domain_code
    try:
        with if_stuck(give_up):
            yield
    finally:
        os._exit = exit_now
