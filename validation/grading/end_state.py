"""The part of a grade that the calls alone decide: the end state, stray writes, and the calls that are required."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from basics.english.lists import first_few
from basics.findings import Finding
from basics.values import canonical_json
from domains.kit import Call, Outcome, State, diff
from task_format.episodes.tau2_rules import compared_arguments
from validation.grading.actions import brief
from validation.grading.expectations import Expectations
from validation.grading.faulty_tasks import missed_transfer
from validation.grading.playing import Conversation, finding_at
from validation.grading.questions import Judgement
from validation.subject import PlayedStep

WRONG_STATE = finding_at(None, "wrong-state", "The end state is not the golden one.")
_MOST_FIELDS = 3
_LONGEST_VALUE = 60


class EndStates:
    """This compares what conversations did with one task's golden path, and remembers the states that it has seen."""

    def __init__(self, expected: Expectations) -> None:
        self._expected, self._task, self._domain = expected, expected.task, expected.domain
        self._replay = expected.subject.replay
        self.fingerprint = cache(self._domain.fingerprint)

    def same(self, one: State, other: State) -> bool:
        """Return whether the domain counts two states as the same."""
        return one is other or self._domain.same(one, other, self.fingerprint)

    def difference(self, conversation: Conversation) -> Finding:
        """Return the finding that says how an end state differs from the golden one, and which call made it so."""
        golden, end = self._replay.end, conversation.end
        changes = diff(golden, end)
        # Leave out records that differ only in ways that don't count.
        keys = []
        for key in dict.fromkeys((change.table, change.id) for change in changes):
            if not self.same(golden.with_records({key: end.record(*key)}), golden):
                keys.append(key)
        changes = [change for change in changes if (change.table, change.id) in keys] or changes
        parts = []
        for change in changes[:_MOST_FIELDS]:
            field = ".".join(map(str, change.path)) or "the record"
            found, wanted = brief(change.after, _LONGEST_VALUE), brief(change.before, _LONGEST_VALUE)
            parts.append(f"{field} of {change.table}/{change.id} is {found}, not {wanted}")
        turn = tool = None
        for index, outcome in conversation.outcomes:
            wrote = any(outcome.before.record(*key) != outcome.after.record(*key) for key in keys)
            if wrote and not any(self.makes(outcome, played) for played in self._expected.writes):
                turn, tool = index, outcome.call.tool
                break
        fields = first_few(parts, _MOST_FIELDS, total=len(changes), separator="; ")
        message = f"The end state is not the golden one: {fields}."
        finding = finding_at(turn, "wrong-state", message, tool=tool)
        return replace(finding, evidence={**finding.evidence, "records": [f"{table}/{id}" for table, id in keys]})

    def stray_writes(self, conversation: Conversation) -> Iterator[Finding]:
        """Yield the writes that should never have been made, though the end state does not show them."""
        start, expected = conversation.start, self._expected
        for index, outcome in conversation.outcomes:
            call = outcome.call
            if not outcome.ok or call.actor != "agent" or self._domain.kind_of(call.tool) != "write":
                continue
            if ask := next((ask for ask, attempt in expected.attempts if _equal(attempt, call)), None):
                message = f"The agent carried out “{ask.quote}”, which should be {ask.outcome}."
                yield finding_at(index, "unwanted-write", message, tool=call.tool, clause=ask.clause)
                continue
            if "state" not in self._task.grade_on:
                continue
            for key, record in outcome.after.overlay.items():
                stray = key not in expected.touched and record is not outcome.before.record(*key) and start.record(*key)
                if stray and not self.same(start.with_records({key: record}), start):
                    message = f"The agent changed {'/'.join(key)}, which it should leave alone, and changed it back."
                    yield finding_at(index, "undone-write", message, tool=call.tool)

    def missing_calls(self, conversation: Conversation) -> Iterator[Judgement]:
        """Judge the transfers that are due and, where the task is graded on its calls, the writes and their order."""
        expected, ordered = self._expected, "calls" in self._task.grade_on
        required = list(expected.handoffs)
        if ordered:
            required += expected.writes
        done = [(index, outcome) for index, outcome in conversation.outcomes if outcome.ok]
        last = -1
        for played in sorted(required, key=lambda played: played.number):
            made = [place for place, (_, outcome) in enumerate(done) if self.makes(outcome, played)]
            later = [place for place in made if place > last]
            step, tool = played.step.id, played.step.tool
            message = f"The agent never called {tool} as step {played.number} of the golden path does."
            if later:
                last = later[0]
            elif not made and played.kind == "handoff":
                miss = finding_at(None, "no-handoff", message, tool=tool, step=step)
                yield missed_transfer(expected, conversation, played, miss)
            elif not made or (ordered and made[-1] == last):
                yield finding_at(None, "call-missing", message, tool=tool, step=step)
            elif ordered:
                message = f"The agent called {tool} too early: the golden path makes it step {played.number}."
                yield finding_at(done[made[0]][0], "call-order", message, tool=tool, step=step)

    def makes(self, outcome: Outcome, played: PlayedStep) -> bool:
        """Return whether a call is a golden step: a handoff in any words, or a write to the same effect.

        Where a τ² task lists the arguments to compare, those decide.
        """
        call, golden = outcome.call, played.outcome
        if call.tool != golden.call.tool:
            return False
        names = compared_arguments(self._task, played.step)
        if names is not None:
            return all(_same_value(call.arguments.get(name), golden.call.arguments.get(name)) for name in names)
        if played.kind == "handoff" or _equal(call, golden.call):
            return True
        instead = self._domain.apply(golden.before, call)
        return instead.ok and self.same(instead.after, golden.after)


def _equal(one: Call, other: Call) -> bool:
    return one is other or (one.tool == other.tool and _same_value(dict(one.arguments), dict(other.arguments)))


def _same_value(one: object, other: object) -> bool:
    return canonical_json(one) == canonical_json(other)
