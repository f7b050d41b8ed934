"""τ-bench's trajectories. Each carries its own task, and none names its domain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json, at_path
from domains.kit import Episode, Turn, built_in_domains, load_domain
from task_format.documents import Document
from task_format.episodes.recording import Message, Recording, Shape, Spent, call_of, shaped, turns_of
from task_format.tau2.importing import tau_bench_task

_ACTION, _OUTPUT = "Action:", "API output:"


class _Info(Shape):
    task: dict[str, Any] | None = None
    error: Any = None
    user_cost: float | None = None
    reward_info: Any = True
    """Null when the conversation ran out of turns."""


class _Trajectory(Shape):
    task_id: str
    trial: int = 0
    reward: float | None = None
    info: _Info = _Info()
    traj: list[Message]


def tau_bench_recordings(documents: Sequence[Document], domain: str | None) -> Iterator[Recording | InputError]:
    """Yield a recording, or an error, for each trajectory of one file."""
    domain = domain or _domain_by_tools([document.value for document in documents])
    # A run that crashed has no task, but another trial of the same task has.
    carried = {}
    for document in documents:
        for held in filter(None, at_path(document.value, "info.task")):
            carried[str(document.value.get("task_id"))] = held
    for document in documents:
        try:
            run = shaped(_Trajectory, document)
        except InputError as error:
            yield error
            continue
        ended = "finished"
        if run.info.error:
            ended = "crash"
        elif run.info.reward_info is None:
            ended = "turn_limit"
        episode = Episode(run.task_id, tuple(_acted_out(turns_of(run.traj))), run.trial, ended)
        spent = Spent(cost=run.info.user_cost)
        recording = Recording(
            episode, document.file, document.place, domain, reward=run.reward, spent={"customer": spent}
        )
        value = run.info.task or carried.get(run.task_id)
        try:
            task = (
                tau_bench_task(Document(value, document.file, document.place), domain, run.task_id) if value else None
            )
            yield replace(recording, task=task, domain=task.domain if task else domain)
        except InputError as error:
            yield replace(recording, task_error=error)


def _domain_by_tools(runs: Sequence[Json]) -> str | None:
    """Return the τ² domain that has the most of the tools used, or None in a tie."""
    names = at_path(runs, "*.info.task.actions.*.name") + at_path(runs, "*.traj.*.tool_calls.*.function.name")
    used = {name for name in names if isinstance(name, str)}
    known = {
        name: len(used & load_domain(name).tools.keys()) for name in built_in_domains() if name.startswith("tau2-")
    }
    best = [name for name, count in known.items() if count == max(known.values())]
    return best[0] if len(best) == 1 else None


def _acted_out(turns: Sequence[Turn]) -> Iterator[Turn]:
    """τ-bench's ReAct agents write each call or reply as JSON in their text, and get results as the user's."""
    awaits_output = False
    for turn in turns:
        if awaits_output and turn.actor == "customer" and turn.text.startswith(_OUTPUT):
            continue
        try:
            acts = turn.actor == "agent" and _ACTION in turn.text and not turn.calls
            action = parse_json(turn.text.rpartition(_ACTION)[2]) if acts else None
        except InputError:
            action = None
        awaits_output = False
        if not isinstance(action, dict) or not isinstance(action.get("name"), str):
            yield turn
        elif action["name"] == "respond":
            yield Turn("agent", str(next(iter(at_path(action, "arguments.content")), "")))
        else:
            awaits_output = True
            yield Turn("agent", calls=(call_of(action["name"], action.get("arguments"), "agent"),))
