"""Everything stored: accounts, revisions, stages, feedback, jobs and releases.

A service is a function of a module here. It takes the `Workspace`, then `who`, the name of the person acting. It runs
as one transaction, raises a `GoldsmithError` whose message is fit to show, and returns frozen values, never rows.
Functions that take a `Tx` are for this package alone.

| For | Modules |
|---|---|
| The database | workspace, store, tables/, migrations/, events, backups, errors |
| People | roles, accounts, sign_in, qualification |
| Domains | catalog, impact, previews, guidelines, flags, balancing |
| Writing tasks | drafts, revisions, history, task_changes, importing, task_files, starter, families |
| Finding them | summaries, search, inbox, bulk |
| Stages | machine, stages, configuring, checks, standing |
| Reviewing | claims, reviews, review_screen, threads, blind_solve, blindness |
| The lead's figures | dashboard, coverage, csv_files |
| Trials | models, trial_runs, trial_results, trial_files, stored_trials |
| Packs | releases, evidence, deliveries |
| Background work | jobs, worker |
"""

from review_queue.errors import Conflict, Missing, Refused
from review_queue.roles import OPERATOR, SOLO, Person
from review_queue.summaries import Page, TaskRef, TaskSummary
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
