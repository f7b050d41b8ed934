"""A throwaway PostgreSQL server, reached through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def programs():
    """The folder of the server's programs, or None."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


@contextmanager
def throwaway_server():
    """Yields a function from a database's name to its URL."""
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="goldsmith-pg-", dir="/tmp") as folder:

        def run(program, *arguments):
            command = [programs() / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True)

        if user:
            shutil.chown(folder, user)
        run("initdb", "-A", "trust", "-U", "goldsmith", "-E", "UTF8", "--no-sync")
        run("pg_ctl", "-o", f"-h '' -k {folder} -p 5432 -c fsync=off", "-l", f"{folder}/log", "-w", "start")
        try:
            yield lambda name: f"postgresql://goldsmith@/{name}?host={folder}&port=5432"
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")
