"""Pythons to wrap domains from: the real τ²-bench's, and this one with a stand-in for τ²."""

import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from authoring.wrapping import wrap_domain

HERE = Path(__file__).parent
KENNEL = HERE / "kennel"
CLOCK = datetime(2031, 3, 4, 9, 30)


def real_python():
    """Return the Python that has τ²-bench, or skip the test."""
    if not (python := os.environ.get("GOLDSMITH_TEST_TAU2")):
        pytest.skip("GOLDSMITH_TEST_TAU2 does not name a Python that has τ²-bench")
    return python


def wrap_kennel(folder, real=False, source=KENNEL, **keywords):
    """Wrap the kennel. Its PYTHONPATH is set only meanwhile, as it would be for one command."""
    paths = [source] if real else [source, HERE / "stand_in"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.pathsep.join(map(str, paths)))
        return wrap_domain(folder, "kennel", real_python() if real else sys.executable, **{"clock": CLOCK, **keywords})


def played_in_tau2(domain, folder, tasks=None):
    """Return, by task, what τ²-bench itself makes of the golden paths of its own tasks or of these."""
    command = [real_python(), HERE / "in_tau2.py", domain, folder / "played.json"]
    if tasks is not None:
        (folder / "exported.json").write_text(json.dumps(tasks), "utf-8")
        command.append(folder / "exported.json")
    variables = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LOGURU_LEVEL": "ERROR", "PYTHONPATH": str(KENNEL)}
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads((folder / "played.json").read_text("utf-8"))
