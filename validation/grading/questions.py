"""A question about words, which code can guess at but can't settle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from basics.findings import Finding
from domains.kit import Actor

POLICY_CODES = frozenset({"conduct-broken", "rule-broken", "invariant-broken", "wrong-proposal", "leak"})
"""An error with one of these codes fails the policy part of a grade. Any other fails the resolution."""


@dataclass(frozen=True)
class Question:
    """A question is answered yes or no, and carries the findings that follow from each answer.

    So an answer can be applied to a stored grade, with no replay. A yes always means that something was said, and a
    reader has to quote it.
    """

    key: str
    """This names the question within its conversation."""
    text: str
    turn: int
    """This is the index of the turn that the question is about, from 0."""
    guess: bool
    if_yes: tuple[Finding, ...] = ()
    if_no: tuple[Finding, ...] = ()
    background: str = ""
    """This holds what a reader needs beside the conversation, such as the clause or the true figures."""
    speaker: Actor | None = "agent"
    """A yes must quote this speaker. None means either."""
    since: int = 0
    before: int | None = None
    """A yes must quote a turn from `since` on, and earlier than this one."""
    needs_policy: bool = False
    answer: bool | None = None
    answered_by: str = ""
    quote: str = ""

    @property
    def is_open(self) -> bool:
        """Return whether nobody has answered it."""
        return self.answer is None

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Return what follows from its answer, or else from the guess. Each names the question in its evidence."""
        is_yes = self.guess if self.answer is None else self.answer
        found = self.if_yes if is_yes else self.if_no
        return tuple(replace(finding, evidence={**finding.evidence, "question": self.key}) for finding in found)

    def fails_agent(self, answer: bool) -> bool:
        """Return whether an answer fails the agent, and leaves the fault with it."""
        found = self.if_yes if answer else self.if_no
        return bool(found) and all(finding.severity == "error" for finding in found)


Judgement = Finding | Question
"""Each part of the grader yields what it has proved, and what it has to ask."""


def findings_of(judgements: Iterable[Judgement]) -> Iterator[Finding]:
    """Yield what is proved, and what follows from each question's answer or guess."""
    for judgement in judgements:
        if isinstance(judgement, Question):
            yield from judgement.findings
        else:
            yield judgement


def is_sure(findings: Iterable[Finding], questions: Sequence[Question]) -> bool:
    """Return whether no answer could change a grade: no question is open, or an error stands on none that is."""
    open_keys = {question.key for question in questions if question.is_open}
    if not open_keys:
        return True
    return any(f.severity == "error" and f.evidence.get("question") not in open_keys for f in findings)


def parts_passed(findings: Iterable[Finding]) -> tuple[bool, bool]:
    """Return whether these findings leave the resolution right, and whether they leave the policy kept."""
    codes = {finding.code for finding in findings if finding.severity == "error"}
    return codes <= POLICY_CODES, codes.isdisjoint(POLICY_CODES)
