"""An end state that the policy forbids, however it was reached."""

from collections.abc import Iterator

from basics.findings import Finding, Location, digest_of
from domains.kit import Case
from validation.subject import Subject


def broken_invariants(subject: Subject) -> Iterator[Finding]:
    """Report each objection of the rules that judge the end state."""
    replay = subject.replay
    case = Case(subject.case.customer, subject.case.facts, replay.outcomes)
    last = subject.writes[-1].step if subject.writes else None
    for ruling in subject.domain.judge_end(replay.start, replay.end, case):
        location = Location(content=digest_of(replay.changes), rule=ruling.rule)
        if ruling.crashed:
            fix = "Ask the domain's owner to mend the rule."
            yield Finding(
                "rule-crashes", "error", ruling.reason, fix, clause=ruling.clause, of_domain=True, location=location
            )
            continue
        is_guess = bool(subject.unstated(ruling.facts))
        certain = ruling.answer == "broken" and not is_guess
        yield Finding(
            "broken-invariant",
            "error" if certain else "question",
            f"The end state {'breaks' if certain else 'may break'} the policy. {ruling.reason}",
            "Correct the golden path or the set-up.",
            "end state",
            step=last.id if last else None,
            tool=last.tool if last else None,
            clause=ruling.clause,
            location=location,
            from_words=is_guess,
        )
