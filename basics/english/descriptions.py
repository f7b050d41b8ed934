"""Making phrasings from nothing but names: of a tool, of an argument, or of a record's fields."""

import re
from collections.abc import Collection, Mapping

from basics.english.dates import ISO_DATE
from basics.english.ids import looks_like_id
from basics.english.lists import listed
from basics.english.phrasings import SLOT, slots_of
from basics.english.words import words
from basics.values import Json

ENDING_VERBS = words("cancel close delete remove return drop terminate")
"""A tool that starts with one of these ends a record, so nobody would ask to change that record first."""
CIRCUMSTANCES = words("reason condition problem cause")
"""An argument of this name says what happened, which a customer can't change to get their way."""
_MONEY_NOUNS = words("price total fee amount balance refund cost charge deposit")
_SAID_WITH_IN = words("color colour material")
_POINTING_BACK = words("it its they them this those there same the")
_PARTICLES = words("on off in out up back")
_UNTELLING = words("status state value label called entry email password pin")
_MOST_ADJECTIVE_WORDS = 4
_LEADING_PLACE = re.compile(r"((?:In|From|For|On) [^,]+), (.+)")
_PREPOSITIONS = words("to from on off in into of for with at by as")
_NAMED_SLOT = re.compile(r"\b(?:the )((?:\w+ ){1,2})\{(\w+)\}")
_ABOUT_THE_CUSTOMER = re.compile(r"(Is|Was|Has|Does|Did|Can|Will) the (\w+) ([^?]+)\?")
_TO_YOU = {"Is": "are", "Was": "were", "Has": "have", "Does": "do", "Did": "did", "Can": "can", "Will": "will"}
_OWN_FIELD = re.compile(r"\bthe ([\w ]+) of your account\b")


def spaced(name: str) -> str:
    """Return a name from code as words that can stand in a phrasing."""
    return " ".join(re.sub(r"[_{}]", " ", name).split())


def refers_back(sentence: str) -> bool:
    """Return whether a sentence leans on the one before it, and so can't open a paragraph."""
    return not _POINTING_BACK.isdisjoint(re.findall(r"\w+", sentence.lower()))


def ask_from_sentence(
    sentence: str, own_ids: Collection[str], unsaid: Collection[str], records: Collection[str]
) -> str:
    """Return a tool's sentence as what a customer asks the agent to do, or nothing if it can't be turned into that.

    The slots in `own_ids` stand for the customer. Those in `unsaid` are for the agent to work out, so the part of the
    sentence that has one is left out. Those in `records` will be filled with a noun of their own.
    """
    if place := _LEADING_PLACE.fullmatch(sentence):
        sentence = f"{place[2]}, {place[1][0].lower()}{place[1][1:]}"
    parts = sentence.split(", ")
    if not sentence[:1].isalpha() or set(slots_of(parts[0])) & set(unsaid):
        return ""
    ask = ", ".join(part for part in parts if not set(slots_of(part)) & set(unsaid))
    for named in _NAMED_SLOT.finditer(ask):
        if named[2] in records and _PREPOSITIONS.isdisjoint(named[1].split()):
            ask = ask.replace(named[0], f"{{{named[2]}}}")
    ask = SLOT.sub(lambda slot: "your account" if slot[1] in own_ids else slot[0], ask)
    ask = _OWN_FIELD.sub(r"your \1", ask[0].lower() + ask[1:])
    return re.sub(r"^set (?=(?:the|your) .* to )", "change ", ask).removesuffix(".")


def ask_from_name(tool: str, record: str | None, noun: str) -> str:
    """Return what a customer asks the agent to do, from a tool's name and the argument that names its record."""
    verb, _, rest = spaced(tool).partition(" ")
    if rest in _PARTICLES:
        verb, rest = f"{verb} {rest}", ""
    if rest.partition(" ")[0] in _PREPOSITIONS:
        return f"{verb} {{{record}}} {rest}" if record else f"{verb} you {rest}"
    if record is None:
        return f"{verb} the {rest}" if rest else f"{verb} something for you"
    _, found, after = f" {rest} ".partition(f" {noun} ")
    if not rest or (found and not after.strip()):
        return f"{verb} {{{record}}}"
    if found:
        return f"{verb} the {after.strip()} of {{{record}}}"
    return f"{verb} the {rest} for {{{record}}}"


def descriptions_of(noun: str, facts: Mapping[str, Json], is_own: bool) -> list[str]:
    """Return phrasings that describe a record by one or two of its facts, such as "your {car} rental"."""
    adjectives, endings = [], []
    for name, value in facts.items():
        if not re.fullmatch(r"\w+", name) or name.endswith(("id", "ids")) or _UNTELLING & set(name.split("_")):
            continue
        if name in ("last_four", "last4"):
            endings.append(f" ending in {{{name}}}")
        elif isinstance(value, str) and ISO_DATE.fullmatch(value):
            lead = "on" if name in ("date", "day") else f"whose {spaced(name)} is"
            endings.append(f" {lead} {{{name}:day}}")
        elif _could_be_adjective(value):
            adjectives.append(f"{{{name}}} ")
        elif isinstance(value, list) and value and all(map(_could_be_adjective, value)):
            endings.append(f" with the {{{name}}}")
    article = "your" if is_own else "the"
    phrasings = [f"{article} {adjective}{noun}" for adjective in adjectives]
    for ending in endings:
        phrasings += [f"{article} {adjective}{noun}{ending}" for adjective in ("", *adjectives[:1])]
    return phrasings


def _could_be_adjective(value: Json) -> bool:
    if not isinstance(value, str) or not value[:1].isalpha() or "_" in value:
        return False
    return len(value.split()) <= _MOST_ADJECTIVE_WORDS and not looks_like_id(value)


def features_phrasing(facts: Mapping[str, Json]) -> str:
    """Return a phrasing for the features that something should have: "in {color} with {fuel} fuel"."""
    said_with_in, present, absent = [], [], []
    for name, value in facts.items():
        if name in _SAID_WITH_IN:
            said_with_in.append(f"{{{name}}}")
        elif name == "size":
            said_with_in.append("size {size}")
        elif value in ("yes", True):
            present.append(f"the {spaced(name)} option")
        elif value in ("no", "none", False):
            absent.append(f"the {spaced(name)} option")
        else:
            present.append(f"{{{name}}} {spaced(name)}")
    parts = []
    for lead, features, joiner in (("in", said_with_in, "and"), ("with", present, "and"), ("without", absent, "or")):
        if features:
            parts.append(f"{lead} {listed(features, joiner)}")
    return ", ".join(parts)


def statement_of(question: str, is_true: bool, customer_nouns: Collection[str]) -> str:
    """Return the answer to "Is the member injured?" as "You are injured.", or nothing for other kinds of question."""
    match = _ABOUT_THE_CUSTOMER.fullmatch(question.strip())
    if match is None or match[2] not in (*customer_nouns, "customer", "caller"):
        return ""
    verb = _TO_YOU[match[1]]
    rest = re.sub(r"\btheir\b", "your", match[3])
    return f"You {verb} {rest}." if is_true else f"You {verb} not {rest}."


def is_name_of_money(name: str) -> bool:
    """Return whether a field's name says, all by itself, which amount of money it holds."""
    parts = name.split("_")
    return name != "amount" and parts[-1] in _MONEY_NOUNS and _PREPOSITIONS.isdisjoint(parts)


def is_for_machines(id: str) -> bool:
    """Return whether an id is one that no customer would be given, such as `card_63765`."""
    return "_" in id and id.islower()


def id_phrasing(noun: str, id: str) -> str:
    """Return a phrasing that names a record by its id."""
    if id.lower().startswith(noun.split()[0]) and is_for_machines(id):
        return f"the {noun} with the id {{value}}"
    return f"{noun} {{value}}"


def value_phrasing(value: Json, path: str = "value", *, is_money: bool = False) -> str:
    """Return a phrasing that states a value outright. For a list, it is the phrasing of one entry."""
    if isinstance(value, list):
        return value_phrasing(value[0] if value else "", path)
    if isinstance(value, dict):
        fields = [name for name, part in value.items() if part not in (None, "", [], {})]
        return ", ".join(f"{spaced(name)} {value_phrasing(value[name], f'{path}.{name}')}" for name in fields)
    if isinstance(value, bool):
        return f"{{{path}}}"
    if isinstance(value, int | float):
        return f"{{{path}:money}}" if is_money else f"{{{path}}}"
    if ISO_DATE.fullmatch(value):
        return f"{{{path}:date}}"
    if looks_like_id(value) or "@" in value or not value[:1].islower():
        return f"{{{path}}}"
    return f"“{{{path}}}”"
