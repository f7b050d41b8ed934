"""`goldsmith schema`."""

import typer


def register(app: typer.Typer) -> None:
    app.command()(schema)


def schema() -> None:
    """Print the JSON Schema of a task file, for editors and other tools."""
    import json

    from task_format.schema import task_schema

    print(json.dumps(task_schema(), indent=2))
