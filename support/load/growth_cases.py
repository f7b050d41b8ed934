"""Timing one kind of work at a size and at ten times that size, for `benchmarks/growth.py`.

The last release runs this file too, so it keeps to what both versions have. It prints a line of JSON for each size,
and is ended by the system if one run takes more CPU time than it is allowed. Each run has ids and words of its own, so
that no cache helps.
"""

import gc
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean

from goldsmith import Call, Episode, Task, Turn, check_task, load_domain

try:
    from goldsmith import grade
except ImportError:  # In the last release it was not public, and it did less: it named nobody's fault.
    from validation.grading.grader import grade

MOST_SAMPLES = 3
SHORTEST_SAMPLE_SECONDS = 0.5
"""Quick work is repeated for this long, or its least time would be that of a lucky moment."""
SECONDS_WORTH_REPEATING = 4
Work = Callable[[], str]
"""Work is what is timed. It returns a word on how it ended."""
_numbers = count(100_000)


def painting(id: str, numbers: range, after: str | None = None) -> Task:
    """Return a task that paints these lamps."""
    lamps = [f"L{1000 + number}" for number in numbers]
    fields = {
        "id": id,
        "domain": "lamps",
        "prompt": {"request": " ".join(f"Paint lamp {lamp} red." for lamp in lamps), "persona": f"You are {id}."},
        "golden": [{"tool": "paint", "arguments": {"lamp_id": lamp, "colour": "red"}} for lamp in lamps],
        "setup": [{"after": after}] if after else [],
    }
    return Task.model_validate(fields)


def chain_of(size: int) -> dict[str, Task]:
    """Return this many tasks, each of which starts after the one before."""
    tasks, after = {}, None
    for number in range(size):
        id = f"t{next(_numbers)}"
        tasks[id] = painting(id, range(number, number + 1), after)
        after = id
    return tasks


def writes(folder: Path, size: int) -> Work:
    """Return the check of one task with this many writes."""
    task, domain = painting(f"t{next(_numbers)}", range(size)), load_domain(folder / "lamps")

    def check() -> str:
        report = check_task(task, domain)
        return f"{report.verdict}, search: {report.searched.ended}"

    return check


def chain(folder: Path, size: int) -> Work:
    """Return the check of every task in a chain."""
    tasks, domain = chain_of(size), load_domain(folder / "lamps")

    def check_all() -> str:
        for task in tasks.values():
            check_task(task, domain, tasks)
        return ""

    return check_all


def chain_by_command(folder: Path, size: int) -> Work:
    """Return a whole `goldsmith check` of a chain, its start included."""
    file = folder / "chain.jsonl"
    file.write_text("".join(json.dumps(task.to_json()) + "\n" for task in chain_of(size).values()))
    command = [sys.executable, "-P", "-m", "goldsmith", "check", file, "--domain", folder / "lamps", "--cores", "1"]

    def run() -> str:
        environment = {**os.environ, "GOLDSMITH_CACHE": str(folder / f"cache-{os.getpid()}")}
        subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
        return ""

    return run


def chatting(sample: dict, number: int) -> list[Turn]:
    """Return a round in which the agent looks something up and claims success."""
    claim = Turn("agent", f"I have cancelled it, for ${number}. Shall I go ahead?")
    return [Turn("agent", calls=(Call(*sample["look"]),)), claim, Turn("customer", f"Yes, ticket {number}.")]


def writing(sample: dict, number: int) -> list[Turn]:
    """Return a round in which the agent proposes a change, gets a yes, makes it and reports it."""
    address = {**sample["address"], "address1": f"{number} Elm Street"}
    return [
        Turn("agent", f"I will change your address to {address['address1']}. Shall I go ahead?"),
        Turn("customer", "Yes."),
        Turn("agent", calls=(Call("modify_user_address", {"user_id": sample["customer"], **address}),)),
        Turn("agent", f"Your address has been changed to {address['address1']}."),
    ]


def conversation(one_round: Callable[[dict, int], list[Turn]], is_verified: bool, folder: Path, size: int) -> Work:
    """Return the grading of a conversation that repeats one round until it has this many turns."""
    sample = json.loads((folder / "sample.json").read_text())
    task, domain = Task.model_validate(sample["task"]), load_domain("retail")
    turns = [Turn("customer", sample["hello"])]
    if is_verified:
        turns.append(Turn("agent", calls=(Call(*sample["find"]),)))
    while len(turns) < size:
        turns += one_round(sample, next(_numbers))

    def grade_it() -> str:
        grade(task, domain, Episode(task.id, tuple(turns)))
        return ""

    return grade_it


CASES: dict[str, Callable[[Path, int], Work]] = {
    "writes in a task": writes,
    "tasks in a chain": chain,
    "tasks in a chain, by the command": chain_by_command,
    "turns of chat": partial(conversation, chatting, True),
    "turns of chat, never verified": partial(conversation, chatting, False),
    "turns with writes": partial(conversation, writing, True),
    "turns with writes, never verified": partial(conversation, writing, False),
}


def cpu_seconds() -> float:
    """Return the CPU time of this process and of those that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def least_time(prepare: Callable[[], Work], most_seconds: float) -> tuple[float, str]:
    """Return the CPU time of the work in the quickest of a few samples, and how it ended."""
    samples: list[float] = []
    while len(samples) < MOST_SAMPLES and sum(samples) < SECONDS_WORTH_REPEATING:
        times: list[float] = []
        while sum(times) < SHORTEST_SAMPLE_SECONDS:
            work = prepare()
            signal.setitimer(signal.ITIMER_PROF, most_seconds)
            started = cpu_seconds()
            ending = work()
            times.append(cpu_seconds() - started)
            signal.setitimer(signal.ITIMER_PROF, 0)
        samples.append(mean(times))
        gc.collect()
    return min(samples), ending


if __name__ == "__main__":
    case, folder, size, most_seconds = CASES[sys.argv[1]], Path(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])
    gc.set_threshold(100_000, 20, 100)  # As the commands do.
    case(folder, 2)()  # Loading and first uses are not timed.
    for each in (size, 10 * size):
        print(json.dumps(least_time(partial(case, folder, each), most_seconds)), flush=True)
