"""Checking a pack without taking its sender's word."""

from collections.abc import Iterable, Iterator
from typing import Literal

from basics.english.plurals import counted
from basics.errors import InputError
from basics.progress import Progress, unwatched
from domains.kit import Domain
from domains.kit.tool_errors import CodeStopped
from packs.entries import Stored
from packs.manifest import PackedDomain
from packs.pack import Pack
from packs.packed_domains import PackedDomains, Untrusted, opened
from task_format import Task
from validation.checking import check_task
from validation.readings import has_lapsed
from validation.replay import SetupError, replay


class Verification(Stored):
    result: Literal["verified", "failed", "incomplete"]
    """Incomplete when nothing is wrong so far, but some tasks need code that was not run."""
    summary: str
    digest: str
    files: int
    tasks: int
    replayed: int
    problems: tuple[str, ...] = ()
    not_run: tuple[str, ...] = ()


def verify_pack(
    pack: Pack,
    known: Iterable[Domain] = (),
    *,
    trust: bool = False,
    recheck: bool = False,
    progress: Progress = unwatched,
) -> Verification:
    """Checks the hashes and replays every task. `recheck` also runs today's checks, and not just reads the evidence."""
    problems, not_run, replayed = list(pack.damage), [], 0
    if not problems:
        with opened(pack, known, trust) as domains:
            for packed in domains.with_tasks:
                try:
                    domain = domains.load(packed)
                except Untrusted as error:
                    not_run.append(
                        " ".join(filter(None, (error.problem, _by_namesake(pack, domains, packed), error.fix)))
                    )
                    continue
                if domain.version != packed.version:
                    problems.append(f"The domain {packed.name} is not the version that the manifest names.")
                for task in pack.siblings(packed.name).values():
                    try:
                        faults = [*_replay_faults(pack, task, domain), *_evidence_faults(pack, task, domain, recheck)]
                    except CodeStopped as error:
                        faults = [error.problem]
                    problems += [f"Task {task.id} ({task.domain}): {fault}" for fault in faults]
                    replayed += 1
                    progress(replayed, len(pack.manifest.tasks))
    files, tasks = len(pack.manifest.files), len(pack.manifest.tasks)
    done = f"{counted(files, 'file')} match the manifest, and {replayed:,} of {counted(tasks, 'task')}"
    result: Literal["verified", "failed", "incomplete"]
    if problems:
        result, summary = "failed", f"{pack.title} failed verification: {counted(len(problems), 'problem')}."
    elif not_run:
        result, summary = "incomplete", f"{pack.title} is not fully verified: {done} could be replayed."
    else:
        result, summary = "verified", f"{pack.title} is verified: {done} replayed to the expected end state."
    return Verification(
        result=result,
        summary=summary,
        digest=pack.digest,
        files=files,
        tasks=tasks,
        replayed=replayed,
        problems=tuple(problems),
        not_run=tuple(not_run),
    )


def _replay_faults(pack: Pack, task: Task, domain: Domain) -> Iterator[str]:
    try:
        replayed = replay(task, domain, pack.siblings(task.domain))
    except SetupError as error:
        yield str(error)
        return
    for number, outcome in enumerate(replayed.outcomes, 1):
        if outcome.failure and domain.kind_of(outcome.call.tool) != "read":
            yield f"Step {number} fails. {outcome.failure.message}"
    expected, actual = pack.expected[task.domain, task.id], replayed.changes
    if differing := sorted(key for key in {*expected, *actual} if expected.get(key, ()) != actual.get(key, ())):
        yield f"The end state is not the expected one, in {', '.join(differing)}."


def _evidence_faults(pack: Pack, task: Task, domain: Domain, recheck: bool) -> Iterator[str]:
    evidence = pack.evidence[task.domain, task.id]
    siblings = pack.siblings(task.domain)
    if evidence.report.witness == "model":
        readings = [reading for reading in evidence.readings if reading.kind == "model"]
        if all(has_lapsed(reading, task, domain, siblings) for reading in readings):
            yield "Its witness is said to be a model, but the pack holds no model's reading of this prompt."
    if recheck:
        report = check_task(task, domain, siblings, evidence.readings)
        if evidence.report.witness == "composed" and report.witness is None:
            yield "Its prompt is said to be composed, but today's checks can't confirm that."
        evidence = evidence.with_report(report)
    yield from (f"Nobody has settled this finding: {finding.message}" for finding in evidence.unsettled)


def _by_namesake(pack: Pack, domains: PackedDomains, packed: PackedDomain) -> str:
    """Helps the holder of a pack from another release to decide, though it says nothing of the pack's own code."""
    tasks = pack.siblings(packed.name).values()
    try:
        if (domain := domains.with_namesakes_code(packed)) is None:
            return ""
        same = sum(not any(_replay_faults(pack, task, domain)) for task in tasks)
    except InputError:
        return ""
    return (
        f"The pack was built with Goldsmith {pack.manifest.goldsmith}. With the installed code, "
        f"{same:,} of {counted(len(tasks), 'task')} reach the expected end state."
    )
