"""Names, values and calls in plain words."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest

from basics.english.ids import is_id_key
from basics.english.lists import listed
from basics.english.money import SIGN_PATTERN, format_amount
from basics.english.words import without_repeated_preposition
from basics.values import Json, canonical, canonical_json
from domains.kit import Call, Case, Choice, Domain, Option, Ref, State
from domains.kit.tool_errors import ChoiceFailed

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PRICE = re.compile(rf"({SIGN_PATTERN})\{{(\w+)\}}")
_DECIMAL_PLACES = 8
"""Rounding to this many places hides the noise of float arithmetic."""


def name_words(name: str) -> str:
    """Return a name in words, such as "payment method" for `payment_method_id`."""
    return re.sub(r"(?<=.)_id(s?)$", r"\1", name).replace("_", " ")


def heading(name: str) -> str:
    """Return a name in words, with a capital letter."""
    words = name_words(name)
    return words[:1].upper() + words[1:]


def path_words(path: Iterable[str | int]) -> str:
    """Return `("items", 0, "unit_price")` as "items › 1 › unit price". A key that is an id stays as it is."""
    parts = []
    for key in path:
        if isinstance(key, int):
            parts.append(str(key + 1))
        elif is_id_key(key):
            parts.append(key)
        elif key != "*":
            parts.append(key.replace("_", " "))
    return " › ".join(parts)


def value_words(value: Json, names: Mapping[str, str] | None = None) -> str:
    """Return any value in words. `names` says what to call ids."""
    if value is None or value in ([], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        fields = {key: part for key, part in value.items() if part not in (None, "")}
        return ", ".join(f"{path_words([key])}: {value_words(part, names)}" for key, part in fields.items())
    if isinstance(value, list | tuple):
        parts = [value_words(part, names) for part in value]
        if any(", " in part for part in parts):
            return "; ".join(parts)
        return ", ".join(parts)
    if isinstance(value, str):
        return (names or {}).get(value, value)
    return str(canonical(round(value, _DECIMAL_PLACES)) if isinstance(value, float) else value)


def option_for(options: Iterable[Option], value: Json) -> Option | None:
    """Return the option that has this value, if there is one."""
    wanted = canonical_json(value)
    for option in options:
        if canonical_json(option.value) == wanted:
            return option
    return None


def options_of(
    domain: Domain, choice: Choice, state: State, call: Call, case: Case, entry: Json = None
) -> list[Option]:
    """Return a choice's options, or none where the domain's code crashes on half-entered values.

    On a whole task, the checks report such a crash.
    """
    try:
        return domain.options(choice, state, call, case, entry)
    except ChoiceFailed:
        return []


def call_words(domain: Domain, state: State, call: Call, case: Case) -> str:
    """Return a call as a sentence, with each id under its name in `state`. Any call will do, however wrong.

    The arguments of a write that its sentence leaves out follow, a line each.
    """
    tool = domain.tools.get(call.tool)
    words = {name: value_words(value) for name, value in call.arguments.items()}
    nouns = {name: heading(name) for name in call.arguments}
    if tool and not tool.misfit(call.arguments):
        words = {name: value_words(value) for name, value in tool.defaults.items()} | words
        for choice in domain.choices[tool.name]:
            if len(choice.arguments) == 1 and (name := choice.arguments[0]) in call.arguments:
                words[name], nouns[name] = _argument_words(domain, state, call, case, choice), heading(choice.what)
    said = _PLACEHOLDER.findall(tool.says) if tool else []
    if tool and tool.says and all(name in words for name in said):
        priced = _PRICE.sub(lambda match: _price(match, call.arguments.get(match[2])), tool.says)
        sentence = _PLACEHOLDER.sub(lambda match: _slot_words(match, words[match[1]], call), priced)
        rest = [name for name in call.arguments if name not in said and tool.kind in ("write", "setup")]
    else:
        sentence, rest = heading(call.tool), list(call.arguments)
    sentence = " ".join(sentence.split()).replace(" ,", ",")  # An empty value leaves the space that stood before it.
    return "\n".join([sentence, *(f"{nouns[name]}: {words[name]}" for name in rest)])


def id_names(domain: Domain, state: State, call: Call, case: Case) -> dict[str, str]:
    """Return what to call the ids among a write's arguments, where they turn up in a diff."""
    tool = domain.tools.get(call.tool)
    if tool is None or tool.kind != "write" or tool.misfit(call.arguments):
        return {}
    ids = {id for _, _, id in tool.references(call.arguments)}
    names = {}
    for choice in domain.choices[tool.name]:
        for part, name in _named_parts(domain, state, call, case, choice):
            # A name that holds the id would add nothing beside it.
            if isinstance(part, str) and part in ids and part not in name:
                names[part] = name
    return names


def _price(match: re.Match[str], amount: Json) -> str:
    """After a currency sign an amount is a figure, whatever its option is called."""
    if isinstance(amount, bool) or not isinstance(amount, int | float) or round(amount, 2) != amount:
        return match[0]
    return match[1] + format_amount(amount)


def _slot_words(slot: re.Match[str], words: str, call: Call) -> str:
    """An option's label is fitted to the sentence around its slot. Text that the call itself holds stays whole."""
    if words == call.arguments.get(slot[1]):
        return words
    return without_repeated_preposition(slot.string[: slot.start()], words)


def _argument_words(domain: Domain, state: State, call: Call, case: Case, choice: Choice) -> str:
    return listed([name for _, name in _named_parts(domain, state, call, case, choice)])


def _named_parts(domain: Domain, state: State, call: Call, case: Case, choice: Choice) -> list[tuple[Json, str]]:
    """A choice's value with its name; for a list of options, each of them."""
    value = choice.value_in(call.arguments)
    refs = {id: ref for name, ref, id in domain.tools[call.tool].references(call.arguments) if name in choice.arguments}

    def named(part: Json, entry: Json = None) -> tuple[Json, str]:
        ref = refs.get(part) if isinstance(part, str) else None
        if ref and not ref.inside:
            return part, domain.label(state, ref.table, part)
        option = option_for(options_of(domain, choice, state, call, case, entry), part)
        return part, option.label if option else _inner_words(domain, state, ref, part)

    if not isinstance(value, list) or not value or choice.kind not in ("some", "each"):
        return [named(value)]
    entries = call.arguments.get(choice.of) or []
    return [named(part, entry) for part, entry in zip_longest(value, entries[: len(value)])]


def _inner_words(domain: Domain, state: State, ref: Ref | None, value: Json) -> str:
    if ref and (holders := domain.resolve(state, ref, value)):
        return f"{value} of {domain.label(state, *holders[0])}"
    return value_words(value)
