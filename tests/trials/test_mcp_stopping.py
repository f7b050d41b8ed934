"""What becomes of an open conversation when `goldsmith mcp` is told to stop."""

import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from support.trials.chess import FIND, HELLO, TASK
from task_format import write_task
from trials.result_files import read_results

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("customer_is_writing", [False, True])
def test_sigterm_keeps_the_open_conversation(server, tmp_path, customer_is_writing):
    asked, may_answer = threading.Event(), threading.Event()

    def customer(request):
        if len(request["messages"]) > 2:
            asked.set()
            may_answer.wait(120)
        return HELLO

    server.play(customer=customer)
    write_task(TASK, tmp_path / "task.yaml")
    command = [Path(sys.executable).with_name("goldsmith"), "mcp", "task.yaml"]
    if customer_is_writing:
        command += ["--customer-model", "openai/customer", "--api-base", server.url, "--customer-temperature", "none"]

    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def send(method, parameters, **id):
            message = {"jsonrpc": "2.0", "method": method, "params": parameters, **id}
            print(json.dumps(message), file=process.stdin, flush=True)

        try:
            client = {"name": "test", "version": "1"}
            send("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}, id=1)
            process.stdout.readline()
            send("notifications/initialized", {})
            send("tools/call", {"name": FIND[0], "arguments": FIND[1]}, id=2)
            process.stdout.readline()
            if customer_is_writing:
                send("tools/call", {"name": "say_to_customer", "arguments": {"message": "Which set?"}}, id=3)
                assert asked.wait(60) and "temperature" not in server.requests[0]
                process.stdin.close()  # As the SDK's client does before it sends the signal.
            process.terminate()
            assert process.wait(60) == -signal.SIGTERM
        finally:
            may_answer.set()
            process.kill()
    (result,) = read_results(tmp_path / "trials.jsonl", "trials.jsonl")
    assert result.turns[1].calls[0].tool == FIND[0]
