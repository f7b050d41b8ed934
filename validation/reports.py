"""What checking a task comes to."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

from basics.code_version import CODE_VERSION
from basics.findings import Finding
from basics.values import Json
from task_format import Ask

CHECKER_VERSION = CODE_VERSION
"""A stored result of any other version is stale."""

Verdict: TypeAlias = Literal["valid", "undecided", "invalid"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Decision(_Frozen):
    """One argument of one write, and what settles it."""

    step: str
    tool: str
    argument: str
    """As a key of the step's pins: `payment_method_id`, `new_item_ids[0]`."""
    what: str
    """The argument in words: "payment method"."""
    label: str
    """The golden value in words."""
    status: Literal["forced", "stated", "pinned", "derived", "proposed", "contradicted", "open"]
    quotes: tuple[str, ...] = ()
    """The words of the prompt that settle it."""
    working: str = ""
    """The arithmetic of a derived value, or a pin's criterion in words."""
    rivals: int = 0


class Searched(_Frozen):
    """How far the proof reaches: within the domain's choices and the task's pins, and no further."""

    rivals: int = 0
    budget: int = 0
    ended: Literal["complete", "budget", "not run"] = "not run"


class Attack(_Frozen):
    """How the task's own grader treated one scripted agent."""

    agent: str
    result: Literal["failed", "passed", "not applicable"]
    reason: str = ""


class Report(_Frozen):
    """Survives `model_dump_json` and `model_validate_json`."""

    task: str
    domain: str
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    decisions: tuple[Decision, ...] = ()
    proposed_asks: tuple[Ask, ...] = ()
    """Goldsmith's reading of the requests that the task's own asks leave out."""
    searched: Searched = Searched()
    attacks: tuple[Attack, ...] = ()
    replays: bool = True
    """False when the set-up or a golden write fails. No one can overrule that."""
    customer: str | None = None
    changes: dict[str, Json] = {}
    """The records that the golden path changes, as `table/id`."""
    clauses: tuple[str, ...] = ()
    """The clauses whose rules judged a golden call or a refused attempt."""


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    return "invalid" if "error" in severities else "valid" if severities <= {"note"} else "undecided"
