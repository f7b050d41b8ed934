"""The starter tasks that a new workspace opens with."""

import secrets
import time
from copy import copy
from pathlib import Path

from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from basics.progress import Progress, unwatched
from review_queue.background import jobs
from review_queue.people.roles import OPERATOR
from review_queue.tasks.importing import import_tasks
from review_queue.workspace import Workspace
from validation.readings.files import ReadingIndex, readings_beside

KIND = "starter"
_FIRST_FOLDER = STARTER_FOLDER / "airline"
"""These tasks come first in the list, and fill its first page."""
_AT_A_TIME, _PAUSE_SECONDS = 10, 0.015
"""Someone is opening their first task meanwhile. Its writes get their turn in the pauses."""


def add_starter_tasks(
    workspace: Workspace, folder: Path = STARTER_FOLDER, progress: Progress = unwatched, job: jobs.Job | None = None
) -> int:
    """Add them as drafts with their readings, and leave their checks to the worker. Return how many were added.

    All that are added for one `job` make one import.
    """
    tasks = read_expanded(folder).tasks
    readings = ReadingIndex(readings_beside(folder))
    # All at one moment, so that a list of the latest first keeps their order.
    moment = job.at if job else workspace.clock()
    stopped = copy(workspace)
    stopped.clock = lambda: moment
    name = f"starter-{job.id}" if job else secrets.token_hex(4)
    added = 0
    for start in range(0, len(tasks), _AT_A_TIME):
        some = tasks[start : start + _AT_A_TIME]
        results = import_tasks(stopped, OPERATOR, some, "the starter tasks", readings_of=readings.of, part_of=name)
        added += sum(found.result == "added" for found in results)
        progress(start + len(some), len(tasks))
        time.sleep(_PAUSE_SECONDS)
    return added


def start(workspace: Workspace) -> None:
    """Leaves adding them to the worker."""
    with workspace.write() as tx:
        jobs.add(tx, OPERATOR, KIND, "The starter tasks", (), {}, 1)


def add_first_page(workspace: Workspace) -> None:
    """If they are yet to be added, add the first few now. A worker would keep a newcomer waiting for seconds."""
    job = under_way(workspace)
    if job and job.state == jobs.QUEUED:
        add_starter_tasks(workspace, _FIRST_FOLDER, job=job)


def under_way(workspace: Workspace) -> jobs.Job | None:
    return next((job for job in jobs.recent(workspace, KIND, 1) if job.active), None)


def run_job(run: jobs.Run) -> None:
    add_starter_tasks(run.workspace, progress=run.progress, job=jobs.job(run.workspace, run.id))
