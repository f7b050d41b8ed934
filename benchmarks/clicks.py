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
from itertools import islice
from pathlib import Path
from statistics import mean

from support.load.checkouts import Server, add_release_option, both_checkouts, served
from support.load.people import EDITS, at_work, make_team
from support.timing import load, row

PEOPLE = 4
WARMING_CLICKS, TIMED_CLICKS = 11, 22
"""These are each person's. An author's round has 11 clicks, and the first round does the imports."""
SECONDS_AFTER_AN_EDIT = 1
PAGES = {"author": "the editor", "reviewer": "review"}
Costs = dict[str, dict[str, list[float]]]
"""These are the CPU seconds of each click, by role and then by the click's name."""


async def measure(server: Server, team: list[dict[str, str]]) -> Costs:
    costs: Costs = {role: defaultdict(list) for role in PAGES}
    for person in team:
        tab, clicks = await at_work(server.url, person)
        for _, click in islice(clicks, WARMING_CLICKS):
            await click
        await asyncio.sleep(SECONDS_AFTER_AN_EDIT)
        for name, click in islice(clicks, TIMED_CLICKS):
            before = server.cpu_seconds()
            await click
            if name in EDITS:
                await asyncio.sleep(SECONDS_AFTER_AN_EDIT)
            costs[person["role"]][name].append(server.cpu_seconds() - before)
        await tab.close()
    return costs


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
    costs = []
    for checkout in both_checkouts(options.release):
        with tempfile.TemporaryDirectory() as folder:
            workspace = Path(folder, "workspace")
            team = make_team(checkout, workspace, PEOPLE)
            with served(checkout, workspace) as server:
                costs.append(asyncio.run(measure(server, team)))
    old, new = costs
    met = [compare(role, old[role], new[role]) for role in PAGES]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
