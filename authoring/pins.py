"""Pins: what can be pinned in a step, by which facts, and a pin in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from authoring.conditions import condition_words
from authoring.wording import listed, name_words, option_for, options_of, value_words
from basics.values import Json
from domains.kit import Option
from task_format import Criterion, Pin, Task
from validation.subject import PlayedStep, Subject


@dataclass(frozen=True)
class Pinnable:
    """An argument, or one item of a list, that is chosen among options."""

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
        """Each fact with its values among the options, the golden one's first."""
        facts: dict[str, list[Json]] = {}
        for option in [*([self.golden] if self.golden else []), *self.options]:
            for name, value in option.facts.items():
                if value not in facts.setdefault(name, []):
                    facts[name].append(value)
        return facts

    @property
    def rankable(self) -> list[str]:
        """The facts that have a lowest and a highest: numbers, dates and times."""
        return [name for name, values in self.facts.items() if len(values) > 1 and all(map(_has_order, values))]

    @property
    def keepable(self) -> list[str]:
        """The facts that can stay as on the thing replaced."""
        return list(dict.fromkeys(name for option in self.options for name in option.was))


def pinnables(subject: Subject, played: PlayedStep) -> list[Pinnable]:
    if played.kind != "write":
        return []
    domain, call, found = subject.domain, played.outcome.call, []
    if domain.tools[call.tool].misfit(call.arguments):
        return []
    for choice in domain.choices[call.tool]:
        name, value = choice.arguments[0], choice.value_in(call.arguments)
        if choice.kind in ("derived", "stated") or value is None:
            continue
        entries = call.arguments.get(choice.of) or []
        parts = {name: value} if choice.kind == "one" else {f"{name}[{n}]": part for n, part in enumerate(value)}
        options: list[Option] = []
        for n, (key, part) in enumerate(parts.items()):
            entry = entries[n] if n < len(entries) else None
            options = options_of(domain, choice, played.outcome.before, call, played.case, entry)
            golden = option_for(options, part)
            found.append(Pinnable(key, choice.what, golden.label if golden else value_words(part), options, golden))
        if choice.kind == "some":
            found.append(Pinnable(name, choice.what, "the whole list", options, None, is_list=True))
    return [pinnable for pinnable in found if len(pinnable.options) > 1]


def earlier_values(task: Task, step_id: str, key: str) -> list[str]:
    """The values for `same_as` that name this argument in an earlier step."""
    ids = [step.id for step in task.steps]
    return [f"{step.id}.{key}" for step in task.steps[: ids.index(step_id)] if key in step.arguments]


def criterion_words(criterion: Criterion, task: Task) -> str:
    parts = [condition_words(criterion.where, task.asks)] if criterion.where else []
    if criterion.same_as:
        parts.append(same_as_words(criterion.same_as, task))
    if fact := criterion.lowest or criterion.highest:
        rank = {1: "", 2: "second ", 3: "third "}.get(criterion.rank, f"number {criterion.rank} ")
        parts.append(f"the {rank}{'lowest' if criterion.lowest else 'highest'} {fact.replace('_', ' ')}")
    return ", ".join(parts)


def same_as_words(same_as: str, task: Task) -> str:
    step, dot, argument = same_as.partition(".")
    if not dot:
        return f"the same {listed([name.strip().replace('_', ' ') for name in same_as.split(',')])} as before"
    numbers = {each.id: number for number, each in enumerate(task.steps, 1)}
    return f"the same {name_words(argument)} as in step {numbers.get(step, step)}"


def pin_words(pin: Pin, task: Task) -> str:
    """As in "“the cheapest battery lamp” means: power is battery, the lowest price."."""
    preferred = "; failing that, ".join(criterion_words(criterion, task) for criterion in pin.prefer)
    parts = [criterion_words(pin, task), preferred and f"if possible {preferred}"]
    meaning = "; ".join(part for part in parts if part)
    meaning = f"all of them{meaning and f' where {meaning}'}" if pin.all else meaning or "this one"
    when = f" It applies if {condition_words(pin.when, task.asks)}." if pin.when else ""
    return f"“{pin.quote}” means: {meaning}.{when}"


def _has_order(value: Json) -> bool:
    if isinstance(value, str):
        return value[:2].isdecimal() and (":" in value or value.count("-") == 2)
    return isinstance(value, int | float) and not isinstance(value, bool)
