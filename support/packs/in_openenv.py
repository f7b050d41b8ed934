"""Run by OpenEnv's own Python: plays each agent's messages against a server, all at once, and prints the last steps."""

import asyncio
import json
import sys

from openenv import GenericEnvClient


async def play(url, task, replies):
    async with GenericEnvClient(base_url=url) as env:
        step = await env.reset(task=task)
        assert step.observation["tools"] and step.observation["messages"][0]["role"] == "system"
        while not step.done:
            step = await env.step(
                replies.pop(0) if replies else {"role": "assistant", "content": "Is there anything else?"}
            )
        return {"reward": step.reward, **step.observation}


async def main(url):
    plays = json.load(sys.stdin)
    print(json.dumps(await asyncio.gather(*(play(url, task, replies) for task, replies in plays))))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
