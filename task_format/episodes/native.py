"""Our own format: one episode a line. A trial's result is such a line, with more keys."""

import json
from typing import Any

from domains.kit import Actor, Episode, Turn
from task_format.documents import Document
from task_format.episodes.recording import Recording, Shape, call_of, shaped

FORMAT = 1


class _Call(Shape):
    tool: str
    arguments: Any = None


class _Turn(Shape):
    actor: Actor
    text: str | None = None
    calls: list[_Call] | None = None


class _Line(Shape):
    format: int = FORMAT
    task: str
    domain: str | None = None
    trial: int = 0
    ended: str = "finished"
    turns: list[_Turn]
    metadata: dict[str, Any] | None = None
    recorded_reward: float | None = None


def native_recording(document: Document) -> Recording:
    if isinstance(format := document.value.get("format"), int) and format > FORMAT:
        raise document.error(f"This is format {format}, and this Goldsmith reads {FORMAT}.", "Upgrade Goldsmith.")
    line = shaped(_Line, document)
    turns = tuple(
        Turn(turn.actor, turn.text or "", tuple(call_of(c.tool, c.arguments, turn.actor) for c in turn.calls or ()))
        for turn in line.turns
    )
    episode = Episode(line.task, turns, line.trial, line.ended, line.metadata or {})
    return Recording(episode, document.file, document.place, line.domain, reward=line.recorded_reward)


def episode_line(episode: Episode, domain: str) -> str:
    turns = [
        {"actor": t.actor, "text": t.text, "calls": [{"tool": c.tool, "arguments": dict(c.arguments)} for c in t.calls]}
        for t in episode.turns
    ]
    head = {"format": FORMAT, "task": episode.task, "domain": domain, "trial": episode.trial, "ended": episode.ended}
    return json.dumps({**head, "turns": turns, "metadata": dict(episode.metadata)})
