"""Describing a record as a customer would: "your contents policy", "the claim filed on May 3", "your pet Luna"."""

import re
from collections.abc import Mapping
from datetime import date

from basics.english.dates import date_in
from basics.english.descriptions import ADDRESS_PARTS, REMARKS, date_noun, spaced, with_article
from basics.english.ids import looks_like_id
from basics.english.words import words
from basics.values import Json

_UNTELLING = (
    ADDRESS_PARTS | REMARKS | words("id ids status value label called entry email password pin reason by as options")
)
"""Nobody tells a record by a field with one of these words in its name."""
_GOODS = words("item product article")
_EMPTY_NOUNS = _GOODS | words("method device entry option")
"""These nouns add nothing to a name: it is "the lamp", and not "the lamp item"."""
_SIGNS_OF_A_LIFE = words("born dob birth birthday email phone age")
_TITLE = re.compile(r"(?:Dr|Mr|Mrs|Ms|Prof)\b")
_MOST_ADJECTIVE_WORDS = 4
_DATE_WORDS = words("date day on at time")
_TENSES = {
    "start": ("that started", "that starts"),
    "check in": ("that started", "that starts"),
    "end": ("that ended", "that ends"),
    "expiry": ("that expired", "that expires"),
    "due": ("that was due", "that is due"),
    "birth": ("born", "born"),
}


def descriptions_of(
    noun: str,
    facts: Mapping[str, Json],
    links: Mapping[str, str],
    *,
    is_own: bool,
    is_listed: bool,
    today: date,
    currency: str,
) -> list[str]:
    """Return phrasings that describe a record by one or two facts, such as "your {car} rental", the most natural first.

    An option's facts start with what it is called, so only the first of each sort is used. `links` has the name of each
    record that a fact is the id of.
    """
    article = "your" if is_own else "the"
    telling = {}
    for name, value in facts.items():
        if re.fullmatch(r"\w+", name) and _UNTELLING.isdisjoint(name.lower().split("_")):
            telling[name] = value
    heads = _heads(noun, telling)
    endings = [f" {'with' if _TITLE.match(called) else 'for'} {{{name}}}" for name, called in links.items()][:1]
    endings += _endings(telling, today, currency)
    phrasings = heads[:1]
    for ending in endings:
        phrasings.append(f"{heads[0] if heads else noun}{ending}")
    phrasings += heads[1:]
    if len(endings) > 1:
        phrasings.append(f"{heads[0] if heads else noun}{endings[0]}{endings[1]}")
    if "city" in facts and not phrasings:
        phrasings.append(f"{noun} in {{city}}")
    described = [f"{article} {phrasing}" for phrasing in phrasings]
    field = naming_field(facts)
    # A name of several words, such as a person's or a place's, needs no noun. Nor does one in a list.
    stands_alone = field and facts[field][0].isupper() and (is_listed or " " in facts[field])
    if stands_alone and not is_own and noun.split()[-1] not in _EMPTY_NOUNS:
        described.insert(0, f"{{{field}}}")
    return described


def naming_field(facts: Mapping[str, Json]) -> str:
    """Return the field that holds a record's own name, or nothing if it has none."""
    return next((field for field in ("name", "title") if facts.get(field) and isinstance(facts[field], str)), "")


def _heads(noun: str, facts: Mapping[str, Json]) -> list[str]:
    """Return the noun with a name or an adjective: "{cover} policy", "pet {name}"."""
    if "first_name" in facts and "last_name" in facts:
        return [f"{noun} {{first_name}} {{last_name}}"]
    heads: list[str] = []
    adjectives = []
    for name, value in facts.items():
        is_a_name = name == naming_field(facts)
        if not is_a_name and (not _could_be_adjective(value) or _TITLE.match(value)):
            continue
        slot = f"{{{name}:spaced}}" if "_" in value else f"{{{name}}}"
        if name == "brand":
            slot = "{brand:title}" if value.islower() else slot
        elif name == "description" and " " in value:
            slot = f"“{slot}”"
        if noun.split()[-1] in _EMPTY_NOUNS or (name == "brand" and noun.endswith("card")):
            if is_a_name and noun.split()[-1] in _GOODS:
                slot = f"{{{name}:lower}}"
            heads.append(f"{slot} {heads[0]}" if heads else slot)
        elif noun.split()[-1] in spaced(value).lower().split():
            heads.append(slot)
        elif is_a_name and (" " in value or _is_alive(facts)):
            heads.append(f"{noun} {slot}")
        else:
            heads.append(f"{slot} {noun}")
            adjectives.append(slot)
    if len(adjectives) > 1:
        return [*heads[:2], f"{adjectives[0]} {adjectives[1]} {noun}"]
    return heads[:2]


def _is_alive(facts: Mapping[str, Json]) -> bool:
    return any(_SIGNS_OF_A_LIFE.intersection(name.split("_")) for name in facts)


def _endings(facts: Mapping[str, Json], today: date, currency: str) -> list[str]:
    """Return what may follow the noun: its last digits, whom it is with, what it holds, its date and its amount."""
    endings: dict[str, str] = {}
    for name, value in facts.items():
        first = value[0] if isinstance(value, list) and value else value
        if name in ("last_four", "last4"):
            endings["digits"] = f" ending in {{{name}}}"
        elif isinstance(value, str) and _TITLE.match(value) and name != naming_field(facts):
            endings.setdefault("person", f" with {{{name}}}")
        elif isinstance(first, str) and (day := date_in(first)):
            endings.setdefault("date", _date_ending(name, is_past=day < today))
        elif isinstance(value, list) and value and all(map(_could_be_adjective, value)):
            is_goods = name.removesuffix("s") in _GOODS
            endings.setdefault("contents", f" with the {{{name}:lower}}" if is_goods else f" for {{{name}}}")
        elif name in ("amount", "total") and type(value) in (int, float) and value > 0 and currency:
            endings.setdefault("amount", f" for {currency}{{{name}:money}}")
        elif name == "balance" and type(value) in (int, float) and value > 0 and currency:
            endings.setdefault("amount", f" with a balance of {currency}{{balance:money}}")
    return [endings[sort] for sort in ("digits", "person", "contents", "date", "amount") if sort in endings]


def _date_ending(name: str, is_past: bool) -> str:
    slot = f"{{{name}:day}}"
    what = " ".join(word for word in name.lower().split("_") if word.removesuffix("s") not in _DATE_WORDS)
    if not what:
        return f" {'of' if is_past else 'on'} {slot}"
    if tenses := _TENSES.get(what.removesuffix("s")):
        return f" {tenses[0] if is_past else tenses[1]} on {slot}"
    if what.endswith("ed") or what in ("born", "paid", "made", "sent", "bought"):
        return f" {what} on {slot}"
    return f" with {with_article(date_noun(what))} of {slot}"


def _could_be_adjective(value: Json) -> bool:
    if not isinstance(value, str) or value.lower() in ("yes", "no", "none"):
        return False
    if not value[:1].isalpha():
        return re.fullmatch(r"\d+-[a-z]+", value) is not None
    return len(spaced(value).split()) <= _MOST_ADJECTIVE_WORDS and not looks_like_id(value) and "@" not in value
