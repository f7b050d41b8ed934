"""Writing tasks in Goldsmith's own format."""

import json
from pathlib import Path

from basics.text_files import write_file
from task_format.model import Task
from task_format.yaml_text import dump_yaml


def to_yaml(task: Task) -> str:
    """Return the text of a task's YAML file."""
    value = task.to_json()
    # A step reads best with its id first, though the model inherits that field last.
    for index, step in enumerate(value.get("golden", ())):
        value["golden"][index] = {key: step[key] for key in ("id", "ask") if key in step} | step
    return dump_yaml(value)


def write_task(task: Task, file: str | Path) -> None:
    """Write a task whole or not at all: as JSON if the name ends in .json, and otherwise as YAML."""
    is_json = Path(file).suffix.lower() == ".json"
    text = json.dumps(task.to_json(), ensure_ascii=False, indent=2) + "\n" if is_json else to_yaml(task)
    write_file(Path(file), text)
