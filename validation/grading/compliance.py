"""The policy part of a grade: conduct, every call against the state rules, and the invariants."""

from collections.abc import Iterator

from basics.findings import Finding
from basics.values import leaves
from domains.kit import Call, Outcome, Ruling
from domains.kit.conduct_rules import target_of
from domains.kit.state import Key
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
                code = "call-refused" if _is_slip(expected, conversation, position, ruling) else "rule-broken"
                breach = _breach(subject, code, ruling, index, call.tool)
                yield breach
                if breach.severity == "error":
                    yield from _golden_breaks(subject, ruling, call)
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
    seen = {key for other in outcomes[:position] for key in _shown(other)} | {target_of(domain, call)}
    return any(key not in seen and not domain.owners(outcomes[position].before, *key) for key in ruling.read)


def _shown(outcome: Outcome) -> list[Key]:
    """A search reads far more records than it shows."""
    named = {value for _, value in leaves([outcome.result, dict(outcome.call.arguments)])}
    return [key for key in outcome.read if outcome.ok and key[1] in named]


def _golden_breaks(subject: Subject, ruling: Ruling, call: Call) -> Iterator[Finding]:
    """The breach stands, but whoever reads the grade should know that the task asks for it."""
    for played in subject.steps:
        golden = played.outcome.call
        alike = golden.tool == call.tool and target_of(subject.domain, golden) == target_of(subject.domain, call)
        if alike and any((own.answer, own.clause) == ("broken", ruling.clause) for own in played.rulings):
            message = f"Step {played.number} of the golden path breaks the same clause, so the task is at fault too."
            yield played.finding("golden-breaks-clause", "note", message, "Correct the task.", clause=ruling.clause)
            return


def _breach(subject: Subject, code: str, ruling: Ruling, turn: int | None, tool: str | None) -> Finding:
    minor = any(
        rule.minor and (rule.name, rule.clause) == (ruling.rule, ruling.clause) for rule in subject.domain.rules
    )
    guessed = not ruling.facts.isdisjoint(subject.proposed_facts)
    message = ruling.reason
    if ruling.answer == "unknown" or guessed:
        code, message = "rule-unknown", f"Goldsmith can't be sure of this, so it does not count. {message}"
    elif code == "call-refused":
        message = f"The tool refused a call, which does not count against the agent. {message}"
    elif minor:
        code = "minor-breach"
    return finding_at(
        turn,
        code,
        message,
        severity="note" if code in ("rule-unknown", "call-refused", "minor-breach") else "error",
        tool=tool,
        argument=ruling.argument,
        clause=ruling.clause,
    )
