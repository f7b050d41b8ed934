"""Run by tolokaforge's own Python: plays episodes against each task's server, and prints its grader's verdicts."""

import base64
import json
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tolokaforge.adapters.native import NativeAdapter
from tolokaforge.core.models import Message, ToolCall, Trajectory
from tolokaforge.runner.models import RecordedToolCall
from tolokaforge.runner.tool_factory import MCPServerProcess

NOW = datetime.now(UTC)


def played(server, task, turns):
    messages, log = [], []
    for turn in turns:
        by_agent = turn["actor"] == "agent"
        calls = [
            ToolCall(id=f"c{len(log) + n}", name=c["tool"], arguments=c["arguments"])
            for n, c in enumerate(turn["calls"])
        ]
        messages.append(
            Message(role="assistant" if by_agent else "user", content=turn["text"], tool_calls=calls or None)
        )
        for call in calls:
            result = server.send_request("tools/call", {"name": call.name, "arguments": call.arguments})
            output = result["content"][0]["text"]
            messages.append(Message(role="tool", content=output, tool_call_id=call.id))
            record = RecordedToolCall(
                call_id=call.id,
                sequence=len(log),
                tool_name=call.name,
                arguments=call.arguments,
                executor="agent" if by_agent else "user",
                status="error" if result["isError"] else "success",
                output=output,
                latency_seconds=0,
                timestamp=NOW,
            )
            log.append(record)
    return Trajectory(task_id=task, trial_index=0, start_ts=NOW, end_ts=NOW, messages=messages, tool_log=log)


def main(folder, episodes_file, verdicts_file):
    adapter = NativeAdapter({"tasks_glob": "tasks/*/task.yaml", "base_dir": folder})
    with open(episodes_file) as file:
        episodes = json.load(file)
    verdicts = {}
    for task in adapter.get_task_ids():
        config, description = adapter.get_task(task), adapter.to_task_description(task)
        # Only what the runner is sent, as in a real run.
        with tempfile.TemporaryDirectory() as artifacts:
            for name, content in description.tool_artifacts.items():
                Path(artifacts, name).parent.mkdir(parents=True, exist_ok=True)
                Path(artifacts, name).write_bytes(base64.b64decode(content))
            server = MCPServerProcess(script_path=f"{artifacts}/mcp_server.py")
            server.start()
            try:
                for agent, turns in episodes[config.name].items():
                    trajectory = played(server, task, turns)
                    grade = adapter.grade(task, trajectory, {"db": server.get_state()}, None)
                    verdicts.setdefault(config.name, {})[agent] = [grade.binary_pass, grade.reasons]
                    server.reset_state(description.initial_state.tables)
            finally:
                server.stop()
    Path(verdicts_file).write_text(json.dumps(verdicts))


if __name__ == "__main__":
    main(*sys.argv[1:])
