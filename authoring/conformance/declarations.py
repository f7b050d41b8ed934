"""What can be told of a domain without running it: whether its policy, rules, tools and settings fit together."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from authoring.form_building.faults import unknown_names_in_forms
from basics.findings import Finding, Location, Severity
from basics.values import at_path, leaves
from domains.form_kit.rules import FormRule
from domains.kit import Choice, Db, Domain, Request
from domains.kit.cases import Hook
from domains.kit.choices import Label
from domains.kit.loading import FORMS_FILE
from domains.kit.tool_errors import DomainUnavailable
from task_format.documents import closest
from validation.checks.absent_tools import tools_named_but_absent
from validation.checks.error_values import returned_in_code, returns_error

_OFFERED = {
    "state": {"db", "case", "call"},
    "invariant": {"db", "case", "start", "changed"},
    "conduct": {"db", "case", "turns", "domain"},
}
"""These are the parameters that each kind of rule may take, besides its tools' arguments."""
_SAMPLE_RECORDS = 20
"""This many records supply the field names from which a correction is suggested."""
_REAL_CLOCK = re.compile(r"^[^#\n]*\b(?:(?:datetime|date)\.(?:now|today|utcnow)|time\.time)\(")


def rules_without_a_clause(domain: Domain) -> Iterator[Finding]:
    """Report each rule that cites a clause which the policy doesn't have."""
    for rule in domain.rules:
        if rule.clause not in domain.policy.clauses:
            message = f"The rule {rule.name} cites {rule.clause}, which is not a clause of the policy."
            fix = _meant(rule.clause, domain.policy.clauses) or f"Start a line of policy.md with [{rule.clause}]."
            yield Finding(
                "rule-without-clause",
                "error",
                message,
                fix,
                _place(rule),
                clause=rule.clause,
                location=Location(rule=rule.name),
            )


def clauses_without_a_rule(domain: Domain) -> Iterator[Finding]:
    """Note each clause that only people can check, and report a policy with no clauses."""
    for clause in domain.clauses_for_people:
        message = f"No rule checks {clause.id}, so people do."
        yield Finding("clause-without-rule", "note", message, "", f"policy, line {clause.line}", clause=clause.id)
    if not domain.policy.clauses:
        fix = "`goldsmith domain clauses policy.md` proposes them."
        yield Finding("no-clauses", "question", "No line of the policy starts with an [id].", fix, "policy")


def arguments_without_choices(domain: Domain) -> Iterator[Finding]:
    """Report each argument of a write for which the search has no other value to try."""
    for tool in domain.tools.values():
        if tool.kind != "write":
            continue
        for choice in domain.choices[tool.name]:
            if choice.kind != "stated":
                continue
            name = choice.arguments[0]
            is_id = name.endswith(("_id", "_ids"))
            message = (
                f"The argument {name} of {tool.name} has no choices, so each prompt must state it, "
                "and no other value is tried."
            )
            fix = 'Mark it as Annotated[str, Ref("table")], or declare @choices.' if is_id else ""
            severity: Severity = "question" if is_id else "note"
            yield Finding("argument-without-choices", severity, message, fix, tool=tool.name, argument=name)


def unknown_names_in_code(domain: Domain) -> Iterator[Finding]:
    """Report unknown names in the domain's code. A misspelt tool would switch its rule off unseen."""
    tools, tables = domain.tools, domain.start.base.tables
    hooks = [(rule, _OFFERED[rule.kind], ()) for rule in domain.rules]
    choices = [(choice, {"db", "case", "call", "entry"}, choice.arguments) for choice in domain.declarations(Choice)]
    for hook, offered, decided in [*hooks, *choices]:
        yield from _unknown(hook.name, "tool", hook.on, tools, _place(hook))
        takes = {name for tool in hook.on if tool in tools for name in tools[tool].arguments}
        if all(tool in tools for tool in hook.on):
            yield from _unknown(hook.name, "argument", [*hook.wants, *decided], offered | takes, _place(hook))
    for label in domain.declarations(Label):
        yield from _unknown(label.name, "table", label.on, tables, _place(label))
    yield from _unknown("A Request", "tool", [request.tool for request in domain.declarations(Request)], tools, "")
    for tool in tools.values():
        named = [str(value) for path, value in leaves(tool.annotated_schema) if path[-1] == "x-ref"]
        yield from _unknown(f"A Ref of {tool.name}", "table", [ref.partition(".")[0] for ref in named], tables, "")
        yield from _unknown(
            f"The `says` of {tool.name}", "argument", re.findall(r"{(\w+)", tool.says), tool.arguments, ""
        )


def unknown_names_in_settings(domain: Domain) -> Iterator[Finding]:
    """Report each table, tool, argument or field in domain.toml that doesn't exist."""
    settings, tables, file = domain.settings, domain.start.base.tables, "domain.toml"
    same = settings.equivalence
    paths = [*same.unordered, *same.ignore, *same.generated_ids, *(totals.path for totals in same.totals)]
    yield from _unknown("`customers`", "table", filter(None, [settings.customers]), tables, file)
    yield from _unknown("`equivalence`", "table", [path.split(".")[0] for path in paths], [*tables, "*"], file)
    yield from _unknown("`identity`", "tool", [way.tool for way in settings.identity], domain.tools, file)
    invariants = [rule.clause for rule in domain.rules if rule.kind == "invariant"]
    yield from _unknown("`restored_later`", "invariant", settings.restored_later, invariants, file)
    fields = [("`owner`", table, own.owner) for table, own in settings.tables.items() if own.owner]
    for way in settings.identity:
        fields += [("`identity`", settings.customers, path) for path in way.needs.values()]
        if way.tool in domain.tools:
            yield from _unknown("`identity`", "argument", way.needs, domain.tools[way.tool].arguments, file)
    for who, table, path in fields:
        if (records := tables.get(table, {}).values()) and not any(at_path(record, path) for record in records):
            yield from _unknown(
                who, f"field of {table}", [path], {key for r in islice(records, _SAMPLE_RECORDS) for key in r}, file
            )


def errors_as_results(domain: Domain) -> Iterator[Finding]:
    """Report each tool whose code returns an error instead of raising one."""
    return (returns_error(tool, "error", place) for tool, place in returned_in_code(domain).items())


def real_clock(domain: Domain) -> Iterator[Finding]:
    """Report code that reads the real clock. Two runs on one day agree, so no random call would show it."""
    for name, source in domain.files.items():
        if not name.endswith(".py"):
            continue
        for number, line in enumerate(source.decode(errors="replace").splitlines(), 1):
            if not _REAL_CLOCK.search(line):
                continue
            location = Location(entry=number, values=(name,))
            message = f"Line {number} of {name} reads the real clock, so a task's answer would change with the day."
            yield Finding(
                "reads-real-clock", "error", message, "Use db.now.", f"{name}, line {number}", location=location
            )


def _unknown(who: str, kind: str, names: Iterable[str], known: Iterable[str], place: str) -> Iterator[Finding]:
    known = sorted(known)
    for name in names:
        if name in known:
            continue
        location = Location(values=(name,), rule=who)
        fix = _meant(name, known) or "Correct it there."
        yield Finding(
            "unknown-declaration",
            "error",
            f"{who} names {name}, and there is no such {kind}.",
            fix,
            place,
            location=location,
        )


def _meant(name: str, known: Iterable[str]) -> str:
    return f"Did you mean {meant}?" if (meant := closest(name, list(known))) else ""


def _place(hook: Hook) -> str:
    module, code = hook.function.__module__, hook.function.__code__
    if isinstance(hook, FormRule):
        return f"{FORMS_FILE}, {hook.definition.name}"
    if module.startswith("domains.form_kit"):
        return FORMS_FILE
    return "" if module.startswith("domains.kit") else f"{module.rpartition('.')[2]}.py, line {code.co_firstlineno}"


def labels_that_crash(domain: Domain) -> Iterator[Finding]:
    """Report each label that crashes on a record. People would see only a plain name for it, and not know why."""
    for label in domain.declarations(Label):
        for table in label.on:
            for id, record in domain.start.base.tables.get(table, {}).items():
                try:
                    label.run({"db": Db(domain.start), "record": record})
                except DomainUnavailable:
                    raise
                except Exception as error:
                    message = f"The label {label.name} crashed on {id}: {error!r}"
                    location = Location(rule=label.name)
                    yield Finding(
                        "choices-crash", "error", message, "Correct the function.", _place(label), location=location
                    )
                    break


DECLARATION_CHECKS: tuple[Callable[[Domain], Iterable[Finding]], ...] = (
    rules_without_a_clause,
    unknown_names_in_code,
    unknown_names_in_settings,
    unknown_names_in_forms,
    labels_that_crash,
    errors_as_results,
    real_clock,
    tools_named_but_absent,
    arguments_without_choices,
    clauses_without_a_rule,
)
