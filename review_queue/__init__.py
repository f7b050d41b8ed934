"""Everything stored: accounts, revisions, stages, feedback, jobs and releases.

A service is a function of a module here. It takes the `Workspace`, then `who`, the name of the person acting. It runs
as one transaction, raises a `GoldsmithError` whose message is fit to show, and returns frozen values, never rows.
Functions that take a `Tx` are for this package alone. Pages hand a service the workspace as that person sees it, in
which other people's domains don't exist: see `store/visibility.py`.

Each folder holds one subject, and says which in its `__init__.py`.
"""

from review_queue.errors import Conflict, Missing, Refused
from review_queue.people.roles import OPERATOR, SOLO, Person
from review_queue.tasks.summaries import Page, TaskRef, TaskSummary
from review_queue.workspace import Workspace

__all__ = [
    "OPERATOR",
    "SOLO",
    "Conflict",
    "Missing",
    "Page",
    "Person",
    "Refused",
    "TaskRef",
    "TaskSummary",
    "Workspace",
]
