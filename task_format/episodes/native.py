"""Our own format: one episode a line. A trial's result is such a line, with more keys."""

import json
from dataclasses import asdict
from typing import Any

from domains.kit import Actor, Episode, Turn
from domains.kit.calls import Act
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
    declared: list[Act] | None = None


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
    """Read one line of Goldsmith's own episodes or trials."""
    if isinstance(format := document.value.get("format"), int) and format > FORMAT:
        raise document.error(f"This is format {format}, and this Goldsmith reads {FORMAT}.", "Upgrade Goldsmith.")
    line = shaped(_Line, document)
    turns = tuple(map(_turn, line.turns))
    episode = Episode(line.task, turns, line.trial, line.ended, line.metadata or {})
    return Recording(episode, document.file, document.place, line.domain, reward=line.recorded_reward)


def episode_line(episode: Episode, domain: str) -> str:
    """Return an episode as one line of JSON."""
    turns = []
    for turn in episode.turns:
        calls = [{"tool": call.tool, "arguments": dict(call.arguments)} for call in turn.calls]
        written: dict[str, Any] = {"actor": turn.actor, "text": turn.text, "calls": calls}
        if turn.declared is not None:
            written["declared"] = [asdict(act) for act in turn.declared]
        turns.append(written)
    head = {"format": FORMAT, "task": episode.task, "domain": domain, "trial": episode.trial, "ended": episode.ended}
    return json.dumps({**head, "turns": turns, "metadata": dict(episode.metadata)})


def _turn(turn: _Turn) -> Turn:
    calls = tuple(call_of(call.tool, call.arguments, turn.actor) for call in turn.calls or ())
    if turn.declared is None or turn.actor != "customer":
        return Turn(turn.actor, turn.text or "", calls)
    return Turn(turn.actor, turn.text or "", calls, tuple(turn.declared))
