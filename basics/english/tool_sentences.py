"""Saying what a tool does: as a sentence with a slot for each argument, and as what a customer asks for.

A tool's name is read as a verb and a thing. The verb's class decides the shape of the sentence: a thing is changed *to*
a value, or made *for* a record. A verb of no known class gets the tool's description, or the plainest shape. So the
lists of verbs need never be complete.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from basics.english.dates import ISO_DATE
from basics.english.descriptions import is_plural, spaced, with_article
from basics.english.phrasings import SLOT, slots_of
from basics.english.words import DETERMINERS, PREPOSITIONS, any_of, words
from basics.values import Json

SETTING_VERBS = words("set update change modify edit correct switch adjust amend")
ENDING_VERBS = words("cancel close delete remove return drop terminate")
"""A tool that starts with one of these ends a record, so nobody would also ask to change that record."""
PAUSING_VERBS = words("suspend freeze pause block deactivate")
"""Whoever asks for one of these does not also ask for more of the record."""
PROLONGING_VERBS = words("extend postpone renew defer delay")
_REARRANGING_VERBS = PROLONGING_VERBS | words("reschedule rebook upgrade downgrade reassign")
_MOVING_VERBS = _REARRANGING_VERBS | words("move transfer redirect reroute forward")
_GIVING_VERBS = words("issue give grant apply")
_MAKING_VERBS = _GIVING_VERBS | words(
    "add book buy create make open file request order schedule submit report place start"
)
_REVIVING_VERBS = words("reinstate restore reactivate resume unfreeze enable activate")
RAISING_VERBS = words("top raise increase lower reduce decrease")
_CUSTOMERS_VERBS = (
    SETTING_VERBS
    | ENDING_VERBS
    | PAUSING_VERBS
    | _MOVING_VERBS
    | RAISING_VERBS
    | (_MAKING_VERBS - _GIVING_VERBS)
    | words("pay borrow rent reserve exchange swap dispute appeal withdraw reinstate reactivate unfreeze turn join")
)
"""People say that they want to do these things, though the agent does them. Nobody wants "to refund" their own fee."""
_MEANS_OF_PAYMENT = words("card method wallet source")
_TRANSFER = re.compile(
    r"\b(?:transfer|human|escalat|supervisor|colleague|staff|a person|hand(?:ed)? ?(?:over|off))", re.IGNORECASE
)
_PARTICLES = words("on off in out up back")
_LINKING_WORDS = PREPOSITIONS | {"off", "as"}
_LEADING_PLACE = re.compile(r"((?:In|From|For|On) [^,]+), ([^,]+)(.*)")
_NAMED_SLOT = re.compile(r"\bthe ((?:\w+ ){1,2})\{(\w+)\}")
_OWN_FIELD = re.compile(r"\bthe ([\w ]+?) of your account\b")
_END_OF_MAIN_CLAUSE = re.compile(r"[.,;:(\n]| (?:that|which|who|so|if|when|unless|and|or|by|only|using|given)\b")
_ANY_ONE = r"\b(?:an?|the|one|another|this) (?:(?!(?:of|to|for|on|in|from|with|an?|the) )[\w'-]+ ){0,2}?"

PartKind: TypeAlias = Literal["record", "date", "amount", "other"]


@dataclass(frozen=True)
class Part:
    """A part is an argument, as far as a sentence needs to know it."""

    name: str
    noun: str
    kind: PartKind = "other"

    @classmethod
    def for_value(cls, name: str, value: Json) -> "Part":
        """Return the part for an argument that has this value, and is no id."""
        if type(value) in (int, float):
            return cls(name, spaced(name), "amount")
        is_date = isinstance(value, str) and ISO_DATE.fullmatch(value)
        return cls(name, spaced(name), "date" if is_date else "other")

    @property
    def slot(self) -> str:
        """Return the argument's slot."""
        return f"{{{self.name}}}"


def verb_of(tool: str) -> str:
    """Return the verb in a tool's name, without a particle such as "up"."""
    return _verb_and_thing(tool)[0].split()[0]


def asks_for_more(tool: str) -> bool:
    """Return whether a tool changes, adds to or revives a record, as someone would who means to go on using it."""
    return verb_of(tool) in SETTING_VERBS | _MAKING_VERBS | _REVIVING_VERBS | _REARRANGING_VERBS


def speaks_of_a_transfer(clause: str) -> bool:
    """Return whether a clause could be about passing the customer on to a person."""
    return _TRANSFER.search(clause) is not None


def sentence_for(tool: str, description: str, parts: Sequence[Part]) -> str:
    """Return a sentence for a tool that has none, such as "Change the date of {booking_id} to {new_date}"."""
    verb, thing = _verb_and_thing(tool)
    records = [part for part in parts if part.kind == "record"]
    sentence = _from_name(verb, thing, records) or _from_description(description, records)
    if not sentence:
        sentence = f"{verb} the {thing}" if thing else verb
        if records:
            sentence += f" for {records[0].slot}"
    if verb in _MAKING_VERBS:
        sentence = _with_what_is_made(sentence, with_article(thing), parts)
    rest = [part for part in parts if part.slot not in sentence]
    if verb in _MAKING_VERBS:
        what, link, record = sentence.partition(" for {")
        sentence = f"{what}{_when(rest)}{link}{record}"
    else:
        sentence += _ending(sentence, thing, rest)
    return sentence[0].upper() + sentence[1:]


def _verb_and_thing(tool: str) -> tuple[str, str]:
    name = spaced(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tool)).lower().split() or [tool]
    if name[0] not in SETTING_VERBS | ENDING_VERBS and name[-1] in {"update", "change", "cancel", "delete"}:
        name = [name[-1], *name[:-1]]
    length = 2 if name[1:2] and name[1] in _PARTICLES else 1
    return " ".join(name[:length]), " ".join(name[length:])


def _from_name(verb: str, thing: str, records: Sequence[Part]) -> str:
    """Return the start of the sentence, or nothing if the name does not relate its thing to a record."""
    if not thing:
        return f"{verb} {records[0].slot}" if records else ""
    for record in records:
        noun = f"{record.noun}s" if f" {record.noun}s " in f" {thing} " else record.noun
        before, found, after = (text.strip() for text in f" {thing} ".partition(f" {noun} "))
        # In `change_plan`, the plan is what the first record is changed to.
        is_new_value = verb in SETTING_VERBS and not after and record is not records[0]
        if not found or is_new_value:
            continue
        if before and before.split()[-1] in _LINKING_WORDS:
            what, _, link = before.rpartition(" ")
            named = next((other.slot for other in records if other.noun == what), with_article(what))
            return " ".join(filter(None, [verb, named, link, record.slot, after]))
        if not after or after.split()[0] in _LINKING_WORDS:
            return f"{verb} {record.slot} {after}".strip()
        if inner := next((other for other in records if other.noun in (after, after.removesuffix("s"))), None):
            return f"{verb} {inner.slot} in {record.slot}"
        return _about(verb, after, record)
    if verb in SETTING_VERBS | _MAKING_VERBS or verb.split()[0] in RAISING_VERBS:
        return _about(verb, thing, records[0] if records else None)
    return ""


def _about(verb: str, thing: str, record: Part | None) -> str:
    if verb in _MAKING_VERBS:
        start, link = f"{verb} {with_article(thing)}", "to" if verb == "add" else "for"
        if record and "pay" in thing and _is_means_of_payment(record):
            link = "with"
    else:
        start, link = f"{verb} the {thing}", "of"
    return f"{start} {link} {record.slot}" if record else start


def _is_means_of_payment(record: Part) -> bool:
    return not _MEANS_OF_PAYMENT.isdisjoint([*record.noun.split(), *record.name.split("_")])


def _from_description(description: str, records: Sequence[Part]) -> str:
    """Return the main clause of "Give a rental to another driver", with a slot for each record that it mentions."""
    clause = _END_OF_MAIN_CLAUSE.split(description.strip())[0].replace("{", "").replace("}", "")
    verb, _, rest = clause.partition(" ")
    is_an_order = verb.isalpha() and verb.lower() not in DETERMINERS | {"use", "call"} and not is_plural(verb)
    if not is_an_order or DETERMINERS.union({"one"}).isdisjoint(rest.split()[:2]):
        return ""
    for record in records:
        mention = _ANY_ONE + re.escape(record.noun)
        if owned := re.search(rf"{mention}'s (\w+)$", rest):
            rest = f"{rest[: owned.start()]}the {owned[1]} of {record.slot}"
        else:
            rest = re.sub(rf"{mention}(?=$| {any_of(_LINKING_WORDS)}\b)", record.slot, rest, count=1)
    if records and not slots_of(rest):
        return ""
    return f"{verb.lower()} {rest}"


def _with_what_is_made(sentence: str, thing: str, parts: Sequence[Part]) -> str:
    """Return "add {extra} to" for "add an extra to", and "give a credit of {amount}" for "give a credit"."""
    for part in parts:
        if part.slot in sentence or f" {thing} " not in f"{sentence} ":
            continue
        if part.kind in ("record", "other") and with_article(part.noun) == thing:
            return sentence.replace(f" {thing}", f" {part.slot}", 1)
        if part.name == "amount":
            return sentence.replace(f" {thing}", f" {thing} of {part.slot}", 1)
    return sentence


def _ending(sentence: str, thing: str, rest: Sequence[Part]) -> str:
    """Return the words for those other arguments whose place in the sentence is plain."""
    verb = sentence.split()[0]
    if not rest or " to " in sentence:
        return ""
    amounts = [part for part in rest if part.kind == "amount"]
    if verb in RAISING_VERBS and amounts:
        is_new_total = amounts[0].noun.startswith("new ") or amounts[0].noun in thing
        return f" {'to' if is_new_total else 'by'} {amounts[0].slot}"
    new_values = rest if len(rest) == 1 else [part for part in rest if part.noun.removeprefix("new ") == thing]
    if verb in SETTING_VERBS and sentence.startswith(f"{verb} the ") and len(new_values) == 1:
        return f" to {new_values[0].slot}"
    if verb in _MOVING_VERBS:
        targets = [part for part in rest if part.kind == "date" or part.name.startswith(("new_", "to_"))]
        targets = targets or [part for part in rest if part.kind == "record" and not _is_means_of_payment(part)]
        if len(targets) == 1 and len(slots_of(sentence)) == 1 and not (amounts and targets[0].kind == "record"):
            return f" to {targets[0].slot}"
    return ""


def _when(parts: Sequence[Part]) -> str:
    """Return " on {date} at {time}", as far as there are such arguments."""
    days = [f" on {part.slot}" for part in parts if part.noun in ("date", "day")]
    times = [f" at {part.slot}" for part in parts if part.noun == "time"]
    return "".join(days[:1] + times[:1])


def ask_from_sentence(
    sentence: str, own_ids: Collection[str], unsaid: Collection[str], records: Collection[str]
) -> str:
    """Return a tool's sentence as what a customer asks for, or nothing if it can't be turned into that.

    The slots in `own_ids` stand for the customer. Those in `unsaid` are said elsewhere or not at all, so the part of
    the sentence that has one is left out. Those in `records` will be filled with a noun of their own.
    """
    if place := _LEADING_PLACE.fullmatch(sentence):
        sentence = f"{place[2]} {place[1][0].lower()}{place[1][1:]}{place[3]}"
    main, *others = sentence.removesuffix(".").split(", ")
    for name in unsaid:
        main = re.sub(rf" {any_of(_LINKING_WORDS)} \W?\{{{name}\}}(?=$| {any_of(_LINKING_WORDS)} )", "", main)
    if not main[:1].isalpha() or set(slots_of(main)) & set(unsaid):
        return ""
    ask = main[0].lower() + main[1:]
    for part in others:
        # A slot that stands alone, as in "Pay {amount}, {speed}", says nothing of what it is.
        is_stray = SLOT.fullmatch(part) and not re.search(r"\baddress\b", main)
        if not is_stray and not set(slots_of(part)) & set(unsaid):
            ask += f", {part}"
    for named in _NAMED_SLOT.finditer(ask):
        if named[2] in records and _LINKING_WORDS.isdisjoint(named[1].split()):
            ask = ask.replace(named[0], f"{{{named[2]}}}")
    for name in own_ids:
        ask = _as_the_customer(ask, f"{{{name}}}")
    return re.sub(r"^(?:set|modify|edit) (?=(?:the|your) )", "change ", ask)


def _as_the_customer(ask: str, slot: str) -> str:
    if ask.split()[0] in _MAKING_VERBS:
        ask = ask.replace(f" for {slot}", "")
    ask = re.sub(rf"^(\w+) {re.escape(slot)} (?=(?:an?|in|on|to|from|up) )", r"\1 you ", ask)
    ask = re.sub(rf"^(\w+) {re.escape(slot)}'s ", r"\1 your ", ask)
    return _OWN_FIELD.sub(r"your \1", ask.replace(slot, "your account"))


def as_a_switch(ask: str, argument: str) -> str:
    """Return "change your alerts to {on}" as "turn {on} alerts for your account", or nothing for any other ask."""
    what = r"(?:the |your )?([\w -]+?)(?: (?:of|on|for) (\{\w+\}|your account))?"
    setting = re.fullmatch(rf"{any_of(SETTING_VERBS)} {what} to \{{{argument}\}}", ask)
    if setting is None:
        return ""
    return f"turn {{{argument}}} {setting[1]} for {setting[2] or 'your account'}"


def is_customers_own_deed(ask: str) -> bool:
    """Return whether an ask can follow "You want to", and does not need "You want the agent to"."""
    return (ask.split()[0] in _CUSTOMERS_VERBS or ask.startswith("give notice")) and "you" not in ask.split()
