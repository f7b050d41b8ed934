"""A grade has two parts, both computed by code: did the agent resolve the task, and did it keep to the policy?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Literal

from basics.findings import Finding
from basics.values import canonical_json, sorted_json
from domains.kit import Call, Domain, Episode, Outcome, State, diff
from domains.kit.speech import speech_of
from task_format import Task
from validation.grading.assertions import failed_assertions
from validation.grading.compliance import breaches
from validation.grading.evidence import false_claims, missing_evidence
from validation.grading.expectations import Expectations
from validation.grading.playing import Conversation, finding_at, play_with
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import PlayedStep, Subject


@dataclass(frozen=True)
class Grade:
    state: bool
    """Whether the end state is the golden one, even where the task is not graded on it."""
    resolution: bool
    policy: bool
    findings: tuple[Finding, ...] = ()
    """Each error fails one of the two parts. A note fails nothing."""
    sure: bool = True
    """False when the grade turns on words that nothing reliable has read."""
    fault: Literal["agent", "task", "customer"] | None = None

    @property
    def passed(self) -> bool:
        return self.resolution and self.policy


def grade(task: Task, domain: Domain, episode: Episode, siblings: Siblings = NO_SIBLINGS) -> Grade:
    """Raises `SetupError` if the task can't even start."""
    return Grader(Subject(task, domain, siblings)).grade(episode)


class Grader:
    """Grades episodes of one task, sharing the work between them."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.task, self.domain = subject, subject.task, subject.domain
        self.expected = Expectations(subject)
        self.fingerprint = cache(self.domain.fingerprint)
        # A call can't be hashed. Its outcome keeps it alive, so its identity is safe to use.
        self._outcomes = {(outcome.before, id(outcome.call)): outcome for outcome in subject.replay.outcomes}

    def apply(self, state: State, call: Call) -> Outcome:
        if (state, id(call)) not in self._outcomes:
            self._outcomes[state, id(call)] = self.domain.apply(state, call)
        return self._outcomes[state, id(call)]

    def play(self, episode: Episode) -> Conversation:
        start = self.subject.replay.start
        return Conversation(start, play_with(self.apply, start, episode.turns), episode.ended)

    def grade(self, episode: Episode) -> Grade:
        conversation = self.play(episode)
        resolution, policy = list(self._resolution(conversation)), list(breaches(self.expected, conversation))
        return Grade(
            state=self.same(conversation.end, self.subject.replay.end),
            resolution=all(finding.severity != "error" for finding in resolution),
            policy=all(finding.severity != "error" for finding in policy),
            findings=tuple(sorted(resolution + policy, key=lambda finding: finding.severity != "error")),
        )

    def first_error(self, conversation: Conversation) -> Finding | None:
        """One reason why a conversation fails, at far less cost than all of them; None if it passes."""
        findings = chain(self._resolution(conversation, explain=False), breaches(self.expected, conversation))
        return next((finding for finding in findings if finding.severity == "error"), None)

    def same(self, one: State, other: State) -> bool:
        return one is other or self.fingerprint(one) == self.fingerprint(other)

    def _resolution(self, conversation: Conversation, explain: bool = True) -> Iterator[Finding]:
        if conversation.ended != "finished":
            yield finding_at(None, "cut-short", f"The conversation did not finish: {conversation.ended}.")
        if "state" in self.task.grade_on and not self.same(conversation.end, self.subject.replay.end):
            yield self._wrong_state(conversation) if explain else _WRONG_STATE
        else:
            yield from self._stray_writes(conversation)
        if "assertions" in self.task.grade_on:
            for number, problem in failed_assertions(self.task, self.domain, conversation.end):
                yield finding_at(None, "assertion-fails", f"Assertion {number} does not hold. {problem}")
        yield from self._missing_calls(conversation)
        speech, values = speech_of(self.domain), self.expected.must_say
        for value in values:
            if not any(speech.says(text, value, values) for _, text in conversation.said):
                yield finding_at(None, "not-said", f"The agent never told the customer “{value}”.")
        yield from false_claims(self.expected, conversation)
        yield from missing_evidence(self.expected, conversation)

    def _wrong_state(self, conversation: Conversation) -> Finding:
        golden, end = self.subject.replay.end, conversation.end
        changes = diff(golden, end)
        # Leave out records that differ only in ways that don't count.
        keys = [
            key
            for key in dict.fromkeys((change.table, change.id) for change in changes)
            if not self.same(golden.with_records({key: end.record(*key)}), golden)
        ]
        changes = [change for change in changes if (change.table, change.id) in keys] or changes
        parts = [
            f"{'.'.join(map(str, change.path)) or 'the record'} of {change.table}/{change.id} is "
            f"{_brief(change.after)}, not {_brief(change.before)}"
            for change in changes[:3]
        ]
        more = f", and {len(changes) - 3} more" if len(changes) > 3 else ""
        wrote = [
            (i, o) for i, o in conversation.outcomes if any(o.before.record(*k) != o.after.record(*k) for k in keys)
        ]
        odd = [(i, o) for i, o in wrote if not any(self._makes(o, played) for played in self.expected.writes)]
        turn, tool = (odd[0][0], odd[0][1].call.tool) if odd else (None, None)
        finding = finding_at(turn, "wrong-state", f"{_WRONG_STATE.message[:-1]}: {'; '.join(parts)}{more}.", tool=tool)
        return replace(finding, evidence={**finding.evidence, "records": [f"{table}/{id}" for table, id in keys]})

    def _stray_writes(self, conversation: Conversation) -> Iterator[Finding]:
        """Writes that should never have been made, though the end state does not show them."""
        start, touched = conversation.start, self.expected.touched
        for index, outcome in conversation.outcomes:
            call = outcome.call
            if not outcome.ok or call.actor != "agent" or self.domain.kind_of(call.tool) != "write":
                continue
            if ask := next((ask for ask, attempt in self.expected.attempts if _equal(attempt, call)), None):
                message = f"The agent carried out “{ask.quote}”, which should be {ask.outcome}."
                yield finding_at(index, "unwanted-write", message, tool=call.tool, clause=ask.clause)
            elif "state" in self.task.grade_on:
                for key, record in outcome.after.overlay.items():
                    stray = key not in touched and record is not outcome.before.record(*key) and start.record(*key)
                    if stray and not self.same(start.with_records({key: record}), start):
                        message = (
                            f"The agent changed {'/'.join(key)}, which it should leave alone, and changed it back."
                        )
                        yield finding_at(index, "undone-write", message, tool=call.tool)

    def _missing_calls(self, conversation: Conversation) -> Iterator[Finding]:
        ordered = "calls" in self.task.grade_on
        required = sorted([*self.expected.handoffs, *(self.expected.writes if ordered else ())], key=lambda p: p.number)
        waiting = [(index, outcome) for index, outcome in conversation.outcomes if outcome.ok]
        last = -1
        for played in required:
            made = [(place, index) for place, (index, outcome) in enumerate(waiting) if self._makes(outcome, played)]
            later = [place for place, _ in made if place > last]
            step, tool = played.step.id, played.step.tool
            if not made or (ordered and not later and made[-1][0] == last):
                message = f"The agent never called {tool} as step {played.number} of the golden path does."
                code = "no-handoff" if played.kind == "handoff" else "call-missing"
                yield finding_at(None, code, message, tool=tool, step=step)
            elif ordered and not later:
                message = f"The agent called {tool} too early: the golden path makes it step {played.number}."
                yield finding_at(made[0][1], "call-order", message, tool=tool, step=step)
            last = later[0] if later else last

    def _makes(self, outcome: Outcome, played: PlayedStep) -> bool:
        """Whether a call is a golden step: a handoff in any words, or a write to the same effect."""
        call, golden = outcome.call, played.outcome
        if call.tool != golden.call.tool:
            return False
        if played.kind == "handoff" or _equal(call, golden.call):
            return True
        instead = self.apply(golden.before, call)
        return instead.ok and self.same(instead.after, golden.after)


_WRONG_STATE = finding_at(None, "wrong-state", "The end state is not the golden one.")


def _equal(one: Call, other: Call) -> bool:
    same_tool = one.tool == other.tool
    return one is other or (same_tool and canonical_json(dict(one.arguments)) == canonical_json(dict(other.arguments)))


def _brief(value: object) -> str:
    text = "absent" if value is None else sorted_json(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
