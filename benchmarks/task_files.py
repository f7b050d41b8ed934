"""Time and peak memory of reading task files: one past each stated limit, and a large JSON Lines file.

uv run python -m benchmarks.task_files [TASKS] [COMMAND...]

The commands are convert and replay unless named; check takes far longer.
"""

import json
import sys
import tempfile
from itertools import cycle, islice
from multiprocessing import Pool
from pathlib import Path

from support.task_format import past_limits
from support.timing import cost_of
from task_format import read_tasks

STARTERS = Path(__file__).parent.parent / "data" / "banking"


def measure(label: str, status: int, *arguments: object) -> None:
    cost = cost_of(*arguments, statuses=(status,))
    print(f"{label:<28} {cost}, {cost.megabytes} MB", flush=True)


def main(number: int, commands: list[str]) -> None:
    # Files are made in another process, since a child's peak memory starts at its parent's.
    with tempfile.TemporaryDirectory() as scratch, Pool(1) as maker:
        folder = Path(scratch)
        measure("start-up alone", 2, "check", folder / "absent.yaml")
        for name in past_limits.FILES:
            measure(name, 2, "check", maker.apply(past_limits.write, (name, folder)))
        starters = [task.to_json() for task in read_tasks(STARTERS).tasks]
        with (file := folder / "tasks.jsonl").open("w") as stream:
            for n, task in enumerate(islice(cycle(starters), number)):
                print(json.dumps(task | {"id": f"task-{n}"}), file=stream)
        for command in commands:
            rest = [folder / "out.jsonl"] if command == "convert" else ["--json"]
            measure(f"{command} {number:,} tasks", 0, command, file, *rest)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000, sys.argv[2:] or ["convert", "replay"])
