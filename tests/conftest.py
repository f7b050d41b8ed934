import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).parent.parent.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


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
