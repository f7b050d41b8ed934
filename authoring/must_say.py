"""Values that the agent must tell the customer, picked from the golden path's results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from authoring.conditions import path_in, reference
from authoring.edits import edited
from authoring.wording import path_words, value_words
from basics.english.numbers import CURRENCY_SIGNS
from basics.errors import GoldsmithError
from basics.values import Json, canonical, leaves
from task_format import MustSay, Task
from validation.expressions import ExpressionError, evaluate
from validation.subject import Subject

_NUMERAL = re.compile(r"-?\d+\.\d+")
_REFERENCE = re.compile(r"""'[^']*'|(?<![\w.])([A-Za-z_]\w*)((?:\.[A-Za-z_]\w*|\[\d+\]|\['[^']*'\])*)""")


@dataclass(frozen=True)
class Sayable:
    """A sayable is a value in a step's result. `source` is None where the step's id can't be part of a sum."""

    value: str | int | float
    label: str
    source: str | None


def sayables(subject: Subject) -> list[Sayable]:
    """Return every value in the results. Those that a step changed or worked out come first."""
    first: list[Sayable] = []
    others: list[Sayable] = []
    for played in subject.steps:
        before: set[Json] = set()
        for key in played.outcome.read:
            before.update(leaves(played.outcome.before.record(*key)))
        for path, value in leaves(played.outcome.result):
            if value in (None, "") or isinstance(value, bool):
                continue
            source = reference(played.step.id, path) if played.step.id.isidentifier() else None
            sayable = Sayable(value, f"{value_words(value)} ({_place(played.number, path)})", source)
            is_changed = played.kind == "write" and (path, value) not in before
            if is_changed or not path:
                first.append(sayable)
            else:
                others.append(sayable)
    return first + others


def _place(step_number: int, path: Sequence[str | int]) -> str:
    if not path:
        return f"step {step_number}"
    return f"step {step_number} › {path_words(path)}"


def must_say(added: Sequence[Sayable], subtracted: Sequence[Sayable] = (), quote: str = "") -> MustSay:
    """Return a must-say entry for one value as it is, or for the sum of several less some others."""
    if not added:
        raise GoldsmithError("Choose the value that the agent must say.")
    parts = [*added, *subtracted]
    if len(parts) == 1:
        return MustSay.model_validate({"value": _rounded(parts[0].value), "from": parts[0].source, "quote": quote})
    if text := next((part for part in parts if isinstance(part.value, str)), None):
        raise GoldsmithError(f"Only numbers can be added up, and {text.label} is text. Add it on its own.")
    total = sum(float(part.value) for part in added)
    source = " + ".join(str(part.source) for part in added)
    for part in subtracted:
        total -= float(part.value)
        source += f" - {part.source}"
    known = all(part.source for part in parts)
    return MustSay.model_validate({"value": _rounded(total), "from": source if known else None, "quote": quote})


def typed_value(text: str) -> str | float:
    """Return what an author typed. An amount becomes a number, and anything else, such as a zip code, stays text."""
    text = text.strip()
    has_currency = text.startswith(tuple(CURRENCY_SIGNS))
    bare = text.replace(",", "")
    if has_currency:
        bare = bare[1:]
    if _NUMERAL.fullmatch(bare) or (has_currency and bare.isdecimal()):
        return _rounded(float(bare))
    return text


def terms_of(said: MustSay, values: Sequence[Sayable]) -> tuple[list[Sayable], list[Sayable]]:
    """Return what was added and subtracted to make a value, or nothing if it was typed or made in another way."""
    by_source = {value.source: value for value in values}
    # The split keeps the signs, so after a first "+" the parts alternate between a sign and a term.
    parts = ["+", *re.split(r" ([+-]) ", said.source or "")]
    is_sum = len(parts) > 2
    terms: dict[str, list[Sayable]] = {"+": [], "-": []}
    for sign, source in zip(parts[::2], parts[1::2], strict=True):
        term = by_source.get(source)
        if term is None or (is_sum and isinstance(term.value, str)):
            return [], []
        terms[sign].append(term)
    return terms["+"], terms["-"]


def source_words(source: str, subject: Subject) -> str:
    """Return where a value comes from, in words. In a sum, each term is shown with its value."""
    numbers = {played.step.id: played.number for played in subject.steps}

    def spoken(match: re.Match[str]) -> str:
        if match[1] not in numbers:
            return match[0]
        place = _place(numbers[match[1]], path_in(match[2]))
        if match[0] == source:
            return place
        return f"{value_words(_worked_out(match[0], subject))} ({place})"

    return _REFERENCE.sub(spoken, source).replace(" * ", " × ").replace(" - ", " − ")


def following_results(before: Subject, after: Subject) -> Task:
    """Return `after`'s task, in which a must-say value that came from a result is what that result has become."""
    said = []
    for entry in after.task.must_say:
        old, new = _worked_out(entry.source, before), _worked_out(entry.source, after)
        if old == entry.value and isinstance(new, str | int | float):
            entry = edited(entry, value=new)
        said.append(entry)
    return edited(after.task, must_say=tuple(said))


def _worked_out(source: str | None, subject: Subject) -> Json:
    results = {played.step.id: played.outcome.result for played in subject.steps}
    try:
        return _rounded(evaluate(source, results)) if source else None
    except ExpressionError:
        return None


def _rounded(value: Json) -> Json:
    return canonical(round(value, 6)) if isinstance(value, float) else value
