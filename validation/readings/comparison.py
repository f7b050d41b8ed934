"""One reading set beside one task, and the findings that show both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from basics.findings import Finding, Location, Severity, digest_of
from basics.values import Json, thaw
from domains.kit import Outcome, State, changed_records
from validation.readings.model import Reading
from validation.readings.playing import PlayedReading
from validation.subject import Subject

_SETTLE = "Find out who is right. Mend the prompt or the golden path, or have a reviewer say why the reader is wrong."


@dataclass(frozen=True)
class Comparison:
    """A comparison holds a task, a reading of it, and what came of making the reader's calls."""

    subject: Subject
    reading: Reading
    played: PlayedReading
    label: str = "the reader's answer"

    @property
    def reader(self) -> str:
        """Return the reader as the subject of a sentence. A person is not named, since reports go into packs."""
        if self.reading.kind == "person":
            return "A person who read the task"
        _, _, name = self.reading.reader.partition(":")
        return f"The reader ({name})" if name else "The reader"

    @cached_property
    def ends_as_golden(self) -> bool:
        """Return whether the domain counts the reader's end state as the same as the golden one."""
        domain = self.subject.domain
        return domain.fingerprint(self.played.end) == domain.fingerprint(self.subject.replay.end)

    def finding(
        self,
        code: str,
        severity: Severity,
        message: str,
        fix: str = _SETTLE,
        *,
        tool: str | None = None,
        clause: str | None = None,
        values: Sequence[str] = (),
        evidence: Mapping[str, Json] | None = None,
    ) -> Finding:
        """Return a finding about this reading. A question shows both outcomes, with the reader's as the rival."""
        replay = self.subject.replay
        shown = {"reader": "person" if self.reading.kind == "person" else self.reading.reader, **(evidence or {})}
        if severity == "question":
            shown["golden"] = self._side("the golden path", replay.outcomes, replay.end)
            shown["rival"] = self._side(self.label, self.played.outcomes, self.played.end)
        # An answer to the question holds for this prompt only.
        location = Location(content=digest_of(self.subject.task.prompt.text.split()), values=tuple(values))
        return Finding(code, severity, message, fix, tool=tool, clause=clause, evidence=shown, location=location)

    def _side(self, label: str, outcomes: Sequence[Outcome], end: State) -> dict[str, Json]:
        calls = []
        for outcome in outcomes:
            call = outcome.call
            if self.subject.domain.kind_of(call.tool) != "read":
                calls.append({"tool": call.tool, "arguments": thaw(dict(call.arguments)), "actor": call.actor})
        return {"label": label, "calls": calls, "changes": changed_records(end, self.subject.replay.start)}
