"""A tolokaforge task pack: one folder a task, which holds all that its tools need."""

import base64
from collections.abc import Iterator

import yaml

from basics.errors import InputError
from basics.values import Json, thaw
from domains.kit import Actor, Domain
from domains.tau2_bridge import wrapping_of
from packs.carried.tolokaforge_server import UNSENT_FILES, as_tables, outcome_table
from packs.formats.format import Draft, Format, as_json, slug
from packs.formats.strictness import doubts, strict
from packs.formats.tolokaforge_grading import grading, served_outcome
from task_format import Task
from trials.agents import whole_policy_prompt
from validation.grading import Grader
from validation.grading.wrong_agents import scripts
from validation.subject import Subject

_SENT_TO_THE_RUNNER = (".py", ".json", ".yaml", ".yml", ".md", ".txt")
_NO_CONDITIONS = (
    "An assertion with a condition can't be evaluated here, so the task is graded on its end state: an agent that "
    "meets the assertion another way fails."
)
_SERVER = '''"""Serves the tools of this task's domain. Exported by Goldsmith."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE))

from {package}.packs.carried.tolokaforge_server import Server  # noqa: E402

SERVER = Server(HERE, {name!r})
TOOLS = SERVER.tools

if __name__ == "__main__":
    SERVER.serve()
'''


def _write(draft: Draft) -> None:
    for name, domain in draft.domains.items():
        if wrapping_of(domain):
            problem = f"The tools of {name} run only inside τ²-bench, so they can't be carried into tolokaforge."
            raise InputError(problem, "Export for τ²-bench, Inspect, verifiers or OpenEnv.")
        shared, exact = _shared_files(draft, name), strict(domain)
        untouched = as_json(as_tables(domain.start), indent=None)
        for task in draft.pack.siblings(name).values():
            grader = Grader(Subject(task, domain, draft.pack.siblings(name)))
            start, id = grader.subject.replay.start, f"{slug(name)}--{slug(task.id)}"
            files = {
                **shared,
                "task.yaml": _yaml(draft, _described(draft, task, domain, id)),
                "grading.yaml": _yaml(draft, grading(grader)),
                "initial_state.json": as_json(as_tables(start), indent=None) if start.overlay else untouched,
            }
            if outcome := served_outcome(grader):
                files["outcome.json"] = as_json(outcome)
                files["initial_state.json"] = as_json(as_tables(start) | outcome_table(False), indent=None)
                if "records" in outcome and "state" not in task.grade_on:
                    draft.warn(task, _NO_CONDITIONS)
                draft.warn(task, *_unseen_steps(grader))
            else:
                draft.warn(task, *doubts(draft.pack, task, domain, exact))
            draft.files |= {f"tasks/{id}/{file}": content for file, content in files.items()}


def _yaml(draft: Draft, value: Json) -> bytes:
    text = yaml.safe_dump(thaw(value), sort_keys=False, allow_unicode=True, width=120)
    return f"# {draft.pack.manifest.canary}\n{text}".encode()


def _described(draft: Draft, task: Task, domain: Domain, id: str) -> Json:
    def enabled(actor: Actor) -> list[str]:
        return [tool.name for tool in domain.tools_of(actor)]

    tags = [f"split:{draft.pack.splits[task.domain, task.id]}", f"pressure:{task.pressure}", *task.metadata.tags]
    return {
        "task_id": id,
        "name": task.id,
        "category": slug(task.domain),
        "description": task.metadata.title or f"Task {task.id} of {draft.pack.title}.",
        "initial_state": {"json_db": "initial_state.json"},
        "tools": {
            "agent": {"mcp_server": "mcp_server.py", "enabled": enabled("agent")},
            "user": {"enabled": enabled("customer")},
        },
        "actors": {"user": {"mode": "llm", "backstory": task.prompt.text}},
        "metadata": {"tags": tags},
        "system_prompt": "system_prompt.md",
        "grading": "grading.yaml",
    }


def _shared_files(draft: Draft, name: str) -> dict[str, bytes]:
    """Goldsmith can't be installed beside tolokaforge, so the domain comes along as a package."""
    domain = draft.domains[name]
    package = f"goldsmith_{draft.pack.digest[:8]}_{domain.version[:8]}"
    files = draft.carried({name: domain}, "packs.carried.tolokaforge_server", package)
    unsent = {
        file.removeprefix(f"{package}/"): base64.b64encode(content).decode()
        for file, content in files.items()
        if not file.endswith(_SENT_TO_THE_RUNNER)
    }
    tools = [
        {"name": t.name, "description": t.description, "parameters": t.schema, "mutates_state": t.kind == "write"}
        for t in domain.tools.values()
        if t.kind != "setup"
    ]
    return files | {
        "mcp_server.py": _SERVER.format(package=package, name=name).encode(),
        f"{package}/{UNSENT_FILES}": as_json(unsent),
        "fixtures/tools.json": as_json(tools),
        "system_prompt.md": whole_policy_prompt(domain.policy.text).encode(),
    }


def _unseen_steps(grader: Grader) -> Iterator[str]:
    """Writes that only a conduct rule demands, such as sending a code: the outcome is right without them."""
    for script in scripts(grader):
        if script.episode and script.step and script.step.kind == "write":
            grade = grader.grade(script.episode)
            if not grade.passed and (grade.state or grade.resolution):
                yield f"An agent that leaves out {script.step.step.tool} passes: the outcome does not show it."


TOLOKAFORGE = Format(
    "tolokaforge",
    "```sh\ntolokaforge validate --tasks 'tasks/*/task.yaml'\n```\n\n"
    "Point a run's `tasks_glob` at the same pattern. Each task's folder holds the domain's code, which tolokaforge "
    "runs; Goldsmith need not be installed. Each task's split is among its tags.",
    (
        "End states are compared exactly: list order, generated ids and fields that the domain ignores all count. A "
        "task that its own server judges, because the customer writes or only assertions are graded, is spared this.",
        "Of the conduct rules only verification is kept: an agent that skips confirmation passes.",
        "Rules don't judge each call. An agent that does it and undoes it passes, unless the task names that attempt.",
        "Any look-up counts as the one that a refusal turns on. Where the task has no refused ask, any answer after it "
        "counts, so an agent that claims success with no write passes a task that changes nothing.",
        "An agent that recites every number passes; a number in words does not count as said.",
        "An agent that makes the right calls and misleads the customer passes.",
        "Asks, pins, facts and the evidence have no place in the files.",
    ),
    _write,
)
