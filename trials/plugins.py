"""Loading an agent of the user's own. For the command line only: a name from a browser or a store never comes here."""

import hashlib
import importlib
import inspect
import runpy
import sys
from pathlib import Path

from basics.errors import InputError
from trials.agents import Agent
from trials.settings import AGENTS


def load_agent(name: str) -> tuple[str, Agent]:
    """From `file.py:function` or `module:function`. Its name changes with the file, so an edit is a new run."""
    where, _, function = name.rpartition(":")
    fix = f"Use one of {', '.join(AGENTS)}, or your own as file.py:function."
    if not where:
        raise InputError(f"There is no agent {name}.", fix)
    try:
        if where.endswith(".py"):
            sys.path.append(str(Path(where).resolve().parent))
            agent = runpy.run_path(where)[function]
        else:
            agent = getattr(importlib.import_module(where), function)
    except Exception as error:
        raise InputError(f"The agent can't be loaded: {type(error).__name__}: {error}.", fix, where) from None
    if not callable(agent):
        raise InputError(f"{function} is not a function.", fix, where)
    source = Path(where if where.endswith(".py") else inspect.getfile(sys.modules[where]))
    return f"{Path(where).name}:{function}@{hashlib.sha256(source.read_bytes()).hexdigest()[:6]}", agent
