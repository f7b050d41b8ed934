"""The share of seeded faults in the starter tasks that the checks catch, with no pins, asks or readings.

uv run python -m benchmarks.mutants [PATH ...] [--seeds N] [--show]

A mutant is caught by an error or a question that its original, stripped likewise, does not have.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from authoring.mutator import KINDS, Mutant, mutate, stripped
from authoring.templates import read_expanded
from domains.kit import Domain, load_domain
from task_format import Task
from validation.checking import check_task
from validation.readings import passes_checks
from validation.replay import Siblings
from validation.reports import Report

DATA = Path(__file__).parent.parent / "data"


def alarms(report: Report) -> Counter[tuple[str | None, ...]]:
    """Not by message or step: those change with a step's number, which would pass an old finding off as a new one."""
    return Counter(
        (f.code, f.tool, f.argument, f.clause) for f in report.findings if f.severity in ("error", "question")
    )


def tried(task: Task, domain: Domain, siblings: Siblings, seeds: int) -> Iterator[tuple[Mutant, Report, bool]]:
    """Each different mutant of a task that passes the checks, its report, and whether it is caught."""
    if task.metadata.faulty_on_purpose or not passes_checks(check_task(task, domain, siblings)):
        return
    before = alarms(check_task(stripped(task), domain, siblings))
    mutants = (mutate(task, domain, kind, seed, siblings) for kind in KINDS for seed in range(seeds))
    for mutant in {mutant.explanation: mutant for mutant in mutants if mutant}.values():
        report = check_task(stripped(mutant.task), domain)
        yield mutant, report, bool(alarms(report) - before)


def show(mutant: Mutant, report: Report) -> None:
    print(f"{report.domain} {mutant.task.id}: {report.verdict}\n    {mutant.explanation}")
    if mutant.kind == "deciding words removed":
        print(f"    prompt: {mutant.task.prompt.request}")
    for finding in (finding for finding in report.findings if finding.severity != "note"):
        print(f"    {finding.severity} {finding.code}: {finding.message[:200]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[DATA], help="task files or folders; data/ by default")
    parser.add_argument("--seeds", type=int, default=1, help="mutants of each kind to try for each task")
    parser.add_argument("--show", action="store_true", help="list the mutants that are missed")
    options = parser.parse_args()
    loaded = [read_expanded(path) for path in options.paths]
    for error in (error for part in loaded for error in part.errors):
        print(error, file=sys.stderr)
    domains: dict[str, dict[str, Task]] = {}
    for task in (task for part in loaded for task in part.tasks):
        domains.setdefault(task.domain, {})[task.id] = task
    made: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    passing: Counter[str] = Counter()
    for name, tasks in domains.items():
        domain = load_domain(name)
        for task in tasks.values():
            for mutant, report, is_caught in tried(task, domain, tasks, options.seeds):
                rows = (mutant.kind, name, "all")
                made.update(rows)
                caught.update(rows * is_caught)
                passing.update(rows * passes_checks(report))
                if options.show and not is_caught:
                    show(mutant, report)
    print(f"{'':24}{'mutants':>8}{'caught':>8}{'share':>8}{'checks pass':>14}")
    for row in (row for row in (*KINDS, *domains, "all") if made[row]):
        print(f"{row:24}{made[row]:8}{caught[row]:8}{caught[row] / made[row]:8.1%}{passing[row]:14}")


if __name__ == "__main__":
    main()
