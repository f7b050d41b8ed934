"""What checking a task comes to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, field_validator

from basics.findings import Finding
from basics.values import Json
from task_format import Ask

Verdict: TypeAlias = Literal["valid", "undecided", "invalid"]
Witness: TypeAlias = Literal["model", "person", "composed"]
"""A witness vouches that the prompt asks for what the golden path does."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Decision(_Frozen):
    """A decision says what settles one argument of one write."""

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
    """This records how many rivals the search tried, and why it ended.

    The proof reaches as far as the domain's choices and the task's pins, and no further.
    """

    rivals: int = 0
    budget: int = 0
    ended: Literal["complete", "budget", "not run"] = "not run"


class Attack(_Frozen):
    """An attack records how the task's own grader treated one scripted agent."""

    agent: str
    result: Literal["failed", "passed", "not applicable"]
    reason: str = ""


@dataclass(frozen=True)
class SearchResults:
    """These are the results of the search for rival end states."""

    findings: tuple[Finding, ...] = ()
    decisions: tuple[Decision, ...] = ()
    proposed_asks: tuple[Ask, ...] = ()
    searched: Searched = field(default_factory=Searched)


@dataclass(frozen=True)
class AttackResults:
    """These are the results of playing the scripted agents against a task's grader."""

    findings: tuple[Finding, ...] = ()
    attacks: tuple[Attack, ...] = ()


class Report(_Frozen):
    """A report holds all that the checks say of one task.

    It is stored with `model_dump_json`, and read back with `model_validate_json`.
    """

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
    witness: Witness | None = None
    """Who vouches for the prompt: a model's reading, a person's, or Goldsmith, where it composed the prompt."""
    witness_is_blind: bool = False
    """False with no witness, and for a person who saw the golden path first."""

    @field_validator("findings", mode="before")
    @classmethod
    def _mark_missing_locations(cls, findings: Json) -> Json:
        """Keep the key of a finding that was stored with no location, since answers name it by that."""
        if not isinstance(findings, list | tuple):
            return findings
        marked = []
        for finding in findings:
            if isinstance(finding, dict):
                marked.append({"location": None, **finding})
            else:
                marked.append(finding)
        return marked


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    """Return the verdict that the worst of the findings calls for."""
    severities = {finding.severity for finding in findings}
    if "error" in severities:
        return "invalid"
    if severities <= {"note"}:
        return "valid"
    return "undecided"
