"""A task for Inspect. It runs the pack itself, with Goldsmith's tools, customer and grader."""

from packs.formats.format import Draft, Format, as_json
from task_format import Task

_TASK = '''"""Runs pack.zip in Inspect, and with it the pack's domain code. Exported by Goldsmith."""

from pathlib import Path

from inspect_ai import Task, task

from goldsmith import inspect_task


@task(name={name!r})
def pack(split: str = "", k: int = 1, agent: str = "model", customer: str = "model", max_turns: int = 60) -> Task:
    return inspect_task(Path(__file__).parent, split=split, k=k, agent=agent, customer=customer, max_turns=max_turns)
'''
_USAGE = """With `inspect-ai` and Goldsmith installed:

```sh
inspect eval task.py --model mockllm/model -T agent=golden   # scores 100%
inspect eval task.py --model mockllm/model -T agent=silent   # scores 0%
inspect eval task.py --model mockllm/model -T agent=wrong    # every scripted wrong agent on every task
inspect eval task.py --model PROVIDER/AGENT --model-role customer=PROVIDER/CUSTOMER -T split=test -T k=4
```

With no customer role, the agent's model plays the customer too; `-T customer=scripted` needs no model for it. `k` runs
each task that many times and reports pass^k. Running `task.py` runs the domain code in `pack.zip`."""


def _write(draft: Draft) -> None:
    draft.files |= {
        "task.py": _TASK.format(name=draft.pack.manifest.name).encode(),
        "samples.jsonl": b"".join(_sample(draft, task) for task in draft.pack.tasks),
        "pack.zip": draft.pack.content,
    }


def _sample(draft: Draft, task: Task) -> bytes:
    # The prompt is for the customer's eyes, so it must not be the input.
    metadata = {
        "domain": task.domain,
        "task": task.id,
        "split": draft.pack.splits[task.domain, task.id],
        "tests": task.tests,
        "pressure": task.pressure,
        "prompt": task.prompt.text,
        "golden": [{"tool": step.tool, "arguments": step.arguments, "actor": step.actor} for step in task.golden],
        "canary": draft.pack.manifest.canary,
    }
    return as_json({"id": f"{task.domain}/{task.id}", "input": "A customer calls.", "metadata": metadata}, indent=None)


INSPECT = Format(
    "Inspect",
    _USAGE,
    (
        "No part of the grade is lost, but Goldsmith has to be installed beside Inspect, and a later release may "
        "judge words differently.",
        "The conversation loop is Goldsmith's: another solver, and Inspect's tool approval, don't apply.",
    ),
    _write,
)
