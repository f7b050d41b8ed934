"""Saying a formula in English. The words come from its tree alone, so they say what runs and nothing else."""

from basics.english.ids import names_an_id_of
from basics.english.lists import listed
from basics.english.plurals import singular
from basics.english.words import PREPOSITIONS
from basics.values import Json, canonical
from domains.form_kit.formulas import ARITHMETIC, FACTS, Apply, Constant, Field, Formula, Loop, Name, level_of
from domains.form_kit.functions import FUNCTIONS

COMPARISON_WORDS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is one of",
    "contains": "contains",
    "startsWith": "starts with",
    "endsWith": "ends with",
    "matches": "matches the pattern",
}
DATE_COMPARISON_WORDS = {"<": "is before", "<=": "is on or before", ">": "is after", ">=": "is on or after"}
NEGATED_WORDS = {
    "in": "is none of",
    "contains": "does not contain",
    "startsWith": "does not start with",
    "endsWith": "does not end with",
}
ARITHMETIC_WORDS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_ENDS_NO_NOUN = PREPOSITIONS | {"because"}
_NAMES = {
    "today": "today",
    "now": "the present time",
    "before": "the record at the start",
    "found": "the record found",
    "it": "that record",
}


def name_words(name: str) -> str:
    """Return a name in words, such as "payment method" for `payment_method_id`."""
    if name.endswith("_ids"):
        name = f"{name.removesuffix('_ids')}s"
    return name.removesuffix("_id").removesuffix("_record").replace("_", " ").replace(".", " ")


def field_words(name: str) -> str:
    """Return a field's name in words. One that is no noun, such as “frozen because”, is put in quotes."""
    words = name_words(name)
    return f"“{words}”" if words.rpartition(" ")[2] in _ENDS_NO_NOUN else words


def capitalised(words: str) -> str:
    """Return words with a capital first letter, and the others as they are."""
    return words[:1].upper() + words[1:]


def data_words(data: Json) -> str:
    """Return a number, a text, a list or a group of fields as a sentence shows it."""
    if data is None:
        return "empty"
    if isinstance(data, bool):
        return "yes" if data else "no"
    if isinstance(data, int | float):
        return f"{canonical(data):,}"
    if isinstance(data, list):
        return listed([data_words(entry) for entry in data]) or "an empty list"
    if isinstance(data, dict):
        return f"({', '.join(f'{name_words(name)}: {data_words(part)}' for name, part in data.items())})"
    return f"“{data}”"


def value_words(formula: Formula, it: str = "it") -> str:
    """Return a formula as a noun phrase. `it` is the variable of the nearest loop, whose entry is called "it"."""
    match formula:
        case Constant(value):
            return data_words(value)
        case Name(name) if name == it:
            return "it"
        case Name(name) if name.startswith("each_"):
            return f"that {name_words(name.removeprefix('each_'))}"
        case Name(name):
            return _NAMES.get(name) or f"the {name_words(name)}"
        case Field(Name(of), name) if of == FACTS:
            return f"the fact “{name.replace('_', ' ')}”"
        case Field(Field(group, outer), name) if group != Name(FACTS):
            return f"{value_words(Field(group, outer), it)} › {field_words(name)}"
        case Field(Name("found"), name) if name.endswith("_id"):
            return f"the {name_words(name)} id of {_NAMES['found']}"
        case Field(of, name):
            # A record's own id would otherwise read "the card's card".
            is_own_id = name.endswith("_id") and value_words(of, "").endswith(f" {name_words(name)}")
            return _of(of, "id" if is_own_id else field_words(name), it)
        case Loop("filter", over, variable, body):
            return f"{value_words(over, it)} (where {condition_words(body, variable)})"
        case Loop("map", over, variable, body):
            return f"{_enclosed(body, variable)} for each of {value_words(over, it)}"
        case Apply():
            return _applied_words(formula, it)
    return f"whether {condition_words(formula, it)}"


def _applied_words(formula: Apply, it: str) -> str:
    match formula.operator, formula.parts:
        case "list", parts:
            return listed([_enclosed(part, it) for part in parts]) or "an empty list"
        case "?", (test, then, otherwise):
            return f"{_enclosed(then, it)} if {condition_words(test, it)}, and otherwise {value_words(otherwise, it)}"
        case "negative", (part,):
            return f"minus {_enclosed(part, it)}"
        case operator, (left, right) if operator in ARITHMETIC:
            first = value_words(left, it) if level_of(left) == level_of(formula) else _enclosed(left, it)
            return f"{first} {ARITHMETIC_WORDS[operator]} {_enclosed(right, it)}"
        case "record", (Constant(str(table)), Field(of, name)) if names_an_id_of(name, singular(table)):
            return value_words(Field(of, singular(table)), it)
        case "record", (_, id):
            return value_words(id, it)
        case "records", (Constant(table),):
            return f"all {name_words(str(table))}"
        case "records", (Constant(table), Constant(field), id):
            words = value_words(id, it)
            if words.endswith(f" {name_words(str(field))}") or names_an_id_of(str(field), words.rpartition(" ")[2]):
                return _of(id, name_words(str(table)), it)
            return f"the {name_words(str(table))} with {value_words(id, it)} as {name_words(str(field))}"
        case "records", parts:
            return f"the records of {listed([value_words(part, it) for part in parts])}"
        case "entries", (part,):
            return value_words(part, it)
        case "id_of", (part,):
            return _of(part, "id", it)
        case "size", (part,):
            return f"the number of {value_words(part, it)}"
        case "times_done", (Constant(str(name)),):
            return f"the number of earlier calls to “{name.replace('_', ' ')}”"
        case "times_done", (tool,):
            return f"the number of earlier calls to {value_words(tool, it)}"
        case "sum" | "highest" | "lowest" as function, (Loop("map", over, variable, body),):
            which = "total" if function == "sum" else function
            return f"the {which}, over {value_words(over, it)}, of {_enclosed(body, variable)}"
        case operator, parts if operator in FUNCTIONS:
            return FUNCTIONS[operator].words.format(*(_enclosed(part, it) for part in parts))
    return f"whether {condition_words(formula, it)}"


def _of(owner: Formula, thing: str, it: str) -> str:
    words = _enclosed(owner, it)
    if words == "it":
        return f"its {thing}"
    if isinstance(owner, Name) and owner.name in _NAMES and owner.name != "it":
        return f"the {thing} of {words}"
    return f"{words}'s {thing}"


def _enclosed(formula: Formula, it: str) -> str:
    """Return a formula's words, in brackets where it would be unclear how far they reach."""
    if isinstance(formula, Apply) and formula.operator in ("?", *ARITHMETIC):
        return f"({value_words(formula, it)})"
    return value_words(formula, it)


def condition_words(formula: Formula, it: str = "it") -> str:
    """Return a condition as a clause of a sentence."""
    match formula:
        case Apply("&&" | "||" as operator, parts):
            clauses = []
            for part in parts:
                is_group = isinstance(part, Apply) and part.operator in ("&&", "||")
                clauses.append(f"({condition_words(part, it)})" if is_group else condition_words(part, it))
            return (" and " if operator == "&&" else " or ").join(clauses)
        case Apply("!", (Apply(operator, (left, right)),)) if operator in NEGATED_WORDS:
            return f"{_enclosed(left, it)} {NEGATED_WORDS[operator]} {_enclosed(right, it)}"
        case Apply("!", (Name() | Field() as part,)):
            return f"{value_words(part, it)} is no"
        case Apply("!", (part,)):
            return f"it is not so that ({condition_words(part, it)})"
        case Apply("in", (left, Apply("list", options))) if options:
            return f"{value_words(left, it)} is {listed([_enclosed(option, it) for option in options], 'or')}"
        case Apply(operator, (left, right)) if operator in COMPARISON_WORDS:
            words = COMPARISON_WORDS[operator]
            if _is_date(left) or _is_date(right):
                words = DATE_COMPARISON_WORDS.get(operator, words)
            return f"{_enclosed(left, it)} {words} {_enclosed(right, it)}"
        case Loop("exists" | "all" as kind, over, variable, body):
            which = "at least one" if kind == "exists" else "each"
            return f"for {which} of {value_words(over, it)} ({condition_words(body, variable)})"
    return f"{_enclosed(formula, it)} is yes"


def _is_date(formula: Formula) -> bool:
    match formula:
        case Name("today" | "now") | Constant(str()) | Apply("days_after"):
            return True
    return False
