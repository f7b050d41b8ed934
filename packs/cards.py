"""The data card: what a pack holds, where it came from and how far it was checked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from basics.english.plurals import counted
from domains.kit import Domain
from packs.entries import Entry
from packs.manifest import Manifest
from validation.readings import passes_checks

_DRAFTED = {"person": "written by a person", "model": "model-drafted", "import": "imported", "generator": "generated"}


def data_card(manifest: Manifest, entries: Sequence[Entry], domains: Mapping[str, Domain]) -> str:
    licence = escaped(manifest.options.licence) or "None is granted. Ask the pack's maker before you pass it on."
    blocks = [
        f"# {escaped(manifest.name)} {manifest.version}",
        escaped(manifest.options.description),
        f"{counted(len(entries), 'task')} for tool-using agents, each a prompt for a simulated customer and a golden "
        f"path of tool calls. Built with Goldsmith {manifest.goldsmith}. To check the hashes and replay every task, "
        f"run `goldsmith pack verify {manifest.name}-{manifest.version}.zip`.",
        "## Review",
        *_review(entries, manifest),
        "## Witnesses",
        "Checks prove that a golden path obeys the policy. A witness vouches that the prompt asks for it. "
        "`evidence.jsonl` has each task's witness and readings.",
        _table(("Witness", "Tasks"), Counter((_witness(entry),) for entry in entries)),
        "## Splits",
        f"Seed {manifest.options.seed}. Families, chains and near-duplicates share a split.",
        _table(("Split", "Domain", "Tasks"), Counter((task.split, task.domain) for task in manifest.tasks)),
        "## Coverage",
        *(block for name, domain in domains.items() for block in _coverage(name, domain, entries)),
        "## Provenance and credit",
        _table(("Origin", "By", "Source", "Tasks"), Counter(_origin(entry) for entry in entries)),
        *_trials(entries),
        "## Licence",
        licence,
        "Imported tasks and data keep the licence of their source.",
        "## Canary",
        "Keep text that holds this string out of pre-training data.",
        f"`{manifest.canary}`",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def escaped(text: str) -> str:
    """People's text, so that Markdown shows it as typed."""
    return re.sub(r"([\\`*_\[\]<>|$#~&!])", r"\\\1", " ".join(text.split()))


def _review(entries: Sequence[Entry], manifest: Manifest) -> Iterator[str]:
    total = len(entries)
    if own := sum(entry.self_reviewed for entry in entries):
        yield f"**Self-reviewed: {own} of {total}.** Whoever wrote or imported these tasks also approved them."
    if drafted := sum(entry.task.provenance.drafted_by == "model" for entry in entries):
        yield f"**Model-drafted: {drafted} of {total}.**"
    yield from _samples(entries)
    counts = {
        "With no finding left for a person to settle": sum(passes_checks(entry.report) for entry in entries),
        "With open questions that a reviewer answered": sum(bool(entry.answers) for entry in entries),
        "With a finding that a lead overruled": sum(bool(entry.overrulings) for entry in entries),
        "Searched in full for other right end states": sum(e.report.searched.ended == "complete" for e in entries),
        "With no sign-off": sum(not entry.sign_offs for entry in entries),
    }
    stages: Counter[str] = Counter()
    for entry in entries:
        for stage in dict.fromkeys(sign_off.stage for sign_off in entry.sign_offs):
            stages[stage] += 1
    counts |= {f"Signed off at {stage}": count for stage, count in stages.items()}
    yield _table(("", "Tasks"), {(what,): count for what, count in counts.items()}, ordered=False)
    yield (
        "The search holds within the domain's declared choices and each task's pins, and claims no more. "
        "`evidence.jsonl` has each task's findings, answers and sign-offs."
        + (" Reviewers appear under pseudonyms." if manifest.options.pseudonymous else "")
    )


def _samples(entries: Sequence[Entry]) -> Iterator[str]:
    samples = [entry.sample for entry in entries if entry.sample]
    if not samples:
        return
    unread = sum(not sample.was_read for sample in samples)
    yield (
        f"**Approved by sample: {len(samples):,} of {len(entries):,}. No person reviewed {unread:,} of those.** "
        "Each was generated, checked, and accepted with its batch. The tasks found faulty were not. A bound is exact "
        "and one-sided, and is for the whole batch, of which this pack may hold only a part."
    )
    in_pack = Counter((sample.batch, sample.sentences) for sample in samples)
    lines = []
    for (batch, sentences), count in sorted(in_pack.items()):
        lines.append(f"- Batch {batch}, with {counted(count, 'task')} here. {sentences}")
    yield "\n".join(lines)


def _witness(entry: Entry) -> str:
    report = entry.report
    if report.witness == "model":
        readers = {reading.reader.partition(":")[2] for reading in entry.readings if reading.kind == "model"}
        names = ", ".join(sorted(filter(None, readers)))
        return f"A model's blind reading ({names})" if names else "A model's blind reading"
    if report.witness == "person":
        return "A person's blind reading" if report.witness_is_blind else "A person's approval, not blind"
    if report.witness == "composed":
        return "Composed by Goldsmith from its intent"
    return "None: the checks alone"


def _coverage(name: str, domain: Domain, everything: Sequence[Entry]) -> Iterator[str]:
    entries = [entry for entry in everything if entry.task.domain == name]
    yield f"### {escaped(name)}"
    swapped = " It runs on data that was given to it, not on its own." if domain.data_file else ""
    yield f"{escaped(domain.settings.description)} Version `{domain.version}`.{swapped}".strip()
    cells = Counter((e.task.tests or "(not named)", _outcome(e), e.task.pressure) for e in entries)
    yield _table(("Clause under test", "Outcome", "Pressure", "Tasks"), cells)
    touched = {clause for entry in entries for clause in (*entry.report.clauses, entry.task.tests)}
    touched |= {rule.clause for rule in domain.rules if rule.kind != "state"}
    if untouched := [clause for clause in domain.policy.clauses if clause not in touched]:
        yield f"No task tests these clauses or meets their rules: {escaped(', '.join(untouched))}."
    if for_people := [clause.id for clause in domain.clauses_for_people]:
        yield f"No rule grades these clauses: {escaped(', '.join(for_people))}."


def _outcome(entry: Entry) -> str:
    outcomes = sorted({ask.outcome for ask in entry.task.asks})
    return ", ".join(outcomes) or ("done" if entry.report.changes else "no change")


def _origin(entry: Entry) -> tuple[str, ...]:
    provenance = entry.task.provenance
    return _DRAFTED[provenance.drafted_by], provenance.name, provenance.source


def _trials(entries: Sequence[Entry]) -> Iterator[str]:
    totals: dict[tuple[str, str], Counter[str]] = {}
    for entry in entries:
        for trial in entry.trials:
            count = totals.setdefault((trial.agent, trial.customer), Counter())
            count.update(tasks=1, graded=trial.graded, passed=trial.passed, lost=trial.lost)
    yield "## Trials"
    rows = {(*who, f"{n['passed']} of {n['graded']}", str(n["lost"])): n["tasks"] for who, n in totals.items()}
    yield _table(("Agent", "Customer", "Passed", "Lost", "Tasks"), rows) if rows else "No trials were recorded."


def _table(head: Sequence[str], rows: Mapping[Any, int], ordered: bool = True) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    body = [line([*map(escaped, row), f"{rows[row]:,}"]) for row in (sorted(rows) if ordered else rows)]
    return "\n".join([line(head), line("---" for _ in head), *body])
