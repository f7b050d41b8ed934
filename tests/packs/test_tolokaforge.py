"""The export, under tolokaforge's own validator and grader. It needs Python 3.12, so it gets its own environment."""

import json
import os
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

from authoring.templates import read_expanded
from basics.cel import LIBRARY
from domains.kit import load_domain
from packs.exporting import export_pack
from packs.packed_domains import opened
from support.packs.harnesses import agents_by_calls
from support.packs.samples import built
from support.paths import ROOT
from validation.grading import RIGHT

RELEASE = "tolokaforge[dx]==0.33.1"
ADMITTED = ("skips confirmation", "recites every number")
"""The wrong agents that the export says will pass."""


def newer_python(uv):
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    found = subprocess.run([uv, "python", "find", "--no-project", ">=3.12"], capture_output=True, text=True)
    return found.stdout.strip() or next(iter(sorted(pyenv.glob("versions/3.1[2-9]*/bin/python"))), None)


@pytest.fixture(scope="module")
def tolokaforge(tmp_path_factory):
    """The folder of its programs."""
    if not (uv := shutil.which("uv")) or not (python := newer_python(uv)):
        pytest.skip("tolokaforge needs uv and Python 3.12 or later")
    folder = tmp_path_factory.mktemp("tolokaforge")
    for step in (["venv", "--python", python, "."], ["pip", "install", "--python", "bin/python", RELEASE, LIBRARY]):
        if (run := subprocess.run([uv, *step], cwd=folder, capture_output=True, text=True)).returncode:
            pytest.skip(f"tolokaforge can't be installed: {run.stderr[-200:]}")
    return folder / "bin"


def in_tolokaforge(*command, cwd):
    offline = {**os.environ, "LITELLM_LOCAL_MODEL_COST_MAP": "True", "PYTHONPATH": "", "COLUMNS": "200"}
    offline["PATH"] = f"{command[0].parent}{os.pathsep}{offline['PATH']}"
    run = subprocess.run(command, cwd=cwd, env=offline, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


def verdicts_of(tolokaforge, pack, folder):
    """By task and scripted agent: whether tolokaforge passes it, and why."""
    export_pack(pack, "tolokaforge", trust=True).write(folder)
    with opened(pack, trust=True) as packed:
        domains, episodes = packed.all(), {}
        for task in pack.tasks:
            played = agents_by_calls(task, domains[task.domain], pack.siblings(task.domain))
            episodes[task.id] = {agent: [asdict(turn) for turn in one.turns] for agent, one in played.items()}
    (folder / "episodes.json").write_text(json.dumps(episodes))
    script = ROOT / "support" / "packs" / "in_tolokaforge.py"
    in_tolokaforge(tolokaforge / "python", "-P", script, folder, "episodes.json", "verdicts.json", cwd=folder)
    return json.loads((folder / "verdicts.json").read_text())


@pytest.mark.slow
def test_it_validates_and_only_the_golden_agent_and_the_admitted_ones_pass(tolokaforge, mixed_pack, tmp_path):
    verdicts = verdicts_of(tolokaforge, mixed_pack, tmp_path)
    said = in_tolokaforge(tolokaforge / "tolokaforge", "validate", "--tasks", "tasks/*/task.yaml", cwd=tmp_path)
    assert f"{len(mixed_pack.tasks)} valid, 0 invalid" in said
    assert verdicts.keys() == {task.id for task in mixed_pack.tasks}
    for task, by_agent in verdicts.items():
        assert by_agent[RIGHT][0], (task, by_agent[RIGHT][1])
        assert {agent for agent, (passed, _) in by_agent.items() if passed} <= {RIGHT, *ADMITTED}, task


@pytest.mark.slow
def test_a_domain_made_of_forms_is_served_and_graded(tolokaforge, gym_pack, tmp_path):
    [by_agent] = verdicts_of(tolokaforge, gym_pack, tmp_path).values()
    passing = {agent for agent, (passed, _) in by_agent.items() if passed}
    assert passing - set(ADMITTED) == {RIGHT} and len(by_agent) > len(passing)


def test_a_step_that_only_a_conduct_rule_demands_is_warned_of():
    tasks = read_expanded(ROOT / "data/telecom/landed-without-a-pass.template.yaml").tasks[:1]
    export = export_pack(built(tasks, load_domain("telecom")).pack, "tolokaforge")
    assert any("leaves out text_code passes" in warning.message for warning in export.warnings)
