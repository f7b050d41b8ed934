"""Reporting only the first slip in a chain of writes whose figures follow from each other.

One wrong figure makes every later one disagree with the data, though those may be right. So only the first wrong write
of such a chain is reported. The writes that work out figures from it are not judged, and neither is the end state.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from basics.findings import Finding
from domains.kit.diffs import changed_keys
from domains.kit.tool_errors import ChoiceFailed
from validation.subject import PlayedStep, Subject

_ABOUT_A_STEP = ("failed-write", "broken-clause", "wrong-derived-value", "idle-write")
"""Where one slip gets several of these, the first in this list is kept."""
_ABOUT_THE_END = ("broken-invariant", "must-say-differs", "golden-fails-assertion", "right-agent-fails")


def first_slip_alone(subject: Subject, findings: Sequence[Finding]) -> list[Finding]:
    """Return the findings, without those that only follow from an earlier wrong figure."""
    wrong = [finding for finding in findings if finding.severity == "error" and finding.code in _ABOUT_A_STEP]
    wrong_steps = {finding.step for finding in wrong}
    miscalculated = {p.step.id for p in subject.writes if p.step.id in wrong_steps and has_wrong_figure(subject, p)}
    for played in subject.writes:
        if miscalculated and played.step.id in wrong_steps:
            following = _building_on(subject, played)
            if miscalculated & {played.step.id, *following}:
                own = [finding for finding in wrong if finding.step == played.step.id]
                return _without_consequences(findings, own, _cause(subject, played, own), following)
    return list(findings)


def _cause(subject: Subject, played: PlayedStep, own: list[Finding]) -> Finding:
    """Return the one of a step's errors that explains the others."""
    derived = [c.arguments[0] for c in subject.domain.choices[played.step.tool] if c.kind == "derived"]
    # A step that comes too early has a wrong figure as well. One that changes nothing has only a wrong figure.
    blames_the_figure = not changed_keys(played.outcome.after, played.outcome.before)
    fitting = [finding for finding in own if (finding.argument in derived) == blames_the_figure]
    return min(fitting or own, key=lambda finding: _ABOUT_A_STEP.index(finding.code))


def _without_consequences(
    findings: Sequence[Finding], own: list[Finding], first: Finding, following: set[str]
) -> list[Finding]:
    fix = first.fix
    if any(finding.code == "wrong-derived-value" and finding.argument == first.argument for finding in own):
        fix = "Correct the figure. If it is right, the slip is in an earlier step that it follows from."
    if following:
        fix += " The steps that build on this one are checked after that."
    kept = []
    for finding in findings:
        repeats_it = finding in own and (bool(following) or finding.argument in (first.argument, None))
        follows = finding.code in _ABOUT_THE_END or (finding.step in following and finding.code in _ABOUT_A_STEP)
        if finding is first:
            kept.append(replace(finding, fix=fix))
        elif not repeats_it and not follows:
            kept.append(finding)
    return kept


def has_wrong_figure(subject: Subject, played: PlayedStep) -> bool:
    """Return whether a step has a value that the domain works out to be another."""
    call = played.outcome.call
    for choice in subject.domain.choices.get(call.tool, ()):
        # The step may not fit its tool, and the search reports a choice that crashes on one that does.
        with suppress(ChoiceFailed):
            derived = subject.domain.derive(choice, played.outcome.before, call, played.case)
            if derived and derived.value != choice.value_in(call.arguments):
                return True
    return False


def _building_on(subject: Subject, slip: PlayedStep) -> set[str]:
    """Return the ids of the later writes that work out a figure from records which the slip has reached."""
    reached = set(changed_keys(slip.outcome.after, slip.outcome.before)) | slip.outcome.read
    following = set()
    for played in subject.writes:
        derives = any(choice.kind == "derived" for choice in subject.domain.choices[played.step.tool])
        read = played.outcome.read.union(*(ruling.read for ruling in played.rulings))
        if played.number > slip.number and derives and reached & read:
            following.add(played.step.id)
            reached.update(changed_keys(played.outcome.after, played.outcome.before))
    return following
