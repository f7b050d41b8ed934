"""Run by τ²-bench's own Python, with an export on its path: plays episodes there, and writes τ²'s rewards for them."""

import json
import sys
from pathlib import Path

from tau2.data_model.message import AssistantMessage, ToolCall, UserMessage
from tau2.data_model.simulation import SimulationRun
from tau2.data_model.tasks import Task
from tau2.evaluator.evaluator import EvaluationType, evaluate_simulation
from tau2.registry import registry


def reward(domain, task, turns):
    environment = registry.get_env_constructor(domain)()
    start = task.initial_state
    messages = list((start and start.message_history) or ())
    if start:
        environment.set_state(start.initialization_data, start.initialization_actions, messages)
    for turn in turns:
        side, kind = ("assistant", AssistantMessage) if turn["actor"] == "agent" else ("user", UserMessage)
        if turn["text"]:
            messages.append(kind(role=side, content=turn["text"]))
        for made in turn["calls"]:
            call = ToolCall(id=f"c{len(messages)}", name=made["tool"], arguments=made["arguments"], requestor=side)
            messages += [kind(role=side, tool_calls=[call]), environment.get_response(call)]
    times = {"start_time": "", "end_time": "", "duration": 0}
    run = SimulationRun(id="run", task_id=task.id, termination_reason="user_stop", messages=messages, **times)
    try:
        return evaluate_simulation(run, task, EvaluationType.ALL, False, domain).reward
    except ValueError:
        if type(environment).__name__ == "CarriedEnvironment":
            raise
        return None  # One of τ²'s own assertions raises where a record is missing.


def main(episodes_file, rewards_file, *plain_folders):
    for folder in map(Path, plain_folders):
        for value in json.loads((folder / "tasks.json").read_text()):
            Task.model_validate(value)
        if folder.name in ("airline", "retail"):
            type(registry.get_env_constructor(folder.name)().tools.db).load(str(folder / "db.json"))
    rewards = {}
    for domain, by_task in json.loads(Path(episodes_file).read_text()).items():
        registry.get_env_constructor(domain)().get_info(include_tool_info=True)
        tasks = {task.id: task for task in registry.get_tasks_loader(domain)(task_split_name=None)}
        rewards[domain] = {
            id: {agent: reward(domain, tasks[id], turns) for agent, turns in by_agent.items()}
            for id, by_agent in by_task.items()
        }
    Path(rewards_file).write_text(json.dumps(rewards))


if __name__ == "__main__":
    main(*sys.argv[1:])
