"""Turning the definition of a tool into a tool of the kit.

A call goes through these steps: its values are checked, the records that it names are looked up, a search is made, the
refusals are tried in order, the effects are made, and the result is worked out.
"""

import inspect
import re
from collections.abc import Callable, Hashable, Mapping
from functools import cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field

from basics.english.tool_sentences import Part, PartKind, sentence_for
from basics.errors import InputError
from basics.values import Json, Record, at_path, canonical
from domains.form_kit.definitions import Argument, Search, ToolForm
from domains.form_kit.effects import Changes
from domains.form_kit.evaluation import Place, Scope, Value, is_handle
from domains.form_kit.functions import is_date
from domains.form_kit.names import (
    CLOCK,
    Link,
    add_call,
    add_name,
    arguments_behind,
    check_names,
    links_among,
    meant,
    names_used,
    with_values,
)
from domains.form_kit.parsing import parsed
from domains.form_kit.wording import capitalised, condition_words, data_words, name_words
from domains.kit.state import Db, Keys
from domains.kit.tool_errors import NotFound, ToolError
from domains.kit.tools import Tool

PLACEHOLDER = re.compile(r"{([^{}]*)}")
LARGEST_AMOUNT = 1e9
_PLAIN_TYPES = {"amount": float, "number": float, "whole": int, "yes_no": bool}
_KINDS_OF_PART: dict[str, PartKind] = {
    "record": "record",
    "entry": "record",
    "date": "date",
    "amount": "amount",
    "whole": "amount",
    "number": "amount",
}
_USUAL_DESCRIPTIONS = {"date": "As YYYY-MM-DD.", "amount": "An amount of money, to two decimal places."}


class FormTool(Tool):
    """A form tool is a tool that keeps the definition from which it was made."""

    def __init__(self, definition: ToolForm) -> None:
        """Raise `InputError`, with the place inside the definition, if its names don't fit together."""
        self.definition = definition
        self._links = links_among(definition.arguments)
        _check(definition, self._links)
        defaults = {argument.name: None for argument in definition.arguments if argument.optional}

        def run(db: Db, **arguments: Json) -> Json:
            return self._run(db, {**defaults, **arguments})

        run.__doc__ = definition.description
        run.__annotations__ = {argument.name: _hint(argument, self._links) for argument in definition.arguments}
        function = with_signature(run, definition.name, ["db", *run.__annotations__], defaults)
        super().__init__(function, definition.kind, definition.actor, definition.says or usual_says(definition))

    def _run(self, db: Db, arguments: Mapping[str, Json]) -> Json:
        form = self.definition
        for argument in form.arguments:
            if problem := _problem_with(argument, arguments[argument.name]):
                raise ToolError(problem, "invalid_value", argument.name)
        before = Scope(Db(db.commit()))
        before.db.read = db.read
        add_call(before, arguments, self._links, form.values)
        for link in self._links:
            before.named(link.name)  # This refuses an unknown id, whether or not a formula uses it.
        found = _search(db, form.finds, arguments) if form.finds else ()
        if found:
            before.give("found", before.record(*found))
        self._refuse(before)
        changes = Changes(before, db)
        changes.make(form.effects)

        return self._result(self._afterwards(before, db), found or next(iter(changes.places), ()))

    def _afterwards(self, before: Scope, db: Db) -> Scope:
        """Return the scope of the result: records are as they now stand, and worked-out values as they were."""
        form = self.definition
        after = Scope(db, beside=before)
        for name in (*self.arguments, *form.values):
            after.define(name, partial(before.named, name))
        records = [link.name for link in self._links]
        records += [effect.called for effect in form.effects if effect.called]
        if form.finds:
            records.append("found")
        for name in records:
            after.define(name, partial(_as_it_stands, after, before.named(name)))
        return after

    def _refuse(self, scope: Scope) -> None:
        form = self.definition
        for refusal in form.refusals:
            if scope.holds(refusal.when):
                message = PLACEHOLDER.sub(partial(_value_in_words, scope), refusal.message)
                message = message or f"This can't be done, because {condition_words(parsed(refusal.when))}."
                used = arguments_behind(names_used([refusal.when], form.values), self.arguments, self._links)
                raise ToolError(message, argument=used[-1] if used else None)

    def _result(self, scope: Scope, main_record: Place) -> Json:
        result = self.definition.result
        extra = {name: scope.data_of(scope.evaluate(formula)) for name, formula in result.extra.items()}
        if result.value:
            answer = scope.data_of(scope.evaluate(result.value))
        elif extra:
            return extra
        elif self.kind == "handoff":
            return "Transfer successful"
        else:
            answer = scope.data_of(_at(scope, main_record)) or "Done."
        answer = _without(answer, result.hide)
        if extra:
            return {**answer, **extra} if isinstance(answer, dict) else {"result": answer, **extra}
        return answer


def with_signature(
    function: Callable[..., Any], name: str, parameters: list[str], defaults: Mapping[str, Json] | None = None
) -> Callable[..., Any]:
    """Give a function that takes any keywords the name and the parameters that the kit reads off it."""
    declared = []
    for parameter in parameters:
        default = (defaults or {}).get(parameter, inspect.Parameter.empty)
        declared.append(inspect.Parameter(parameter, inspect.Parameter.KEYWORD_ONLY, default=default))
    function.__name__ = name
    vars(function)["__signature__"] = inspect.Signature(declared)
    return function


def usual_says(form: ToolForm) -> str:
    """Return the call in plain words, for a tool whose definition gives none: "Freeze {card_id}"."""
    if form.kind == "write":
        parts = []
        for argument in form.arguments:
            if not argument.optional:
                noun = name_words(argument.name).removeprefix("new ") if argument.table else name_words(argument.name)
                parts.append(Part(argument.name, noun, _KINDS_OF_PART.get(argument.type, "other")))
        return sentence_for(form.name, form.description, parts)
    words = capitalised(form.name.replace("_", " "))
    first = next((argument for argument in form.arguments if not argument.optional), None)
    return f"{words}: {{{first.name}}}" if first else words


def _check(form: ToolForm, links: list[Link]) -> None:
    arguments = [argument.name for argument in form.arguments]
    known = list(CLOCK)
    for argument in form.arguments:
        place = f"arguments › {argument.name}"
        check_names(argument.only, [*known, "it"], place)
        for suggestion in argument.suggestions:
            check_names(suggestion.value, known, place)
        add_name(known, argument.name, place)
        for link in links:
            if link.argument == argument.name:
                add_name(known, link.name, place)
    named = {"says": PLACEHOLDER.findall(form.says), "finds": list(form.finds.by) if form.finds else []}
    for place, names in named.items():
        for name in names:
            if name not in arguments:
                raise InputError(f"The tool has no argument {name}.", meant(name, arguments), place=place)
    if form.finds:
        known.append("found")
    known = with_values(known, form.values)
    for number, refusal in enumerate(form.refusals, 1):
        check_names(refusal.when, known, f"refusals › {number}")
        for name in PLACEHOLDER.findall(refusal.message):
            if name not in (*arguments, *form.values):
                problem = f"The tool has no argument or worked-out value {name}."
                raise InputError(problem, meant(name, [*arguments, *form.values]), place=f"refusals › {number}")
    for number, effect in enumerate(form.effects, 1):
        place = f"effects › {number}"
        check_names(effect.on, known, place)
        check_names(effect.when, known, place)
        inner = [*known, "it"] if effect.on else known
        check_names(effect.id.prefix if effect.id else "", inner, f"{place} › id")
        for field, formula in effect.fields.items():
            check_names(formula, inner, f"{place} › {field}")
        if effect.called:
            add_name(known, effect.called, place)
    for formula in (form.result.value, *form.result.extra.values()):
        check_names(formula, known, "result")


def _hint(argument: Argument, links: list[Link]) -> Any:
    """Return the type hint that the same argument would have in Python."""
    hint: Any = _PLAIN_TYPES.get(argument.type, str)
    if argument.type == "one_of":
        hint = Literal[tuple(option.value for option in argument.options)]
    elif argument.type == "date":
        hint = Annotated[str, Field(json_schema_extra={"format": "date"})]
    for link in links:
        if link.argument == argument.name:
            hint = Annotated[str, link.ref]
    if argument.several:
        hint = list[hint]
    if argument.optional:
        hint = hint | None
    if description := argument.description or _USUAL_DESCRIPTIONS.get(argument.type):
        hint = Annotated[hint, description]
    return hint


def _value_in_words(scope: Scope, placeholder: re.Match[str]) -> str:
    value = scope.data_of(scope.named(placeholder[1]))
    return value if isinstance(value, str) else data_words(value)


def _problem_with(argument: Argument, value: Json) -> str:
    """Return what is wrong with a value that has the right JSON type, or nothing."""
    if value is None:
        return ""
    what = capitalised(f"the {name_words(argument.name)}")
    if argument.several and (not value or len(set(value)) < len(value)):
        return f"{what} must be one or more, with none named twice."
    if argument.type == "amount" and not (0 < value < LARGEST_AMOUNT and round(value, 2) == value):
        return f"{what} must be above zero, under a billion, and have at most two decimal places."
    if argument.type == "whole" and value < 0:
        return f"{what} can't be negative."
    if argument.type == "date" and not is_date(value):
        return f"{what} must be a date, written as YYYY-MM-DD."
    return ""


def _search(db: Db, search: Search, arguments: Mapping[str, Json]) -> Place:
    noun = db.state.base.nouns[search.table]
    given = {path: arguments[name] for name, path in search.by.items() if arguments[name] is not None}
    ids = list(db[search.table].find(_details(tuple(given)), tuple(map(_folded, given.values())))) if given else []
    if not ids:
        raise NotFound(noun, "with these details")
    if len(ids) > 1:
        raise ToolError(f"More than one {noun} has these details.", "ambiguous")
    return search.table, ids[0]


@cache
def _details(paths: tuple[str, ...]) -> Keys:
    """Return the same function for the same fields, since the index is kept by it."""

    def keys(record: Record) -> list[Hashable]:
        return [tuple(_folded(next(iter(at_path(record, path)), None)) for path in paths)]

    return keys


def _folded(value: Json) -> str | None:
    return None if value is None else " ".join(str(canonical(value)).casefold().split())


def _as_it_stands(scope: Scope, earlier: Value) -> Value:
    """Return a record, or a list of them, with the call's changes. One that was deleted stays as it was."""
    if isinstance(earlier, list):
        return [_as_it_stands(scope, one) for one in earlier]
    if not is_handle(earlier):
        return earlier
    return _at(scope, scope.held(earlier).place) or earlier


def _at(scope: Scope, place: Place) -> Value:
    if not place:
        return None
    found = at_path(scope.db[place[0]].get(place[1]), [str(key) for key in place[2:]])
    return scope.value_of(found[0], place) if found else None


def _without(answer: Json, hidden: tuple[str, ...]) -> Json:
    if isinstance(answer, list):
        return [_without(entry, hidden) for entry in answer]
    if isinstance(answer, dict):
        return {name: value for name, value in answer.items() if name not in hidden}
    return answer
