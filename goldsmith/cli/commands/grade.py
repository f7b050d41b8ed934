"""`goldsmith grade`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.options import DbOption, DomainOption, JsonOption


def register(app: typer.Typer) -> None:
    app.command()(grade)


def grade(
    results: Annotated[
        Path,
        typer.Argument(metavar="RESULTS", help="τ²-bench results, τ-bench trajectories, or Goldsmith's episodes."),
    ],
    tasks: Annotated[
        Path | None, typer.Option("--tasks", metavar="PATH", help="The tasks, in place of any that RESULTS holds.")
    ] = None,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    notes: Annotated[bool, typer.Option("--notes", help="Show notes, which never change a grade.")] = False,
) -> None:
    """Grade recorded conversations on resolution and on policy.

    Exit status: 0 done, whatever the grades; 2 some input could not be used.
    """
    from basics.errors import InputError
    from goldsmith.cli.inputs.grade_inputs import Graders
    from goldsmith.cli.inputs.task_inputs import exit_on
    from goldsmith.cli.reports.grade_report import GradeReport, json_line
    from goldsmith.cli.terminal import show

    graders, readable = Graders(results, tasks, domain, db), GradeReport(notes)
    errors = list(graders.errors)
    for recording in graders.recordings:
        try:
            grader = graders.of(recording)
        except InputError as error:
            errors.append(error)
            continue
        graded = grader.grade(recording.episode)
        if as_json:
            print(json_line(recording, grader.domain.name, graded))
        else:
            show(readable.episode(recording, grader.domain.name, graded))
    if not as_json:
        show(readable.ending())
    exit_on(errors)
