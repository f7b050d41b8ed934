"""The task model, and reading and writing its files."""

from task_format.entries import Loaded, LoadedTask
from task_format.intent import Intent
from task_format.model import (
    After,
    Ask,
    Assertion,
    Criterion,
    Fact,
    Metadata,
    MustNotSay,
    MustSay,
    Patch,
    Pin,
    Prompt,
    Provenance,
    Step,
    Task,
    ToolCall,
)
from task_format.native import check_new_id, task_from_json
from task_format.reading import parse_tasks, read_tasks
from task_format.writing import to_yaml, write_task

__all__ = [
    "After",
    "Ask",
    "Assertion",
    "Criterion",
    "Fact",
    "Intent",
    "Loaded",
    "LoadedTask",
    "Metadata",
    "MustNotSay",
    "MustSay",
    "Patch",
    "Pin",
    "Prompt",
    "Provenance",
    "Step",
    "Task",
    "ToolCall",
    "check_new_id",
    "parse_tasks",
    "read_tasks",
    "task_from_json",
    "to_yaml",
    "write_task",
]
