"""Running an export in a real harness, which has a Python of its own."""

import os
import subprocess
from pathlib import Path

import pytest

from authoring.templates import read_expanded
from support.paths import ROOT
from support.trials.scripted_server import calls
from validation.grading import Grader
from validation.grading.wrong_agents import scripts
from validation.subject import Subject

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


def agents_by_calls(task, domain, siblings):
    """Return, by name, the scripted agents that an export is tried on. Those that only mislead in words are not."""
    grader = Grader(Subject(task, domain, siblings))
    return {script.name: script.episode for script in scripts(grader) if script.episode}


def agent_messages(episode):
    """Return the agent's side of an episode as assistant messages, which ask the customer for its own calls."""
    messages = []
    for turn in episode.turns:
        if turn.actor == "customer":
            messages += [{"content": f"Could you {call.tool.replace('_', ' ')}?"} for call in turn.calls]
        elif turn.calls:
            messages.append(calls(*((call.tool, dict(call.arguments)) for call in turn.calls)))
        else:
            # The scripted customer hangs up on a message that asks nothing.
            messages.append({"content": turn.text if "?" in turn.text else f"{turn.text} Are you with me?"})
    return [{"role": "assistant", **message} for message in messages]
