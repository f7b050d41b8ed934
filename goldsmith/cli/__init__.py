"""The `goldsmith` command."""

import pkgutil
import sys
from importlib import import_module

import typer

from goldsmith.cli import commands


def build_app() -> typer.Typer:
    """Each module of `commands` has a `register(app)`, and imports what is heavy only when its command runs."""
    app = typer.Typer(
        help="Write and quality-check τ-bench style agent tasks.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    try:
        build_app()()
    except Exception as error:
        from domains.kit import GoldsmithError

        if not isinstance(error, GoldsmithError):
            raise
        print(error, file=sys.stderr)
        sys.exit(2)
