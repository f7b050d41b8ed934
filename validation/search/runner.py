"""Replaying rivals: other calls than the golden ones, as far as tools and rules allow, within a budget."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from basics.values import Json, canonical_json
from domains.kit import Call, Case, Choice, Derived, Option, Ruling, State
from domains.kit.diffs import changed_keys
from domains.kit.equivalence import STRICT
from validation.subject import PlayedStep, Subject

BUDGET = 5000
"""Calls that the search may try for one task."""

Values: TypeAlias = Callable[[Choice, Call], Sequence[Json]]
"""The values to try for a choice, given the call so far."""


class OutOfBudget(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Path:
    """Legal calls, and where they lead. After a crash nobody knows where, so it counts as somewhere else."""

    calls: tuple[Call, ...]
    state: State
    case: Case
    crashed: bool = False


@dataclass(frozen=True, slots=True)
class Refusal:
    call: Call
    broken: tuple[Ruling, ...]


def with_arguments(call: Call, arguments: Mapping[str, Json]) -> Call:
    return Call(call.tool, {**call.arguments, **arguments}, call.actor)


def same_value(one: Json, other: Json) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        if len(one) != len(other) or (one and _plainly_absent(one[0], other)):
            return False
        return sorted(map(canonical_json, one)) == sorted(map(canonical_json, other))
    return one == other


def _plainly_absent(item: Json, items: list[Json]) -> bool:
    """Most lists of records differ in a field of text, which is far cheaper to see than writing them all out."""
    if not isinstance(item, dict):
        return False
    texts = {name: value for name, value in item.items() if type(value) is str}.items()
    return not any(isinstance(other, dict) and texts <= other.items() for other in items)


class Runner:
    def __init__(self, subject: Subject, budget: int = BUDGET) -> None:
        self.subject, self.domain, self.budget = subject, subject.domain, budget
        self.tried = 0
        self._ends: dict[State, bool] = {}
        self._options: dict[tuple[object, ...], list[Option]] = {}
        self.crashes: list[tuple[str, str, str]] = []
        """For each crash of a choice: what it chooses, the tool, and the kind of exception."""
        # A rule that the golden path breaks too is reported elsewhere, and must not hide the task's other faults.
        rulings = [ruling for played in subject.steps for ruling in played.rulings]
        rulings += self.domain.judge_end(subject.replay.start, subject.replay.end, subject.case)
        self._waived = {ruling.clause for ruling in rulings if ruling.answer == "broken"}
        self._rules = {rule.name: rule for rule in self.domain.rules}

    def before(self, played: PlayedStep) -> Path:
        calls = tuple(earlier.outcome.call for earlier in self.subject.writes if earlier.number < played.number)
        return Path(calls, played.outcome.before, played.case)

    def step(self, path: Path, call: Call) -> Path | Refusal:
        if self.tried >= self.budget:
            raise OutOfBudget
        self.tried += 1
        if broken := self._broken(self.domain.breaches(path.state, call, path.case)):
            return Refusal(call, broken)
        outcome = self.domain.apply(path.state, call)
        crashed = outcome.failure is not None and outcome.failure.kind == "crash"
        if not outcome.ok and not crashed:
            return Refusal(call, ())
        return Path((*path.calls, call), outcome.after, path.case.after(outcome), path.crashed or crashed)

    def _broken(self, rulings: Sequence[Ruling]) -> tuple[Ruling, ...]:
        return tuple(r for r in rulings if r.answer == "broken" and r.clause not in self._waived)

    @cached_property
    def _golden(self) -> str:
        return self.domain.fingerprint(self.subject.replay.end)

    def _ends_as_golden(self, state: State) -> bool:
        if state not in self._ends:
            self._ends[state] = not changed_keys(state, self.subject.replay.end) or (
                self.domain.settings.equivalence != STRICT and self.domain.fingerprint(state) == self._golden
            )
        return self._ends[state]

    def is_rival(self, path: Path) -> bool:
        """Whether a finished path ends legally, and somewhere else than the golden one."""
        if path.crashed:
            return True
        if self._ends_as_golden(path.state):
            return False
        return not self._broken(self.domain.judge_end(self.subject.replay.start, path.state, path.case))

    def finish(self, path: Path, after: int) -> Path | None:
        """The golden steps after that number, with their derived values worked out afresh."""
        for played in self.subject.steps[after:]:
            if played.kind != "write":
                path = replace(path, case=path.case.after(played.outcome))
                continue
            reached = self.step(path, self.rederived(path, played.outcome.call))
            if isinstance(reached, Refusal):
                return None
            path = reached
        return path

    def rederived(self, path: Path, call: Call) -> Call:
        for choice in self.domain.choices[call.tool]:
            if derived := self.derive(path, choice, call):
                call = with_arguments(call, choice.as_arguments(derived.value))
        return call

    def rival(self, played: PlayedStep, changes: Mapping[str, Json], rechoose: bool = True) -> Path | None:
        """The golden path with these arguments of one step changed, and those that depend on them chosen again."""
        start, call = self.before(played), with_arguments(played.outcome.call, changes)
        stale, again = set(changes), []
        for choice in self.domain.choices[call.tool] if rechoose else ():
            if not stale.intersection(choice.arguments) and (
                stale & {*choice.wants, choice.of} or choice.kind == "derived"
            ):
                again.append(choice)
                stale.update(choice.arguments)
        for reached in self.attempts(start, call, again, lambda choice, so_far: self.values(start, choice, so_far)):
            # A call that changes nothing is no other value but a dropped write, which is a question of its own.
            if isinstance(reached, Path) and (reached.crashed or changes_something(reached)):
                path = self.finish(reached, played.number)
                if path and self.is_rival(path):
                    return path
                if path and self._ends_as_golden(path.state):
                    return None
        return None

    def attempts(self, path: Path, call: Call, choices: Sequence[Choice], values: Values) -> Iterator[Path | Refusal]:
        """Try the call with every combination of values for these choices, until a rule shows that none can work."""
        varied = {name for choice in choices for name in choice.arguments} | {"call"}
        for complete in _combinations(call, choices, values):
            reached = self.step(path, complete)
            yield reached
            if isinstance(reached, Refusal) and any(
                not varied.intersection(self._rules[r.rule].wants) for r in reached.broken
            ):
                return

    def options(self, path: Path, choice: Choice, call: Call, entry: Json = None) -> list[Option]:
        given = call.arguments if "call" in choice.wants else [call.arguments.get(name, ()) for name in choice.wants]
        key = (choice, call.tool, path.state, len(path.case.history), repr((given, entry)))
        if key not in self._options:
            # Choices can lead nowhere, and then no call is ever tried.
            if len(self._options) >= max(self.budget, BUDGET):
                raise OutOfBudget
            try:
                self._options[key] = self.domain.options(choice, path.state, call, path.case, entry)
            except Exception as error:
                self._crashed(choice, call, error)
                self._options[key] = []
        return self._options[key]

    def derive(self, path: Path, choice: Choice, call: Call) -> Derived | None:
        try:
            return self.domain.derive(choice, path.state, call, path.case)
        except Exception as error:
            self._crashed(choice, call, error)
            return None

    def _crashed(self, choice: Choice, call: Call, error: Exception) -> None:
        self.crashes.append((choice.what, call.tool, type(error).__name__))

    def values(self, path: Path, choice: Choice, call: Call) -> list[Json]:
        """What to try for a choice when any legal value will do: the present one first, if it is still on offer."""
        present = choice.value_in(call.arguments)
        if choice.kind == "derived":
            derived = self.derive(path, choice, call)
            return [derived.value if derived else present]
        if choice.kind == "stated":
            return [present]
        if choice.kind == "each":
            columns = [self.options(path, choice, call, entry) for entry in call.arguments.get(choice.of) or ()]
            return (
                [[column[n % len(column)].value for column in columns] for n in range(max(map(len, columns)))]
                if columns and all(columns)
                else []
            )
        offered = [option.value for option in self.options(path, choice, call)]
        if choice.kind == "some":
            kept = bool(present) and (choice.open or all(item in offered for item in present))
            return [present] * kept + [[value] for value in offered] + [offered] * (len(offered) > 1)
        stated = choice.open and all(name in call.arguments for name in choice.arguments)
        return sorted(offered, key=lambda value: not same_value(value, present)) if not stated else [present, *offered]


def changes_something(path: Path) -> bool:
    last = path.case.history[-1]
    return bool(changed_keys(last.after, last.before))


def _combinations(call: Call, choices: Sequence[Choice], values: Values) -> Iterator[Call]:
    if not choices:
        yield call
        return
    for value in values(choices[0], call):
        yield from _combinations(with_arguments(call, choices[0].as_arguments(value)), choices[1:], values)
