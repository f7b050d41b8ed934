"""The one type in which every check reports."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Literal, TypeAlias

from basics.values import Json, canonical, sorted_json

Severity: TypeAlias = Literal["error", "question", "confirm", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "question", "confirm", "note")
"""The severities, worst first."""

Part: TypeAlias = Literal[
    "", "step", "prompt", "customer", "request", "must-say", "fact", "set-up", "assertion", "tests"
]
"""A part is one of the sections of a task. `tests` is the clause under test."""

_DIGEST_LENGTH = 10


@dataclass(frozen=True, slots=True)
class Remedy:
    """A remedy is an edit that would settle a finding, for an author to accept with one click.

    | kind | data |
    |---|---|
    | `sentence` | `text`, to append to the prompt's request; maybe with the keys of `pin` or of `ask` |
    | `sentence` | `within`, a sentence of the prompt, and `replace`, which maps words in it to new ones |
    | `pin` | `step`, `argument` (as a key of `pins`) and `pin` |
    | `fact` | `fact` |
    | `ask` | `ask`, and the `steps` that cite it |
    """

    kind: Literal["sentence", "pin", "fact", "ask"]
    label: str
    data: Mapping[str, Json]


@dataclass(frozen=True, slots=True)
class Location:
    """A location says what a finding is about, as data. It never holds wording of Goldsmith's own."""

    part: Part = ""
    entry: str | int | None = None
    """Which entry of the part: a request's id, a number from 1, or a step's `item_ids[0]`."""
    content: str = ""
    """The `digest_of` what the task holds there, so that an edit to it makes a new finding."""
    values: tuple[str, ...] = ()
    """The ids, amounts, names or words of the prompt in question, as the message shows them."""
    rule: str = ""
    """The name of the rule that objects, where several could."""
    repeat: int = 0
    """How many earlier findings of the report are alike in all else. `told_apart` sets it."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A finding is one thing that a check reports. Its code is explained in `basics.finding_codes`.

    `message` says what is wrong and `fix` what to do, both for a specialist who does not program.
    """

    code: str
    severity: Severity
    message: str
    fix: str = ""
    place: str = ""
    """Where it is, for people to read: "step 3", "must-say 1", "turn 7". Code uses `location`."""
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
    location: Location | None = Location()
    """None only in a report that was stored before findings had locations."""
    from_words: bool = False
    """Word matching raised this, so a reading that agrees settles it."""

    @property
    def key(self) -> str:
        """The key names this finding in answers and overrulings.

        It is made of the code and of what the finding is about: its step, tool, argument, clause,
        location, quote, turn and rival. The wording and the severity are no part of it.
        """
        if self.location is None:
            return self.message_key
        identity = {
            "step": self.step,
            "tool": self.tool,
            "argument": self.argument,
            "clause": self.clause,
            "quote": self.evidence.get("quote"),
            "rival": self.rival_calls,
            **asdict(self.location),
        }
        # Empty parts are left out, so that a later release can add a part and keep these keys.
        given = {name: value for name, value in identity.items() if value}
        given["turn"] = self.evidence.get("turn")
        return f"{self.code}:{digest_of(given)}"

    @property
    def message_key(self) -> str:
        """The message key is the key of a finding with no location. Stored answers depend on it."""
        identity = repr((self.step, self.argument, self.clause, self.message))
        return f"{self.code}:{hashlib.sha256(identity.encode()).hexdigest()[:_DIGEST_LENGTH]}"

    @property
    def rival_calls(self) -> Json:
        """These are the calls by which the rival differs from the golden path, or None with no rival.

        The calls that both share are left out, so that an edit to another step changes nothing.
        """
        if "rival" not in self.evidence:
            return None
        rival = canonical(self.evidence["rival"].get("calls", []))
        golden = canonical(self.evidence.get("golden", {}).get("calls", []))
        added = [call for call in rival if call not in golden]
        dropped = [call for call in golden if call not in rival]
        if added or dropped:
            return {"added": added, "dropped": dropped}
        return {"reordered": rival}


def digest_of(value: Json) -> str:
    """Return a short hash of a JSON value, which is the same after the value is stored and read."""
    text = sorted_json(canonical(value))
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:_DIGEST_LENGTH]


def told_apart(findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings, with any that would share a key numbered in order.

    A prompt may say one sentence twice, and a domain's rule may object to one call twice.
    """
    seen: Counter[str] = Counter()
    distinct = []
    for finding in findings:
        key = finding.key
        if seen[key] and finding.location:
            distinct.append(replace(finding, location=replace(finding.location, repeat=seen[key])))
        else:
            distinct.append(finding)
        seen[key] += 1
    return distinct


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Return the findings in order of severity, and otherwise in the order given."""
    return tuple(sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)))
