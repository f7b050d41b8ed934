"""Blind cases: all that a reader needs in order to solve a task, and nothing of its golden path."""

from validation.readings.cases.building import TASK_KEY_LENGTH, BlindCase, blind_case, task_key
from validation.readings.cases.handbook import Handbook, handbook_of

__all__ = ["TASK_KEY_LENGTH", "BlindCase", "Handbook", "blind_case", "handbook_of", "task_key"]
