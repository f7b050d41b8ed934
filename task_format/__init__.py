"""The task model, and reading and writing its files."""

from task_format.model import (
    After,
    Ask,
    Assertion,
    Criterion,
    Fact,
    Metadata,
    MustSay,
    Patch,
    Pin,
    Prompt,
    Provenance,
    Step,
    Task,
    ToolCall,
)

__all__ = [
    "After",
    "Ask",
    "Assertion",
    "Criterion",
    "Fact",
    "Metadata",
    "MustSay",
    "Patch",
    "Pin",
    "Prompt",
    "Provenance",
    "Step",
    "Task",
    "ToolCall",
]
