"""Values that the agent must tell the customer, picked from the golden path's results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from authoring.conditions import path_in, reference
from authoring.edits import edited
from authoring.wording import path_words, value_words
from basics.errors import GoldsmithError
from basics.values import Json, canonical, leaves
from task_format import MustSay, Task
from validation.expressions import ExpressionError, evaluate
from validation.subject import Subject

_NUMERAL = re.compile(r"-?\d+\.\d+")
_REFERENCE = re.compile(r"""'[^']*'|(?<![\w.])([A-Za-z_]\w*)((?:\.[A-Za-z_]\w*|\[\d+\]|\['[^']*'\])*)""")


@dataclass(frozen=True)
class Sayable:
    """A value in a step's result. `source` is None where the step's id can't be part of a sum."""

    value: str | int | float
    label: str
    source: str | None


def sayables(subject: Subject) -> list[Sayable]:
    """Every value in the results, with those that a step changed or worked out first."""
    found = []
    for played in subject.steps:
        before = {leaf for key in played.outcome.read for leaf in leaves(played.outcome.before.record(*key))}
        for path, value in leaves(played.outcome.result):
            if value not in (None, "") and not isinstance(value, bool):
                where = f"step {played.number}{' › ' * bool(path)}{path_words(path)}"
                source = reference(played.step.id, path) if played.step.id.isidentifier() else None
                new = played.kind == "write" and (path, value) not in before
                found.append((not new and bool(path), Sayable(value, f"{value_words(value)} ({where})", source)))
    return [sayable for _, sayable in sorted(found, key=lambda pair: pair[0])]


def must_say(added: Sequence[Sayable], subtracted: Sequence[Sayable] = (), quote: str = "") -> MustSay:
    """One value as it is, or the sum of several less some others."""
    if not added:
        raise GoldsmithError("Choose the value that the agent must say.")
    parts = [*added, *subtracted]
    if len(parts) == 1:
        return MustSay.model_validate({"value": _rounded(parts[0].value), "from": parts[0].source, "quote": quote})
    if text := next((part for part in parts if isinstance(part.value, str)), None):
        raise GoldsmithError(f"Only numbers can be added up, and {text.label} is text. Add it on its own.")
    total = sum(float(part.value) for part in added) - sum(float(part.value) for part in subtracted)
    source = " - ".join([" + ".join(str(part.source) for part in added), *(str(part.source) for part in subtracted)])
    known = all(part.source for part in parts)
    return MustSay.model_validate({"value": _rounded(total), "from": source if known else None, "quote": quote})


def typed_value(text: str) -> str | float:
    """What an author typed: an amount becomes a number, and anything else, such as a zip code, stays text."""
    bare = text.strip().removeprefix("$").replace(",", "")
    is_amount = _NUMERAL.fullmatch(bare) or (text.strip().startswith("$") and bare.isdecimal())
    return _rounded(float(bare)) if is_amount else text.strip()


def terms_of(said: MustSay, values: Sequence[Sayable]) -> tuple[list[Sayable], list[Sayable]]:
    """What was added and subtracted to make a value; nothing if it was typed, or worked out in some other way."""
    by_source = {value.source: value for value in values}
    parts = re.split(r" ([+-]) ", said.source or "")
    terms = list(zip(["+", *parts[1::2]], parts[::2], strict=True))
    if not all(
        source in by_source and (len(terms) == 1 or not isinstance(by_source[source].value, str)) for _, source in terms
    ):
        return [], []
    added, subtracted = ([by_source[source] for sign, source in terms if sign == wanted] for wanted in "+-")
    return added, subtracted


def source_words(source: str, subject: Subject) -> str:
    """Where a value comes from. In a sum, each term is shown with its value, as working."""
    numbers = {played.step.id: played.number for played in subject.steps}

    def spoken(match: re.Match[str]) -> str:
        if match[1] not in numbers:
            return match[0]
        path = path_in(match[2])
        place = f"step {numbers[match[1]]}{' › ' * bool(path)}{path_words(path)}"
        return place if match[0] == source else f"{value_words(_worked_out(match[0], subject))} ({place})"

    return _REFERENCE.sub(spoken, source).replace(" * ", " × ").replace(" - ", " − ")


def following_results(before: Subject, after: Subject) -> Task:
    """`after`'s task, in which a must-say value that came from a result is what that result has become."""
    said = [edited(entry, value=value) for entry, value in _followed(before, after)]
    return edited(after.task, must_say=tuple(said))


def _followed(before: Subject, after: Subject) -> Iterator[tuple[MustSay, Json]]:
    for entry in after.task.must_say:
        old, new = _worked_out(entry.source, before), _worked_out(entry.source, after)
        yield entry, new if old == entry.value and isinstance(new, str | int | float) else entry.value


def _worked_out(source: str | None, subject: Subject) -> Json:
    results = {played.step.id: played.outcome.result for played in subject.steps}
    try:
        return _rounded(evaluate(source, results)) if source else None
    except ExpressionError:
        return None


def _rounded(value: Json) -> Json:
    return canonical(round(value, 6)) if isinstance(value, float) else value
