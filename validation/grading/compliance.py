"""The policy part of a grade: conduct, every call against the state rules, and the invariants."""

from collections.abc import Iterator

from domains.kit import Finding, Ruling
from domains.kit.conduct_rules import target_of
from validation.grading.expectations import Expectations
from validation.grading.playing import Conversation, finding_at
from validation.subject import Subject


def breaches(expected: Expectations, conversation: Conversation) -> Iterator[Finding]:
    subject, case = expected.subject, expected.subject.case
    for ruling in subject.domain.judge_conduct(conversation.turns, case):
        tools = [outcome.call.tool for index, outcome in conversation.outcomes if index == ruling.turn]
        writes = [tool for tool in tools if subject.domain.kind_of(tool) == "write"]
        yield _breach(subject, "conduct-broken", ruling, ruling.turn, next(iter(writes), None))
    for position, (index, outcome) in enumerate(conversation.outcomes):
        call = outcome.call
        for ruling in subject.domain.judge(outcome.before, call, case) if call.actor == "agent" else ():
            if ruling.answer != "allowed":
                code = "slip" if _is_slip(expected, conversation, position, ruling) else "rule-broken"
                yield _breach(subject, code, ruling, index, call.tool)
        case = case.after(outcome)
    for ruling in subject.domain.judge_end(conversation.start, conversation.end, case):
        yield _breach(subject, "invariant-broken", ruling, None, None)


def _is_slip(expected: Expectations, conversation: Conversation, position: int, ruling: Ruling) -> bool:
    """Whether a call that the tool refused is forgiven. The very thing that the task forbids never is.

    A mistyped id is, and so is a call that the agent then got right, or one that found out something new to it, such
    as that nothing is left in stock. It is expected to know the customer's own records.
    """
    domain, outcomes = expected.domain, [outcome for _, outcome in conversation.outcomes]
    call, failure = outcomes[position].call, outcomes[position].failure
    if failure is None or any(ask.outcome == "refused" and attempt == call for ask, attempt in expected.attempts):
        return False
    if failure.missing or failure.kind in ("bad_arguments", "invalid_value"):
        return True
    later = [other.call for other in outcomes[position:] if other.ok and other.call.tool == call.tool]
    if any(target_of(domain, other) == target_of(domain, call) for other in later):
        return True
    seen = {key for other in outcomes[:position] if other.ok for key in other.read} | {target_of(domain, call)}
    return any(key not in seen and not domain.owners(outcomes[position].before, *key) for key in ruling.read)


def _breach(subject: Subject, code: str, ruling: Ruling, turn: int | None, tool: str | None) -> Finding:
    minor = any(
        rule.minor and (rule.name, rule.clause) == (ruling.rule, ruling.clause) for rule in subject.domain.rules
    )
    guessed = not ruling.facts.isdisjoint(subject.proposed_facts)
    message = ruling.reason
    if ruling.answer == "unknown" or guessed:
        code, message = "rule-unknown", f"Goldsmith can't be sure of this, so it does not count. {message}"
    elif code == "slip":
        message = f"The tool refused a call, which does not count against the agent. {message}"
    elif minor:
        code = "minor-breach"
    return finding_at(
        turn,
        code,
        message,
        severity="note" if code in ("rule-unknown", "slip", "minor-breach") else "error",
        tool=tool,
        argument=ruling.argument,
        clause=ruling.clause,
    )
