"""Names, values and calls in plain words."""

import re
from collections.abc import Iterable, Mapping

from basics.english.lists import listed as listed
from basics.english.plurals import counted as counted
from basics.values import Json, canonical, canonical_json
from domains.kit import Call, Case, Choice, Domain, Option, Ref, State

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PRICE = re.compile(r"([$€£])\{(\w+)\}")


def name_words(name: str) -> str:
    """`payment_method_id` as "payment method"."""
    return re.sub(r"(?<=.)_id(s?)$", r"\1", name).replace("_", " ")


def heading(name: str) -> str:
    words = name_words(name)
    return words[:1].upper() + words[1:]


def path_words(path: Iterable[str | int]) -> str:
    """`("items", 0, "unit_price")` as "items › 1 › unit price". A key that is an id stays as it is."""
    parts = (str(p + 1) if isinstance(p, int) else p if re.search(r"\d\d", p) else p.replace("_", " ") for p in path)
    return " › ".join(part for part in parts if part != "*")


def value_words(value: Json, names: Mapping[str, str] | None = None) -> str:
    """`names` has what to call ids."""
    if value is None or value in ([], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        fields = {key: part for key, part in value.items() if part not in (None, "")}
        return ", ".join(f"{path_words([key])}: {value_words(part, names)}" for key, part in fields.items())
    if isinstance(value, list | tuple):
        parts = [value_words(part, names) for part in value]
        return ("; " if any(", " in part for part in parts) else ", ").join(parts)
    if isinstance(value, str):
        return (names or {}).get(value, value)
    return str(canonical(round(value, 8)) if isinstance(value, float) else value)


def option_for(options: Iterable[Option], value: Json) -> Option | None:
    wanted = canonical_json(value)
    return next((option for option in options if canonical_json(option.value) == wanted), None)


def options_of(
    domain: Domain, choice: Choice, state: State, call: Call, case: Case, entry: Json = None
) -> list[Option]:
    """None where the domain's code crashes on half-entered values. On a whole task, the checks report such a crash."""
    try:
        return domain.options(choice, state, call, case, entry)
    except Exception:
        return []


def call_words(domain: Domain, state: State, call: Call, case: Case) -> str:
    """A call as a sentence, with each id under the name that it has in `state`. Any call will do, however wrong.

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
        sentence = _PLACEHOLDER.sub(lambda match: words[match[1]], priced)
        rest = [name for name in call.arguments if name not in said and tool.kind in ("write", "setup")]
    else:
        sentence, rest = heading(call.tool), list(call.arguments)
    return "\n".join([" ".join(sentence.split()), *(f"{nouns[name]}: {words[name]}" for name in rest)])


def id_names(domain: Domain, state: State, call: Call, case: Case) -> dict[str, str]:
    """What to call the ids among a write's arguments, where they turn up in a diff."""
    tool = domain.tools.get(call.tool)
    if tool is None or tool.kind != "write" or tool.misfit(call.arguments):
        return {}
    ids = {id for _, _, id in tool.references(call.arguments)}
    named = (pair for choice in domain.choices[tool.name] for pair in _named_parts(domain, state, call, case, choice))
    return {part: name for part, name in named if isinstance(part, str) and part in ids and part not in name}


def _price(match: re.Match[str], amount: Json) -> str:
    """After a currency sign an amount is a figure, whatever its option is called."""
    if isinstance(amount, bool) or not isinstance(amount, int | float) or round(amount, 2) != amount:
        return match[0]
    return f"{match[1]}{amount:,.2f}".removesuffix(".00")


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
    return [named(part, entries[n] if n < len(entries) else None) for n, part in enumerate(value)]


def _inner_words(domain: Domain, state: State, ref: Ref | None, value: Json) -> str:
    holders = domain.resolve(state, ref, value) if ref else []
    return f"{value} of {domain.label(state, *holders[0])}" if holders else value_words(value)
