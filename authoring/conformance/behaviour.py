"""What random calls show: tools that crash, vary, write when marked read, or leave the data unsound."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from authoring.conformance.data import DataChecker
from authoring.conformance.one_way_numbers import NumberWatcher
from authoring.foreign_keys import Tables
from authoring.random_calls import Caller, ChoiceCrashed, moments_of
from basics.findings import Finding, Location
from basics.values import Json
from domains.form_kit.tools import FormTool
from domains.kit import Domain, Outcome, Ruling, State, Tool, changed_records
from domains.kit.diffs import changed_keys
from task_format import Task
from task_format.call_text import call_text
from validation.checks.error_values import is_error, returned_in_code, returns_error

_CALLS_IN_A_ROW = 8
"""A conversation is long enough for calls to build on each other, and short enough to start often."""
_SHARE_FROM_TASKS = 0.5
"""This share of the conversations starts somewhere along a task's golden path."""


def behaviour(domain: Domain, tasks: Sequence[Task], seed: int, calls: int) -> list[Finding]:
    """Make `calls` random calls to each tool, and return the faults that they show.

    The calls are made in short conversations, each call on the state that the one before left. About
    half have likely arguments, and the rest odd ones. After each, the tool, the rules and the data
    are examined. Each fault is reported once, with the first call that showed it.
    """
    caller, data = Caller(domain, seed), DataChecker(domain)
    reached = [moment for _, moment in moments_of(domain, tasks)]
    turns = list(domain.tools.values()) * calls
    caller.random.shuffle(turns)
    found: dict[tuple[str, str | None, str | None], Finding] = {}
    worked = set()
    numbers = NumberWatcher()
    unplayed = {point.golden.tool: point for point in reached if point.golden}
    for number, tool in enumerate(turns):
        if number % _CALLS_IN_A_ROW == 0:
            if reached and caller.random.random() < _SHARE_FROM_TASKS:
                moment = caller.random.choice(reached)
            else:
                moment = caller.opening()
        # A tool's first call is a golden one, where there is any, so that it gets to run at least once.
        first = unplayed.pop(tool.name, None)
        moment = first or moment
        try:
            if first and first.golden:
                call = first.golden
            else:
                make_call = caller.random.choice((caller.likely, caller.odd))
                call = make_call(tool, moment)
        except ChoiceCrashed as crash:
            finding = _finding("choices-crash", str(crash), "Correct the function.", tool)
            finding = replace(finding, location=Location(rule=crash.choice.name))
            found.setdefault((finding.code, crash.choice.name, None), finding)
            continue
        outcome = domain.apply(moment.state, call, setup=True)
        rulings = domain.judge(moment.state, call, moment.case)
        is_allowed = outcome.ok and tool.kind != "setup" and all(ruling.answer == "allowed" for ruling in rulings)
        faults = list(_of_the_tool(domain, tool, outcome))
        if outcome.ok:
            worked.add(tool.name)
            numbers.watch(outcome)
            at_the_end = domain.judge_end(moment.state, outcome.after, moment.case) if tool.kind == "write" else []
            faults += _of_rules(tool, [*rulings, *at_the_end])
            if is_allowed:
                faults += _of_invariants(domain, tool, at_the_end)
                faults += _of_data(data, tool, outcome)
        for fault in faults:
            example = {"call": call_text(call.tool, call.arguments), "customer": moment.case.customer}
            found.setdefault((fault.code, tool.name, fault.clause), replace(fault, evidence=example))
        # What follows a forbidden or faulty call would be blamed on the wrong tool.
        if is_allowed and not faults:
            moment = moment.after(outcome)
    for tool in domain.tools.values():
        if tool.name in worked:
            continue
        message = f"{tool.name} refused every random call, so what it does is unchecked."
        found["", tool.name, None] = Finding("tool-never-ran", "note", message, "Test it yourself.", tool=tool.name)
    return [*found.values(), *numbers.notes()]


def _finding(code: str, message: str, fix: str, tool: Tool, clause: str | None = None) -> Finding:
    return Finding(code, "error", message, fix, tool=tool.name, clause=clause)


def _of_the_tool(domain: Domain, tool: Tool, outcome: Outcome) -> Iterator[Finding]:
    if outcome.failure and outcome.failure.kind == "crash":
        remedy = "Add a refusal" if isinstance(tool, FormTool) else "Raise ToolError"
        yield _finding("tool-crashes", outcome.failure.message, f"{remedy} for a call that it can't do.", tool)
        return
    if _seen(outcome) != _seen(domain.apply(outcome.before, outcome.call, setup=True)):
        message = f"{tool.name} did something else when the same call was made again from the same state."
        fix = "Take the time from db.now and new ids from the data, and keep nothing between calls."
        yield _finding("tool-not-deterministic", message, fix, tool)
    if tool.kind == "read" and (changed := changed_records(outcome.after, outcome.before)):
        message = f"{tool.name} is marked read, and changed {next(iter(changed))}."
        yield _finding("read-tool-writes", message, 'Mark it @tool("write"), or take the change out.', tool)
    if is_error(outcome.result) and tool.name not in returned_in_code(domain):
        yield returns_error(tool.name, "error", "")


def _seen(outcome: Outcome) -> Json:
    return outcome.result, outcome.failure, changed_records(outcome.after, outcome.before)


def _of_rules(tool: Tool, rulings: list[Ruling]) -> Iterator[Finding]:
    for ruling in rulings:
        if ruling.crashed:
            yield _finding("rule-crashes", ruling.reason, "Correct the rule.", tool, ruling.clause)


def _of_invariants(domain: Domain, tool: Tool, rulings: list[Ruling]) -> Iterator[Finding]:
    for ruling in rulings:
        if ruling.answer == "broken" and ruling.clause not in domain.settings.restored_later:
            message = f"A call to {tool.name} that no rule forbids breaks {ruling.clause}. {ruling.reason}"
            fix = "Correct the tool, or add a rule. If later calls are meant to mend it, list it in `restored_later`."
            if isinstance(tool, FormTool):
                fix = "Beside that clause, add a rule that allows the tool only if the clause will still hold after it."
            yield _finding("tool-breaks-invariant", message, fix, tool, ruling.clause)


def _of_data(data: DataChecker, tool: Tool, outcome: Outcome) -> Iterator[Finding]:
    if not (keys := changed_keys(outcome.after, outcome.before)):
        return

    def records(state: State) -> Tables:
        tables: dict[str, dict[str, Json]] = {table: {} for table, _ in keys}
        for table, id in keys:
            if (record := state.record(table, id)) is not None:
                tables[table][id] = record
        return tables

    # Any record might point to one that is deleted.
    deletes = any(outcome.after.record(*key) is None for key in keys)
    look = State.data if deletes else records
    if faults := list(data.faults(outcome.after, look(outcome.after))):
        old = set(data.faults(outcome.before, look(outcome.before)))
        for fault in faults:
            if fault in old:
                continue
            message = f"After a call to {tool.name} that no rule forbids, {fault.problem}"
            yield _finding("tool-breaks-data", message, "Make the tool refuse that call, or correct the schema.", tool)
