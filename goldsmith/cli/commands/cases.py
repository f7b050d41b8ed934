"""`goldsmith cases`."""

from typing import Annotated

import typer

from goldsmith.cli.options import DbOption, EncodingOption, JsonOption, note_unused


def register(app: typer.Typer) -> None:
    app.command()(cases)


def cases(
    context: typer.Context,
    domain: Annotated[str, typer.Argument(metavar="NAME|FOLDER", help="A built-in domain, or your own.")],
    clause: Annotated[str | None, typer.Argument(metavar="CLAUSE", help="Without it, the clauses are listed.")] = None,
    action: Annotated[str | None, typer.Option(metavar="TOOL", help="By default, the clause's first.")] = None,
    forbids: Annotated[bool, typer.Option("--forbids/--allows", help="What the clause should say.")] = True,
    fact: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="What only the customer knows.")] = None,
    argument: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Fix one argument.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="How many to show; 0 for all.")] = 20,
    db: DbOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Find the customers for whom a clause forbids, or allows, an action."""
    import json
    from pathlib import Path

    from authoring.cases import actions_under, find_cases, from_words
    from basics.english.plurals import counted
    from goldsmith.cli.inputs.task_inputs import Domains
    from goldsmith.cli.terminal import show

    domains = Domains(Path.cwd(), domain, db)
    loaded = domains.named(domains.default or domain)
    bound = actions_under(loaded)
    if clause is None:
        note_unused(context, ("action", "forbids", "fact", "argument", "limit"), "without a clause")
        for id, tools in bound.items():
            show([json.dumps({"clause": id, "actions": tools}) if as_json else f"{id}: {', '.join(tools)}"])
        return
    tool = action or next(iter(bound.get(clause, ())), "")
    facts, arguments = from_words(loaded, tool, _pairs(fact, "--fact"), _pairs(argument, "--argument"))
    found = find_cases(loaded, clause, tool, "forbids" if forbids else "allows", facts, arguments)
    for case in found[: limit or None]:
        if as_json:
            call = {"customer": case.customer, "tool": tool, "arguments": dict(case.call.arguments)}
            more = {"also_forbidden_by": case.also_forbidden_by, "refused_by_tool": case.refused_by_tool}
            print(json.dumps({**call, "reason": case.reason or None, **more}))
        else:
            who = [loaded.label(loaded.start, loaded.settings.customers, case.customer)] if case.customer else []
            show([*who, *(f"  {line}" for line in (*case.words.splitlines(), *case.remarks))])
    if not as_json:
        shown = f"; these are the first {limit}" if 0 < limit < len(found) else ""
        show([f"{clause} {'forbids' if forbids else 'allows'} {tool} in {counted(len(found), 'case')}{shown}."])


def _pairs(given: list[str] | None, flag: str) -> dict[str, str]:
    if bad := next((text for text in given or () if "=" not in text), None):
        raise typer.BadParameter(f"write “{bad}” as NAME=VALUE.", param_hint=flag)
    return {name.strip(): value.strip() for name, _, value in (text.partition("=") for text in given or ())}
