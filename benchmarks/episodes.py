"""Episodes a second through `Environment`, as an RL loop plays them, on one thread and on many.

uv run python -m benchmarks.episodes [--threads N ...] [--rounds N]

The agent makes the right agent's moves and the customer is scripted, so no time goes to a model. Each episode makes its
own environment, and is reset, stepped and graded. It fails if any reward on threads differs from that on one.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from domains.kit import Domain, load_domain
from support.packs.harnesses import WITH_DATA, agent_messages, starter_tasks
from task_format import Task
from trials.chat import Message
from trials.environment import Environment
from validation.grading import RIGHT, scripted_agents
from validation.replay import Siblings


@dataclass(frozen=True)
class Play:
    task: Task
    domain: Domain
    siblings: Siblings
    messages: list[Message]

    def passes(self) -> bool:
        environment = Environment(self.task, self.domain, self.siblings)
        environment.reset()
        for message in self.messages:
            if result := environment.step(message).result:
                return result.passed
        return environment.finish().passed


def plays_of(name: str) -> list[Play]:
    domain, siblings = load_domain(name), {task.id: task for task in starter_tasks(name)}
    return [
        Play(task, domain, siblings, agent_messages(scripted_agents(task, domain, siblings)[RIGHT]))
        for task in siblings.values()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 32])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print("domain         tasks  passed  threads  episodes/s  episodes/CPU s")
    for name in WITH_DATA:
        plays = plays_of(name)
        expected = [play.passes() for play in plays]
        for threads in options.threads:
            started, cpu_started = time.perf_counter(), time.process_time()
            with ThreadPoolExecutor(threads) as pool:
                passed = list(pool.map(Play.passes, plays * options.rounds))
            rate = len(passed) / (time.perf_counter() - started)
            cpu_rate = len(passed) / (time.process_time() - cpu_started)
            if passed != expected * options.rounds:
                raise SystemExit(f"On {threads} threads, some rewards in {name} differ.")
            print(f"{name:<14} {len(plays):>5} {sum(expected):>7} {threads:>8} {rate:>11.0f} {cpu_rate:>15.0f}")


if __name__ == "__main__":
    main()
