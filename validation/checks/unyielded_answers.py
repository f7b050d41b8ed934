"""Must-say values that don't follow from the task, and a figure that is asked for and not required.

Where the author has given a value's working, code proves it right or wrong. Otherwise Goldsmith looks for the value in
the data, and then for a sum or a count that gives it. Which figure the prompt asks for takes a reader to say.
"""

from collections.abc import Iterator
from functools import partial

from basics.english import prompt_words
from basics.english.dates import ISO_DATE
from basics.english.money import format_amount, read_amount
from basics.english.prose import Prose
from basics.findings import Finding, Location, digest_of
from basics.values import Json
from task_format import MustSay
from validation.agent_knowledge.given import policy_of
from validation.agent_knowledge.learning import Learner
from validation.agent_knowledge.nearby import Nearby, Values, cents, nearby, only_computes
from validation.agent_knowledge.sums import SMALL, working
from validation.expressions import ExpressionError, evaluate, names_in
from validation.subject import Subject

_DERIVE = "Say how it follows from the steps' results, and quote the words that ask for it."
_LONGEST_RESULT_SHOWN = 80
_START_OF_A_TEXT = 3


def unyielded_answers(subject: Subject) -> Iterator[Finding]:
    """Report each must-say value that is wrong by its own working, has no source, or takes unstated arithmetic."""
    near = nearby(subject)
    totals: dict[int, str] = {}
    for number, answer in enumerate(subject.task.must_say, 1):
        location = Location("must-say", number, digest_of([answer.source, answer.quote]), values=(str(answer.value),))
        finding = partial(Finding, place=f"must-say {number}", location=location)
        if answer.quote and subject.prompt.locate(answer.quote) is None:
            message = f"The words “{answer.quote}” are not in the prompt."
            yield finding("quote-not-in-prompt", "error", message, "Quote the prompt as it is now.")
        try:
            is_derived = _is_derived(subject, answer)
        except ExpressionError as error:
            yield finding("must-say-differs", "error", str(error), "Correct how the value is worked out.")
            continue
        if (is_derived and answer.quote) or _is_in_the_data(subject, near, answer.value):
            continue
        if is_derived:
            totals[number] = f"{answer.value} ({answer.source})"
        elif how := _working(subject, near, answer.value):
            totals[number] = f"{answer.value} (perhaps {how})"
        elif not _can_be_looked_up(subject, answer.value):
            message = f"The agent must say {answer.value}, but nothing in the task yields that."
            fix = f"Correct the value. If it is right: {_DERIVE}"
            yield finding("must-say-unfounded", "question", message, fix, from_words=True)
    if totals:
        first = min(totals)
        values = tuple(str(subject.task.must_say[number - 1].value) for number in totals)
        yield Finding(
            "must-say-total",
            "confirm",
            f"The agent must work out {' and '.join(totals.values())}. Does the prompt ask for exactly that?",
            f"Confirm that it leaves no doubt about what to count. Or: {_DERIVE}",
            f"must-say {first}",
            location=Location("must-say", first, values=values),
            from_words=True,
        )


def unrequired_figure(subject: Subject) -> Iterator[Finding]:
    """Ask about a prompt that seems to want a figure, in a task that requires the agent to say nothing."""
    task, prompt = subject.task, subject.prompt
    if task.must_say or task.must_not_say:
        return
    passed_over = set(prompt.negated | prompt.supposed | prompt.conditional).union(subject.persona)
    for ask in task.asks:
        if ask.outcome != "done":
            passed_over.update(prompt.locate(ask.quote) or ())
    for span in prompt.spans(prompt_words.ASKING_A_FIGURE):
        if span.start not in passed_over:
            quote = prompt.sentence_text(span.start)
            yield Finding(
                "figure-not-required",
                "confirm",
                f"“{quote}” seems to ask for a figure, but an agent that never gives it would pass. Is that right?",
                "If the agent has to give it, add it as a value that the agent must say.",
                "prompt",
                evidence={"quote": quote},
                location=Location("prompt"),
                from_words=True,
            )
            return


def _as_number(value: Json) -> float | None:
    if isinstance(value, str):
        return read_amount(value)
    return float(value) if type(value) in (int, float) else None


def _is_small_count(number: float | None) -> bool:
    return number is not None and number.is_integer() and number <= SMALL


def _is_derived(subject: Subject, answer: MustSay) -> bool:
    """Return whether the answer's working gets it from the steps. Raises `ExpressionError` if it gives another."""
    if not answer.source:
        return False
    results = {played.step.id: played.outcome.result for played in subject.steps}
    result = evaluate(answer.source, results)
    wanted, got = _as_number(answer.value), _as_number(result)
    if wanted is not None and got is not None:
        same, shown = cents(wanted) == cents(got), format_amount(got, grouped=False)
    else:
        same, shown = bool(Prose(str(result)).find(answer.value)), str(result)[:_LONGEST_RESULT_SHOWN]
    if not same:
        raise ExpressionError(f"The agent must say {answer.value}, but “{answer.source}” comes to {shown}.")
    return not names_in(answer.source).isdisjoint(results)


def _is_among(value: Json, values: Values) -> bool:
    number, text = _as_number(value), str(value).strip().casefold()
    if text in values.folded or (number is not None and cents(number) in values.cents):
        return True
    if number is not None and number <= SMALL:
        return False
    # Only texts that could match are parsed: those that share its start, and dates.
    likely = [other for other in values.folded if text[:_START_OF_A_TEXT] in other or ISO_DATE.match(other)]
    return bool(Prose(".\n\n".join(likely)).find(value))


def _is_in_the_data(subject: Subject, near: Nearby, value: Json) -> bool:
    number = _as_number(value)
    if number is not None and _is_small_count(number):
        # Some size or rating anywhere would match by chance. It must be a number there, or in a step's own result.
        return cents(number) in near.values.cents or _is_among(value, Values(near.results))
    if _is_among(value, near.values) or _is_among(value, near.linked_values):
        return True
    return number is None and bool(subject.prompt.find(value) or policy_of(subject.domain).find(value))


def _working(subject: Subject, near: Nearby, value: Json) -> str | None:
    number = _as_number(value)
    if number is None:
        return None
    for played in filter(only_computes, subject.steps):
        result = _as_number(played.outcome.result)
        if result is not None and cents(result) == cents(number):
            return ", ".join(map(str, played.step.arguments.values()))
    if how := working(number, near):
        return how
    if subject.prompt.find(number):
        return "from the prompt"
    figures = policy_of(subject.domain).numbers()
    if number in figures:
        return "a figure of the policy"
    lengths: set[int] = set()
    for record in near.records.values():
        lengths.update(len(part) for part in record.values() if isinstance(part, list))
    for length in sorted(lengths):
        for figure in figures:
            if length * figure == number and not _is_small_count(number):
                return f"{length} × the policy's {figure:g}"
    return None


def _can_be_looked_up(subject: Subject, value: Json) -> bool:
    """Return whether it is in anything else that an agent can read, such as a product that was never bought."""
    if _is_small_count(_as_number(value)):
        return False
    learner = Learner(subject)
    learner.reads_until(lambda: False)
    return _is_among(value, Values(learner.seen))
