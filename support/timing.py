"""Timing a whole `goldsmith` process, with no kept results. For Linux and macOS."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

GOLDSMITH = Path(sys.executable).with_name("goldsmith")
_BYTECODE = Path(tempfile.gettempdir(), f"goldsmith-benchmark-bytecode-{os.getuid()}")


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu: float
    """Its workers' included."""
    megabytes: int
    """At the peak. With `add_workers`, the sum over its processes, shared pages counted in each; else the largest."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s of CPU"


def cost_of(*arguments: object, statuses: tuple[int, ...] = (0, 1), add_workers: bool = False) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "GOLDSMITH_CACHE": cache}
        if environment.pop("PYTHONDONTWRITEBYTECODE", None):  # An installed Goldsmith has its bytecode.
            environment["PYTHONPYCACHEPREFIX"] = str(_BYTECODE)
        start, peak, quiet = time.perf_counter(), 0, subprocess.DEVNULL
        process = psutil.Popen([GOLDSMITH, *map(str, arguments)], stdout=quiet, stderr=quiet, env=environment)
        while not (ended := os.wait4(process.pid, os.WNOHANG * add_workers))[0]:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children())))
            time.sleep(0.05)
        seconds, (_, status, usage) = time.perf_counter() - start, ended
    if (code := os.waitstatus_to_exitcode(status)) not in statuses:
        sys.exit(f"goldsmith {' '.join(map(str, arguments))}: exit status {code}")
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(peak, largest) >> 20)


def load() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"


def row(label: str, figure: str, target: str, met: bool) -> bool:
    print(f"{label:<34} {figure}  [target: {target}; {'met' if met else 'MISSED'}]", flush=True)
    return met
