"""Registering an export's domains and tasks with τ². This runs in τ²'s Python."""

import sys
import threading
from functools import partial
from typing import Any

from tau2.data_model.tasks import Task
from tau2.registry import registry

from basics.values import Json
from packs.carried.contents import carried_domain, read_carried
from packs.carried.tau2_environment import CarriedEnvironment

_loading = threading.Lock()


def register_all() -> None:
    """Register each domain that `registered.json` lists. Its code and data are loaded on first use."""
    for listed in read_carried("registered.json"):
        taken = {*registry.get_domains(), *registry.get_task_sets()}
        name = listed["name"]
        if name in taken:
            name = listed["spare_name"]
            if name in taken:
                continue  # The same pack is on the path twice.
            print(f"{listed['name']} is taken, so the one of {listed['pack']} is called {name}.", file=sys.stderr)
        registry.register_domain(partial(_environment, name, listed), name)
        registry.register_tasks(partial(_tasks, listed), name, get_task_splits=partial(dict, listed["splits"]))


def _environment(name: str, listed: Json, /, solo_mode: bool = False, **options: Any) -> Any:
    if wrapped := listed.get("wraps"):
        if wrapped["name"] not in registry.get_domains():
            raise ValueError(f"{name} runs on the domain {wrapped['name']}, which this τ² does not have.")
        constructor = registry.get_env_constructor(wrapped["name"])
        if solo_mode:
            options["solo_mode"] = True
        return constructor(**{**wrapped["options"], **options})
    with _loading:  # τ² makes environments on several threads.
        return CarriedEnvironment(name, carried_domain(listed["domain"], listed["data"]), solo_mode)


def _tasks(listed: Json, /, task_split_name: str | None = "base") -> list[Task]:
    splits = listed["splits"]
    if task_split_name is not None and task_split_name not in splits:
        raise ValueError(f"There is no split {task_split_name}. Use one of {', '.join(splits)}.")
    wanted = set(splits[task_split_name or "base"])
    return [Task.model_validate(value) for value in read_carried(listed["tasks"]) if value["id"] in wanted]
