"""Comparing what a reader would tell the customer with the task's must-say values.

Only a number, a date or an id can be compared exactly. Prose can show that a must-say is asked for, by holding its
value, but it never shows that one is wrong.
"""

import sys
from collections.abc import Iterator

from basics.english.ids import looks_like_id
from basics.english.money import CURRENCY_WORDS
from basics.english.speech import prose_of
from basics.findings import Finding, Severity
from basics.values import Json, canonical, leaves
from validation.readings.comparison import Comparison


def answer_findings(comparison: Comparison) -> Iterator[Finding]:
    """Yield a finding for each answer that is no must-say value, and each must-say that the reader does not give."""
    must_say = [entry.value for entry in comparison.subject.task.must_say]
    answers = [canonical(value) for _, value in leaves(comparison.reading.answers) if value not in (None, "")]
    unmatched = [answer for answer in answers if not any(_gives(answer, value) for value in must_say)]
    not_given = [value for value in must_say if not any(_gives(answer, value) for answer in answers)]
    evidence = {"must_say": must_say, "answers": answers}
    expected = "The task has no must-say."
    if must_say:
        expected = f"The task's must-say values are: {', '.join(map(str, must_say))}."
    for answer in unmatched:
        message = f"{comparison.reader} would tell the customer “{answer}”. {expected}"
        fix = "If the customer asks for this and the reader is right, make it a must-say."
        # "3 bags" is read as its number only where a must-say is waiting for one.
        is_exact = _is_value(answer) or (bool(not_given) and _is_number_with_unit(answer))
        severity: Severity = "question" if is_exact else "note"
        yield comparison.finding("reading-answer", severity, message, fix, values=[str(answer)], evidence=evidence)
    if unmatched:
        return  # One of those may be the reader's way of giving a must-say, and is reported already.
    for value in not_given:
        message = f"The agent must say “{value}”. {comparison.reader} does not find that the customer asks for it."
        fix = "Have the customer ask for it in the prompt, or remove the must-say."
        yield comparison.finding("reading-answer", "question", message, fix, values=[str(value)], evidence=evidence)


def _gives(answer: Json, value: Json) -> bool:
    """Return whether an answer gives a must-say value, however either is spelt."""
    if str(answer).strip().casefold() == str(value).strip().casefold():
        return True
    if isinstance(answer, int) and abs(answer) > sys.float_info.max:
        return False
    if prose_of(_as_text(answer)).find(value):
        return True
    # A must-say such as "14 days" or "$35 fee" is given by its one value.
    values = [token for token in prose_of(_as_text(value)).tokens if token.kind not in ("word", "mark")]
    return len(values) == 1 and _is_value(answer) and bool(prose_of(_as_text(value)).find(answer))


def _as_text(value: Json) -> str:
    if isinstance(value, float):
        return f"{value:f}"
    return str(value)


def _is_value(answer: Json) -> bool:
    """Return whether an answer is one number, amount, date, time or id, and nothing more."""
    if isinstance(answer, bool):
        return False
    if not isinstance(answer, str):
        return True
    text = answer.strip()
    if looks_like_id(text):
        return True
    tokens = [token for token in prose_of(text).tokens if token.kind != "mark" and token.word not in CURRENCY_WORDS]
    return len(tokens) == 1 and tokens[0].kind != "word"


def _is_number_with_unit(answer: Json) -> bool:
    kinds = [token.kind for token in prose_of(str(answer)).tokens]
    return kinds == ["number", "word"]
