"""The starter tasks that a new workspace opens with."""

from importlib import resources
from pathlib import Path

from review_queue.importing import import_tasks
from review_queue.roles import OPERATOR
from review_queue.workspace import Workspace
from task_format import read_tasks

STARTER_FOLDER = Path(str(resources.files("data")))


def add_starter_tasks(workspace: Workspace, folder: Path | None = None) -> int:
    """Adds them as drafts that nobody has reviewed, and leaves their checks to the worker. Returns how many."""
    tasks = read_tasks(folder or STARTER_FOLDER).tasks
    return sum(found.result == "added" for found in import_tasks(workspace, OPERATOR, tasks, "the starter tasks"))
