"""Recorded conversations: τ² results, τ-bench trajectories, and our own JSON Lines."""

from task_format.episodes.native import episode_line
from task_format.episodes.reading import Recordings, parse_episodes, read_episodes
from task_format.episodes.recording import Recording, Spent

__all__ = ["Recording", "Recordings", "Spent", "episode_line", "parse_episodes", "read_episodes"]
