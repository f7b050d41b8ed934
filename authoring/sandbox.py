"""Trying calls on a task's start state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from authoring.wording import call_words, id_names
from domains.kit import Call, Case, Change, Domain, Outcome, Ruling, State, diff
from validation.subject import Subject


@dataclass(frozen=True)
class Tried:
    """A call, and what came of it. `stopped` means that the policy forbids it, so it was not carried out."""

    words: str
    outcome: Outcome
    rulings: tuple[Ruling, ...]
    names: Mapping[str, str]
    """What the ids in the call are called."""
    stopped: bool = False

    @property
    def call(self) -> Call:
        return self.outcome.call

    @property
    def broken(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.answer == "broken"]

    @property
    def changes(self) -> list[Change]:
        return diff(self.outcome.before, self.outcome.after)


@dataclass(frozen=True)
class Sandbox:
    """Immutable. With `enforce` off, the tools are as permissive as an agent finds them: use that for a blind solve."""

    domain: Domain
    start: State
    case: Case
    """After the calls so far."""
    enforce: bool = True
    tried: tuple[Tried, ...] = ()

    @classmethod
    def of(cls, subject: Subject, enforce: bool = True) -> "Sandbox":
        """An empty sandbox, at the start of a task."""
        return cls(subject.domain, subject.replay.start, subject.case, enforce)

    @property
    def state(self) -> State:
        return self.tried[-1].outcome.after if self.tried else self.start

    @property
    def kept(self) -> list[Call]:
        """The calls that went through."""
        return [tried.call for tried in self.tried if tried.outcome.ok and not tried.stopped]

    @property
    def names(self) -> dict[str, str]:
        return {id: name for tried in self.tried for id, name in tried.names.items()}

    def attempt(self, call: Call) -> Tried:
        """What would come of a call now."""
        state = self.state
        words, names = call_words(self.domain, state, call, self.case), id_names(self.domain, state, call, self.case)
        tried = Tried(words, self.domain.apply(state, call), tuple(self.domain.judge(state, call, self.case)), names)
        if self.enforce and tried.broken:
            return replace(tried, outcome=replace(tried.outcome, after=state, result=None), stopped=True)
        return tried

    def after(self, calls: Iterable[Call]) -> "Sandbox":
        sandbox = self
        for call in calls:
            tried = sandbox.attempt(call)
            case = sandbox.case if tried.stopped else sandbox.case.after(tried.outcome)
            sandbox = replace(sandbox, case=case, tried=(*sandbox.tried, tried))
        return sandbox


def golden_path(subject: Subject) -> Sandbox:
    """The golden path, step by step and in words."""
    return Sandbox.of(subject, enforce=False).after(step.call for step in subject.task.golden)
