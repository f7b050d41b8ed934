"""`goldsmith template`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, files_to_change
from goldsmith.cli.options import DbOption, DomainOption, EncodingOption, JsonOption, TasksPath

if TYPE_CHECKING:
    from authoring.templates.finding import Found
    from authoring.templates.model import Template

_COUNT = "How many tasks the template should stand for."


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Make one task into many, for other customers and records.", no_args_is_help=True)
    group.command()(new)
    group.command()(fill)
    app.add_typer(group, name="template")


def new(
    context: typer.Context,
    path: TasksPath,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write, ending in .template.yaml.")],
    task: Annotated[str | None, typer.Option(metavar="ID", help="The task, where PATH holds several.")] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=9999, help=_COUNT)] = 10,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Make a template of a task that passes the checks, and find other cases that fit it.

    Exit status: 0 done; 1 fewer cases than asked for; 2 the input could not be used.
    """
    from authoring.templates.files import SUFFIX, template_text
    from authoring.templates.finding import find_more
    from authoring.templates.making import make_template
    from basics.errors import InputError
    from basics.text_files import write_file
    from goldsmith.cli.inputs.task_inputs import exit_on, load_inputs
    from goldsmith.cli.terminal import show

    if not out.name.endswith(SUFFIX) or out.name == SUFFIX:
        raise InputError("A template is known by its ending.", f"Name it {out.name.partition('.')[0]}{SUFFIX}.", out)
    if out.exists() and not force:
        raise InputError(
            "This file exists.", "Pass --force to replace it, or run `goldsmith template fill` on it.", out
        )
    context.with_resource(files_to_change(dry_run))
    inputs, errors = load_inputs(path, domain, db)
    exit_on(errors)
    chosen = [given for given in inputs if task in (None, given.task.id)]
    if len(chosen) != 1:
        some = ", ".join(given.task.id for given in inputs[:5])
        which = f" with the id {task}" if task else ""
        problem = f"There are {len(chosen) or 'no'} tasks here{which}."
        raise InputError(problem, f"Name one with --task, such as {some}.", path)
    [given] = chosen
    siblings = {other.task.id: other.task for other in inputs if other.task.domain == given.task.domain}
    made = make_template(given.task, given.domain, siblings)
    template = made.template.model_copy(update={"template": out.name.removesuffix(SUFFIX)[:190]})
    found = find_more(template, given.domain, count)
    write_file(out, template_text(template.model_copy(update={"cases": found.cases})))
    if made.fixed_words and not as_json:
        show([f"Every case repeats these words, so see that they stay true: {'; '.join(made.fixed_words)}."])
    _report(out, template, found, count, as_json)


def fill(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .template.yaml file.")],
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=9999, help=f"{_COUNT} By default as many as now, or 10.")
    ] = None,
    domain: DomainOption = None,
    db: DbOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Check a template's cases, replace those that no longer pass, and find more.

    Only the file's cases are rewritten, and not if none passes. Exit status: as for `new`.
    """
    from authoring.templates.expanding import domain_of
    from authoring.templates.files import read_template
    from authoring.templates.finding import find_more
    from basics.text_files import write_file
    from goldsmith.cli.inputs.task_inputs import Domains
    from task_format.reading import finder_for

    context.with_resource(files_to_change(dry_run))
    read = read_template(file, str(file))
    loaded = domain_of(read, finder_for(file, Domains(file, domain, db).named))
    count = count or len(read.template.cases) or 10
    with read.placing():
        found = find_more(read.template, loaded, count, read.document)
    if len(found.cases) > count:
        print("Note: --count never takes a case away. Delete those that you don't want from the file.", file=sys.stderr)
    if found.cases and found.cases != read.template.cases:
        write_file(file, read.with_cases(found.cases))
    _report(file, read.template, found, count, as_json)


def _report(file: Path, template: "Template", found: "Found", count: int, as_json: bool) -> None:
    import json

    from basics.english.plurals import counted
    from goldsmith.cli.terminal import show

    results = {n: "added" if n in found.added else "kept" for n in found.cases}
    results |= dict.fromkeys(found.dropped, "dropped" if found.cases else "invalid")
    for number, result in sorted(results.items()):
        ids, reason = found.cases.get(number) or template.cases[number], found.dropped.get(number)
        if as_json:
            print(json.dumps({"task": template.task_id(number), "result": result, "records": ids, "reason": reason}))
        elif result != "kept":
            show([f"{result.capitalize()} {template.task_id(number)}: {reason or ', '.join(ids.values())}"])
    if not as_json:
        checked = "Checks pass; new cases are not yet read." if found.cases else "No case passes the checks."
        show([f"{file} stands for {counted(len(found.cases), 'task')}. {checked}"])
    if len(found.cases) < count:
        if not as_json:
            show(found.shortfall())
        raise typer.Exit(1)
