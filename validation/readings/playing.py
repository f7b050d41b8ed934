"""Replaying a reading, with the steps that a reader may leave out.

A reader gives the agent's changes and transfers. Look-ups, verification and the customer's own steps are taken from
the golden path. Each goes in before the reader's call that matches the golden change which followed it, so the two
paths keep the same order wherever they agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from domains.kit import Call, Outcome, State
from validation.readings.arguments import fitted
from validation.readings.model import Reading, ReadingCall
from validation.subject import PlayedStep, Subject


@dataclass(frozen=True)
class PlayedReading:
    """A played reading is what came of making a reader's calls."""

    outcomes: tuple[Outcome, ...]
    """Every call that was made, the supplied ones included."""
    own: tuple[Outcome, ...]
    """The reader's own calls."""
    end: State

    @property
    def failed(self) -> Outcome | None:
        """Return the first of the reader's own calls that failed, if any did."""
        return next((outcome for outcome in self.own if not outcome.ok), None)


def play(subject: Subject, reading: Reading, writes: Sequence[ReadingCall] | None = None) -> PlayedReading:
    """Make a reading's calls on the task's start state. `writes` stands in for the reading's own, as a rival's do."""
    domain = subject.domain
    verifying = _verifying_writes(subject)
    verifying_tools = {played.step.tool for played in verifying}
    if writes is None:
        writes = reading.writes
    calls = []
    for written in writes:
        if domain.kind_of(written.tool) != "read" and written.tool not in verifying_tools:
            calls.append(written.call_in(domain))
    customers_calls = [Call(call.tool, call.arguments, "customer") for call in reading.customer_writes or ()]
    player = _Player(subject, verifying, customers_calls, supplies_customer=reading.customer_writes is None)
    return player.play(calls)


def _verifying_writes(subject: Subject) -> list[PlayedStep]:
    """Return the golden writes that verify the caller, and those without which that would fail, as sending a code."""
    ways = {identity.tool for identity in subject.domain.settings.identity}
    last = max((played.number for played in subject.steps if played.step.tool in ways and played.outcome.ok), default=0)
    verifying = []
    for write in subject.writes:
        if write.step.tool in ways:
            verifying.append(write)
        elif write.number < last:
            state = write.outcome.before
            for later in subject.steps[write.number : last]:
                without_it = subject.domain.apply(state, later.outcome.call)
                state = without_it.after
            if not without_it.ok or without_it.result is False:
                verifying.append(write)
    return verifying


class _Player:
    def __init__(
        self, subject: Subject, verifying: list[PlayedStep], customers_calls: list[Call], supplies_customer: bool
    ) -> None:
        self.domain, self.start = subject.domain, subject.replay.start
        self.state = self.start
        self.verifying = verifying
        self.supplies_customer = supplies_customer
        self.golden_calls = [step.call for step in subject.task.golden]
        self.golden = list(subject.steps)
        """The golden steps that the reader's path has not yet passed."""
        self.customers_calls = [call for call in customers_calls if self.domain.kind_of(call.tool) != "read"]
        self.outcomes: list[Outcome] = []
        self.own: list[Outcome] = []

    def play(self, calls: list[Call]) -> PlayedReading:
        # A customer's step that the reader placed among the writes is made there, and not twice.
        placed = [call for call in calls if call.actor == "customer"]
        self.golden = [played for played in self.golden if played.outcome.call not in placed]
        self.customers_calls = [call for call in self.customers_calls if call not in placed]
        for call in calls:
            self._pass_golden_steps(self._steps_before(call))
            self._make_own(call)
            if self.golden and self.golden[0].step.tool == call.tool:
                del self.golden[0]
        self._pass_golden_steps(len(self.golden))
        for call in self.customers_calls:
            self._make_own(call)
        return PlayedReading(tuple(self.outcomes), tuple(self.own), self.state)

    def _steps_before(self, call: Call) -> int:
        """Return how many golden steps come before the one that best matches this call."""
        golden = [played.outcome.call for played in self.golden]
        if call in golden:
            return golden.index(call)
        tools = [other.tool for other in golden]
        if call.tool in tools:
            return tools.index(call.tool)
        for position, played in enumerate(self.golden):
            if played.step.actor == "agent" and not self._is_preparation(played):
                return position
        return len(golden)

    def _pass_golden_steps(self, count: int) -> None:
        passed, self.golden = self.golden[:count], self.golden[count:]
        for played in passed:
            call = played.outcome.call
            if call in self.customers_calls:
                self.customers_calls.remove(call)
                self._make_own(call)
            elif self._is_preparation(played) or (call.actor == "customer" and self.supplies_customer):
                self._supply(played)

    def _is_preparation(self, played: PlayedStep) -> bool:
        if played.kind == "read" or played in self.verifying:
            return True
        return played.kind == "write" and played.outcome.ok and self._leaves_no_trace(played.outcome)

    def _leaves_no_trace(self, outcome: Outcome) -> bool:
        return self.domain.fingerprint(outcome.before) == self.domain.fingerprint(outcome.after)

    def _supply(self, played: PlayedStep) -> None:
        outcome = self.domain.apply(self.state, played.outcome.call)
        is_plain_write = played.kind == "write" and played.step.actor == "agent" and played not in self.verifying
        # A write that changed nothing on the golden path must not undo something on the reader's.
        if is_plain_write and not self._leaves_no_trace(outcome):
            return
        self.outcomes.append(outcome)
        self.state = outcome.after

    def _make_own(self, call: Call) -> None:
        outcome = self.domain.apply(self.state, fitted(self.domain, call, self.start, self.state, self.golden_calls))
        self.outcomes.append(outcome)
        self.own.append(outcome)
        self.state = outcome.after
