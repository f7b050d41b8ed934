"""The decisions in a golden path: one for each choice of each write, or for each entry of a list."""

from dataclasses import dataclass, field
from functools import cached_property

from basics.english import prompt_words
from basics.values import Json, leaves
from domains.kit import Choice, Domain, Option
from validation.search.runner import Path, Runner, same_value
from validation.subject import PlayedStep


@dataclass(eq=False)
class Slot:
    played: PlayedStep
    choice: Choice
    index: int | None
    """Which entry of the list, for a choice of the kind `each`."""
    options: list[Option]
    picks: list[Option]
    """The golden value, or each golden item of a list. One that is no option stands here with no facts."""
    is_record: bool
    ruled_out: list[Json] = field(default_factory=list)
    """The options that the prompt's words exclude."""
    _rivals: dict[int, Path | None] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.choice.arguments[0] + ("" if self.index is None else f"[{self.index}]")

    @property
    def golden(self) -> Option:
        return self.picks[0]

    @property
    def label(self) -> str:
        return "; ".join(pick.label for pick in self.picks) or "none"

    @cached_property
    def others(self) -> list[Option]:
        return [option for option in self.options if all(option is not pick for pick in self.picks)]

    @cached_property
    def is_closed(self) -> bool:
        """Whether the prompt speaks of this choice, and leaves the golden value alone. Ask once it is decided."""
        return bool(self.ruled_out) and all(self.excludes(option.value) for option in self.others)

    def excludes(self, value: Json) -> bool:
        return value in self.ruled_out or any(same_value(value, out) for out in self.ruled_out)

    def is_offered(self, pick: Option) -> bool:
        return any(option is pick for option in self.options)

    def rival(self, runner: Runner, option: Option) -> Path | None:
        """The legal path to another end state that takes this option instead; for a list, as well."""
        if id(option) not in self._rivals:
            value, present = option.value, self.choice.value_in(self.played.step.arguments)
            if self.index is not None:
                value = [*present[: self.index], value, *present[self.index + 1 :]]
            if self.choice.kind == "some":
                swapped = ([*present[:n], value, *present[n + 1 :]] for n in range(len(present)))
                lists = [[*present, value], *swapped]
                paths = (runner.rival(self.played, self.choice.as_arguments(items)) for items in lists)
                self._rivals[id(option)] = next(filter(None, paths), None)
            else:
                self._rivals[id(option)] = runner.rival(self.played, self.choice.as_arguments(value))
        return self._rivals[id(option)]

    def without(self, runner: Runner, pick: Option) -> Path | None:
        """The legal path to another end state that leaves this item off the list."""
        rest = [other.value for other in self.picks if other is not pick]
        return runner.rival(self.played, self.choice.as_arguments(rest)) if rest else None


def names_a_record(domain: Domain, tool: str, choice: Choice) -> bool:
    ref = domain.tools[tool].annotated_schema["properties"][choice.arguments[0]].get("x-ref")
    return ref is not None and "." not in ref


def slots_of(runner: Runner, played: PlayedStep) -> list[Slot]:
    domain, call, path = runner.domain, played.outcome.call, runner.before(played)
    arguments = {**domain.tools[call.tool].defaults, **call.arguments}
    slots = []
    for choice in domain.choices[call.tool]:
        value, is_record = choice.value_in(arguments), names_a_record(domain, call.tool, choice)
        listed = isinstance(value, list)
        if choice.kind == "each" and listed:
            for index, (entry, item) in enumerate(zip(arguments[choice.of], value, strict=False)):
                options = runner.options(path, choice, call, entry)
                slots.append(Slot(played, choice, index, options, _picks(options, [item]), False))
        else:
            options = runner.options(path, choice, call)
            taken = _taken_by_like_steps(runner, played, choice) if is_record else []
            options = [option for option in options if option.value not in taken]
            picks = _picks(options, value if choice.kind == "some" and listed else [value])
            slots.append(Slot(played, choice, None, options, picks, is_record, taken))
    return slots


def _taken_by_like_steps(runner: Runner, played: PlayedStep, choice: Choice) -> list[Json]:
    """Where the prompt asks for "all" or "your three", one step's record is no rival of another's."""
    alike = [other.step.arguments for other in runner.subject.writes if other.step.tool == played.step.tool]
    prompt = runner.subject.prompt
    if not prompt.counts(len(alike)) and not prompt.words_in(range(len(prompt.tokens))) & prompt_words.EVERY:
        return []
    if choice is not runner.domain.choices[played.step.tool][0]:
        rest = {name: value for name, value in played.step.arguments.items() if name not in choice.arguments}
        alike = [arguments for arguments in alike if rest.items() <= arguments.items()]
    return [value for value in map(choice.value_in, alike) if value != choice.value_in(played.step.arguments)]


def _picks(options: list[Option], values: list[Json]) -> list[Option]:
    picks: list[Option] = []
    for value in values:
        free = (option for option in options if all(option is not pick for pick in picks))
        match = next((option for option in free if same_value(option.value, value)), None)
        picks.append(match or Option(value, ", ".join(str(part) for _, part in leaves(value) if part != "")))
    return picks
