"""The server's CPU for a click in the editor and in review, today and in the last release.

uv run python -m benchmarks.clicks [--release FOLDER]

Two authors and two reviewers make the clicks of `support/load/people.py`, one at a time, over real connections. The
CPU is that of the server and of every process under it. After an edit it includes the next second, in which the
background worker checks the task. Exit status 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import mean

from support.load.checkouts import Server, add_release_option, both_checkouts, served
from support.load.people import EDITS, Click, at_work, make_team
from support.timing import load, row

PEOPLE = 4
WARMING_CLICKS = {"author": 11, "reviewer": 33}
"""Each person first makes these, by which time the server has done its imports and loaded every domain."""
TIMED_CLICKS = 22
SECONDS_AFTER_AN_EDIT = 1
PAGES = {"author": "the editor", "reviewer": "review"}
Costs = dict[str, dict[str, list[float]]]
"""These are the CPU seconds of each click, by role and then by the click's name."""


@dataclass
class Side:
    """A side is one version's server, its people, and what their clicks have cost."""

    server: Server
    team: list[dict[str, str]]
    clicks: list[Iterator[Click]] = field(default_factory=list)
    costs: Costs = field(default_factory=lambda: {role: defaultdict(list) for role in PAGES})

    async def warm_up(self) -> None:
        for person in self.team:
            _, clicks = await at_work(self.server.url, person)
            for _, click in islice(clicks, WARMING_CLICKS[person["role"]]):
                await click
            self.clicks.append(clicks)
        await asyncio.to_thread(self.server.wait_until_quiet)

    async def time_a_click(self, person: int) -> None:
        name, click = next(self.clicks[person])
        before = self.server.cpu_seconds()
        await click
        if name in EDITS:
            await asyncio.sleep(SECONDS_AFTER_AN_EDIT)
        self.costs[self.team[person]["role"]][name].append(self.server.cpu_seconds() - before)


async def measure(sides: list[Side]) -> None:
    for side in sides:
        await side.warm_up()
    for person in range(PEOPLE):
        for _ in range(TIMED_CLICKS):
            for side in sides:  # In turns, so that a change in the machine's speed meets both alike.
                await side.time_a_click(person)


def compare(role: str, old: dict[str, list[float]], new: dict[str, list[float]]) -> bool:
    """Print each click's cost, and the mean. Both means weigh the clicks alike, as often as they were made today."""
    for name in new:
        print(f"  {name:<32} {mean(new[name]):.3f} s against {mean(old[name]):.3f} s, {len(new[name])} clicks")
    made = [name for name in new for _ in new[name]]
    before, now = (mean(mean(costs[name]) for name in made) for costs in (old, new))
    figure = f"{now:.3f} s against {before:.3f} s, {now / before:.2f} of it"
    return row(f"CPU for a click in {PAGES[role]}", figure, "a third", now <= before / 3)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the server's CPU for a click.")
    add_release_option(parser)
    options = parser.parse_args()
    print(load())
    sides = []
    with ExitStack() as running:
        for checkout in both_checkouts(options.release):
            workspace = Path(running.enter_context(tempfile.TemporaryDirectory()), "workspace")
            team = make_team(checkout, workspace, PEOPLE)
            sides.append(Side(running.enter_context(served(checkout, workspace)), team))
        asyncio.run(measure(sides))
    old, new = (side.costs for side in sides)
    met = [compare(role, old[role], new[role]) for role in PAGES]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
