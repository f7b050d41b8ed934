"""How the time grows with the writes in a task, the tasks in a chain and the turns of a conversation.

    uv run python -m benchmarks.growth

Ten times the size should take at most twelve times as long, and a task of 500 writes should get a verdict within 20
seconds. The last release is measured beside today's code, and is stopped after as long. Each figure is the least CPU
time of up to three samples, each of half a second or more. For Linux and macOS.
"""

import argparse
import json
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from support.load import growth_cases
from support.load.checkouts import Checkout, add_release_option, both_checkouts
from support.timing import load, row
from support.trials.chess import CUSTOMER, FIND, HELLO, LOOK, RETAIL, TASK

MOST_TIMES_AS_LONG = 12
MOST_SECONDS = 20
LAMPS = 600
SMALLER_SIZES = [
    ("writes in a task", 10),
    ("writes in a task", 50),
    ("tasks in a chain", 20),
    ("tasks in a chain, by the command", 20),
    ("turns of chat", 200),
    ("turns of chat, never verified", 200),
    ("turns with writes", 200),
    ("turns with writes, never verified", 200),
]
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


def write_inputs(folder: Path) -> None:
    """Write a domain of lamps that can be painted, and what a conversation in the retail domain is made of."""
    domain = folder / "lamps"
    domain.mkdir()
    ids = [f"L{1000 + number}" for number in range(LAMPS)]
    (domain / "db.json").write_text(json.dumps({"lamps": {id: {"lamp_id": id, "colour": "white"} for id in ids}}))
    (domain / "domain.toml").write_text('name = "lamps"\nclock = 2026-03-01T12:00:00\n\n[tables.lamps]\n')
    (domain / "policy.md").write_text("# Policy\n\n- [tone.polite] Be polite.\n")
    (domain / "tools.py").write_text(TOOLS)
    sample = {"task": TASK.to_json(), "customer": CUSTOMER, "hello": HELLO, "find": FIND, "look": LOOK}
    sample["address"] = RETAIL.start.record("users", CUSTOMER).address
    (folder / "sample.json").write_text(json.dumps(sample))


def measured(checkout: Checkout, case: str, folder: Path, size: int) -> tuple[str, bool]:
    """Return the times at a size and at ten times that size, in words, and whether they meet the targets."""
    process = checkout.start(growth_cases.__file__, case, folder, size, MOST_SECONDS, stdout=subprocess.PIPE)
    output, _ = process.communicate()
    if process.returncode not in (0, -signal.SIGPROF):
        sys.exit(f"{checkout.name} failed on {case}.")
    figures = [json.loads(line) for line in output.splitlines()]
    if not figures:
        return f"over {MOST_SECONDS} s at both sizes", False
    small, _ = figures[0]
    if len(figures) == 1:
        return f"{small:.2f} s, then over {MOST_SECONDS} s", False
    large, ending = figures[1]
    words = f"{small:.2f} s, then {large:.2f} s: {large / small:.1f} times"
    if ending:
        words += f" ({ending})"
    return words, large / small <= MOST_TIMES_AS_LONG


def main() -> None:
    """Print both versions' figures for each case, and end with status 1 if today's miss a target."""
    parser = argparse.ArgumentParser(description="How the time grows with the size of the work.")
    add_release_option(parser)
    parser.add_argument("--only", default="", metavar="WORDS", help="only the cases whose names hold these words")
    parser.add_argument("--today", action="store_true", help="leave the last release out")
    options = parser.parse_args()
    release, today = both_checkouts(options.release)
    print(load())
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder)
        for case, size in SMALLER_SIZES:
            if options.only not in case:
                continue
            print(f"{size:,} and {10 * size:,} {case}")
            if not options.today:
                print(f"{'  ' + release.name:<34} {measured(release, case, folder, size)[0]}", flush=True)
            words, is_met = measured(today, case, folder, size)
            all_met &= row(f"  {today.name}", words, f"{MOST_TIMES_AS_LONG} times, {MOST_SECONDS} s", is_met)
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
