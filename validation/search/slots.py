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
    """A slot is one value that a golden write had to choose, with the options that it had."""

    played: PlayedStep
    choice: Choice
    index: int | None
    """For a choice of the kind `each`, this says which entry of the list."""
    options: list[Option]
    picks: list[Option]
    """These are the golden value, or each golden item of a list. One that is no option stands here with no facts."""
    is_record: bool
    ruled_out: list[Json] = field(default_factory=list)
    """The prompt's words exclude these values."""
    _rivals: dict[int, Path | None] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """Return the slot's name as a key of its step's pins."""
        name = self.choice.arguments[0]
        return name if self.index is None else f"{name}[{self.index}]"

    @property
    def golden(self) -> Option:
        """Return the golden value of a slot that is no list."""
        return self.picks[0]

    @property
    def label(self) -> str:
        """Return the golden value in words."""
        return "; ".join(pick.label for pick in self.picks) or "none"

    @property
    def is_list(self) -> bool:
        """Return whether the value is a list of options."""
        return self.choice.kind == "some"

    @cached_property
    def others(self) -> list[Option]:
        """Return the options that the golden path doesn't take."""
        picked = set(map(id, self.picks))
        return [option for option in self.options if id(option) not in picked]

    @cached_property
    def is_closed(self) -> bool:
        """Return whether the prompt speaks of this choice and leaves only the golden value. Ask once it is decided."""
        texts = {value for value in self.ruled_out if isinstance(value, str)}
        values = (option.value for option in self.others)
        left = (value for value in values if not (isinstance(value, str) and value in texts))
        return bool(self.ruled_out) and all(map(self.excludes, left))

    def excludes(self, value: Json) -> bool:
        """Return whether the prompt's words exclude a value."""
        return value in self.ruled_out or any(same_value(value, out) for out in self.ruled_out)

    def is_pick(self, option: Option) -> bool:
        """Return whether the golden path takes this very option. A list may offer two that are equal."""
        return any(option is pick for pick in self.picks)

    def is_offered(self, pick: Option) -> bool:
        """Return whether a golden value is among the options."""
        return any(option is pick for option in self.options)

    def rival(self, runner: Runner, option: Option) -> Path | None:
        """Return a rival that takes this option instead. A list may also take it as well."""
        if id(option) not in self._rivals:
            paths = (runner.rival(self.played, self.choice.as_arguments(v)) for v in self._values_with(option))
            self._rivals[id(option)] = next(filter(None, paths), None)
        return self._rivals[id(option)]

    def without(self, runner: Runner, pick: Option) -> Path | None:
        """Return a rival that leaves this item off the list."""
        rest = [other.value for other in self.picks if other is not pick]
        return runner.rival(self.played, self.choice.as_arguments(rest)) if rest else None

    def _values_with(self, option: Option) -> list[Json]:
        present = self.choice.value_in(self.played.step.arguments)
        if self.index is not None:
            return [[*present[: self.index], option.value, *present[self.index + 1 :]]]
        if not self.is_list:
            return [option.value]
        present = present or []
        swapped = [[*present[:n], option.value, *present[n + 1 :]] for n in range(len(present))]
        return [[*present, option.value], *swapped]


def names_a_record(domain: Domain, tool: str, choice: Choice) -> bool:
    """Return whether a choice picks a whole record by its id."""
    ref = domain.tools[tool].annotated_schema["properties"][choice.arguments[0]].get("x-ref")
    return ref is not None and "." not in ref


def slots_of(runner: Runner, played: PlayedStep) -> list[Slot]:
    """Return the slots of a golden write, in the order in which they are decided."""
    domain, call, path = runner.domain, played.outcome.call, runner.before(played)
    arguments = {**domain.tools[call.tool].defaults, **call.arguments}
    slots = []
    for choice in domain.choices[call.tool]:
        value, is_record = choice.value_in(arguments), names_a_record(domain, call.tool, choice)
        if choice.kind == "each" and isinstance(value, list):
            for index, (entry, item) in enumerate(zip(arguments[choice.of], value, strict=False)):
                options = runner.options(path, choice, call, entry)
                slots.append(Slot(played, choice, index, options, _picks(options, [item]), False))
            continue
        taken = _taken_by_like_steps(runner, played, choice) if is_record else []
        options = _without(runner.options(path, choice, call), taken)
        values = value if choice.kind == "some" and isinstance(value, list) else [value]
        slots.append(Slot(played, choice, None, options, _picks(options, values), is_record, taken))
    return slots


def asks_for_several(runner: Runner, count: int) -> bool:
    """Return whether the prompt has words such as "all" or "your three", which could ask for this many writes."""
    prompt = runner.subject.prompt
    is_spelt_out = any(prompt.tokens[span.start].word.isalpha() for span in prompt.find(count))
    return is_spelt_out or bool(prompt.words & prompt_words.EVERY)


def _taken_by_like_steps(runner: Runner, played: PlayedStep, choice: Choice) -> list[Json]:
    """Where the prompt asks for several records at once, one step's record is no rival of another's."""
    alike = [other.step.arguments for other in runner.subject.writes if other.step.tool == played.step.tool]
    if not asks_for_several(runner, len(alike)):
        return []
    if choice is not runner.domain.choices[played.step.tool][0]:
        rest = {name: value for name, value in played.step.arguments.items() if name not in choice.arguments}
        alike = [arguments for arguments in alike if rest.items() <= arguments.items()]
    own = choice.value_in(played.step.arguments)
    return [value for value in map(choice.value_in, alike) if value != own]


def _without(options: list[Option], taken: list[Json]) -> list[Option]:
    """Return the options whose values are not taken. Most are ids, of which a long task takes too many to scan."""
    ids = {value for value in taken if isinstance(value, str)}
    left = []
    for option in options:
        is_taken = option.value in ids if isinstance(option.value, str) else option.value in taken
        if not is_taken:
            left.append(option)
    return left


def _picks(options: list[Option], values: list[Json]) -> list[Option]:
    picks: list[Option] = []
    for value in values:
        equal = (option for option in options if same_value(option.value, value))
        match = next((option for option in equal if all(option is not pick for pick in picks)), None)
        picks.append(match or Option(value, ", ".join(str(part) for _, part in leaves(value) if part != "")))
    return picks
