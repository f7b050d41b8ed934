"""Making phrasings for values, features and facts from nothing but the names of fields."""

import re
from collections.abc import Collection, Mapping

from basics.english.dates import ISO_DATE, date_in
from basics.english.ids import looks_like_id
from basics.english.lists import listed
from basics.english.phrasings import filled
from basics.english.words import PREPOSITIONS, any_of, words
from basics.values import Json

CIRCUMSTANCES = words("reason condition problem cause")
"""An argument of this name says what happened, which a customer can't change to get their way."""
REMARKS = words("note notes comment comments message instructions remark remarks")
"""A field of this name holds whatever someone cared to write."""
_MONEY_NOUNS = words("price total fee amount balance refund cost charge deposit")
_UNCOUNTED = words("insurance cover coverage baggage luggage data roaming money cash storage feedback access")
_SAID_WITH_IN = words("color colour material")
_POINTING_BACK = words("it its they them this those there same the that what things")
_ADDRESS_ORDER = ("address", "address1", "street", "address2", "city", "state", "zip", "postcode", "country")
ADDRESS_PARTS = frozenset(_ADDRESS_ORDER)
_NAME_PARTS = words("name first_name last_name")
_UNITS = words("kg lb km cm mm gb mb kwh percent")
_FEWEST_WORDS_OF_A_REMARK = 4
_ABOUT_THE_CUSTOMER = re.compile(r"(Is|Was|Has|Does|Did|Can|Will) the (\w+) ([^?]+)\?")
_TO_YOU = {"Is": "are", "Was": "were", "Has": "have", "Does": "do", "Did": "did", "Can": "can", "Will": "will"}


def spaced(name: str) -> str:
    """Return a name from code as words that can stand in a phrasing."""
    return " ".join(re.sub(r"[_{}]", " ", name).split())


def is_plural(noun: str) -> bool:
    """Return whether a noun looks like a plural. This is quick, and misses those that don't end in s."""
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def with_article(noun: str) -> str:
    """Return "a note" or "an appointment". A plural, or a noun such as "insurance", takes no article."""
    if not noun or is_plural(noun) or noun.split()[-1] in _UNCOUNTED:
        return noun
    return f"an {noun}" if re.match(r"[aeio]|u(?!s[ae]|ni|ti)", noun) else f"a {noun}"


def as_a_sentence(text: str) -> str:
    """Return someone's own words as a phrasing with no slots, a capital letter and a full stop."""
    text = " ".join(re.sub(r"[{}]", "", text).split())
    if not text.endswith((".", "!", "?")):
        text += "."
    return text[0].upper() + text[1:]


def refers_back(sentence: str) -> bool:
    """Return whether a sentence leans on the one before it, and so can't open a paragraph."""
    return not _POINTING_BACK.isdisjoint(re.findall(r"\w+", sentence.lower()))


def speaks_of_one_thing(sentence: str) -> bool:
    """Return whether a sentence has an "it", and so would not suit a request about several things."""
    return re.search(r"\bits?\b", sentence, re.IGNORECASE) is not None


def with_because(request: str, reason: str) -> str:
    """Return a request and its reason as one sentence, or nothing if either is too involved for that."""
    if re.search(r"[,:;]", reason) or not re.match(r"(?:You|Your|The|A|An) ", reason) or ". " in reason:
        return ""
    return f"{request.removesuffix('.')}, because {reason[0].lower()}{reason[1:]}"


def date_noun(name: str) -> str:
    """Return what a date is called in a sentence: "check-in date" for `check_in`."""
    noun = re.sub(r"\b(\w+) (in|out|up|off)\b", r"\1-\2", spaced(name))
    if {"date", "day"}.isdisjoint(noun.split()):
        return f"{noun.removesuffix(' on')} date"
    return noun


def features_phrasing(facts: Mapping[str, Json], own: Mapping[str, str]) -> str:
    """Return a phrasing for the features that something should have: "in {color}, with the {handle} handle".

    `own` has a domain's words, by `fact` or `fact.value`.
    """
    parts, present, absent = [], [], []
    for name, value in facts.items():
        phrasing = own.get(f"{name}.{value}") or own.get(name) or _plain_feature(name, value)
        phrasing = phrasing.replace("{value}", f"{{{name}}}")
        first_word, _, rest = phrasing.partition(" ")
        if first_word == "with":
            present.append(rest)
        elif first_word == "without":
            absent.append(rest)
        else:
            parts.append(phrasing)
    if present:
        parts.append(f"with {listed(present)}")
    if absent:
        parts.append(f"without {listed(absent, 'or')}")
    return ", ".join(parts)


def _plain_feature(name: str, value: Json) -> str:
    if name in _SAID_WITH_IN:
        return "in {value}"
    if name in ("type", "kind"):
        return f"of the {{value}} {name}"
    if name == "size":
        return "in size {value}"
    if value in ("yes", True):
        return f"with the {spaced(name)} option"
    if value in ("no", "none", False):
        return f"without the {spaced(name)} option"
    if str(value).split(" ")[0] in PREPOSITIONS:
        return f"with the “{{value}}” {spaced(name)}"
    return f"with the {{value}} {spaced(name)}"


def statement_of(question: str, is_true: bool, customer_nouns: Collection[str]) -> str:
    """Return the answer to "Is the member injured?" as "You are injured", or nothing for other kinds of question."""
    match = _ABOUT_THE_CUSTOMER.fullmatch(question.strip())
    if match is None or match[2] not in (*customer_nouns, "customer", "caller"):
        return ""
    verb = _TO_YOU[match[1]]
    rest = re.sub(rf"\b(?:their|his or her|the {match[2]}'s|the customer's)\b", "your", match[3])
    if not is_true:
        verb = "cannot" if verb == "can" else f"{verb} not"
    return f"You {verb} {rest}"


def question_to_you(question: str, customer_nouns: Collection[str]) -> str:
    """Return "Why did the member pay late?" as "Why did you pay late?", as far as that can be done."""
    who = f"the {any_of(filter(None, [*customer_nouns, 'customer', 'caller']))}"
    question = re.sub(rf"\b{who}'s\b", "your", spaced(question))
    for verb, for_you in _TO_YOU.items():
        question = re.sub(rf"^{verb} {who}\b", f"{for_you.capitalize()} you", question)
        question = re.sub(rf" {verb.lower()} {who}\b", f" {for_you} you", question)
    return question


def is_name_of_money(name: str) -> bool:
    """Return whether a field's name says, all by itself, which amount of money it holds."""
    parts = name.split("_")
    return name != "amount" and parts[-1] in _MONEY_NOUNS and PREPOSITIONS.isdisjoint(parts)


def is_for_machines(id: str) -> bool:
    """Return whether an id is one that no customer would be given, such as `card_63765`."""
    return "_" in id and id.islower()


def id_phrasing(noun: str, id: str) -> str:
    """Return a phrasing that names a record by its id."""
    if id.lower().startswith(noun.split()[0]) and is_for_machines(id):
        return f"the {noun} with the id {{value}}"
    return f"{noun} {{value}}"


def with_dates_spelt(label: str) -> str:
    """Return a label as a phrasing with no slots, in which 2025-06-03 is June 3, 2025."""

    def spelt(day: re.Match[str]) -> str:
        return filled("{day:date}", {"day": day[0]}) if date_in(day[0]) else day[0]

    return ISO_DATE.sub(spelt, re.sub(r"[{}]", "", label))


def address_phrasing(fields: Collection[str], prefix: str = "") -> str:
    """Return slots for those of these fields that are parts of an address, as they are written on an envelope."""
    phrasing = ""
    for name in _ADDRESS_ORDER:
        if name in fields:
            phrasing += " " if name == "zip" else ", "
            phrasing += f"{{{prefix}{name}}}"
    return phrasing.lstrip(", ")


def unit_of(name: str) -> str:
    """Return the unit that ends a number's name, as in `weight_kg` and `extra_days`, or nothing."""
    last = name.split("_")[-1]
    return last if last in _UNITS or is_plural(last) else ""


def is_a_remark(text: str) -> bool:
    """Return whether a text is someone's own sentence, which has to be passed on word for word."""
    return text[:1].isalpha() and (len(text.split()) >= _FEWEST_WORDS_OF_A_REMARK or text.endswith((".", "!", "?")))


def value_phrasing(value: Json, path: str = "value", *, currency: str | None = None) -> str:
    """Return a phrasing that states a value outright. For a list, it is the phrasing of one entry.

    A number is money if it has a `currency`, which is empty where the sign is not known.
    """
    if isinstance(value, list):
        return value_phrasing(value[0] if value else "", path)
    if isinstance(value, dict):
        fields = [name for name, part in value.items() if part not in (None, "", [], {})]
        if ADDRESS_PARTS.issuperset(fields):
            return address_phrasing(fields, f"{path}.")
        names = " ".join(f"{{{path}.{name}}}" for name in fields if name in _NAME_PARTS)
        others = [name for name in fields if name not in _NAME_PARTS]
        details = ", ".join(f"{spaced(name)} {value_phrasing(value[name], f'{path}.{name}')}" for name in others)
        return f"{names} ({details})" if names and details else names or details
    if isinstance(value, bool):
        return f"{{{path}}}"
    if isinstance(value, int | float):
        is_money = currency is not None and round(value, 2) == value
        return f"{currency}{{{path}:money}}" if is_money else f"{{{path}}}"
    if ISO_DATE.fullmatch(value) and date_in(value):
        return f"{{{path}:date}}"
    if looks_like_id(value) or "@" in value or not (value[:1].islower() or is_a_remark(value)):
        return f"{{{path}}}"
    return f"“{{{path}}}”"
