"""Must-say values that don't follow from the task, or that follow only by arithmetic which nobody has stated."""

import re
from collections.abc import Iterator

from basics.english.prose import Prose
from basics.findings import Finding, Location, digest_of
from basics.values import Json
from task_format import MustSay
from validation.agent_knowledge.learning import Learner
from validation.agent_knowledge.nearby import Nearby, Values, cents, nearby, only_computes
from validation.agent_knowledge.sums import SMALL, working
from validation.expressions import ExpressionError, evaluate, names_in
from validation.subject import Subject

_NUMBER = re.compile(r"-?[$€£]?(?:0|[1-9][\d,]{0,14})(?:\.\d+)?")
_DERIVE = "Say how it follows from the steps' results, and quote the words that ask for it."


def unyielded_answers(subject: Subject) -> Iterator[Finding]:
    near = nearby(subject)
    totals: dict[int, str] = {}
    for number, answer in enumerate(subject.task.must_say, 1):
        place = f"must-say {number}"
        content = digest_of([answer.source, answer.quote])
        location = Location("must-say", number, content, values=(str(answer.value),))
        if answer.quote and subject.prompt.locate(answer.quote) is None:
            message = f"The words “{answer.quote}” are not in the prompt."
            yield Finding(
                "quote-not-in-prompt", "error", message, "Quote the prompt as it is now.", place, location=location
            )
        try:
            derived = _derived(subject, answer)
        except ExpressionError as error:
            yield Finding(
                "must-say-differs",
                "error",
                str(error),
                "Correct how the value is worked out.",
                place,
                location=location,
            )
            continue
        if derived and answer.quote:
            continue
        if _found(subject, near, answer.value):
            continue
        if how := answer.source if derived else _working(subject, near, answer.value):
            totals[number] = f"{answer.value} ({how if derived else 'perhaps ' + how})"
        elif not _readable(subject, answer.value):
            message = f"The agent must say {answer.value}, but nothing in the task yields that."
            yield Finding(
                "must-say-unfounded",
                "question",
                message,
                f"Correct the value. If it is right: {_DERIVE}",
                place,
                location=location,
            )
    if totals:
        message = f"The agent must work out {' and '.join(totals.values())}. Does the prompt ask for exactly that?"
        fix = f"Confirm that it leaves no doubt about what to count. Or: {_DERIVE}"
        first = min(totals)
        values = tuple(str(subject.task.must_say[number - 1].value) for number in totals)
        location = Location("must-say", first, values=values)
        yield Finding(
            "must-say-total", "confirm", message, fix, f"must-say {first}", location=location, from_words=True
        )


def _as_number(value: Json) -> float | None:
    if isinstance(value, str):
        return float(re.sub(r"[^\d.]", "", value)) if _NUMBER.fullmatch(value.strip()) else None
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def _derived(subject: Subject, answer: MustSay) -> bool:
    """Whether the answer's `from` gets it from the steps. Raises if that gives something else."""
    if not answer.source:
        return False
    results = {played.step.id: played.outcome.result for played in subject.steps}
    result = evaluate(answer.source, results)
    wanted, got = _as_number(answer.value), _as_number(result)
    if wanted is not None and got is not None:
        same, shown = cents(wanted) == cents(got), f"{got:.2f}".removesuffix(".00")
    else:
        same, shown = bool(Prose(str(result)).find(answer.value)), str(result)[:80]
    if not same:
        raise ExpressionError(f"The agent must say {answer.value}, but “{answer.source}” comes to {shown}.")
    return not names_in(answer.source).isdisjoint(results)


def _among(value: Json, values: Values) -> bool:
    number, text = _as_number(value), str(value).strip().casefold()
    if text in values.folded or (number is not None and cents(number) in values.cents):
        return True
    if number is not None and number <= SMALL:
        return False
    # Only texts that could match are parsed: those that share its start, and dates.
    likely = [t for t in values.folded if text[:3] in t or (t[:4].isdigit() and t[4:5] == "-")]
    return bool(Prose(".\n\n".join(likely)).find(value))


def _found(subject: Subject, near: Nearby, value: Json) -> bool:
    if _among(value, near.values) or _among(value, near.linked_values):
        return True
    return _as_number(value) is None and bool(
        subject.prompt.find(value) or Prose(subject.domain.policy.text).find(value)
    )


def _working(subject: Subject, near: Nearby, value: Json) -> str | None:
    number = _as_number(value)
    if number is None:
        return None
    for played in subject.steps:
        result = _as_number(played.outcome.result) if only_computes(played) else None
        if result is not None and cents(result) == cents(number):
            return ", ".join(map(str, played.step.arguments.values()))
    if how := working(number, near):
        return how
    if subject.prompt.find(number):
        return "from the prompt"
    figures = Prose(subject.domain.policy.text).numbers()
    if number in figures:
        return "a figure of the policy"
    counts = {len(part) for record in near.records.values() for part in record.values() if isinstance(part, list)}
    multiples = (f"{n} × the policy's {figure:g}" for n in sorted(counts) for figure in figures if n * figure == number)
    return next(multiples, None)


def _readable(subject: Subject, value: Json) -> bool:
    """Whether it is in anything else that an agent can look up, such as a product that the customer never bought."""
    number = _as_number(value)
    if number is not None and number.is_integer() and number <= SMALL:
        return False
    learner = Learner(subject)
    learner.reads_until(lambda: False)
    return _among(value, Values(learner.seen))
