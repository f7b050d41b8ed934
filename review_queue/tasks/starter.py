"""The starter tasks that a new workspace opens with."""

from copy import copy
from pathlib import Path

from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from basics.progress import Progress, counting, unwatched
from review_queue.background import jobs
from review_queue.people.roles import OPERATOR
from review_queue.tasks.importing import import_tasks
from review_queue.workspace import Workspace
from validation.readings.files import ReadingIndex, readings_beside

KIND = "starter"


def add_starter_tasks(workspace: Workspace, folder: Path = STARTER_FOLDER, progress: Progress = unwatched) -> int:
    """Add them as drafts with their readings, and leave their checks to the worker. Return how many were added."""
    tasks = read_expanded(folder).tasks
    # All at one moment, so that a list of the latest first keeps their order.
    stopped, now = copy(workspace), workspace.clock()
    stopped.clock = lambda: now
    readings = ReadingIndex(readings_beside(folder))
    added = import_tasks(stopped, OPERATOR, counting(tasks, progress), "the starter tasks", readings_of=readings.of)
    return sum(found.result == "added" for found in added)


def start(workspace: Workspace) -> None:
    """Leaves adding them to the worker."""
    with workspace.write() as tx:
        jobs.add(tx, OPERATOR, KIND, "The starter tasks", (), {}, 1)


def under_way(workspace: Workspace) -> jobs.Job | None:
    return next((job for job in jobs.recent(workspace, KIND, 1) if job.active), None)


def run_job(run: jobs.Run) -> None:
    add_starter_tasks(run.workspace, progress=run.progress)
