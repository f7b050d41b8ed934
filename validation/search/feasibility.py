"""Whether something that the customer asks for could be done at all, by any call.

The tool is tried on the record with every value that the request's words allow. One call that succeeds shows that it
can be done. It counts as forbidden only if every call fails and a rule objects to something that was not made up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from basics.values import Json
from domains.kit import Call, Choice, Option
from validation.search.runner import Path, Refusal, Runner, with_arguments
from validation.search.slots import names_a_record
from validation.word_matching.passage import Passage, features, old_features

FEW_OPTIONS = 4
"""Among this many options, such as a ticket's classes, the usual one is meant unless another is named."""
_MOST_CALLS = 150
"""Past this many calls of one tool on one record, nobody can say that every call is forbidden."""


@dataclass(frozen=True, slots=True)
class Feasibility:
    """Feasibility is a path that does what is asked, or a refusal of it. With neither, there is no telling."""

    path: Path | None = None
    refusal: Refusal | None = None
    is_as_asked: bool = False
    """The request's words name the items that the path's last call takes, if it takes any."""


def blank_call(runner: Runner, tool: str) -> Call:
    """Return a call of a tool with no arguments yet."""
    return Call(tool, {}, runner.domain.tools[tool].actor)


def record_choice(runner: Runner, tool: str) -> Choice | None:
    """Return the choice of the record that a tool works on, if it works on one."""
    choices = runner.domain.choices[tool]
    if choices and names_a_record(runner.domain, tool, choices[0]):
        return choices[0]
    return None


def records_for(runner: Runner, tool: str) -> list[Option]:
    """Return the records that a tool could work on when the task starts."""
    choice = record_choice(runner, tool)
    return runner.options(runner.start, choice, blank_call(runner, tool)) if choice else []


def feasibility(runner: Runner, path: Path, tool: str, record: Option | None, words: range) -> Feasibility:
    """Return whether the tool could be used on the record after a path, in the way that these words describe."""
    call, choices = blank_call(runner, tool), runner.domain.choices[tool]
    if record is not None:
        call, choices = with_arguments(call, choices[0].as_arguments(record.value)), choices[1:]
    values = _ValuesAsAsked(runner, path, words)
    refusals = []
    for reached in islice(runner.attempts(path, call, choices, values.to_try), _MOST_CALLS):
        if isinstance(reached, Refusal):
            refusals.append(reached)
        elif reached.last_call_counts:
            return Feasibility(reached, is_as_asked=not values.guessed_items)
    if len(refusals) < _MOST_CALLS:
        for refusal in refusals:
            # A value that was only made up, or that the customer could give otherwise, may be all that was wrong.
            if any(not values.made_up or ruling.argument in call.arguments for ruling in refusal.broken):
                return Feasibility(refusal=refusal)
    return Feasibility()


class _ValuesAsAsked:
    def __init__(self, runner: Runner, path: Path, words: range) -> None:
        self.runner, self.path, self.words = runner, path, words
        self.made_up = False
        self.guessed_items = False

    def to_try(self, choice: Choice, call: Call) -> list[Json]:
        runner = self.runner
        options = runner.options(self.path, choice, call)
        named = [option.value for option in _best_named(runner.subject.prompt, options, self.words)]
        if choice.kind == "one" and not choice.open:
            usual = [option.value for option in options if option.usual and option.was]
            if not named and usual and len(options) <= FEW_OPTIONS:
                return usual
            return named or [option.value for option in options]
        if choice.kind == "some" and not choice.open:
            if named:
                return [[value] for value in named]
            self.guessed_items = len(options) > 1
        found = runner.values(self.path, choice, call)
        self.made_up |= choice.open or found == [None]
        if found != [None]:
            return found
        schema = runner.domain.tools[call.tool].annotated_schema["properties"][choice.arguments[0]]
        return ["something" if schema.get("type") == "string" else 1]


def _best_named(passage: Passage, options: Sequence[Option], words: range) -> list[Option]:
    """Return the options of which the words name the most, or none if they name nothing of any."""
    found = passage.mentions(frozenset().union(*map(features, options)))
    named = {m.feature for m in found if m.span.start in words and not m.negated and not m.loose}
    scores = [len(named & (features(option) - old_features(option))) for option in options]
    best = max(scores, default=0)
    return [option for option, score in zip(options, scores, strict=True) if best and score == best]
