"""How the time to check grows with the writes in a task, and with the tasks in a chain that follow each other.

    uv run python -m benchmarks.growth

Ten times the size should take at most twelve times as long. Each figure is the least CPU time of a few runs.
"""

import gc
import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from domains.kit import Domain, load_domain
from goldsmith.cli.gc_tuning import collect_seldom
from task_format import Task
from validation.checking import check_task

LAMPS = 600
RUNS = 3
TOOLS = '''
from typing import Annotated, Literal

from goldsmith import Ref, tool

LampId = Annotated[str, Ref("lamps")]


@tool("read")
def get_lamp(db, lamp_id: LampId):
    """Look at a lamp."""
    return db.lamps[lamp_id]


@tool("write")
def paint(db, lamp_id: LampId, colour: Literal["red", "blue", "gold"]):
    """Paint a lamp."""
    db.lamps.edit(lamp_id).colour = colour
'''


def lamp_id(number: int) -> str:
    """Return the id of a lamp."""
    return f"L{1000 + number}"


def lamp_domain(folder: Path) -> Domain:
    """Write a domain of lamps that can be painted into a folder, and return it."""
    lamps = {lamp_id(number): {"lamp_id": lamp_id(number), "colour": "white"} for number in range(LAMPS)}
    (folder / "db.json").write_text(json.dumps({"lamps": lamps}))
    (folder / "domain.toml").write_text('name = "lamps"\nclock = 2026-03-01T12:00:00\n\n[tables.lamps]\n')
    (folder / "policy.md").write_text("# Policy\n\n- [tone.polite] Be polite.\n")
    (folder / "tools.py").write_text(TOOLS)
    return load_domain(folder)


def painting(id: str, numbers: range, after: str | None = None) -> Task:
    """Return a task that paints these lamps."""
    lamps = list(map(lamp_id, numbers))
    fields = {
        "id": id,
        "domain": "lamps",
        "prompt": {"request": " ".join(f"Paint lamp {lamp} red." for lamp in lamps)},
        "golden": [{"tool": "paint", "arguments": {"lamp_id": lamp, "colour": "red"}} for lamp in lamps],
        "setup": [{"after": after}] if after else [],
    }
    return Task.model_validate(fields)


def check_writes(domain: Domain, count: int, run: int) -> str:
    """Check one task of this many writes, and return how its search ended."""
    return check_task(painting(f"run{run}", range(count)), domain).searched.ended


def check_chain(domain: Domain, count: int, run: int) -> str:
    """Check a chain of this many tasks, and return how its last search ended."""
    # Each run has ids of its own, so that it finds nothing in the cache of earlier tasks.
    ids = [f"run{run}-of{count}-{number}" for number in range(count)]
    earlier = [None, *ids]
    tasks = {id: painting(id, range(number, number + 1), earlier[number]) for number, id in enumerate(ids)}
    return [check_task(task, domain, tasks).searched.ended for task in tasks.values()][-1]


def least_time(work: Callable[[int], str]) -> tuple[float, str]:
    """Return the least CPU time that the work takes, and what it returns."""
    times = []
    for run in range(RUNS):
        gc.collect()
        started = time.process_time()
        result = work(run)
        times.append(time.process_time() - started)
    return min(times), result


if __name__ == "__main__":
    collect_seldom()
    with tempfile.TemporaryDirectory() as scratch:
        lamp_shop = lamp_domain(Path(scratch))
        for name, check, size in (
            ("writes", check_writes, 10),
            ("writes", check_writes, 50),
            ("tasks", check_chain, 20),
        ):
            small, _ = least_time(partial(check, lamp_shop, size))
            large, ended = least_time(partial(check, lamp_shop, 10 * size))
            print(
                f"{size} {name}: {small:.2f} s; {10 * size}: {large:.2f} s, "
                f"{large / small:.1f} times as long (search: {ended})"
            )
