"""All the quick figures of docs/speed.md, in about a minute. Exit status 1 if a target is missed.

uv run python -m benchmarks.speed [TAU2]

TAU2 is the folder that holds τ²-bench's retail/ and airline/; by default ../shared/tau2.
"""

import gc
import hashlib
import json
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median

from domains.kit import Domain, load_domain
from support.timing import cost_of, load, row
from task_format import Task, read_tasks
from validation.checking import check_task
from validation.replay import replay

RUNS = 3
_CUSTOMERS_OWN = ("users", "orders", "reservations")


def seconds(run: Callable[[], object]) -> float:
    """Of CPU. For one thread that never waits it is the time by the clock, less what other programs take."""
    start = time.process_time()
    run()
    return time.process_time() - start


def baseline(db: Path) -> str:
    """The least that building a fresh environment and hashing the whole database can cost."""
    with db.open() as stream:
        return hashlib.sha256(json.dumps(json.load(stream), sort_keys=True).encode()).hexdigest()


def end_state(task: Task, domain: Domain) -> str:
    return hashlib.sha256(domain.fingerprint(replay(task, domain).end).encode()).hexdigest()


def enlarged(db: Path, file: Path) -> Path:
    """With nine more copies of every customer and of what they own, under other ids and names."""
    data = json.loads(db.read_text())
    own = {table: data[table] for table in _CUSTOMERS_OWN if table in data}
    ids, text = {id for rows in own.values() for id in rows}, json.dumps(own)

    def renamed(mark: str, match: re.Match[str]) -> str:
        return f'{match[1] or ""}"{match[2]}{mark * bool(match[1] or match[2] in ids)}"'

    for mark in "ABCDEFGHI":
        copy = re.sub(r'("(?:email|last_name)": )?"([^"]*)"', partial(renamed, mark), text)
        for table, rows in json.loads(copy).items():
            data[table] |= rows
    file.write_text(json.dumps(data))
    return file


def check_times(name: str, folder: Path, db: Path) -> dict[str, tuple[float, str]]:
    """Each task's time and verdict. The data is loaded, and one task is checked first for the imports."""
    domain, (first, *rest) = load_domain(f"tau2-{name}", db), read_tasks(folder / name / "tasks.json").tasks
    check_task(first, domain)
    gc.freeze()  # As `goldsmith check` does.
    found = {}
    for task in (first, *rest):
        start = time.process_time()
        verdict = check_task(task, domain).verdict
        found[f"{name} {task.id}"] = (time.process_time() - start, verdict)
    return found


def in_a_new_process(folder: Path, data: dict[str, Path]) -> dict[str, tuple[float, str]]:
    """So that nothing is remembered from an earlier pass."""
    with get_context("spawn").Pool(1) as pool:
        return {k: v for name, db in data.items() for k, v in pool.apply(check_times, (name, folder, db)).items()}


def whole_processes(folder: Path) -> Iterator[bool]:
    db, file = folder / "retail/db.json", folder / "retail/tasks.json"
    tasks = read_tasks(file).tasks
    cost_of("check", file, "--json")  # Writes the bytecode.
    helped = sorted(cost_of("--help") for _ in range(RUNS))[RUNS // 2]
    yield row("goldsmith --help", str(helped), "under 0.3 s", helped.seconds < 0.3)

    # In turns, so that a change of load falls on both.
    turns = [
        (median(seconds(partial(baseline, db)) for _ in range(9)), cost_of("check", file, "--json"))
        for _ in range(RUNS)
    ]
    each, whole = median(one for one, _ in turns), sorted(cost for _, cost in turns)[RUNS // 2]
    print(f"{'baseline':<34} {each * 1000:.1f} ms a task, {each * len(tasks):.2f} s for {len(tasks)}")
    ratio = each * len(tasks) / whole.seconds
    yield row("goldsmith check, τ² retail", f"{whole}: {ratio:.2f} times faster", "1.5", ratio >= 1.5)
    alone = sorted(cost_of("check", file, "--json", "--cores", 1) for _ in range(3))[1]
    print(f"{'  with --cores 1':<34} {alone}: {each * len(tasks) / alone.seconds:.2f} times faster")


def single_tasks(folder: Path, scratch: Path) -> Iterator[bool]:
    db, tasks = folder / "retail/db.json", read_tasks(folder / "retail/tasks.json").tasks
    each = median(seconds(partial(baseline, db)) for _ in range(9))
    domain = load_domain("tau2-retail", db)
    domain.start  # noqa: B018
    ours = median(mean(seconds(partial(end_state, task, domain)) for task in tasks) for _ in range(RUNS))
    yield row(
        "replay and end state", f"{ours * 1000:.3f} ms: {each / ours:.0f} times faster", "100", each / ours >= 100
    )

    data = {name: folder / name / "db.json" for name in ("retail", "airline")}
    small = in_a_new_process(folder, data)
    large = in_a_new_process(folder, {name: enlarged(db, scratch / f"{name}.json") for name, db in data.items()})
    times, slowest = [one for one, _ in small.values()], max(small, key=small.__getitem__)
    middle, worst = median(times), max(times)
    yield row(f"check of one of {len(times)}, median", f"{middle * 1000:.1f} ms", "under 50 ms", middle < 0.05)
    yield row("  worst", f"{worst * 1000:.0f} ms ({slowest})", "under 1 s", worst < 1)
    growth = sum(one for one, _ in large.values()) / sum(times)
    same = sum(large[task][1] == verdict for task, (_, verdict) in small.items())
    yield row(
        "  with ten times the customers", f"{growth:.2f} times as long ({same} same verdicts)", "1.5", growth <= 1.5
    )


def main() -> int:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent.parent / "shared" / "tau2"
    if not (folder / "retail/tasks.json").is_file():
        sys.exit(f"There is no retail/tasks.json in {folder}. Name the folder of τ²-bench's domains.")
    print(load())
    with tempfile.TemporaryDirectory() as scratch:
        met = [*whole_processes(folder), *single_tasks(folder, Path(scratch))]
    print(load())
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
