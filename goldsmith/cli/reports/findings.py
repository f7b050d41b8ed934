"""One finding, as lines of text or as JSON."""

from collections.abc import Iterator, Sequence

from basics.english.plurals import counted
from basics.findings import Finding
from basics.values import Json
from domains.kit import Domain
from domains.kit.diffs import differences
from goldsmith.cli.reports.task_report import brief
from task_format.call_text import call_text

_DIFFERENCES_SHOWN = 4
_LONG_CALL = 110
_ABOUT_OUTCOMES = ("reading-differs", "reading-fails", "reading-transfer", "reading-rival")
"""Of a reading's questions, these show both outcomes. The others would only repeat them."""


def finding_json(finding: Finding, *more: str) -> dict[str, Json]:
    """The keys that every command writes, and `more` of the finding's fields."""
    return {key: getattr(finding, key) for key in ("code", "severity", "tool", "argument", "clause", "message", *more)}


def headline(finding: Finding, placed: bool = True) -> str:
    place = f" at {finding.place}" if placed and finding.place else ""
    return f"{finding.severity}{place} [{finding.code}]: {finding.message}"


def finding_lines(finding: Finding, domain: Domain, placed: bool = True) -> Iterator[str]:
    yield f"  {headline(finding, placed)}"
    if finding.clause:
        clause = domain.policy.clauses.get(finding.clause)
        yield f"    Policy [{finding.clause}]{': ' + ' '.join(clause.text.split()) if clause else ''}"
    if (quote := finding.evidence.get("quote")) and str(quote) not in finding.message:
        yield f"    Prompt: “{' '.join(str(quote).split())}”"
    if placed and isinstance(rival := finding.evidence.get("rival"), dict):
        golden = finding.evidence.get("golden") or {}
        if finding.code in _ABOUT_OUTCOMES:
            yield from _both_outcomes(rival, golden)
        elif "reader" not in finding.evidence:
            yield from _rival_lines(rival, golden)
    if finding.fix:
        yield f"    Fix: {finding.fix}"
    for sentence in sentences(finding):
        if sentence not in finding.fix and sentence not in finding.message:
            yield f"    Add to the prompt: “{sentence}”"
    for remedy in finding.remedies:
        if "replace" in remedy.data:
            yield f"    If the golden path is right: {remedy.label} in the prompt."


def _rival_lines(rival: Json, golden: Json) -> Iterator[str]:
    yield f"    Rival: {rival.get('label', '')}"
    for call in rival.get("calls", ()):
        if call not in golden.get("calls", ()):
            yield f"      {_what_differs(call, golden.get('calls', ()))}"
    yield from _difference_lines(rival, golden, "rival")


def _both_outcomes(reader: Json, golden: Json) -> Iterator[str]:
    for name, side in (("Golden path", golden), ("Reader", reader)):
        calls = [call_text(call["tool"], call["arguments"]) for call in side["calls"]]
        yield f"    {name}:"
        yield from (f"      {call}" for call in calls or ["changes nothing"])
    if lines := list(_difference_lines(reader, golden, "reader")):
        yield "    The reader's end state:"
        yield from lines


def _difference_lines(rival: Json, golden: Json, name: str) -> Iterator[str]:
    ours, theirs = golden.get("changes"), rival.get("changes")
    if isinstance(ours, dict) and isinstance(theirs, dict):
        found = list(differences(ours, theirs))
        for path, old, new in found[:_DIFFERENCES_SHOWN]:
            where = f"{path[0]} {'.'.join(map(str, path[1:]))}".rstrip()
            if len(path) == 1:
                yield f"      {where}: only the {name if old is None else 'golden path'} changes it"
            elif old is None or new is None:
                only = brief(old if new is None else new, 60)
                yield f"      {where}: {only}, only after the {name if old is None else 'golden path'}"
            else:
                yield f"      {where}: {brief(new, 60)} instead of {brief(old, 60)}"
        if len(found) > _DIFFERENCES_SHOWN:
            yield f"      and {counted(len(found) - _DIFFERENCES_SHOWN, 'more difference')}"


def _what_differs(call: Json, golden: Sequence[Json]) -> str:
    """A long call with only the arguments in which it departs from the nearest golden call."""
    arguments = call.get("arguments", {})
    departures = [
        {name: value for name, value in arguments.items() if other.get("arguments", {}).get(name) != value}
        for other in golden
        if other["tool"] == call["tool"]
    ]
    whole, fewest = call_text(call["tool"], arguments), min(departures, key=len, default={})
    if len(whole) <= _LONG_CALL or len(fewest) in (0, len(arguments)):
        return whole
    return f"{call_text(call['tool'], fewest)[:-1]}, ...)"


def sentences(finding: Finding) -> list[str]:
    """Return the sentences that a finding offers to add to the prompt."""
    return [remedy.data["text"] for remedy in finding.remedies if remedy.kind == "sentence" and "text" in remedy.data]
