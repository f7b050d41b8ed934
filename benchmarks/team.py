"""How long a click takes while a whole team works at once, today and in the last release.

uv run python -m benchmarks.team [--people N] [--seconds N] [--release FOLDER]

Each person is signed in to an account of their own, over a real connection. Half write and half review, making the
clicks of `support/load/people.py`. Each waits for the answer to a click, and then 5 to 10 seconds. A click's time runs
from sending it to the last message of the answer. Exit status 1 if today's median misses its target, or a click fails.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from websockets.exceptions import WebSocketException

from support.load.checkouts import Server, add_release_option, both_checkouts, served
from support.load.people import CLICKS_IN_A_ROUND, Click, at_work, make_team
from support.load.tabs import PageError
from support.timing import load, row

PAUSE_SECONDS = (5, 10)
TARGET_SECONDS = 0.3


@dataclass
class Results:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    cores: float = 0
    """The server's processes kept this many cores busy."""

    def __str__(self) -> str:
        slow = quantiles(self.seconds, n=20)[-1]
        times = f"median {median(self.seconds):.2f} s, 95% within {slow:.2f} s"
        return f"{times}; {len(self.seconds)} clicks, {len(self.errors)} errors, {self.cores:.2f} cores"


async def work(clicks: Iterator[Click], chance: random.Random, until: float, results: Results) -> None:
    pause = chance.uniform(0, max(PAUSE_SECONDS))
    try:
        while time.monotonic() + pause < until:
            await asyncio.sleep(pause)
            _, click = next(clicks)
            began = time.monotonic()
            await click
            results.seconds.append(time.monotonic() - began)
            pause = chance.uniform(*PAUSE_SECONDS)
    except (PageError, TimeoutError, WebSocketException) as error:
        results.errors.append(repr(error))


async def measure(server: Server, team: list[dict[str, str]], seconds: float) -> Results:
    results, tabs, everyones_clicks = Results(), [], []
    for number, person in enumerate(team):
        tab, clicks = await at_work(server.url, person)
        # People start at different points of their rounds, so that even a short run has every kind of click.
        for _, click in islice(clicks, number // 2 % CLICKS_IN_A_ROUND[person["role"]]):
            await click
        tabs.append(tab)
        everyones_clicks.append(clicks)
    await asyncio.to_thread(server.wait_until_quiet)
    began, cpu_before = time.monotonic(), server.cpu_seconds()
    async with asyncio.TaskGroup() as group:
        for seed, clicks in enumerate(everyones_clicks):
            group.create_task(work(clicks, random.Random(seed), began + seconds, results))
    results.cores = (server.cpu_seconds() - cpu_before) / (time.monotonic() - began)
    for tab in tabs:
        await tab.close()
    if "Traceback" in server.log.read_text():
        results.errors.append(server.log.read_text())
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the clicks of a team that works at once.")
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=45)
    add_release_option(parser)
    options = parser.parse_args()
    print(load())
    measured = []
    for checkout in both_checkouts(options.release):
        with tempfile.TemporaryDirectory() as folder:
            workspace = Path(folder, "workspace")
            team = make_team(checkout, workspace, options.people)
            with served(checkout, workspace) as server:
                measured.append(asyncio.run(measure(server, team, options.seconds)))
        for error in measured[-1].errors:
            print(f"  {checkout.name}: {error}")
    old, new = measured
    print(f"{f'{options.people} people, last release':<34} {old}")
    met = median(new.seconds) < TARGET_SECONDS and not new.errors
    return int(not row(f"{options.people} people, today", str(new), f"under {TARGET_SECONDS} s, no error", met))


if __name__ == "__main__":
    sys.exit(main())
