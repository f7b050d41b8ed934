"""The actions that Goldsmith may ask of the helper. A `RuntimeError` here is worded for the user."""

import inspect
import json
from dataclasses import asdict
from functools import partial
from typing import Any
from unittest.mock import patch

from tau2.data_model.tasks import Task
from tau2.environment.toolkit import ToolKitBase
from tau2.registry import registry

from . import repeatability
from .describing import code_digest, describe_tools, toolkits_of
from .finding_tables import layout_of
from .layout import Layout, Tables
from .playing import DataDoesNotFit, Player, as_json, databases_of, differences

_OFFLINE_OPTIONS = {"retrieval_variant": "no_knowledge"}
"""τ²'s runner passes these keywords to a factory that takes them, and their defaults call outside services."""


class Session:
    """A session serves one domain. Each public method is an action."""

    def __init__(self) -> None:
        self._player: Player
        self._data_edits: dict[str, list[str]] = {}

    def describe(self, name: str, options: dict[str, Any]) -> dict[str, Any]:
        """Return all that Goldsmith needs in order to wrap a domain, but for its tasks."""
        keywords = inspect.signature(_factory_of(name)).parameters
        options = {key: value for key, value in _OFFLINE_OPTIONS.items() if key in keywords} | options
        environment = _new_environment(name, options)
        code = code_digest(environment)
        layouts: dict[str, Layout] = {}
        tables: Tables = {}
        taken: set[str] = set()
        for side, database in databases_of(environment).items():
            if not hasattr(database, "model_dump"):
                raise RuntimeError(f"The {side}'s database is a {type(database).__name__}, not one of τ²'s DB models")
            dumped = as_json(database.model_dump())
            layouts[side] = layout_of(database, dumped, side, taken)
            tables |= layouts[side].flattened(dumped)
        toolkits = toolkits_of(environment).values()
        return {
            "options": options,
            "code": code,
            "policy": environment.get_policy(),
            "layouts": {side: asdict(layout) for side, layout in layouts.items()},
            "tables": tables,
            "tools": list(describe_tools(environment)),
            "has_own_comparison": any(type(kit).get_db_hash is not ToolKitBase.get_db_hash for kit in toolkits),
        }

    def tasks(self, name: str) -> dict[str, Any]:
        """Return the `tasks` of a task set, the ids of those that τ² `refused`, and the names of all `sets`.

        τ² drops the keys that it does not know, and those may be mistakes. So a task is returned as it was in its
        file, where the loader is seen to make it from that.
        """
        sets = registry.get_task_sets()
        if name not in sets:
            return {"tasks": [], "refused": [], "sets": sets}
        validate = Task.model_validate
        sources: dict[str, Any] = {}

        def validate_and_note(value: Any, **keywords: Any) -> Any:
            if isinstance(value, dict):
                sources[str(value.get("id"))] = as_json(value)
            return validate(value, **keywords)

        loader = registry.get_tasks_loader(name)
        with patch.object(Task, "model_validate", validate_and_note):
            loaded = loader(None) if inspect.signature(loader).parameters else loader()

        refused = [id for id, source in sources.items() if not _is_valid_task(source)]
        tasks = []
        for task in loaded:
            if task.id in sources and task.id not in refused and validate(sources[task.id]) == task:
                tasks.append(sources[task.id])
            else:
                tasks.append(task.model_dump(mode="json", exclude_none=True))
        return {"tasks": tasks, "refused": refused, "sets": sets}

    def open(self, name: str, options: dict[str, Any], layouts: dict[str, Any]) -> str:
        """Get ready to make calls in a domain, and return the hash of its code."""
        code = code_digest(_new_environment(name, options))
        known = {side: Layout.from_json(layout) for side, layout in layouts.items()}
        self._player = Player(partial(_factory_of(name), **options), known)
        return code

    def use_data(self, key: str, tables: Tables) -> None:
        """Keep Goldsmith's data under a key, as the edit that turns the domain's own data into it."""
        records = differences(self._player.own_tables, tables)
        self._data_edits[key] = [json.dumps({"records": records})] if records else []

    def call(self, data: str, history: list[str], step: str) -> dict[str, Any]:
        """Make a call on the data with this key, after a history."""
        try:
            return self._player.call([*self._data_edits[data], *history], step)
        except DataDoesNotFit as error:
            return {"misfit": str(error)}


def _factory_of(name: str) -> Any:
    if name not in registry.get_domains():
        raise RuntimeError(f"This τ²-bench has no domain {name}. It has {', '.join(registry.get_domains())}")
    return registry.get_env_constructor(name)


def _new_environment(name: str, options: dict[str, Any]) -> Any:
    with repeatability.seeded("start"):
        return _factory_of(name)(**options)


def _is_valid_task(value: Any) -> bool:
    try:
        Task.model_validate(value)
    except ValueError:
        return False
    return True
