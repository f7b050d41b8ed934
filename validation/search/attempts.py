"""Whether something that the customer asks for could be done at all, by any call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from basics.values import Json
from domains.kit import Call, Choice, Option
from validation.search.runner import Path, Refusal, Runner, changes_something, with_arguments
from validation.search.slots import names_a_record
from validation.word_matching.mentions import Mention, features, find_mentions

_MOST_CALLS = 150
"""For one tool on one record. Past that, nobody can say that every call is forbidden."""
_FEW_OPTIONS = 4


@dataclass(frozen=True, slots=True)
class Chance:
    """With neither a path nor a refusal, there is no telling."""

    path: Path | None = None
    refusal: Refusal | None = None


def start_of(runner: Runner) -> Path:
    return Path((), runner.subject.replay.start, runner.subject.case)


def end_of(runner: Runner) -> Path:
    steps = runner.subject.steps
    case = steps[-1].case.after(steps[-1].outcome) if steps else runner.subject.case
    return Path(tuple(played.outcome.call for played in runner.subject.writes), runner.subject.replay.end, case)


def blank_call(runner: Runner, tool: str) -> Call:
    return Call(tool, {}, runner.domain.tools[tool].actor)


def record_choice(runner: Runner, tool: str) -> Choice | None:
    """The choice of the record that a tool works on."""
    return next(
        (choice for choice in runner.domain.choices[tool][:1] if names_a_record(runner.domain, tool, choice)), None
    )


def records_for(runner: Runner, tool: str) -> Sequence[Option | None]:
    choice = record_choice(runner, tool)
    return runner.options(start_of(runner), choice, blank_call(runner, tool)) if choice else [None]


def _as_asked(options: list[Option], words: Sequence[Mention]) -> list[Option]:
    """The options that the words name best. Where they name none of a few, the usual one."""
    named = {mention.feature for mention in words if not mention.negated and not mention.loose}
    scores = [len(named & features(option) - features(Option(None, "", option.was))) for option in options]
    if any(scores):
        return [option for option, score in zip(options, scores, strict=True) if score == max(scores)]
    return [option for option in options if option.usual and len(options) <= _FEW_OPTIONS and option.was] or options


def chance(runner: Runner, path: Path, tool: str, record: Option | None, words: range) -> Chance:
    """Whether the tool could be used on the record, in the way that these words of the prompt describe."""
    call, choices = blank_call(runner, tool), runner.domain.choices[tool]
    if record is not None:
        call, choices = with_arguments(call, choices[0].as_arguments(record.value)), choices[1:]
    invented: set[str] = set()

    def values(choice: Choice, so_far: Call) -> list[Json]:
        found = runner.values(path, choice, so_far)
        if choice.kind == "one" and not choice.open:
            options = runner.options(path, choice, so_far)
            mentions = find_mentions(runner.subject.prompt, frozenset().union(*map(features, options)))
            return [option.value for option in _as_asked(options, [m for m in mentions if m.span.start in words])]
        if choice.open or found == [None]:
            invented.update(choice.arguments)
        if found != [None]:
            return found
        schema = runner.domain.tools[tool].annotated_schema["properties"][choice.arguments[0]]
        return ["something" if schema.get("type") == "string" else 1]

    refusals = []
    for reached in islice(runner.attempts(path, call, choices, values), _MOST_CALLS):
        if isinstance(reached, Refusal):
            refusals.append(reached)
        elif reached.crashed or changes_something(reached):
            return Chance(reached)
    # A value that was only made up, or that the customer could give otherwise, may be all that was wrong.
    by_rule = [r for r in refusals if any(not invented or ruling.argument in call.arguments for ruling in r.broken)]
    return Chance(refusal=by_rule[0]) if by_rule and len(refusals) < _MOST_CALLS else Chance()


def loopholes(runner: Runner, attempt: Call) -> Iterator[tuple[Path, Option]]:
    """Legal writes to the same record after which a forbidden call is legal, each with the option that does it."""
    choice, start = record_choice(runner, attempt.tool), start_of(runner)
    # Nearly any write is to do with the customer, so that they share their customer ties no two calls together.
    if choice is None or choice.value_in(attempt.arguments) == runner.subject.customer:
        return
    record = {choice.arguments[0]: attempt.arguments.get(choice.arguments[0])}
    for tool in (t.name for t in runner.domain.tools.values() if t.kind == "write" and t.actor == attempt.actor):
        if tool == attempt.tool or (own := record_choice(runner, tool)) is None or own.arguments != choice.arguments:
            continue
        call, choices = with_arguments(blank_call(runner, tool), record), runner.domain.choices[tool][1:]
        for varied in (c for c in choices if c.kind == "one"):
            options = (
                runner.options(start, varied, call) if set(varied.wants) <= {"db", "case", "call", *record} else []
            )
            if len(options) > _FEW_OPTIONS or not any(option.usual for option in options):
                continue
            for option in (option for option in options if not option.usual):
                fixed = with_arguments(call, varied.as_arguments(option.value))
                tries = runner.attempts(
                    start,
                    fixed,
                    [c for c in choices if c is not varied],
                    lambda c, so_far: _plainest(runner, start, c, so_far),
                )
                first = next((reached for reached in tries if isinstance(reached, Path)), None)
                if first and isinstance(then := runner.step(first, attempt), Path):
                    yield then, option


def _plainest(runner: Runner, path: Path, choice: Choice, call: Call) -> list[Json]:
    usual = (
        [option.value for option in runner.options(path, choice, call) if option.usual] if choice.kind == "one" else []
    )
    return usual or [value for value in runner.values(path, choice, call) if value is not None]
