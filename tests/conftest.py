import gc
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from goldsmith.cli import main
from support.paths import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

pytest_plugins = ["support.databases", "support.fixtures"]
# Else each command and server that a test starts compiles all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
for name in ("GOLDSMITH_DATABASE_URL", "GOLDSMITH_WORKSPACE", "GOLDSMITH_TAU2_PYTHON"):
    os.environ.pop(name, None)


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects by marker.
def pytest_collection_modifyitems(items):
    """Mark as slow each test that needs a browser, a cluster or PostgreSQL.

    Each worker takes the next file, so the browser's go first, and the two workers end together on small files.
    """
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        on_postgresql = any(isinstance(value, str) and value == "postgresql" for value in parameters)
        if on_postgresql or {"browser", "cluster", "new_database"} & set(item.fixturenames):
            item.add_marker("slow")
    items.sort(key=lambda item: item.path.parent.name != "browser")


def pytest_collection_finish():
    """Spares the collector a walk through every imported library, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def same_main_module():
    """Streamlit leaves its script as `__main__`, which every process that a later test spawns would run."""
    before = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = before


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test touches the user's kept results or settings. A spare process keeps these, so they last the whole run."""
    os.environ["GOLDSMITH_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["GOLDSMITH_CONFIG"] = str(tmp_path_factory.mktemp("settings"))


@pytest.fixture(scope="session")
def shared():
    """The folder of public reference data beside the checkout."""
    if not (SHARED / "tau2").is_dir():
        pytest.skip("τ²-bench's data is not beside the checkout, in ../shared/tau2")
    return SHARED


@pytest.fixture(scope="session")
def goldsmith():
    """Runs the installed command, and returns the finished process."""

    def run(*arguments, **options):
        command = [str(Path(sys.executable).with_name("goldsmith")), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)

    return run


@pytest.fixture(scope="session")
def command():
    """As `goldsmith`, but in this process: for tests that a process of its own would only slow down."""

    def run(*arguments, cwd="."):
        argv, status = ["goldsmith", *map(str, arguments)], 0
        with pytest.MonkeyPatch.context() as patch, chdir(cwd), CliRunner().isolation() as (stdout, stderr, _):
            patch.setattr(sys, "argv", argv)
            try:
                main()
            except SystemExit as stop:
                status = stop.code or 0
            sys.stdout.flush()
            sys.stderr.flush()
            return subprocess.CompletedProcess(argv, status, stdout.getvalue().decode(), stderr.getvalue().decode())

    return run
