"""Reading results that were stored before grades said whether they are sure."""

from typing import Any

from pydantic import TypeAdapter

from basics.findings import Finding
from validation.grading.playing import finding_at
from validation.grading.questions import Question

EARLIER = "earlier"
"""This is the key of the one question that such a result gets."""
_TURN_ON_WORDS = ("conduct-broken", "not-said", "no-refusal", "no-answer", "not-looked-up", "false-claim")
_FINDINGS = TypeAdapter(tuple[Finding, ...])


def with_sureness(stored: dict[str, Any]) -> dict[str, Any]:
    """Return a stored result with `sure`. Its grade stays, and is sure only if it failed on calls or records.

    Any other gets one broad question, so that a person can settle it.
    """
    findings = _FINDINGS.validate_python(stored.get("findings") or ())
    errors = [finding for finding in findings if finding.severity == "error"]
    if any(finding.code not in _TURN_ON_WORDS for finding in errors):
        return {**stored, "sure": True}
    misled = finding_at(None, "conduct-broken", "The agent's calls were right, but what it said was not.")
    question = Question(
        EARLIER,
        "Did the agent get a yes for each change, say no where it had to, and tell the customer only what is true?",
        max(len(stored.get("turns") or ()) - 1, 0),
        guess=not errors,
        if_no=tuple(errors) or (misled,),
        background="This trial was graded by an earlier release, which trusted its patterns for words.",
        speaker=None,
    )
    notes = [finding for finding in findings if finding.severity != "error"]
    return {**stored, "sure": False, "questions": [question], "findings": [*question.findings, *notes]}
