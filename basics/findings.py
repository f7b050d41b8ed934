"""The one type in which every check reports."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from basics.values import Json

Severity: TypeAlias = Literal["error", "question", "confirm", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "question", "confirm", "note")


@dataclass(frozen=True, slots=True)
class Remedy:
    """An edit that would settle a finding, for an author to accept with one click.

    | kind | data |
    |---|---|
    | `sentence` | `text`, to append to the prompt's request; maybe with the keys of `pin` or of `ask` |
    | `pin` | `step`, `argument` (as a key of `pins`) and `pin` |
    | `fact` | `fact` |
    | `ask` | `ask`, and the `steps` that cite it |
    """

    kind: Literal["sentence", "pin", "fact", "ask"]
    label: str
    data: Mapping[str, Json]


@dataclass(frozen=True, slots=True)
class Finding:
    """`message` says what is wrong and `fix` what to do, both for a specialist who does not program."""

    code: str
    severity: Severity
    message: str
    fix: str = ""
    place: str = ""
    """Where in the task, in words: "step 3", "prompt", "must-say 1"; in a grade, "turn 7"."""
    step: str | None = None
    """The id of the golden step."""
    tool: str | None = None
    argument: str | None = None
    clause: str | None = None
    evidence: Mapping[str, Json] = field(default_factory=dict)
    """Known keys: `quote`; `turn`; `golden` and `rival`, each with `label`, `calls` and `changes`."""
    remedies: tuple[Remedy, ...] = ()
    of_domain: bool = False
    """A fault of the domain. Its message is the same in every task that it touches, so a report can show it once."""

    @property
    def key(self) -> str:
        """Names this finding in answers and overrulings. It changes when what was asked does."""
        digest = hashlib.sha256(repr((self.step, self.argument, self.clause, self.message)).encode()).hexdigest()
        return f"{self.code}:{digest[:10]}"
