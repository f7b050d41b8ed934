"""τ²-bench's results: a header with the tasks, and simulations."""

from typing import Any

from basics.errors import InputError
from basics.values import at_path
from domains.kit import Actor, Episode
from task_format.documents import Document
from task_format.episodes.recording import Message, Recording, Shape, shaped, spent_by, turns_of
from task_format.finding_domains import DomainFinder
from task_format.model import Task
from task_format.tau2.importing import tau2_task

_ENDINGS = {
    "user_stop": "finished",
    "agent_stop": "finished",
    "max_steps": "turn_limit",
    "infrastructure_error": "provider_error",
    "context_window_exceeded": "context_too_long",
    "unexpected_error": "crash",
}
"""The other four keep their names: `timeout`, `user_error`, `agent_error` and `too_many_errors`."""


class _Party(Shape):
    llm: str | None = None


class _Environment(Shape):
    domain_name: str | None = None


class _Info(Shape):
    agent_info: _Party | None = None
    user_info: _Party | None = None
    environment_info: _Environment | None = None


class _Header(Shape):
    info: _Info | None = None
    tasks: list[dict[str, Any]] | None = None
    simulations: list[Any] | None = None


class _Reward(Shape):
    reward: float | None = None
    action_checks: Any = None


class _Simulation(Shape):
    task_id: str
    trial: int | None = None
    termination_reason: str = "user_stop"
    messages: list[Message] | None = None
    reward_info: _Reward | None = None
    agent_cost: float | None = None
    user_cost: float | None = None


class Results:
    """This holds a results file's header. Without `domain`, its tasks belong to `tau2-<the domain it names>`."""

    def __init__(self, document: Document, domain: str | None, find: DomainFinder | None = None) -> None:
        self._find = find
        header = shaped(_Header, document)
        info = header.info or _Info()
        named = info.environment_info and info.environment_info.domain_name
        self.domain = domain or (f"tau2-{named}" if named else None)
        parties: dict[Actor, _Party | None] = {"agent": info.agent_info, "customer": info.user_info}
        self.models = {actor: party.llm for actor, party in parties.items() if party and party.llm}
        self.simulations = [
            Document(value, document.file, f"simulation {number}")
            for number, value in enumerate(header.simulations or (), 1)
        ]
        self.tasks: dict[str, Task | InputError] = {}
        for number, value in enumerate(header.tasks or (), 1):
            try:
                self.tasks[str(value.get("id"))] = tau2_task(
                    Document(value, document.file, f"task {number}"), domain, find
                )
            except InputError as error:
                self.tasks[str(value.get("id"))] = self._in_own_domain(value, document.file, number, error)

    def _in_own_domain(self, value: Any, file: str, number: int, error: InputError) -> Task | InputError:
        """A task whose instructions are plain text names no domain, but the header does."""
        try:
            return tau2_task(Document(value, file, f"task {number}"), self.domain, self._find) if self.domain else error
        except InputError as other:
            return other

    def recording(self, document: Document) -> Recording:
        """Read one simulation. Raises `InputError` if it is no conversation in text."""
        simulation = shaped(_Simulation, document)
        if simulation.messages is None and (document.value.get("ticks") or "messages" not in document.value):
            raise document.error("This simulation has no messages.", "Only text conversations can be graded.")
        messages, ending = simulation.messages or [], simulation.termination_reason
        episode = Episode(simulation.task_id, turns_of(messages), simulation.trial or 0, _ENDINGS.get(ending, ending))
        task = self.tasks.get(simulation.task_id)
        return Recording(
            episode,
            document.file,
            document.place,
            task.domain if isinstance(task, Task) else self.domain,
            task if isinstance(task, Task) else None,
            task_error=task if isinstance(task, InputError) else None,
            reward=simulation.reward_info.reward if simulation.reward_info else None,
            models=self.models,
            spent={
                "agent": spent_by(messages, "assistant", simulation.agent_cost),
                "customer": spent_by(messages, "user", simulation.user_cost),
            },
            warning=self._mismatch(simulation),
        )

    def _mismatch(self, simulation: _Simulation) -> str:
        """Say so if the actions that τ² checked for a run are not those of the task that its id names."""
        checks = simulation.reward_info.action_checks if simulation.reward_info else None
        checked = [
            (one.get("name"), one.get("arguments")) for one in at_path(checks, "*.action") if isinstance(one, dict)
        ]
        owners = [id for id, task in self.tasks.items() if isinstance(task, Task) and _actions(task) == checked]
        if not checked or simulation.task_id in owners or not isinstance(self.tasks.get(simulation.task_id), Task):
            return ""
        whose = f"task {owners[0]}" if owners else "another task, or another version of it"
        return (
            f"The action checks recorded for task {simulation.task_id}, trial {simulation.trial or 0} belong to "
            f"{whose}. The file's task ids may be mixed up, and then this grade means nothing."
        )


def _actions(task: Task) -> list[tuple[Any, Any]]:
    return [(step.tool, step.arguments) for step in task.golden]
