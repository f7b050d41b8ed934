"""The task that is to be given a fault, and what comes of other golden paths than its own."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from authoring.sequels import on_its_own
from basics.values import Json, leaves, thaw
from domains.kit import Call, Case, Choice, Domain, Option, Ruling, State
from task_format import Step, Task
from validation.checking import check_task
from validation.replay import Siblings, start_state
from validation.reports import Decision
from validation.subject import PlayedStep, Subject

T = TypeVar("T")
MOST_TRIED = 40
"""No more of one choice's options than this are tried."""
_MOST_FOLLOW_UPS = 3
"""Where a changed value makes another choice stale, this many values are tried for that one."""
_ROUND_NUMBERS = range(10, 200, 10)


@dataclass(frozen=True)
class FaultyTask:
    """A faulty task is the original with one fault put in, and a sentence that explains the fault."""

    task: Task
    explanation: str
    may_be_garbled: bool = False
    """The prompt's words were changed in a way that may not be English, which would give the fault away to a person."""


@dataclass(frozen=True)
class PathRun:
    """A path run is what came of replaying another golden path than the task's own."""

    steps: tuple[Step, ...]
    failed: str = ""
    """Why a tool refused a step, which is where the run stopped."""
    broken: tuple[Ruling, ...] = ()
    """By a step, and then by the end state."""
    ends_elsewhere: bool = False

    @property
    def is_rival(self) -> bool:
        """Return whether the path is wrong only in that it is not what the prompt asks for."""
        return self.ends_elsewhere and not self.broken


@dataclass(frozen=True)
class Argument:
    """An argument is one choice of one write, or one entry of it where it is a list."""

    played: PlayedStep
    choice: Choice
    index: int | None
    golden: Option
    others: list[Option]
    is_record: bool

    def set_to(self, value: Json) -> dict[str, Json]:
        """Return the step's arguments that give this one another value."""
        if self.index is not None:
            items = self.choice.value_in(self.played.step.arguments)
            value = [*items[: self.index], value, *items[self.index + 1 :]]
        return thaw(self.choice.as_arguments(value))


class Original:
    """An original is a task that is to be given a fault. Making one raises `SetupError` if it can't start."""

    def __init__(self, task: Task, domain: Domain, siblings: Siblings, chance: random.Random) -> None:
        start_state(task, domain, siblings)
        self.task = on_its_own(task, domain, siblings)
        self.domain, self.chance = domain, chance
        self.subject = Subject(self.task, domain)
        self.end = domain.fingerprint(self.subject.replay.end)
        # Generated step ids would show where a step is missing, so they are kept only for what refers to them.
        self.steps = self.task.steps if any(entry.source for entry in task.must_say) else task.golden

    @property
    def is_sound(self) -> bool:
        """Return whether the task's own golden path works and obeys the policy."""
        run = self.run(self.steps)
        return not (self.task.metadata.faulty_on_purpose or run.failed or run.broken)

    @cached_property
    def decisions(self) -> tuple[Decision, ...]:
        """Return what the checks found to settle each value of the original."""
        return check_task(self.task, self.domain).decisions

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in the random order that the seed gives."""
        items = list(items)
        self.chance.shuffle(items)
        return items

    def fault(self, steps: Sequence[Step], explanation: str) -> FaultyTask:
        """Return the task with these golden steps, and without the must-say values that came from the others."""
        gone = {step.id for step in self.steps if step.id} - {step.id for step in steps}
        must_say = []
        for entry in self.task.must_say:
            if not any(f"{id}." in (entry.source or "") for id in gone):
                must_say.append(entry)
        task = self.task.model_copy(update={"golden": tuple(steps), "must_say": tuple(must_say)})
        return FaultyTask(task, explanation)

    def run(self, steps: Sequence[Step], rework_from: int | None = None) -> PathRun:
        """Replay other steps. From `rework_from` on, derived values are worked out afresh, as an author would."""
        domain, start = self.domain, self.subject.replay.start
        state, case, made, rulings = start, self.subject.case, [], []
        for position, step in enumerate(steps):
            if rework_from is not None and position >= rework_from:
                step = self._reworked(step, state, case)
            made.append(step)
            rulings += domain.judge(state, step.call, case)
            outcome = domain.apply(state, step.call)
            if outcome.failure and not step.fails:
                return PathRun((*made, *steps[position + 1 :]), outcome.failure.message)
            state, case = outcome.after, case.after(outcome)
        rulings += domain.judge_end(start, state, case)
        broken = tuple(ruling for ruling in rulings if ruling.answer == "broken")
        return PathRun(tuple(made), "", broken, domain.fingerprint(state) != self.end)

    def _reworked(self, step: Step, state: State, case: Case) -> Step:
        for choice in self.domain.choices.get(step.tool, ()):
            if derived := self.domain.derive(choice, state, step.call, case):
                step = with_arguments(step, choice.as_arguments(derived.value))
        return step

    def runs_with(self, argument: Argument, value: Json) -> Iterator[PathRun]:
        """Yield runs of the golden path with this value, one for each way to choose again what depends on it."""
        played, position = argument.played, argument.played.number - 1
        step = with_arguments(self.steps[position], argument.set_to(value))
        again = []
        for choice in self.domain.choices[step.tool]:
            if choice is not argument.choice and {*choice.wants, choice.of} & {*argument.choice.arguments}:
                again.append(choice)
        rework_from = position
        if argument.choice.kind == "derived":
            rework_from += 1  # Reworking this step would put the right value back.
        for complete in self.completed(step, again, played.outcome.before, played.case):
            yield self.run([*self.steps[:position], complete, *self.steps[position + 1 :]], rework_from)

    def completed(self, step: Step, choices: Sequence[Choice], state: State, case: Case) -> Iterator[Step]:
        """Yield the step with values for these choices: the one that it has, if still on offer, or else a few."""
        if not choices:
            yield step
            return
        for value in self._values(choices[0], state, step.call, case):
            changed = with_arguments(step, choices[0].as_arguments(value))
            yield from self.completed(changed, choices[1:], state, case)

    def _values(self, choice: Choice, state: State, call: Call, case: Case) -> list[Json]:
        if derived := self.domain.derive(choice, state, call, case):
            return [derived.value]
        if choice.kind == "each":
            return self._one_for_each(choice, state, call, case)
        offered = [option.value for option in self.shuffled(self.domain.options(choice, state, call, case))]
        if choice.kind == "some":
            offered = [[value] for value in offered]
        if choice.arguments[0] in call.arguments:
            present = choice.value_in(call.arguments)
            if choice.open or choice.kind in ("stated", "derived") or present in offered:
                return [present]
        return offered[:_MOST_FOLLOW_UPS] or self._made_up(choice, call)

    def _one_for_each(self, choice: Choice, state: State, call: Call, case: Case) -> list[Json]:
        columns = [self.domain.options(choice, state, call, case, entry) for entry in call.arguments[choice.of]]
        if not all(columns):
            return []
        values = []
        for _ in range(_MOST_FOLLOW_UPS):
            values.append([self.chance.choice(column).value for column in columns])
        return values

    def _made_up(self, choice: Choice, call: Call) -> list[Json]:
        tool, name = self.domain.tools[call.tool], choice.arguments[0]
        if name in tool.defaults:
            return [tool.defaults[name]]
        is_number = tool.schema["properties"][name].get("type") in ("integer", "number")
        return [self.chance.choice(_ROUND_NUMBERS)] if is_number and len(choice.arguments) == 1 else []

    @cached_property
    def arguments(self) -> list[Argument]:
        """Return every argument of every write, in a random order."""
        arguments: list[Argument] = []
        for played in self.subject.writes:
            for choice in self.domain.choices[played.step.tool]:
                arguments += self._arguments(played, choice)
        return self.shuffled(arguments)

    def _arguments(self, played: PlayedStep, choice: Choice) -> Iterator[Argument]:
        tool, call = self.domain.tools[played.step.tool], played.outcome.call
        value = choice.value_in({**tool.defaults, **call.arguments})
        listed = choice.kind in ("some", "each") and isinstance(value, list)
        is_record = any(name in choice.arguments for name, _, _ in tool.references(call.arguments))
        items: Iterable[tuple[int | None, Json]] = enumerate(value) if listed else [(None, value)]
        for index, item in items:
            entry = call.arguments[choice.of][index] if choice.kind == "each" and listed else None
            options = self.domain.options(choice, played.outcome.before, call, played.case, entry)
            taken = value if listed and choice.kind == "some" else [item]
            golden = next((option for option in options if option.value == item), plain_option(item))
            others = self.shuffled(option for option in options if option.value not in taken)
            yield Argument(played, choice, index, golden, others[:MOST_TRIED], is_record)


def plain_option(value: Json) -> Option:
    """Return an option for a value that the domain does not offer, labelled with the value itself."""
    return Option(value, ", ".join(str(part) for _, part in leaves(value) if part != ""))


def with_arguments(step: Step, changes: Mapping[str, Json]) -> Step:
    """Return the step with other arguments, and without their pins, which vouched for the old values."""
    changed = {name: thaw(value) for name, value in changes.items() if step.arguments.get(name) != value}
    pins = {key: pin for key, pin in step.pins.items() if key.partition("[")[0] not in changed}
    return step.model_copy(update={"arguments": {**step.arguments, **changed}, "pins": pins})
