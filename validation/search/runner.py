"""Replaying rivals: other calls than the golden ones, as far as tools and rules allow, within a budget."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TypeAlias

from basics.values import Json, canonical_json
from domains.kit import Call, Case, Choice, Derived, Option, Ruling, State
from domains.kit.diffs import changed_keys
from domains.kit.equivalence import STRICT
from domains.kit.tool_errors import ChoiceFailed
from validation.subject import PlayedStep, Subject

BUDGET = 5000
"""The search may try this many calls for one task."""
_MOST_OPTIONS = 100_000
"""The search may list this many options for one task. Listing them tries no call, but takes time and memory."""
_LEAST_COST_OF_A_LIST = 20
"""Choices can lead nowhere, so even an empty list of options counts as this many."""

Values: TypeAlias = Callable[[Choice, Call], Sequence[Json]]
"""Such a function returns the values to try for a choice, given the call so far."""


class OutOfBudget(Exception):
    """The search has reached a limit, which the message names."""


@dataclass(frozen=True, slots=True)
class Path:
    """A path is some legal calls and where they lead. After a crash nobody knows where, so it counts as elsewhere."""

    calls: tuple[Call, ...]
    state: State
    case: Case
    crashed: bool = False

    @property
    def last_call_counts(self) -> bool:
        """Return whether the last call changed something, or crashed."""
        last = self.case.history[-1]
        return self.crashed or bool(changed_keys(last.after, last.before))


@dataclass(frozen=True, slots=True)
class Refusal:
    """A refusal is a call that can't be made, with the rulings that forbid it. With none, its tool refused it."""

    call: Call
    broken: tuple[Ruling, ...]


def with_arguments(call: Call, arguments: Mapping[str, Json]) -> Call:
    """Return the call with some arguments added or changed."""
    return Call(call.tool, {**call.arguments, **arguments}, call.actor)


def same_value(one: Json, other: Json) -> bool:
    """Return whether two values are equal. The order of a list doesn't count."""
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
    """A runner makes calls for the search of one task, and raises `OutOfBudget` when it has made too many."""

    def __init__(self, subject: Subject, budget: int = BUDGET) -> None:
        self.subject, self.domain, self.budget = subject, subject.domain, budget
        self.tried = 0
        self.crashes: list[tuple[str, str, str]] = []
        """For each crash of a choice, this holds what it chooses, the tool, and the kind of exception."""
        self._listed = 0
        self._ends: dict[State, bool] = {}
        self._options: dict[tuple[Choice, str, State, int, str], list[Option]] = {}
        # A rule that the golden path breaks too is reported elsewhere, and must not hide the task's other faults.
        rulings = [ruling for played in subject.steps for ruling in played.rulings]
        rulings += self.domain.judge_end(subject.replay.start, subject.replay.end, subject.case)
        self._waived = {ruling.clause for ruling in rulings if ruling.answer == "broken"}
        self._rules = {rule.name: rule for rule in self.domain.rules}

    @cached_property
    def start(self) -> Path:
        """Return the path that has made no call."""
        return Path((), self.subject.replay.start, self.subject.case)

    @cached_property
    def end(self) -> Path:
        """Return the whole golden path."""
        subject = self.subject
        case = Case(subject.case.customer, subject.case.facts, subject.replay.outcomes)
        return Path(tuple(played.outcome.call for played in subject.writes), subject.replay.end, case)

    def before(self, played: PlayedStep) -> Path:
        """Return the golden path as far as a step, without that step."""
        calls = tuple(earlier.outcome.call for earlier in self.subject.writes if earlier.number < played.number)
        return Path(calls, played.outcome.before, played.case)

    def step(self, path: Path, call: Call) -> Path | Refusal:
        """Return the path with one more call, or why that call can't be made."""
        if self.tried >= self.budget:
            raise OutOfBudget(f"{self.budget:,} calls")
        self.tried += 1
        if broken := self._broken(self.domain.breaches(path.state, call, path.case)):
            return Refusal(call, broken)
        outcome = self.domain.apply(path.state, call)
        crashed = outcome.failure is not None and outcome.failure.kind == "crash"
        if not outcome.ok and not crashed:
            return Refusal(call, ())
        return Path((*path.calls, call), outcome.after, path.case.after(outcome), path.crashed or crashed)

    def is_rival(self, path: Path) -> bool:
        """Return whether a finished path ends legally, and somewhere else than the golden one."""
        if path.crashed:
            return True
        if self._ends_as_golden(path.state):
            return False
        return not self._broken(self.domain.judge_end(self.subject.replay.start, path.state, path.case))

    def finish(self, path: Path, after: int) -> Path | None:
        """Return the path with the golden steps after that number, whose derived values are worked out afresh."""
        for played in self.subject.steps[after:]:
            if played.kind != "write":
                path = replace(path, case=path.case.after(played.outcome))
                continue
            call = played.outcome.call
            for choice in self.domain.choices[call.tool]:
                if derived := self.derive(path, choice, call):
                    call = with_arguments(call, choice.as_arguments(derived.value))
            reached = self.step(path, call)
            if isinstance(reached, Refusal):
                return None
            path = reached
        return path

    def rival(self, played: PlayedStep, changes: Mapping[str, Json], rechoose: bool = True) -> Path | None:
        """Return a rival in which one step has these arguments, and those that depend on them are chosen again."""
        start, call = self.before(played), with_arguments(played.outcome.call, changes)
        again = []
        if rechoose:
            again = _depending_on(set(changes), self.domain.choices[call.tool])
        for reached in self.attempts(start, call, again, lambda choice, so_far: self.values(start, choice, so_far)):
            # A call that changes nothing is no other value but a dropped write, which is a question of its own.
            if isinstance(reached, Path) and reached.last_call_counts:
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
            if isinstance(reached, Refusal):
                for ruling in reached.broken:
                    if varied.isdisjoint(self._rules[ruling.rule].wants):
                        return

    def options(self, path: Path, choice: Choice, call: Call, entry: Json = None) -> list[Option]:
        """Return the options of a choice at the end of a path, or none if the domain's code crashes."""
        given = call.arguments if "call" in choice.wants else [call.arguments.get(name, ()) for name in choice.wants]
        key = (choice, call.tool, path.state, len(path.case.history), repr((given, entry)))
        if key not in self._options:
            if self._listed >= _MOST_OPTIONS:
                raise OutOfBudget(f"listing {_MOST_OPTIONS:,} options")
            try:
                self._options[key] = self.domain.options(choice, path.state, call, path.case, entry)
            except ChoiceFailed as error:
                self.crashes.append((choice.what, call.tool, type(error.__cause__).__name__))
                self._options[key] = []
            self._listed += max(len(self._options[key]), _LEAST_COST_OF_A_LIST)
        return self._options[key]

    def derive(self, path: Path, choice: Choice, call: Call) -> Derived | None:
        """Return the value that a derived choice works out, or None if there is none or the domain's code crashes."""
        try:
            return self.domain.derive(choice, path.state, call, path.case)
        except ChoiceFailed as error:
            self.crashes.append((choice.what, call.tool, type(error.__cause__).__name__))
            return None

    def values(self, path: Path, choice: Choice, call: Call) -> list[Json]:
        """Return what to try for a choice when any legal value will do. The present one comes first, if on offer."""
        present = choice.value_in(call.arguments)
        if choice.kind in ("derived", "stated"):
            derived = self.derive(path, choice, call)
            return [derived.value if derived else present]
        if choice.kind == "each":
            return _rows([self.options(path, choice, call, entry) for entry in call.arguments.get(choice.of) or ()])
        offered = [option.value for option in self.options(path, choice, call)]
        if choice.kind == "some":
            lists = [[value] for value in offered]
            if present and (choice.open or all(item in offered for item in present)):
                lists.insert(0, present)
            if len(offered) > 1:
                lists.append(offered)
            return lists
        if choice.open and all(name in call.arguments for name in choice.arguments):
            return [present, *offered]
        return sorted(offered, key=lambda value: not same_value(value, present))

    def _broken(self, rulings: Sequence[Ruling]) -> tuple[Ruling, ...]:
        return tuple(r for r in rulings if r.answer == "broken" and r.clause not in self._waived)

    @cached_property
    def _fingerprint(self) -> Callable[[State], str]:
        return cache(self.domain.fingerprint)

    def _ends_as_golden(self, state: State) -> bool:
        if state not in self._ends:
            golden = self.subject.replay.end
            if self.domain.settings.equivalence == STRICT:
                self._ends[state] = not changed_keys(state, golden)
            else:
                self._ends[state] = self.domain.same(state, golden, self._fingerprint)
        return self._ends[state]


def _depending_on(changed: set[str], choices: Sequence[Choice]) -> list[Choice]:
    """Return the choices that must be made again once these arguments have changed."""
    again = []
    for choice in choices:
        takes_one = choice.kind == "derived" or changed & {*choice.wants, choice.of}
        if takes_one and changed.isdisjoint(choice.arguments):
            again.append(choice)
            changed = changed.union(choice.arguments)
    return again


def _rows(columns: list[list[Option]]) -> list[Json]:
    """Return lists that take one value from each column, so that every option is in at least one."""
    if not columns or not all(columns):
        return []
    height = max(map(len, columns))
    return [[column[row % len(column)].value for column in columns] for row in range(height)]


def _combinations(call: Call, choices: Sequence[Choice], values: Values) -> Iterator[Call]:
    if not choices:
        yield call
        return
    for value in values(choices[0], call):
        yield from _combinations(with_arguments(call, choices[0].as_arguments(value)), choices[1:], values)
