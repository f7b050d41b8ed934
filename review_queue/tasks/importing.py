"""Bringing tasks into a workspace. Importing again updates; it never duplicates, and never overwrites unasked."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal, TypeAlias

from basics.errors import GoldsmithError
from basics.values import Json
from review_queue.domains import catalog
from review_queue.people.roles import require
from review_queue.readings.stored_readings import keep_imported
from review_queue.review.machine import follow_check, move
from review_queue.store.database import Tx
from review_queue.tables import TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.summaries import APPROVED, ARCHIVED, CHECKS, DRAFT, REJECTED, RETURNED, TaskRef, find_row
from review_queue.workspace import Workspace
from task_format import Task, check_new_id
from validation.readings import Reading

Result: TypeAlias = Literal["added", "updated", "unchanged", "kept", "conflict", "refused"]
BATCH = 50
IMPORTED = "imported"
UNDONE = "undone"
"""This stands for the last imported revision of a task that was archived by undoing its import."""


@dataclass(frozen=True)
class Imported:
    ref: TaskRef
    result: Result
    """`kept`: the file is as last imported, and the workspace has edits since. `conflict`: both have changed."""
    reason: str = ""
    readings: int = 0
    """This many new readings were stored with it."""
    cost: str = ""
    """What updating it takes from the task, as a sentence: its approval, say."""


def import_tasks(
    workspace: Workspace,
    who: str,
    tasks: Iterable[Task],
    source: str = "",
    *,
    submit: bool = False,
    overwrite: bool = False,
    preview: bool = False,
    progress: Callable[[int], object] | None = None,
    readings_of: Callable[[Task], Iterable[Reading]] = lambda task: (),
    part_of: str = "",
) -> list[Imported]:
    """Tasks enter as drafts of `who`, or with `submit` go on to the checks; neither waits for them.

    Their domains must be known (`catalog.names`). `overwrite` lets the file win over edits made in the workspace, which
    stay in the history. `preview` says what would happen and stores no task. A task's readings are kept with it,
    if the workspace then holds that task as it came. Calls with the same `part_of` are undone as one import.
    """
    results: list[Imported] = []
    unusable: dict[str, str] = {}
    remaining, import_id = iter(tasks), part_of or secrets.token_hex(4)
    # In batches, so that a long import does not keep everyone else from saving.
    while batch := list(islice(remaining, BATCH)):
        for name in {task.domain for task in batch} - unusable.keys():
            unusable[name] = _why_unusable(workspace, name)
        with workspace.read() if preview else workspace.write() as tx:
            for task in batch:
                ref = TaskRef(task.domain, task.id)
                row = find_row(tx, ref)
                result, reason = _plan(tx, who, task, row, overwrite, unusable[task.domain])
                cost = _cost_of_updating(row) if row and result == "updated" else ""
                if preview or result not in ("added", "updated", "unchanged"):
                    results.append(Imported(ref, result, reason, cost=cost))
                    continue
                if row is None or result != "unchanged":
                    undo = {"import": import_id, **_standing_before(row)}
                    row = drafts.write(tx, who, IMPORTED, row, task, source=source, undo=undo)
                row.imported = row.revision
                kept = [reading for reading in readings_of(task) if keep_imported(tx, who, row, reading, source)]
                results.append(Imported(ref, result, reason, len(kept), cost))
                untried = row.stage == DRAFT or (row.stage == RETURNED and result == "updated")
                if submit and untried and not row.faulty:
                    move(tx, who, "submitted", row, CHECKS)
                    follow_check(tx, row)
        if progress:
            progress(len(results))
    return results


def _cost_of_updating(row: TaskRow) -> str:
    if row.stage in (DRAFT, RETURNED):
        return ""
    if row.stage == APPROVED:
        return "It loses its approval, and needs a new review."
    if row.stage in (REJECTED, ARCHIVED):
        return f"It was {row.stage}, and becomes a draft again."
    return "It leaves review, and loses the reviews that it has had."


def _standing_before(row: TaskRow | None) -> dict[str, Json]:
    """Return what `undoing` needs to put a task back as it was."""
    if row is None or _was_undone(row):
        return {}
    return {"revision": row.revision, "imported": row.imported, "stage": row.stage, "basis": row.basis}


def _was_undone(row: TaskRow) -> bool:
    return row.imported == UNDONE and row.stage == ARCHIVED


def _why_unusable(workspace: Workspace, domain: str) -> str:
    try:
        catalog.domain(workspace, domain)
    except GoldsmithError as error:
        return str(error)
    return ""


def _plan(tx: Tx, who: str, task: Task, row: TaskRow | None, overwrite: bool, unusable: str) -> tuple[Result, str]:
    if unusable:
        return "refused", unusable
    try:
        person = require(tx, who, "author", task.domain)
        if row is None:
            check_new_id(task.id)
    except GoldsmithError as error:
        return "refused", str(error)
    revision = task.revision
    if row is None or _was_undone(row):
        return "added", ""
    if row.revision == revision:
        return "unchanged", ""
    if drafts.was_rejected(tx, row) and not person.can("lead", row.domain):
        return "refused", "It was rejected, and only a lead can bring it back."
    if overwrite or row.revision == row.imported:
        return "updated", ""
    if revision == row.imported:
        return "kept", f"{row.editor} has edited it since it was imported."
    return "conflict", f"It differs from the task that {row.editor} last saved in the workspace."
