"""Grading an episode, and attacking a task's own grader with scripted agents."""

from validation.grading.grader import Grade, Grader, grade
from validation.grading.misleading_agents import scripted_agents
from validation.grading.other_judges import passes_tau2, passes_tau_bench
from validation.grading.playing import play
from validation.grading.wrong_agents import RIGHT

__all__ = ["RIGHT", "Grade", "Grader", "grade", "passes_tau2", "passes_tau_bench", "play", "scripted_agents"]
