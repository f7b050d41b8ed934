"""What `goldsmith generate` says it made, covered and could not cover."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from authoring.generating import Generated
from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.values import Json

_GROUPS = {
    "allows": "sides of clauses",
    "forbids": "sides of clauses",
    "just allows": "sides of boundaries",
    "just forbids": "sides of boundaries",
    "tool": "tools",
    "pair": "pairs of tools",
}
_GAPS_NAMED = 8


def report_lines(generated: Generated, kept: int, out: Path) -> Iterator[str]:
    """Yield the report for a person. Gaps that share a reason share a line."""
    by_reason: dict[str, list[str]] = {}
    for gap in generated.gaps:
        by_reason.setdefault(gap.reason, []).append(gap.target)
    if by_reason:
        yield "Not covered:"
    for reason, targets in by_reason.items():
        yield f"  {reason}"
        yield f"    {first_few(targets, _GAPS_NAMED)}"
    groups = Counter(_GROUPS[target.kind] for target in generated.covered if target.kind in _GROUPS)
    if groups:
        yield f"Covered: {', '.join(f'{group} {count}' for group, count in groups.items())}."
    for kind in ("outcome", "feature", "pressure", "size"):
        counts = [f"{target}: {count}" for target, count in generated.covered.items() if target.kind == kind]
        if counts:
            yield f"  {', '.join(counts)}"
    if generated.caveat:
        yield generated.caveat
    if kept:
        yield f"Kept {counted(kept, 'task')} within the band."
    if generated.tasks:
        families = counted(len({task.metadata.family for task in generated.tasks}), "family", "families")
        yield f"Generated {counted(len(generated.tasks), 'valid task')} in {families}."
    yield f"Wrote {out}." if kept or generated.tasks else "Nothing was written."


def report_json(generated: Generated, kept: int) -> Json:
    """Return the whole report for a program."""
    return {
        "generated": len(generated.tasks),
        "repeated": generated.repeated,
        "kept": kept,
        "covered": [{"kind": t.kind, "target": str(t), "tasks": count} for t, count in generated.covered.items()],
        "gaps": [{"target": gap.target, "reason": gap.reason} for gap in generated.gaps],
        "shortfall": generated.shortfall or None,
    }
