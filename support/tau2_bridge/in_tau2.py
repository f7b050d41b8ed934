"""Run in τ²-bench's Python, with none of Goldsmith: plays golden paths as a live run does, and scores them.

    python in_tau2.py DOMAIN OUT.json [TASKS.json]

For each task it writes the databases at the end, the steps that failed, and the reward of τ²'s own evaluator.
"""

import json
import sys
from pathlib import Path

from pydantic_core import to_jsonable_python
from tau2.data_model.message import AssistantMessage, ToolCall, UserMessage
from tau2.data_model.tasks import InitialState, Task
from tau2.evaluator.evaluator_env import EnvironmentEvaluator
from tau2.registry import registry
from tau2.runner.build import _derive_read_log_allowlist


def played(domain, task):
    keywords = {}
    if domain == "banking_knowledge":
        keywords = {"retrieval_variant": "no_knowledge", "read_log_allowlist": _derive_read_log_allowlist(task)}
    factory = registry.get_env_constructor(domain)
    environment, start = factory(**keywords), task.initial_state or InitialState()
    messages = list(start.message_history or [])
    environment.set_state(start.initialization_data, start.initialization_actions, messages)
    failed = []
    for number, action in enumerate(task.evaluation_criteria.actions or [], 1):
        call = ToolCall(id=str(number), name=action.name, arguments=action.arguments, requestor=action.requestor)
        kind = UserMessage if action.requestor == "user" else AssistantMessage
        answer = environment.get_response(call)
        messages += [kind(role=action.requestor, tool_calls=[call]), answer]
        if answer.content.startswith("Error:"):
            failed.append(number)
    databases = {"agent": environment.tools.db}
    if environment.user_tools and environment.user_tools.db is not environment.tools.db:
        databases["customer"] = environment.user_tools.db
    try:
        reward = EnvironmentEvaluator.calculate_reward(factory, task, messages, env_kwargs=keywords).reward
    except ValueError:
        # τ² raises when a write answers otherwise the second time.
        reward = None
    dumped = {side: to_jsonable_python(db.model_dump()) for side, db in databases.items()}
    return {"databases": dumped, "failed": failed, "reward": reward}


def main(domain, out, tasks_file=None):
    if tasks_file:
        tasks = [Task.model_validate(value) for value in json.loads(Path(tasks_file).read_text("utf-8"))]
    else:
        tasks = registry.get_tasks_loader(domain)(None)
    Path(out).write_text(json.dumps({task.id: played(domain, task) for task in tasks}), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
