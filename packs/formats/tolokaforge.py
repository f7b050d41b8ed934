"""A tolokaforge task pack: one folder a task, which holds all that its tools need."""

import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

import yaml

from basics.values import Json, thaw
from domains.kit import Domain
from packs.formats.format import Draft, Format, as_json, slug
from packs.formats.strictness import doubts, strict
from packs.formats.tolokaforge_grading import grading, served_outcome
from packs.formats.tolokaforge_server import as_tables, outcome_table
from packs.packed_domains import lineage, relocated
from task_format import Task
from trials.agents import whole_policy_prompt
from validation.grading import Grader
from validation.grading.wrong_agents import scripts
from validation.subject import Subject

_NO_CONDITIONS = (
    "An assertion with a condition can't be evaluated here, so the task is graded on its end state: an agent that "
    "meets the assertion another way fails."
)
_SERVER = '''"""Serves the tools of this task's domain. Exported by Goldsmith."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE))

from {package}.server import Server  # noqa: E402

SERVER = Server(HERE)
TOOLS = SERVER.tools

if __name__ == "__main__":
    SERVER.serve()
'''


def _write(draft: Draft) -> None:
    for name, domain in draft.domains.items():
        shared, exact = _shared_files(draft, domain), strict(domain)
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
    def enabled(actor: str) -> list[str]:
        return [tool.name for tool in domain.tools.values() if tool.actor == actor and tool.kind != "setup"]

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


def _shared_files(draft: Draft, domain: Domain) -> dict[str, bytes]:
    """Goldsmith can't be installed beside tolokaforge, so the kit and the domain's code come along as a package."""
    package = f"goldsmith_{draft.pack.digest[:8]}_{domain.version[:8]}"
    links = {link.folder.name: link for link in lineage(domain)}
    kit = (file for file in resources.files("domains.kit").iterdir() if file.name.endswith(".py"))
    basics = Path(str(resources.files("basics")))
    code = {
        "__init__.py": b"",
        "api.py": (resources.files("goldsmith") / "__init__.py").read_bytes(),
        "server.py": (resources.files("packs.formats") / "tolokaforge_server.py").read_bytes(),
        **{f"kit/{file.name}": file.read_bytes() for file in kit},
        **{file.relative_to(basics.parent).as_posix(): file.read_bytes() for file in basics.rglob("*.py")},
        **{
            f"{folder}/{file}": content
            for folder, link in links.items()
            for file, content in link.files.items()
            if file not in ("db.json", "domain.toml", "policy.md", "schema.json")
        },
    }
    files = {
        f"{package}/{file}": _with_own_api(content, package) if file.endswith(".py") else content
        for file, content in relocated(code, ["kit", *links], package).items()
    }
    tools = [
        {"name": t.name, "description": t.description, "parameters": t.schema, "mutates_state": t.kind == "write"}
        for t in domain.tools.values()
        if t.kind != "setup"
    ]
    modules = [f"{package}.{folder}.tools" for folder, link in links.items() if "tools.py" in link.files]
    return files | {
        "mcp_server.py": _SERVER.format(package=package).encode(),
        "domain.json": as_json({"settings": domain.settings.model_dump(mode="json"), "modules": modules}),
        "fixtures/tools.json": as_json(tools),
        "system_prompt.md": whole_policy_prompt(domain.policy.text).encode(),
    }


def _with_own_api(code: bytes, package: str) -> bytes:
    code = re.sub(rb'(?m)(^[ \t]*from |")basics\.', rf"\1{package}.basics.".encode(), code)
    code = re.sub(rb"(?m)^([ \t]*)from goldsmith import", rf"\1from {package}.api import".encode(), code)
    code = re.sub(rb"(?m)^([ \t]*)import goldsmith as", rf"\1import {package}.api as".encode(), code)
    return re.sub(rb"(?m)^([ \t]*)import goldsmith\b", rf"\1import {package}.api as goldsmith".encode(), code)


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
        "Asks, pins, facts and the evidence have no place in the files.",
    ),
    _write,
)
