"""`goldsmith check` on many tasks from JSON Lines. Exit status 1 if a target is missed.

uv run python -m benchmarks.scale [cores] [size] [--tasks N] [--light]

cores: every core against one, on N tasks. size: ten times N against N, on every core.
The tasks are the starter tasks over and over, each with an id and a persona of its own. With --light, they are
one look-up and one write each, in the small domain of lamps that the tests use.
"""

import argparse
import json
import sys
import tempfile
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from support.review_queue import office
from support.timing import Cost, cost_of, load, row


def write_tasks(file: Path, number: int, light: bool) -> str:
    if light:
        tasks = [office.task(lamp=lamp, colour=colour) for lamp in ("L100", "L200") for colour in ("red", "blue")]
    else:
        tasks = [task for task in read_expanded(STARTER_FOLDER).tasks if not task.after]
    with file.open("w") as stream:
        for n, task in enumerate(islice(cycle(task.to_json() for task in tasks), number)):
            persona = f"{task['prompt'].get('persona', '')} You are caller {n}."
            print(json.dumps(task | {"id": f"task-{n}", "prompt": task["prompt"] | {"persona": persona}}), file=stream)
    return f"{len(tasks)} tasks of {', '.join(sorted({task.domain for task in tasks}))}"


def checking(number: int, light: bool, *flags: object) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        # In another process, since a child's peak memory starts at its parent's.
        with get_context("spawn").Pool(1) as maker:
            source = maker.apply(write_tasks, (file := Path(scratch, "tasks.jsonl"), number, light))
        domain = ["--domain", office.LAMPS] if light else []
        cost = cost_of("check", file, "--json", *flags, *domain, add_workers=True)
    print(
        f"{number:,} tasks from {source} {' '.join(map(str, flags))}: {cost}, {cost.megabytes} MB ({load()})",
        flush=True,
    )
    return cost


def main() -> int:
    parser = argparse.ArgumentParser(description="Time goldsmith check on many tasks.")
    parser.add_argument("rows", nargs="*", metavar="cores|size")
    parser.add_argument("--tasks", type=int, default=10_000)
    parser.add_argument("--light", action="store_true")
    options = parser.parse_args()
    if not (rows := set(options.rows or ("cores", "size"))) <= {"cores", "size"}:
        parser.error("the rows are cores and size")
    checking(100, options.light)  # Writes the bytecode.
    usual, met = checking(options.tasks, options.light), []
    if "cores" in rows:
        ratio = checking(options.tasks, options.light, "--cores", 1).seconds / usual.seconds
        met.append(row("every core against one", f"{ratio:.2f} times faster", "1.7 on two", ratio >= 1.7))
    if "size" in rows:
        large = checking(10 * options.tasks, options.light)
        ratio = large.seconds / usual.seconds
        met.append(row("ten times the tasks", f"{ratio:.2f} times as long", "at most 11", ratio <= 11))
        met.append(row("  memory", f"{large.megabytes} MB", "under 1 GB", large.megabytes < 1000))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
