"""A grade has two parts: did the agent resolve the task, and did it keep to the policy?

Code proves what the calls and the records show. Where a part turns on words, the grader settles it from the simulated
customer's declarations or from a plain case, or else it asks a question and guesses the answer. A grade is sure when no
answer could change it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from basics.findings import Finding, Location
from domains.kit import Call, Domain, Episode, Failure, Outcome, State
from task_format import Task
from task_format.episodes.tau2_rules import customer_may_use
from validation.grading.assertions import failed_assertions
from validation.grading.compliance import call_breaches, conduct_breaches
from validation.grading.end_state import WRONG_STATE, EndStates
from validation.grading.evidence import missing_evidence
from validation.grading.expectations import Expectations
from validation.grading.faulty_tasks import TASK_FAULTS, golden_faults
from validation.grading.figures import Figures
from validation.grading.honesty import false_claims, false_reports
from validation.grading.identification import unidentified_writes
from validation.grading.must_say import unsaid_values
from validation.grading.playing import Conversation, finding_at, play_with
from validation.grading.questions import Judgement, Question, findings_of, is_sure, parts_passed
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import Subject

Party: TypeAlias = Literal["agent", "task", "customer"]


@dataclass(frozen=True)
class Grade:
    """A grade says whether one conversation passed, whether that is sure, and whose fault a failure is."""

    state: bool
    """Whether the end state is the golden one, even where the task is not graded on it."""
    resolution: bool
    policy: bool
    findings: tuple[Finding, ...] = ()
    """Each error fails one of the two parts. A note fails nothing."""
    sure: bool = True
    """This is False when the grade turns on words that nothing reliable has read."""
    fault: Party | None = None
    """The grader knows only the task's proved faults. `trials.judging.grade` adds what triage finds."""
    questions: tuple[Question, ...] = ()
    """These are the questions on which an unsure grade turns."""

    @property
    def passed(self) -> bool:
        """Return whether both parts are right. For an unsure grade, this is the best estimate."""
        return self.resolution and self.policy


def grade(task: Task, domain: Domain, episode: Episode, siblings: Siblings = NO_SIBLINGS) -> Grade:
    """Grade one conversation. Raises `SetupError` if the task can't even start."""
    return Grader(Subject(task, domain, siblings)).grade(episode)


def run_call(task: Task, domain: Domain, state: State, call: Call) -> Outcome:
    """Run one call of a conversation. A task may keep some of the customer's tools from them."""
    if call.actor == "customer" and not customer_may_use(task, call.tool):
        return Outcome(call, state, state, failure=Failure("unknown_tool", f"The customer has no tool {call.tool}."))
    return domain.apply(state, call)


class Grader:
    """A grader grades episodes of one task, and shares the work between them."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.task, self.domain = subject, subject.task, subject.domain
        self.expected = Expectations(subject)
        self._end_states = EndStates(self.expected)
        self.fingerprint, self.same = self._end_states.fingerprint, self._end_states.same
        # A call can't be hashed. Its outcome keeps it alive, so its identity is safe to use.
        self._outcomes = {(outcome.before, id(outcome.call)): outcome for outcome in subject.replay.outcomes}

    def apply(self, state: State, call: Call) -> Outcome:
        """Run one call, or return its outcome from an earlier run on the same state."""
        if (state, id(call)) not in self._outcomes:
            self._outcomes[state, id(call)] = run_call(self.task, self.domain, state, call)
        return self._outcomes[state, id(call)]

    def play(self, episode: Episode) -> Conversation:
        """Replay an episode's calls from the task's start."""
        start = self.subject.replay.start
        return Conversation(start, play_with(self.apply, start, episode.turns), episode.ended)

    def grade(self, episode: Episode) -> Grade:
        """Replay an episode, and grade it."""
        return self.grade_played(self.play(episode))

    def grade_played(self, conversation: Conversation) -> Grade:
        """Grade a conversation whose calls have been run."""
        judgements = list(self._judgements(conversation, explain=True))
        findings = sorted(findings_of([*judgements, *self._golden_faults]), key=lambda f: f.severity != "error")
        questions = tuple(judgement for judgement in judgements if isinstance(judgement, Question))
        resolution, policy = parts_passed(findings)
        sure = is_sure(findings, questions)
        fault: Party | None = None
        if any(finding.code in TASK_FAULTS for finding in findings):
            fault = "task"
        elif not (resolution and policy):
            fault = "agent"
        state = self.same(conversation.end, self.subject.replay.end)
        return Grade(state, resolution, policy, tuple(findings), sure, fault, () if sure else questions)

    def first_error(self, conversation: Conversation) -> Finding | None:
        """Return one reason why a conversation fails, at far less cost than all of them. Return None if it passes."""
        findings = findings_of(self._judgements(conversation, explain=False))
        return next((finding for finding in findings if finding.severity == "error"), None)

    @cached_property
    def _golden_faults(self) -> list[Finding]:
        return list(golden_faults(self.subject))

    def _judgements(self, conversation: Conversation, explain: bool) -> Iterator[Judgement]:
        """Yield what each part of the grader finds. The cheap parts come first, for those who stop at one error."""
        expected, states = self.expected, self._end_states
        if conversation.ended != "finished":
            yield finding_at(None, "cut-short", f"The conversation did not finish: {conversation.ended}.")
        if "state" in self.task.grade_on and not self.same(conversation.end, self.subject.replay.end):
            yield states.difference(conversation) if explain else WRONG_STATE
        else:
            yield from states.stray_writes(conversation)
        if "assertions" in self.task.grade_on:
            for number, problem in failed_assertions(self.task, self.domain, conversation.end):
                message = f"Assertion {number} does not hold. {problem}"
                yield finding_at(None, "assertion-fails", message, location=Location("assertion", number))
        yield from states.missing_calls(conversation)
        yield from unsaid_values(expected, conversation)
        evidence = list(missing_evidence(expected, conversation))
        yield from false_claims(expected, conversation, any(isinstance(one, Question) for one in evidence))
        yield from evidence
        figures = Figures(self.domain, conversation.turns, expected.must_say)
        yield from conduct_breaches(expected, conversation, figures)
        yield from unidentified_writes(expected, conversation)
        yield from call_breaches(expected, conversation)
        yield from false_reports(expected, conversation, figures)
