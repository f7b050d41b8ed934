"""What the `domain` commands read and print."""

import json
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from authoring.balance import Balance
from authoring.conformance import DomainReport
from authoring.new_domain.first_task import tasks_folder
from authoring.new_domain.layout import Layout
from authoring.new_domain.made_up import personal_fields
from authoring.policies import MergedPolicy
from authoring.policies.drift import CONFIRMED_FILE, drifted_clauses
from basics.english.plurals import counted
from basics.errors import InputError
from domains.kit import Domain, load_domain
from goldsmith.cli.dry_runs import NOTHING_CHANGED
from goldsmith.cli.inputs.task_inputs import exit_on, load_inputs
from goldsmith.cli.reports.findings import finding_json, headline
from goldsmith.cli.terminal import printable
from task_format import Task


def domain_and_tasks(name: str, db: Path | None, path: Path | None) -> tuple[Domain, list[Task]]:
    """Tasks that were asked for must all be readable. One of the domain's own that isn't is only left out."""
    domain = load_domain(name, db)
    _ = domain.start
    if not (source := path or (None if db else tasks_folder(domain))):
        return domain, []
    try:
        inputs, errors = load_inputs(source, name, db)
    except InputError as error:
        inputs, errors = [], [error]
    exit_on(errors if path else ())
    for problem in errors[:5]:
        print(printable(f"Note: left out: {problem}"), file=sys.stderr)
    own = [found.task for found in inputs if found.domain.name == domain.name]
    if path and len(own) < len(inputs):
        note = f"Note: left out, as not of {domain.name}: {counted(len(inputs) - len(own), 'task')} in {path}."
        print(printable(note), file=sys.stderr)
    return domain, own


def layout_lines(layout: Layout, is_made_up: bool) -> Iterator[str]:
    """Yield how each column was read, so that a wrong guess can be seen and corrected."""
    yield "The columns were read like this. --type, --id and --link correct a guess."
    for table, columns in layout.columns().items():
        described = []
        for column in columns:
            kind = f"id in {column.link}" if column.link else column.type
            described.append(f"{column.field} ({'its id' if column.is_id else kind})")
        yield f"  {table}: {', '.join(described)}"
    if personal := ", ".join(".".join(field) for field in personal_fields(layout)):
        if is_made_up:
            yield f"Replaced with made-up details: {personal}. Look through db.json for any others."
        else:
            yield f"These seem to be personal details, which --made-up would replace: {personal}."


def new_lines(domain: Domain, folder: Path) -> Iterator[str]:
    tables, customers = domain.start.base.tables, domain.settings.customers
    yield f"Made the domain {domain.name} in {folder}."
    yield f"  Data:   {', '.join(f'{name} ({len(records):,})' for name, records in tables.items())}"
    yield f"  People: {customers or 'none. If a table holds the people who call, name it with --customers.'}"
    yield f"  Tools:  {', '.join(domain.tools)}"
    yield f"  Policy: {counted(len(domain.policy.clauses), 'clause')}, {len(domain.clauses_for_people)} with no rule"
    yield f"  Clock:  always {domain.settings.clock:%Y-%m-%d %H:%M}; change it in domain.toml"
    yield "Next:"
    yield f"  goldsmith domain check {shlex.quote(str(folder))}"
    yield from workbench_commands(domain, folder)


def workbench_commands(domain: Domain, folder: Path) -> Iterator[str]:
    """Yield the commands that take a new domain, and any tasks that it has, into the workbench."""
    if tasks_folder(domain):
        tasks = shlex.quote(str(folder / "tasks"))
        yield f"  goldsmith check {tasks}"
        yield f"  goldsmith import {tasks}"
    else:
        yield f"  goldsmith adopt {shlex.quote(str(folder))}"
    yield "  goldsmith serve"


def check_lines(domain: Domain, report: DomainReport, with_notes: bool) -> Iterator[str]:
    for finding in report.findings if with_notes else report.problems:
        yield headline(finding)
        if "call" in finding.evidence:
            customer = finding.evidence["customer"]
            yield f"  Call: {finding.evidence['call']}{f', for {customer}' if customer else ''}"
        if finding.fix:
            yield f"  Fix: {finding.fix}"
    records = sum(map(len, domain.start.base.tables.values()))
    sizes = {"record": records, "tool": len(domain.tools), "rule": len(domain.rules)}
    verdict = f"has {counted(len(report.problems), 'problem')}" if report.problems else "passes"
    yield f"{domain.name} {verdict}. Checked {', '.join(counted(size, noun) for noun, size in sizes.items())}."
    if for_people := len(domain.clauses_for_people):
        yield f"Left for people to check: {for_people} of {counted(len(domain.policy.clauses), 'clause')}."
    yield "Not checked: whether a tool does all that it should, beyond what the rules, invariants and schema state."
    for finding in report.findings:
        if finding.code == "number-only-falls" and not with_notes:
            yield f"  {finding.message}"
    if (notes := len(report.findings) - len(report.problems)) and not with_notes:
        yield f"--notes shows {counted(notes, 'note')}."


def check_json(report: DomainReport) -> str:
    findings = [finding_json(finding, "fix", "place", "evidence") for finding in report.findings]
    return json.dumps({"domain": report.domain, "passed": not report.problems, "findings": findings})


def confirmed_lines(domain: Domain, confirmed: Sequence[str]) -> Iterator[str]:
    """Yield what `domain confirm` did, and the clauses that still wait for someone."""
    if confirmed:
        yield f"Confirmed: {', '.join(confirmed)}."
    yield f"Wrote {domain.folder / CONFIRMED_FILE}."
    yield "From now on `domain check` reports a clause whose words change without its rule."
    for finding in drifted_clauses(domain):
        yield headline(finding)


def data_lines(before: Domain, sizes: Mapping[str, int], folder: Path, dry_run: bool) -> Iterator[str]:
    """Yield what each table took the place of, since a file with a mistyped name makes a new one."""
    earlier = before.start.base.tables if before.data_path else {}
    for name, size in sizes.items():
        place = f"in place of {len(earlier[name]):,}" if name in earlier else "as a new table"
        yield f"{name}: {counted(size, 'record')}, {place}."
    if dry_run:
        yield NOTHING_CHANGED
    else:
        yield f"Wrote {folder / 'db.json'}. Next: goldsmith domain check {shlex.quote(str(folder))}"


def revised_lines(merged: MergedPolicy, folder: Path, dry_run: bool) -> Iterator[str]:
    """Yield each clause that a revised policy changes, adds or removes."""
    changes = [change for change in merged.changes if change.kind != "same"]
    for change in changes:
        yield f"{change.kind} [{change.id}]"
        for sign, words in (("-", change.before), ("+", change.after)):
            if words:
                yield f"  {sign} {' '.join(words.split())}"
    yield f"{counted(len(merged.changes) - len(changes), 'clause')} stayed the same."
    if dry_run:
        yield "Nothing was written."
    else:
        yield f"Wrote {folder / 'policy.md'}. Next: goldsmith domain check {shlex.quote(str(folder))}"


def balance_lines(domain: Domain, report: Balance, tasks: int) -> Iterator[str]:
    sizes = f"{counted(len(report.rules), 'rule')}, {counted(len(report.actions), 'action')}, {counted(tasks, 'task')}"
    yield f"The balance of the {domain.name} policy: {sizes}."
    for heading, rows in report.sections().items():
        yield from ("", heading)
        yield from [f"  {name}{why and f': {why}'}" for name, why in rows] or ["  None."]


def balance_json(domain: Domain, report: Balance) -> str:
    found = {
        "too_loose": [rule.rule for rule in report.too_loose],
        "too_strict": [action.tool for action in report.too_strict],
        "untested": report.untested,
    }
    return json.dumps({"domain": domain.name, **found, **asdict(report)})
