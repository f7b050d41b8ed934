"""The option that says how long one task may take."""

from typing import Annotated

import typer

_HELP = "Give up on a task after this long. By default GOLDSMITH_TIME_LIMIT, or else 25."
TimeLimitOption = Annotated[
    float | None, typer.Option("--time-limit", min=1, max=24 * 60 * 60, metavar="SECONDS", help=_HELP)
]
