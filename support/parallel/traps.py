"""A domain of a user's own, whose look-up notes each task that it serves, and can kill or hold the process."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from support.review_queue.office import LAMPS, task

TASKS = 30
_TOOL = '''
import os, signal, sys, time
from pathlib import Path
from goldsmith import tool

@tool("read")
def ring(db, bell: str):
    """Ring a bell."""
    folder = Path({folder!r})
    (folder / "rung" / bell).touch()
    if (trap := folder / f"{{bell}}.trap").exists():
        kind = trap.read_text()
        if kind == "once":
            trap.unlink()
        while kind == "hold" and trap.exists():
            time.sleep(0.05)
        if kind == "exit":
            sys.exit(0)
        if kind == "quit":
            os._exit(0)
        if kind == "stuck":  # As in a C function, where no signal is handled.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            time.sleep(600)
        if kind != "hold":
            os.kill(os.getpid(), 9)
    return "Ding."
'''


class Shop:
    def __init__(self, folder):
        self.folder, self.file, self.domain = folder, folder / "tasks.jsonl", folder / "shop"
        (folder / "rung").mkdir()
        shutil.copytree(LAMPS, folder / "lamps")
        self.domain.mkdir()
        (self.domain / "domain.toml").write_text('name = "shop"\nextends = "../lamps"\n')
        (self.domain / "tools.py").write_text(_TOOL.format(folder=str(folder)))
        kinds = [{}, {"colour": "gold"}, {"lamp": "L300"}, {"lamp": "L200", "setup": [{"after": "t0"}]}]
        self.tasks = [self.task(f"t{n}", **kinds[n % len(kinds)]) for n in range(TASKS)]
        self.save()

    def task(self, id, **more):
        made = task(id, domain="shop", **more)
        ring = made.golden[0].model_copy(update={"tool": "ring", "arguments": {"bell": id}})
        return made.model_copy(update={"golden": (ring, *made.golden)})

    def save(self):
        self.file.write_text("".join(json.dumps(one.to_json()) + "\n" for one in self.tasks))

    def trap(self, id, kind):
        (file := self.folder / f"{id}.trap").write_text(kind)
        return file

    def rung(self):
        """The tasks that were replayed since the last call, in any process."""
        bells = list((self.folder / "rung").iterdir())
        for bell in bells:
            bell.unlink()
        return {bell.name for bell in bells}

    def check(self, *flags):
        return ["check", self.file, "--domain", self.domain, "--json", *flags]


@contextmanager
def killed_after(*arguments):
    """Runs a command, and kills it, and not its children, at the end. Its pipe closes only when they are gone too."""
    command = [Path(sys.executable).with_name("goldsmith"), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            yield process
        finally:
            process.kill()
            process.communicate(timeout=120)


def wait_until(holds):
    deadline = time.monotonic() + 240
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Unpicklable(Exception):
    """Pickle makes an exception again from `args`, which here lack one."""

    def __init__(self, first, second):
        super().__init__(first)


def raise_unpicklable(domain, item):
    raise Unpicklable(1, 2)


def return_unpicklable(domain, item):
    return Unpicklable(1, 2)
