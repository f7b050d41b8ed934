"""Trying calls on a task's start state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from authoring.wording import call_words, id_names
from domains.kit import Call, Case, Change, Domain, Outcome, Ruling, State, diff
from validation.subject import Subject


@dataclass(frozen=True)
class Tried:
    """A Tried is a call and what came of it. `stopped` means that the policy forbids it, so it was not made."""

    words: str
    outcome: Outcome
    rulings: tuple[Ruling, ...]
    names: Mapping[str, str]
    """What the ids in the call are called."""
    stopped: bool = False

    @property
    def call(self) -> Call:
        """Return the call that was tried."""
        return self.outcome.call

    @property
    def broken(self) -> list[Ruling]:
        """Return the rulings against the call."""
        return [ruling for ruling in self.rulings if ruling.answer == "broken"]

    @property
    def changes(self) -> list[Change]:
        """Return what the call changed."""
        return diff(self.outcome.before, self.outcome.after)


@dataclass(frozen=True)
class Sandbox:
    """A sandbox is a start state and the calls tried on it. It is immutable.

    With `enforce` off, the tools are as permissive as an agent finds them: use that for a blind solve.
    """

    domain: Domain
    start: State
    case: Case
    """After the calls so far."""
    enforce: bool = True
    tried: tuple[Tried, ...] = ()

    @classmethod
    def of(cls, subject: Subject, enforce: bool = True) -> "Sandbox":
        """Return an empty sandbox, at the start of a task."""
        return cls(subject.domain, subject.replay.start, subject.case, enforce)

    @property
    def state(self) -> State:
        """Return the state after the calls so far."""
        return self.tried[-1].outcome.after if self.tried else self.start

    @property
    def kept(self) -> list[Call]:
        """Return the calls that went through."""
        return [tried.call for tried in self.tried if tried.outcome.ok and not tried.stopped]

    @property
    def names(self) -> dict[str, str]:
        """Return what to call the ids in the calls so far."""
        names: dict[str, str] = {}
        for tried in self.tried:
            names.update(tried.names)
        return names

    def attempt(self, call: Call) -> Tried:
        """Return what would come of a call now."""
        state = self.state
        words, names = call_words(self.domain, state, call, self.case), id_names(self.domain, state, call, self.case)
        tried = Tried(words, self.domain.apply(state, call), tuple(self.domain.judge(state, call, self.case)), names)
        if self.enforce and tried.broken:
            return replace(tried, outcome=replace(tried.outcome, after=state, result=None), stopped=True)
        return tried

    def after(self, calls: Iterable[Call]) -> "Sandbox":
        """Return the sandbox with these calls tried as well."""
        sandbox = self
        for call in calls:
            tried = sandbox.attempt(call)
            case = sandbox.case if tried.stopped else sandbox.case.after(tried.outcome)
            sandbox = replace(sandbox, case=case, tried=(*sandbox.tried, tried))
        return sandbox


def golden_path(subject: Subject) -> Sandbox:
    """Return a sandbox in which the task's golden path has been played."""
    return Sandbox.of(subject, enforce=False).after(step.call for step in subject.task.golden)
