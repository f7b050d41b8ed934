"""Writing the installable packages for verifiers and for OpenEnv."""

import re

import yaml

from packs.formats.format import Draft, Format, as_json

# Goldsmith is not among the dependencies: an index may hold something else under that name.
_PYPROJECT = """[build-system]
requires = ["setuptools>=68"]
build-backend = "setuptools.build_meta"

[project]
name = "{distribution}"
version = "{version}"
description = "Tasks for tool-using agents, exported by Goldsmith. Install Goldsmith beside this package."
requires-python = ">=3.11"
dependencies = ["{framework}"]

[tool.setuptools.package-data]
{module} = ["pack.zip"]

"""
_NEEDS_GOLDSMITH = """try:
    import goldsmith  # noqa: F401
except ModuleNotFoundError:
    raise ImportError("This package runs on Goldsmith. Install Goldsmith in the same environment.") from None"""

_VERIFIERS_LAYOUT = """[tool.setuptools]
packages = ["{module}"]
"""
_VERIFIERS_MODULE = f'''"""Runs pack.zip in verifiers, and with it the pack's domain code. Exported by Goldsmith."""

from pathlib import Path

{_NEEDS_GOLDSMITH}

from packs.formats.rl import verifiers_runner

__all__ = ["Harness", "Taskset"]


class Taskset(verifiers_runner.PackTaskset):
    pack_file = Path(__file__).with_name("pack.zip")


class Harness(verifiers_runner.PackHarness):
    pack_file = Taskset.pack_file
'''
_VERIFIERS_COMMANDS = """In this folder, in an environment that has Goldsmith:

```sh
pip install .
vf-eval {distribution} -m MODEL --client.base-url URL/v1 --client.api-key-var KEY_VARIABLE \\
    --env.agent.runtime.type subprocess --no-push
```"""

# OpenEnv's own layout: the folder is the package, and `server` starts it.
_OPENENV_LAYOUT = """[project.scripts]
server = "{module}.server.app:main"

[tool.setuptools]
packages = ["{module}", "{module}.server"]
package-dir = {{ "{module}" = ".", "{module}.server" = "server" }}
"""
_OPENENV_APP = f'''"""Serves pack.zip in OpenEnv, and runs the pack's domain code. Exported by Goldsmith."""

from pathlib import Path

{_NEEDS_GOLDSMITH}

from packs.formats.rl import openenv_runner

app = openenv_runner.create_app(Path(__file__).resolve().parents[1] / "pack.zip")


def main() -> None:
    openenv_runner.serve(app)


if __name__ == "__main__":
    main()
'''
_OPENENV_CLIENT = '''"""The client. Actions and observations are plain dicts, so it needs no Goldsmith."""

from openenv import GenericEnvClient as Client

__all__ = ["Client"]
'''
_OPENENV_CLAIMS = {
    "reward": {"range": [0.0, 1.0], "oracle_tolerance": 0.0, "floor_margin": 1.0},
    "resources": {"cpu": 1.0, "memory_mb": 2048, "disk_mb": 2048, "episode_timeout_s": 1800.0},
    "capabilities": {"verifier": {"kind": "reward_channel"}},
    "types": {"tags": ["tool-use"]},
}
"""`openenv validate` requires these. The time allows for a long conversation with a model as the customer."""
_OPENENV_COMMANDS = """In this folder, in an environment that has Goldsmith:

```sh
pip install .
uvicorn {module}.server.app:app --host 127.0.0.1 --port 8000   # or: server --port 8000
openenv validate --url http://127.0.0.1:8000
```"""


def _write_verifiers(draft: Draft) -> None:
    module = _write_project(draft, "verifiers>=0.4", _VERIFIERS_LAYOUT, _VERIFIERS_COMMANDS)
    draft.files[f"{module}/__init__.py"] = _VERIFIERS_MODULE.encode()
    draft.files[f"{module}/pack.zip"] = draft.pack.content


def _write_openenv(draft: Draft) -> None:
    module = _write_project(draft, "openenv>=0.10", _OPENENV_LAYOUT, _OPENENV_COMMANDS)
    described = {
        "spec_version": 1,
        "name": module,
        "version": draft.pack.manifest.version,
        "type": "space",
        "runtime": "fastapi",
        "app": "server.app:app",
        "port": 8000,
        "validation": _OPENENV_CLAIMS,
    }
    splits: dict[str, list[str]] = {}
    for (domain, id), split in draft.pack.splits.items():
        splits.setdefault(split, []).append(f"{domain}/{id}")
    draft.files |= {
        "openenv.yaml": yaml.safe_dump(described, sort_keys=False).encode(),
        "__init__.py": b"",
        "client.py": _OPENENV_CLIENT.encode(),
        "server/__init__.py": b"",
        "server/app.py": _OPENENV_APP.encode(),
        "tasks.json": as_json(splits),
        "pack.zip": draft.pack.content,
    }


def _write_project(draft: Draft, framework: str, layout: str, commands: str) -> str:
    """Write `pyproject.toml` and the README's commands, and return the name under which the package is imported."""
    manifest = draft.pack.manifest
    # The prefix keeps a pack called "json" or "packs" from hiding that module.
    module = "_".join(["goldsmith", *re.findall(r"[a-z0-9]+", manifest.name.lower())])
    names = {"module": module, "distribution": module.replace("_", "-")}
    project = (_PYPROJECT + layout).format(**names, version=manifest.version, framework=framework)
    draft.files["pyproject.toml"] = project.encode()
    draft.usage.append(commands.format(**names))
    return module


_LOSES = (
    "No part of the grade is lost, but Goldsmith has to be installed beside the framework, and a later release may "
    "judge words differently.",
    "A reward that turns on words that nothing reliable has read is not sure. Learn nothing from an episode that is "
    "marked `masked`.",
    "Unless you name a model for the customer, a script plays it: it reads out its whole prompt, and says yes when "
    "asked.",
)

VERIFIERS = Format(
    "verifiers",
    "Keep the last two options: without them verifiers runs in Prime Intellect's cloud, and uploads the results. "
    "Loading the package runs the domain code in its `pack.zip`.\n\n"
    "| Option | Meaning |\n|---|---|\n"
    "| `--env.taskset.split` | only this split |\n"
    "| `--env.taskset.customer-model` | the customer's model, as litellm names it |\n"
    "| `--env.taskset.customer-api-base` | that model's address |\n"
    "| `--env.taskset.max-turns` | the most messages of both sides |\n\n"
    "Each trace has the reward `passed`, the metrics `sure` and `masked`, and the whole grade under `info.goldsmith`. "
    "An episode in which a model failed or was cut short has an error, and no reward.",
    _LOSES,
    _write_verifiers,
)
OPENENV = Format(
    "OpenEnv",
    "The server runs the domain code in `pack.zip`. To have a model play the customer, start it with that model's "
    "litellm name in `GOLDSMITH_CUSTOMER_MODEL`, and any address in `GOLDSMITH_API_BASE`.\n\n"
    "```python\n"
    "from openenv import GenericEnvClient\n\n"
    'with GenericEnvClient(base_url="http://127.0.0.1:8000").sync() as env:\n'
    "    step = env.reset(seed=0)\n"
    '    messages, tools = step.observation["messages"], step.observation["tools"]\n'
    "    while not step.done:\n"
    "        reply = your_agent(messages, tools)  # An assistant message in OpenAI's shape, as a dict.\n"
    "        step = env.step(reply)\n"
    '        messages += [reply, *step.observation["messages"]]\n'
    '    print(step.reward, step.observation["sure"], step.observation["masked"])\n'
    "```\n\n"
    "`reset` takes a `task`, as `tasks.json` names them, or a `split` and a `seed` that counts through its tasks. Only "
    "the WebSocket, which this client uses, keeps a conversation: HTTP's `/step` does not.",
    _LOSES,
    _write_openenv,
)
