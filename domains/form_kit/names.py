"""The names that a formula may use: a call's arguments, the records that they name, and worked-out values."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial

from basics.errors import InputError
from basics.values import Json
from domains.form_kit.definitions import RESERVED, Argument, ToolForm
from domains.form_kit.evaluation import Scope, Value
from domains.form_kit.formulas import FACTS, Apply, Field, Name, names_in, walk
from domains.form_kit.parsing import parsed
from domains.kit.tool_errors import NotFound
from domains.kit.tools import Ref, Tool

CLOCK = ("today", "now")
CALLER = ("caller", "caller_id", FACTS)
"""Rules know these, and tools don't."""


@dataclass(frozen=True)
class Link:
    """A link leads from an argument that holds an id, such as `card_id`, to its record, which is then `card`."""

    argument: str
    ref: Ref
    holder: str = ""
    """For an id inside a record, the argument that names that record."""

    @property
    def name(self) -> str:
        """Return the name by which formulas know the record, or the list of records."""
        name = self.argument
        if name.endswith("_ids"):
            name = f"{name.removesuffix('_ids')}s"
        name = name.removesuffix("_id")
        return f"{name}_record" if name in (self.argument, *RESERVED) else name


def links_among(arguments: Iterable[Argument]) -> list[Link]:
    """Return the links of the arguments in a form. Raise `InputError` for an entry that is in no record."""
    tables: dict[str, str] = {}
    links = []
    for argument in arguments:
        if argument.type == "record":
            links.append(Link(argument.name, Ref(argument.table)))
            if not argument.several:
                tables[argument.name] = argument.table
        elif argument.type == "entry":
            if argument.of not in tables:
                problem = f"The entry {argument.name} is inside {argument.of}, which is not one record."
                raise InputError(problem, "Name an earlier argument of the type record in `of`.", place="arguments")
            links.append(Link(argument.name, Ref(f"{tables[argument.of]}.*.{argument.field}"), argument.of))
    return links


def links_of(tool: Tool) -> list[Link]:
    """Return the links of any tool, from the ids among its arguments."""
    if isinstance(form := getattr(tool, "definition", None), ToolForm):
        return links_among(form.arguments)
    refs = {}
    for name, schema in tool.annotated_schema["properties"].items():
        for alternative in schema.get("anyOf", [schema]):
            if path := alternative.get("items", alternative).get("x-ref"):
                refs[name] = Ref(path)
    links = []
    for name, ref in refs.items():
        if not ref.inside:
            links.append(Link(name, ref))
        elif "*" not in ref.inside:
            holder = next((other for other in refs if refs[other].path == ref.table), "")
            links.append(Link(name, ref, holder))
    return links


def shared_by(tools: Collection[Tool]) -> tuple[list[str], list[Link]]:
    """Return the arguments and the links that all of these tools have."""
    first = next(iter(tools))
    arguments = [name for name in first.arguments if all(name in tool.arguments for tool in tools)]
    links = [link for link in links_of(first) if all(link in links_of(tool) for tool in tools)]
    return arguments, links


def add_call(scope: Scope, arguments: Mapping[str, Json], links: Iterable[Link], values: Mapping[str, str]) -> None:
    """Give a scope the names of a call."""
    for link in links:
        scope.define(link.name, partial(_linked, scope, link, arguments))
    for name, value in arguments.items():
        scope.give(name, scope.value_of(value))
    for name, formula in values.items():
        scope.define(name, partial(scope.evaluate, formula))


def _linked(scope: Scope, link: Link, arguments: Mapping[str, Json]) -> Value:
    given = arguments.get(link.argument)
    if isinstance(given, list):
        return [_one_linked(scope, link, id, arguments) for id in given]
    return None if given is None else _one_linked(scope, link, given, arguments)


def _one_linked(scope: Scope, link: Link, id: str, arguments: Mapping[str, Json]) -> Value:
    table = link.ref.table
    if not link.ref.inside:
        return scope.record(table, id)
    holder = arguments.get(link.holder) or next(iter(scope.db[table].holding(link.ref.inside, id)), None)
    entries = inside(scope, scope.record(table, holder), link.ref.inside)
    if id not in scope.members(entries):
        raise NotFound(link.name.removesuffix("_record").replace("_", " "), id, link.argument)
    return id if isinstance(entries, list) else scope.field(entries, id)


def inside(scope: Scope, record: Value, path: str) -> Value:
    """Return what a record holds at a dotted path."""
    for key in path.split("."):
        record = scope.field(record, key)
    return record


def names_used(formulas: Iterable[str], values: Mapping[str, str]) -> list[str]:
    """Return the names that these formulas use, with those that their worked-out values use in turn."""
    used = [name for formula in formulas if formula for name in names_in(parsed(formula))]
    for name in reversed(list(values)):
        if name in used:
            used += names_in(parsed(values[name]))
    return list(dict.fromkeys(used))


def arguments_behind(names: Collection[str], arguments: Iterable[str], links: Iterable[Link]) -> list[str]:
    """Return the arguments on which these names depend, in the tool's order."""
    needed = set(names)
    for link in links:
        if link.name in names:
            needed |= {link.argument, link.holder}
    return [name for name in arguments if name in needed]


def check_names(formula: str, known: Collection[str], place: str) -> None:
    """Raise `InputError` if a formula uses a name that means nothing where it stands."""
    if not formula:
        return
    tree = parsed(formula)
    for name in names_in(tree):
        if name not in known:
            raise InputError(f"This formula uses {name}, which is not known here.", meant(name, known), place=place)
    parts = list(walk(tree))
    facts_named = [part for part in parts if isinstance(part, Field) and part.of == Name(FACTS)]
    if parts.count(Name(FACTS)) > len(facts_named):
        raise InputError("This formula doesn't say which fact it means.", "Write facts.NAME.", place=place)
    if FACTS not in known and any(isinstance(part, Apply) and part.operator == "times_done" for part in parts):
        raise InputError("Only a rule knows the earlier calls.", "Make this a rule.", place=place)


def with_values(known: Collection[str], values: Mapping[str, str]) -> list[str]:
    """Return the known names and those of these worked-out values, each of which may use the ones before it."""
    names = list(known)
    for name, formula in values.items():
        check_names(formula, names, f"values › {name}")
        add_name(names, name, f"values › {name}")
    return names


def add_name(names: list[str], name: str, place: str) -> None:
    """Add a name to those that are known, or raise `InputError` if it is taken."""
    if name in names:
        raise InputError(f"Two things are called {name}.", "Rename one of them.", place=place)
    names.append(name)


def meant(name: str, known: Collection[str]) -> str:
    """Return the fix for a name that is not among the known ones."""
    if close := get_close_matches(name, list(known), n=1):
        return f"Did you mean {close[0]}?"
    return f"Use one of {', '.join(known)}." if known else "There is none to choose from yet."
