"""τ²-bench's task files, and those of its forerunner τ-bench."""

from task_format.tau2.exporting import tau2_losses, to_tau2
from task_format.tau2.importing import from_tau2

__all__ = ["from_tau2", "tau2_losses", "to_tau2"]
