"""What a customer asks for where a domain has no phrasings: the tool's own sentence, or one made from its name."""

import re

from authoring.composing.destinations import is_added
from authoring.composing.picks import Picker
from basics.english.dates import ISO_DATE
from basics.english.descriptions import (
    CIRCUMSTANCES,
    address_phrasing,
    is_a_remark,
    is_plural,
    spaced,
    unit_of,
    with_dates_spelt,
)
from basics.english.money import SIGN_PATTERN
from basics.english.phrasings import slots_of
from basics.english.tool_sentences import RAISING_VERBS, Part, as_a_switch, ask_from_sentence, sentence_for, verb_of
from basics.english.words import DETERMINERS, PREPOSITIONS, without_repeated_preposition
from basics.values import is_number
from domains.kit import Choice
from task_format.intent import Pick
from validation.intents.rendering import pick_words

Picks = dict[str, Pick | tuple[Pick, ...]]


def plain_ask(picker: Picker, sayable: list[Choice]) -> str:
    """Return the ask for a call, with slots for some of the choices that are the customer's to make."""
    call = picker.call
    tool = picker.domain.tools[call.tool]
    # The picks that replace a list's entries are sentences of their own, and so is a remark.
    inline = [choice for choice in sayable if choice.kind != "each" and not _is_a_remark(picker, choice)]
    said = [choice.arguments[0] for choice in inline]
    own_ids = [name for name, value in call.arguments.items() if value == picker.moment.case.customer]
    own_ids = [name for name in own_ids if name not in said]
    records = [choice.arguments[0] for choice in inline if picker.chosen(choice).is_id]
    says = _with_groups_as_one(tool.says, sayable)
    # A pick of an amount has its own sign.
    says = re.sub(rf"{SIGN_PATTERN}(?=\{{)", "", says)
    ask = ask_from_sentence(says, own_ids, set(slots_of(says)) - {*said, *own_ids}, records)
    if not ask:
        customer_noun = spaced(picker.moment.state.base.nouns.get(picker.domain.settings.customers, ""))
        parts = [_part(picker, choice) for choice in inline]
        if any(choice.arguments[0].removeprefix("new_") in tool.name for choice in sayable if choice not in inline):
            # What the tool is named after has its own sentence, and no other value may pass for it.
            parts = [part for part in parts if part.kind == "record"]
        parts += [Part(name, customer_noun, "record") for name in own_ids[:1]]
        ask = ask_from_sentence(sentence_for(tool.name, tool.description, parts), own_ids, (), records)
    begun = address_phrasing(slots_of(ask))
    if begun and ask.endswith(begun):
        ask = ask.removesuffix(begun) + address_phrasing(said)
    elif not begun and " address" in ask and " to " not in ask and "city" in said:
        ask += f" to {address_phrasing(said)}"
    ask = _with_by_or_to(ask or spaced(tool.name), picker, inline)
    return _with_the_holder(ask, picker, inline)


def fitted_to_picks(ask: str, picks: Picks) -> tuple[str, Picks]:
    """Return an ask and its picks as they read together: a yes turns something on, and a number has its unit."""
    fitted: Picks = {}
    for name, pick in picks.items():
        if not isinstance(pick, Pick):
            fitted[name] = tuple(_with_label_fitted(name, entry, None) for entry in pick)
            continue
        is_yes_or_no = isinstance(pick.value, bool) or pick.label in ("yes", "no")
        if is_yes_or_no and (switch := as_a_switch(ask, name)):
            ask = switch
            fitted[name] = pick.model_copy(update={"words": "on" if pick.value or pick.label == "yes" else "off"})
            continue
        before, slot, after = ask.partition(f"{{{name}}}")
        fitted[name] = pick if is_yes_or_no else _with_label_fitted(name, pick, before if slot else None)
        if not slot:
            continue
        is_bare_number = is_number(pick.value) and pick.words == "{value}" and pick.value != 1
        if is_bare_number and unit_of(name) and not after and not any(map(is_plural, before.split())):
            ask += f" {unit_of(name)}"
        elif without_repeated_preposition(before, pick_words(pick)) != pick_words(pick):
            ask = f"{before.rsplit(maxsplit=1)[0]} {slot}{after}"
    return ask, fitted


def _with_label_fitted(name: str, pick: Pick, before: str | None) -> Pick:
    """Return a pick with its label as it reads after `before`, which is None where it has a sentence of its own."""
    if pick.words != "{label}":
        return pick
    first, _, rest = pick.label.partition(" ")
    words = pick.words
    if ISO_DATE.search(pick.label):
        words = with_dates_spelt(pick.label)
    elif rest and first in DETERMINERS and before and before.split()[-1] in DETERMINERS:
        words = spaced(rest)
    elif _reads_better_quoted(name, pick.label, before):
        words = "“{label}”"
    return pick.model_copy(update={"words": words})


def _reads_better_quoted(name: str, label: str, before: str | None) -> bool:
    """Return whether a label is an entry of a menu, such as “porch”, where a sentence would want a whole phrase."""
    if not label[0].islower() or label.split()[0] in DETERMINERS | PREPOSITIONS:
        return False
    if before is None:
        return spaced(name) not in label
    return before.endswith(" to ") or (name in CIRCUMSTANCES and " " in label)


def _is_a_remark(picker: Picker, choice: Choice) -> bool:
    value = choice.value_in(picker.call.arguments)
    return choice.kind == "stated" and isinstance(value, str) and is_a_remark(value)


def _part(picker: Picker, choice: Choice) -> Part:
    name, chosen = choice.arguments[0], picker.chosen(choice)
    if chosen.is_id:
        return Part(name, chosen.noun, "record")
    return Part.for_value(name, choice.value_in(picker.call.arguments))


def _with_groups_as_one(says: str, choices: list[Choice]) -> str:
    """Return a sentence with one slot for each run of slots that are chosen as one, such as the parts of an address."""
    for choice in choices:
        if len(choice.arguments) > 1:
            slot = rf"\{{(?:{'|'.join(choice.arguments)})\}}"
            says = re.sub(rf"{slot}(?:[ ,]+{slot})*", f"{{{choice.arguments[0]}}}", says)
    return says


def _with_by_or_to(ask: str, picker: Picker, choices: list[Choice]) -> str:
    """Return the ask with "by" before a number that the tool adds or takes away, and "to" before one that it sets.

    A tool's name does not tell which. Where its effect doesn't either, the number is left to a sentence of its own.
    """
    for choice in choices:
        name = choice.arguments[0]
        said = re.search(rf" (?:by|to) \{{{name}\}}", ask)
        if said is None or not is_number(picker.call.arguments[name]):
            continue
        adds = is_added(picker.domain, picker.moment.state, picker.call, name)
        if adds is not None:
            ask = ask.replace(said[0], f" {'by' if adds else 'to'} {{{name}}}")
        elif verb_of(picker.call.tool) in RAISING_VERBS:
            ask = ask.replace(said[0], "")
    return ask


def _with_the_holder(ask: str, picker: Picker, choices: list[Choice]) -> str:
    """Return "dispute {charge} on {bill}" or "request {driver} for {trip}" for an ask without its first record."""
    if len(choices) < 2:
        return ask
    holder, entry, *_ = choices
    slots = slots_of(ask)
    if holder.arguments[0] in slots or entry.arguments[0] not in slots:
        return ask
    if not picker.chosen(holder).is_id or not picker.chosen(entry).is_id:
        return ask
    is_inside = holder.arguments[0] in entry.wants and not picker.chosen(entry).table
    slot = f"{{{entry.arguments[0]}}}"
    return ask.replace(slot, f"{slot} {'on' if is_inside else 'for'} {{{holder.arguments[0]}}}")
