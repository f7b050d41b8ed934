"""Running an export in a real harness, which has a Python of its own."""

import os
import subprocess
from pathlib import Path

import pytest

from authoring.templates import read_expanded
from support.paths import ROOT
from support.trials.scripted_server import scripts_of

WITH_DATA = ("retail", "airline", "telecom", "banking", "manufacturing")
"""The built-in domains that ship data."""


def python_of(harness):
    """Return the Python that `GOLDSMITH_TEST_<HARNESS>` names, or skip the test."""
    variable = f"GOLDSMITH_TEST_{harness.upper()}"
    if not os.environ.get(variable):
        pytest.skip(f"{variable} does not name a Python that has {harness}")
    return Path(os.environ[variable])


def environment_for(home, *python_path, **more):
    """Return variables with no key and no setting of the user's, so that nothing but the stand-in can be reached."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "PYTHONPATH": os.pathsep.join(map(str, python_path)),
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "HF_HUB_OFFLINE": "1",
        "GRADIO_ANALYTICS_ENABLED": "False",
        "LOGURU_LEVEL": "ERROR",
        "OPENAI_API_KEY": "stand-in",
        **more,
    }


def run(*command, **options):
    """Run a command that must succeed, and return its output."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout


def starter_tasks(domain):
    """Return a built-in domain's starter tasks, but for those that are faulty on purpose."""
    tasks = read_expanded(ROOT / "data" / domain).tasks
    return [task for task in tasks if not task.metadata.faulty_on_purpose]


def agent_messages(episode):
    """Return the agent's side of an episode as assistant messages."""
    messages = []
    for entry in scripts_of(episode.turns)["agent"]:
        if isinstance(entry, str):
            # The scripted customer hangs up on a message that asks nothing.
            entry = {"content": entry if "?" in entry else f"{entry} Are you with me?"}
        messages.append({"role": "assistant", **entry})
    return messages
