"""The starter tasks that a new workspace opens with."""

from pathlib import Path

from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from review_queue.importing import import_tasks
from review_queue.roles import OPERATOR
from review_queue.workspace import Workspace


def add_starter_tasks(workspace: Workspace, folder: Path = STARTER_FOLDER) -> int:
    """Adds them as drafts that nobody has reviewed, and leaves their checks to the worker. Returns how many."""
    tasks = read_expanded(folder).tasks
    with workspace.write():  # At one moment, so that a list of the latest first keeps their order.
        added = import_tasks(workspace, OPERATOR, tasks, "the starter tasks")
        return sum(found.result == "added" for found in added)
