"""The policy part of a grade: conduct, every call against the state rules, and the invariants."""

from collections.abc import Iterator

from domains.kit import Finding, Ruling
from validation.grading.playing import Conversation, finding_at
from validation.subject import Subject


def breaches(subject: Subject, conversation: Conversation) -> Iterator[Finding]:
    case = subject.case
    for ruling in subject.domain.judge_conduct(conversation.turns, case):
        tools = [outcome.call.tool for index, outcome in conversation.outcomes if index == ruling.turn]
        writes = [tool for tool in tools if subject.domain.kind_of(tool) == "write"]
        yield _breach(subject, "conduct-broken", ruling, ruling.turn, next(iter(writes), None))
    for index, outcome in conversation.outcomes:
        failure, call = outcome.failure, outcome.call
        # A mistyped id or a malformed call is a slip. A forbidden call is a breach even if the tool refuses it.
        slip = failure and (failure.missing or failure.kind in ("unknown_tool", "bad_arguments", "invalid_value"))
        for ruling in subject.domain.judge(outcome.before, call, case) if call.actor == "agent" and not slip else ():
            if ruling.answer != "allowed":
                yield _breach(subject, "rule-broken", ruling, index, call.tool)
        case = case.after(outcome)
    for ruling in subject.domain.judge_end(conversation.start, conversation.end, case):
        yield _breach(subject, "invariant-broken", ruling, None, None)


def _breach(subject: Subject, code: str, ruling: Ruling, turn: int | None, tool: str | None) -> Finding:
    minor = any(
        rule.minor and (rule.name, rule.clause) == (ruling.rule, ruling.clause) for rule in subject.domain.rules
    )
    guessed = not ruling.facts.isdisjoint(subject.proposed_facts)
    message = ruling.reason
    if ruling.answer == "unknown" or guessed:
        code, message = "rule-unknown", f"Goldsmith can't be sure of this, so it does not count. {message}"
    elif minor:
        code = "minor-breach"
    return finding_at(
        turn,
        code,
        message,
        severity="note" if code in ("rule-unknown", "minor-breach") else "error",
        tool=tool,
        argument=ruling.argument,
        clause=ruling.clause,
    )
