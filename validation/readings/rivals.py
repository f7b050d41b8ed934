"""The rivals of a reader's own answer: what else the tools and the policy would have allowed.

A reader may have picked one of two good answers without noticing the other. So its answer is taken as a golden path,
each choice in it is varied, and the variants that replay legally to another end state go back to the reader. The
task's own golden path plays no part in which they are.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from basics.values import Json, thaw
from domains.kit import Choice, Option
from task_format import Fact, Step
from validation.readings.comparing import known_facts
from validation.readings.model import Reading, ReadingCall
from validation.readings.playing import play
from validation.search.runner import OutOfBudget, Runner, same_value
from validation.subject import PlayedStep, Subject

MOST_RIVALS = 24
"""More would make the second question cost as much as the first."""


@dataclass(frozen=True)
class Rival:
    """A rival is a reader's answer with one choice made differently."""

    label: str
    writes: tuple[ReadingCall, ...]


def rivals_of(subject: Subject, reading: Reading) -> list[Rival]:
    """Return the surviving rivals of a reading, drawn evenly from its choices. One that does not replay has none."""
    played = play(subject, reading)
    if played.failed:
        return []
    domain = subject.domain
    steps = []
    for outcome in played.outcomes:
        call = outcome.call
        if outcome.ok:
            steps.append(Step(tool=call.tool, arguments=thaw(dict(call.arguments)), actor=call.actor))
    facts = tuple(Fact(name=name, value=value) for name, value in known_facts(domain, reading.facts).items())
    answer = subject.task.model_copy(update={"golden": tuple(steps), "facts": facts, "asks": ()})
    runner = Runner(Subject(answer, domain, subject.siblings))
    own = [outcome.call for outcome in played.own if outcome.call.actor == "agent"]
    transfers = tuple(ReadingCall.of(call) for call in own if domain.kind_of(call.tool) == "handoff")
    by_choice = []
    for step in runner.subject.writes:
        if step.outcome.call in own:
            name = f"call {own.index(step.outcome.call) + 1} ({step.step.tool})"
            for choice in domain.choices[step.step.tool]:
                by_choice.append(_rivals_at(runner, step, choice, name, transfers))
    rivals: dict[str, Rival] = {}
    with suppress(OutOfBudget):
        for rival in islice(filter(None, chain.from_iterable(zip_longest(*by_choice))), MOST_RIVALS):
            rivals.setdefault(rival.label, rival)
    return list(rivals.values())


def _rivals_at(
    runner: Runner, step: PlayedStep, choice: Choice, name: str, transfers: tuple[ReadingCall, ...]
) -> Iterator[Rival]:
    if choice.kind in ("derived", "stated"):
        return
    for change, value in _other_values(runner, step, choice):
        path = runner.rival(step, choice.as_arguments(value))
        if path and not path.crashed:
            yield Rival(f"in {name}, {change}", (*map(ReadingCall.of, path.calls), *transfers))


def _other_values(runner: Runner, step: PlayedStep, choice: Choice) -> Iterator[tuple[str, Json]]:
    """Yield each value that differs from the present one in one place, with that difference in words."""
    call = step.outcome.call
    before, present = runner.before(step), choice.value_in(call.arguments)
    if choice.kind == "one":
        for option in runner.options(before, choice, call):
            if not same_value(option.value, present):
                yield f"the {choice.what} is {_named(option)}", option.value
    elif choice.kind == "each":
        for index, entry in enumerate((call.arguments.get(choice.of) or ())[: len(present or ())]):
            for option in runner.options(before, choice, call, entry):
                if option.value != present[index]:
                    changed = [*present[:index], option.value, *present[index + 1 :]]
                    yield f"the {choice.what} for {entry} is {_named(option)}", changed
    else:
        options = runner.options(before, choice, call)
        chosen = [option for option in options if option.value in (present or ())]
        for option in options:
            if option not in chosen:
                yield f"{_named(option)} is added", [*(present or ()), option.value]
            for old in chosen:
                rest = [value for value in present if value != old.value]
                if option is old and rest:
                    yield f"{_named(old)} is left out", rest
                elif option not in chosen:
                    yield f"{_named(option)} takes the place of {_named(old)}", [*rest, option.value]


def _named(option: Option) -> str:
    if isinstance(option.value, str) and option.value not in option.label:
        return f"{option.label} ({option.value})"
    return option.label
