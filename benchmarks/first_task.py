"""From `goldsmith serve` in an empty workspace to the first task open in Chromium, today and in the last release.

uv run python -m benchmarks.first_task [--release FOLDER]

The browser is already running, with nothing in its cache. It opens the address as soon as the server takes
connections, and clicks the first task as soon as one is listed. The clock stops when the editor shows the prompt and
the checks. The versions take turns, after one start each that compiles their bytecode. Exit status 1 on a miss.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from support.browser.workbench import PATIENCE, chromium
from support.load.checkouts import Checkout, add_release_option, both_checkouts, served
from support.timing import load, row

RUNS = 3


class Start(NamedTuple):
    """These are the seconds until each step of one start, and the CPU that the server's processes used in all."""

    listening: float
    listed: float
    opened: float
    cpu: float

    def __str__(self) -> str:
        steps = f"listening at {self.listening:.1f} s, tasks listed at {self.listed:.1f} s"
        return f"{self.opened:.1f} s ({steps}; {self.cpu:.1f} s of CPU)"


def start(checkout: Checkout, browser: Browser) -> Start:
    with tempfile.TemporaryDirectory() as folder, browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()

        def wait_for(selector: str) -> float:
            # Playwright's own waiting looks less and less often, which would add up to half a second to each step.
            page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling=20)
            return time.monotonic() - began

        began = time.monotonic()
        with served(checkout, Path(folder, "workspace")) as server:
            listening = time.monotonic() - began
            page.goto(server.url, wait_until="commit")
            listed = wait_for(".st-key-gs-tasks a")
            page.evaluate("document.querySelector('.st-key-gs-tasks a').click()")
            wait_for(".st-key-gs-prompt textarea")
            opened = wait_for(".st-key-gs-aside .gs-text")
            return Start(listening, listed, opened, server.cpu_seconds())


def main() -> int:
    parser = argparse.ArgumentParser(description="Time a newcomer's first start.")
    add_release_option(parser)
    checkouts = both_checkouts(parser.parse_args().release)
    print(load())
    with chromium() as browser:
        turns = [[start(checkout, browser) for checkout in checkouts] for _ in range(1 + RUNS)]
    old, new = (Start(*map(median, zip(*starts, strict=True))) for starts in zip(*turns[1:], strict=True))
    print(f"{'First task open, last release':<34} {old}")
    figure = f"{new}, {new.opened / old.opened:.2f} of it"
    return int(not row("First task open, today", figure, "a third", new.opened <= old.opened / 3))


if __name__ == "__main__":
    sys.exit(main())
