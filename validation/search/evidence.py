"""What a finding of the search shows: the golden path beside a rival."""

from collections.abc import Sequence

from basics.values import Json, thaw
from domains.kit import Call, State, changed_records
from validation.search.runner import Path
from validation.subject import Subject


def side_by_side(subject: Subject, golden: str, rival: str, path: Path | None) -> dict[str, Json]:
    """Return the calls and changes of the golden path and of a rival under these labels, or {} with no rival."""
    if path is None:
        return {}
    calls = [played.outcome.call for played in subject.writes]
    return {
        "golden": _side(subject, golden, calls, subject.replay.end),
        "rival": _side(subject, rival, path.calls, path.state),
    }


def _side(subject: Subject, label: str, calls: Sequence[Call], end: State) -> dict[str, Json]:
    return {
        "label": label,
        "calls": [{"tool": call.tool, "arguments": thaw(dict(call.arguments)), "actor": call.actor} for call in calls],
        "changes": changed_records(end, subject.replay.start),
    }
