"""Today's code and the last release's, each served by its own Python, to be measured side by side."""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from support.paths import ROOT

LAST_RELEASE = "4fe5bcb"
_SECONDS_TO_START = 120
_IDLE_CPU_A_SECOND = 0.06


@dataclass(frozen=True)
class Checkout:
    """A checkout is one version of Goldsmith, and a Python that has it installed."""

    name: str
    folder: Path
    python: Path

    def start(self, *arguments: object, **more) -> psutil.Popen:
        """Start its Python. Like an installed Goldsmith, it keeps its bytecode."""
        unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH", "GOLDSMITH_DATABASE_URL")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        return psutil.Popen([self.python, "-P", *map(str, arguments)], env=environment, **more)


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Popen
    log: Path

    def cpu_seconds(self) -> float:
        """Return the CPU that the server has used, with that of every process under it, running or ended."""
        total = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                used = process.cpu_times()
                total += used.user + used.system + used.children_user + used.children_system
        return total

    def wait_until_quiet(self) -> None:
        """Wait for the worker to finish starting, and for any checks that it has found to do."""
        while True:
            before = self.cpu_seconds()
            time.sleep(1)
            is_running = any(child.status() == psutil.STATUS_RUNNING for child in self.process.children())
            if not is_running and self.cpu_seconds() - before < _IDLE_CPU_A_SECOND:
                return


def add_release_option(parser: argparse.ArgumentParser) -> None:
    about = "where to unpack and install the last release; if it is there already, it is used as it is"
    default = Path(tempfile.gettempdir(), f"goldsmith-{LAST_RELEASE}-{os.getuid()}")
    parser.add_argument("--release", type=Path, default=default, metavar="FOLDER", help=about)


def both_checkouts(release_folder: Path) -> list[Checkout]:
    """Return the last release, taken from git and installed by its own lock file, and then today's code."""
    if not (release_folder / "uv.lock").is_file():
        release_folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x"], cwd=release_folder, input=archive.stdout, check=True)
    python = release_folder.absolute() / ".venv" / "bin" / "python"
    if not python.exists():
        command = ["uv", "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
        subprocess.run(command, cwd=release_folder, check=True)
    return [Checkout("last release", release_folder, python), Checkout("today", ROOT, Path(sys.executable))]


@contextmanager
def served(checkout: Checkout, workspace: Path) -> Iterator[Server]:
    """Run `goldsmith serve`, and yield as soon as it takes connections."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = Path(f"{workspace}.log")
    command = ["-m", "goldsmith", "serve", "--no-browser", "--port", port, "--workspace", workspace]
    with log.open("w") as output:
        process = checkout.start(*command, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + _SECONDS_TO_START
        while "Goldsmith is at" not in log.read_text() or not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The server of {checkout.name} did not start:\n{log.read_text()}")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", process, log)
    finally:
        process.terminate()
        try:
            process.wait(20)
        except psutil.TimeoutExpired:
            process.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
