"""Where this machine has the Python that runs a wrapped domain.

That is no part of the domain, which goes to workers, workspaces and packs as a copy of its files. So it is kept among
the user's settings, under the domain's name in τ² and the hash of its code, where every copy finds it.
"""

import json
import os
import shutil
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import quote

from basics.errors import InputError
from basics.text_files import read_json, write_file
from domains.tau2_bridge.wrapping import Wrapping

PYTHON_VARIABLE = "GOLDSMITH_TAU2_PYTHON"
SETTINGS_VARIABLE = "GOLDSMITH_CONFIG"
_PATH_VARIABLES = ("PYTHONPATH", "TAU2_DATA_DIR")
"""These decide which domains a τ² has, and where their data is."""


@dataclass(frozen=True)
class Python:
    """A Python is a program that has τ²-bench, and the environment variables that it needs."""

    path: str
    variables: dict[str, str] = field(default_factory=dict)


def python_at(given: str | Path) -> Python:
    """Return the Python at a path, in a virtual environment's folder or on the PATH, with today's variables."""
    path = os.path.expanduser(given)
    found = shutil.which(path)
    if os.path.isdir(path):
        found = shutil.which("python", path=os.pathsep.join(os.path.join(path, name) for name in ("bin", "Scripts")))
    if found is None:
        fix = "Name the Python in which τ²-bench is installed, such as tau2-bench/.venv/bin/python."
        raise InputError("There is no Python here that can be run.", fix, given)
    variables = {}
    for name in _PATH_VARIABLES:
        if value := os.environ.get(name):
            variables[name] = os.pathsep.join(os.path.abspath(part) for part in value.split(os.pathsep))
    # A link is not followed, since the Python of a virtual environment is one.
    return Python(os.path.abspath(found), variables)


def remember_python(wrapping: Wrapping, python: Python) -> None:
    """Note, for this user, which Python runs a wrapped domain."""
    write_file(_file_for(wrapping), json.dumps(asdict(python), indent=2) + "\n")


def python_for(wrapping: Wrapping) -> Python | None:
    """Return the Python that the environment names, or else the one that was noted for this domain, if any."""
    if named := os.environ.get(PYTHON_VARIABLE):
        return python_at(named)
    if "tau2.registry" in sys.modules:
        # This is an exported copy, which τ² itself is running.
        return Python(sys.executable)
    file = _file_for(wrapping)
    if not file.is_file():
        return None
    try:
        return Python(**read_json(file))
    except TypeError:
        raise InputError("This file has been damaged.", "Delete it.", file) from None


def _file_for(wrapping: Wrapping) -> Path:
    from platformdirs import user_config_path

    folder = Path(os.environ.get(SETTINGS_VARIABLE) or user_config_path("goldsmith", appauthor=False))
    return folder / "tau2" / quote(f"{wrapping.name}-{wrapping.code}.json", safe="")
