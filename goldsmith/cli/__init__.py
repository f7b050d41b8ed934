"""The `goldsmith` command."""

import pkgutil
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from goldsmith.cli import commands
from goldsmith.cli.time_limit import safe_from_domain_code

SECTIONS = {
    "Start here": ("serve",),
    "Task files (no workspace needed)": (
        "check",
        "read",
        "replay",
        "convert",
        "generate",
        "template",
        "cases",
        "schema",
    ),
    "The workspace": ("import", "undo-import", "list", "pack", "account", "backup", "restore", "worker"),
    "Agents and models": ("trial", "trial-report", "grade", "training-data", "mcp"),
    "Domains": ("domain", "impact", "adopt"),
}


class _InSections(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "export":  # The nearest spelling is `import`, which is no help.
            ctx.fail("To export approved tasks, use `goldsmith pack`. To export task files, use `goldsmith convert`.")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        """Run the command. A domain's `sys.exit(0)` must not end it as if it had succeeded."""
        try:
            with safe_from_domain_code(ctx):
                return super().invoke(ctx)
        except SystemExit as error:
            if ctx.invoked_subcommand == "serve":  # The web server ends this way. Our commands raise `typer.Exit`.
                raise
            from basics.errors import GoldsmithError
            from parallel import describe_error

            raise GoldsmithError(f"The command did not finish. {describe_error(error)}") from None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """A command that no section names is listed last."""
        placed = {name for names in SECTIONS.values() for name in names}
        width = max(map(len, self.commands))
        for title, names in {**SECTIONS, "Other": sorted(self.commands.keys() - placed)}.items():
            if names:
                with formatter.section(title):
                    formatter.write_dl([(n.ljust(width), self.commands[n].get_short_help_str(200)) for n in names])


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"Goldsmith {version('goldsmith')}")
        raise typer.Exit


def _common_options(
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Write and quality-check τ-bench style agent tasks."""


def build_app() -> typer.Typer:
    """Each module of `commands` has a `register(app)`, and imports what is heavy only when its command runs."""
    app = typer.Typer(
        cls=_InSections,
        callback=_common_options,
        epilog="`goldsmith COMMAND --help` explains one. The manual is the workbench's Help page.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    # A pipe or an old console may have an encoding without τ, or without a letter of a task.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8" if "--json" in sys.argv else None, errors="replace")
    try:
        build_app()(prog_name="goldsmith")
    except Exception as error:
        from basics.errors import GoldsmithError, InputError
        from goldsmith.cli.terminal import printable

        if isinstance(error, OSError) and error.filename:  # A path that is too long, say, or in a locked folder.
            error = InputError(f"This path can't be used ({error.strerror}).", "Check it.", error.filename)
        if not isinstance(error, GoldsmithError):
            raise
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
