"""Judging: the checks on a task, the search for rival end states, and the grading of an episode."""
