"""A figure in a record that the golden path leaves lower than the domain now works it out to be.

Where a tool has a derived argument, and the tool's record has a field of that name, the domain can work that field out
from the record's other fields. If it was right at the start and is too low at the end, something is owed that no step
settles. An agent that does settle it ends elsewhere.
"""

from collections.abc import Iterator
from contextlib import suppress

from basics.findings import Finding, Location
from basics.values import is_number
from domains.kit import Call, Choice, Derived, State, Tool
from domains.kit.diffs import changed_keys
from domains.kit.state import Key
from domains.kit.tool_errors import ChoiceFailed
from validation.subject import Subject


def stale_values(subject: Subject) -> Iterator[Finding]:
    """Report each figure of a changed record that the golden path's changes raise, and that no step raises."""
    if not subject.replays:
        return
    domain, replay = subject.domain, subject.replay
    called = {played.step.tool for played in subject.writes}
    changed = changed_keys(replay.end, replay.start)
    for tool in domain.tools.values():
        # A tool that the golden path calls has its derived values checked there.
        if tool.kind != "write" or tool.name in called:
            continue
        for choice in domain.choices[tool.name]:
            if choice.kind == "derived":
                for key in changed:
                    yield from _in_record(subject, tool, choice, key)


def _in_record(subject: Subject, tool: Tool, choice: Choice, key: Key) -> Iterator[Finding]:
    name, replay = choice.arguments[0], subject.replay
    before, after = _call_from(tool, replay.start, key), _call_from(tool, replay.end, key)
    if before is None or after is None or not is_number(after.arguments.get(name)):
        return
    was, now = _derived(subject, choice, replay.start, before), _derived(subject, choice, replay.end, after)
    stored = after.arguments[name]
    was_right = was is not None and was.value == stored
    if not was_right or now is None or not is_number(now.value) or now.value <= stored:
        return
    last = next(p for p in reversed(subject.writes) if key in changed_keys(p.outcome.after, p.outcome.before))
    clauses = [rule.clause for rule in subject.domain.rules if tool.name in rule.on and name in rule.wants]
    yield Finding(
        "stale-value",
        "question",
        f"After step {last.number}, {key[1]} still has {stored} as its {choice.what}, but it works out to "
        f"{now.value}: {now.working}. An agent that puts that right would fail.",
        "Add the step that does, or pick a case in which nothing more is owed.",
        f"step {last.number}",
        step=last.step.id,
        tool=last.step.tool,
        clause=next(iter(clauses), None),
        location=Location("step", values=(key[1], choice.what)),
    )


def _call_from(tool: Tool, state: State, key: Key) -> Call | None:
    """Return the call of a tool that would leave a record as it is, as far as its fields give the arguments."""
    record = state.record(*key)
    properties = tool.annotated_schema["properties"]
    own = [name for name, schema in properties.items() if schema.get("x-ref") == key[0]]
    if record is None or not own:
        return None
    arguments = {name: record[name] for name in properties if name in record}
    return Call(tool.name, {**arguments, own[0]: key[1]}, tool.actor)


def _derived(subject: Subject, choice: Choice, state: State, call: Call) -> Derived | None:
    # A choice may crash on a call that nobody would make. The search reports those that crash on real calls.
    with suppress(ChoiceFailed):
        return subject.domain.derive(choice, state, call, subject.case)
    return None
