"""Time and peak memory of reading task files: one past each stated limit, and a large JSON Lines file.

uv run python -m benchmarks.task_files [TASKS] [COMMAND...]

The commands are convert and replay unless named; check takes far longer.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from multiprocessing import Pool
from pathlib import Path

from task_format import read_tasks
from tests.task_format import past_limits

GOLDSMITH = Path(sys.executable).with_name("goldsmith")
STARTERS = Path(__file__).parent.parent / "data" / "banking"


def measure(label: str, status: int, *arguments: object) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([GOLDSMITH, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ended, usage = os.wait4(process.pid, 0)
    if (code := os.waitstatus_to_exitcode(ended)) != status:
        sys.exit(f"{label}: exit status {code}, not {status}")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{label:<28} {seconds:7.2f} s {cpu:7.2f} s of CPU {usage.ru_maxrss // 1024:5} MB", flush=True)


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
