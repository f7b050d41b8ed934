"""How quickly the generator makes valid tasks, how varied they are, and how it fares with no phrasings.

uv run python -m benchmarks.generator [--count N] [--seed S] [DOMAIN ...]

Each figure is from a whole `goldsmith generate` process on two cores. Its file is then read back and checked afresh.
The blind sample needs a model: see docs/composing.md.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from authoring.generating import intent_key, manner_of
from domains.kit import load_domain
from support.authoring.tutorial_domain import tutorial_domain
from support.timing import Cost, cost_of, load, row
from task_format import Task, read_tasks
from validation.checking import check_task

DOMAINS = ("retail", "airline", "banking", "telecom", "manufacturing")
SECONDS_FOR_A_THOUSAND = 120
WITHOUT_PHRASINGS = 200
TAU2_RETAIL_TASKS, SEQUENCES = 114, 78


def generated(
    domain: str | Path, count: int, seed: int, folder: Path, is_small: bool = False
) -> tuple[list[Task], Cost]:
    """Return the tasks that are valid and have an intent of their own, and what making them all cost.

    Only in a small domain does another pressure, or an id for a description, alone make an intent different.
    """
    out = folder / "tasks.jsonl"
    out.unlink(missing_ok=True)
    cost = cost_of("generate", domain, "--count", count, "--seed", seed, "--out", out, "--cores", 2)
    tasks = [entry.task for entry in read_tasks(out).entries] if out.exists() else []
    loaded = load_domain(domain)
    different = {(intent_key(task), manner_of(task) if is_small else ""): task for task in tasks}
    return [task for task in different.values() if check_task(task, loaded).verdict == "valid"], cost


def copy_without_phrasings(name: str, folder: Path) -> Path:
    """Return a built-in domain as a user's own, to which Goldsmith's phrasings don't apply."""
    return shutil.copytree(load_domain(name).folder, folder / name, ignore=shutil.ignore_patterns("__pycache__"))


def main() -> bool:
    """Print a row for each figure, and return whether all met their targets."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("domains", nargs="*", default=DOMAINS)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    print(load())
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in given.domains:
            tasks, cost = generated(name, given.count, given.seed, folder)
            is_met = len(tasks) == given.count and cost.seconds < SECONDS_FOR_A_THOUSAND
            target = f"all {given.count:,}, under {SECONDS_FOR_A_THOUSAND} s"
            met.append(row(name, f"{len(tasks):,} valid and different, {cost}", target, is_met))
        plain = {
            "the tutorial's": tutorial_domain(folder),
            "retail, no phrasings": copy_without_phrasings("retail", folder),
        }
        for label, domain in plain.items():
            tasks, cost = generated(domain, WITHOUT_PHRASINGS, given.seed, folder, is_small=True)
            figure = f"{len(tasks)} valid, with {len(set(map(intent_key, tasks)))} sets of requests, {cost}"
            met.append(row(label, figure, str(WITHOUT_PHRASINGS), len(tasks) == WITHOUT_PHRASINGS))
        tasks, _ = generated("retail", TAU2_RETAIL_TASKS, given.seed, folder)
    retail = load_domain("retail")
    sequences = {tuple(step.tool for step in task.golden if retail.kind_of(step.tool) == "write") for task in tasks}
    label = f"write sequences in {TAU2_RETAIL_TASKS} retail"
    met.append(row(label, str(len(sequences)), f"{SEQUENCES} or more", len(sequences) >= SEQUENCES))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
