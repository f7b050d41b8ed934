"""Pins: what can be pinned in a step, by which facts, and a pin in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from authoring.conditions import condition_words
from authoring.wording import name_words, option_for, options_of, value_words
from basics.english.lists import listed
from basics.values import Json, is_number
from domains.kit import Choice, Option
from task_format import Criterion, Pin, Task
from validation.subject import PlayedStep, Subject


@dataclass(frozen=True)
class Pinnable:
    """A pinnable is an argument, or one item of a list, that is chosen among options."""

    key: str
    """As in a step's `pins`."""
    what: str
    label: str
    """The golden value in words."""
    options: Sequence[Option]
    golden: Option | None
    is_list: bool = False

    @property
    def facts(self) -> dict[str, list[Json]]:
        """Return each fact with its values among the options, the golden option's first."""
        facts: dict[str, list[Json]] = {}
        options = list(self.options)
        if self.golden:
            options.insert(0, self.golden)
        for option in options:
            for name, value in option.facts.items():
                if value not in facts.setdefault(name, []):
                    facts[name].append(value)
        return facts

    @property
    def rankable(self) -> list[str]:
        """Return the facts that have a lowest and a highest: numbers, dates and times."""
        return [name for name, values in self.facts.items() if len(values) > 1 and all(map(_has_order, values))]

    @property
    def keepable(self) -> list[str]:
        """Return the facts that can stay as they are on the thing replaced."""
        return list(dict.fromkeys(name for option in self.options for name in option.was))


def pinnables(subject: Subject, played: PlayedStep) -> list[Pinnable]:
    """Return what can be pinned in a step: each value of a write for which there is more than one option."""
    call = played.outcome.call
    if played.kind != "write" or subject.domain.tools[call.tool].misfit(call.arguments):
        return []
    found = []
    for choice in subject.domain.choices[call.tool]:
        found += _pinnables_of(subject, played, choice)
    return [pinnable for pinnable in found if len(pinnable.options) > 1]


def _pinnables_of(subject: Subject, played: PlayedStep, choice: Choice) -> list[Pinnable]:
    call = played.outcome.call
    name, value = choice.arguments[0], choice.value_in(call.arguments)
    if choice.kind in ("derived", "stated") or value is None:
        return []
    parts = {name: value}
    if choice.kind != "one":
        parts = {f"{name}[{position}]": part for position, part in enumerate(value)}
    entries = iter(call.arguments.get(choice.of) or [])
    found = []
    options: list[Option] = []
    for key, part in parts.items():
        options = options_of(subject.domain, choice, played.outcome.before, call, played.case, next(entries, None))
        golden = option_for(options, part)
        label = golden.label if golden else value_words(part)
        found.append(Pinnable(key, choice.what, label, options, golden))
    if choice.kind == "some":
        found.append(Pinnable(name, choice.what, "the whole list", options, None, is_list=True))
    return found


def earlier_values(task: Task, step_id: str, key: str) -> list[str]:
    """Return the values for `same_as` that name this argument in an earlier step."""
    ids = [step.id for step in task.steps]
    return [f"{step.id}.{key}" for step in task.steps[: ids.index(step_id)] if key in step.arguments]


def criterion_words(criterion: Criterion, task: Task) -> str:
    """Return one criterion of a pin in plain words."""
    parts = []
    if criterion.where:
        parts.append(condition_words(criterion.where, task.asks))
    if criterion.same_as:
        parts.append(same_as_words(criterion.same_as, task))
    if fact := criterion.lowest or criterion.highest:
        rank = {1: "", 2: "second ", 3: "third "}.get(criterion.rank, f"number {criterion.rank} ")
        parts.append(f"the {rank}{'lowest' if criterion.lowest else 'highest'} {fact.replace('_', ' ')}")
    return ", ".join(parts)


def same_as_words(same_as: str, task: Task) -> str:
    """Return a criterion's `same_as` in plain words."""
    step, dot, argument = same_as.partition(".")
    if not dot:
        return f"the same {listed([name.strip().replace('_', ' ') for name in same_as.split(',')])} as before"
    numbers = {each.id: number for number, each in enumerate(task.steps, 1)}
    return f"the same {name_words(argument)} as in step {numbers.get(step, step)}"


def pin_words(pin: Pin, task: Task, value: str = "") -> str:
    """Return a pin in plain words: "“the cheapest battery lamp” means: power is battery, the lowest price.".

    A pin with no condition only confirms the step's own value. `value` is the name of that, if it is known.
    """
    parts = []
    if required := criterion_words(pin, task):
        parts.append(required)
    if preferred := "; failing that, ".join(criterion_words(criterion, task) for criterion in pin.prefer):
        parts.append(f"if possible {preferred}")
    meaning = "; ".join(parts)
    if pin.all and meaning:
        meaning = f"all of them where {meaning}"
    elif pin.all:
        meaning = "all of them"
    if meaning:
        words = f"“{pin.quote}” means: {meaning}."
    else:
        words = f"“{pin.quote}” is confirmed to mean {value or 'the value that the step has'}."
    if pin.when:
        words += f" It applies if {condition_words(pin.when, task.asks)}."
    return words


def _has_order(value: Json) -> bool:
    if isinstance(value, str):
        return value[:2].isdecimal() and (":" in value or value.count("-") == 2)
    return is_number(value)
