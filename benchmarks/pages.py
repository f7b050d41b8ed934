"""Time every page, and the services behind the pages, on 10,000 tasks and 100,000 events.

uv run python -m benchmarks.pages [--tasks N] [--keep FOLDER] [--url postgresql://an-empty-database]

A page is run whole by Streamlit's AppTest, as a signed-in lead: this is the server's time, without a browser's drawing.
Each figure is the median of three runs, after one that imports the page's code. Exit status 1 if any reaches a second.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from statistics import median
from typing import Any

from sqlalchemy import insert
from sqlmodel import col, select

from goldsmith.pages.shell import page, session
from review_queue import OPERATOR, TaskRef, Workspace
from review_queue.domains import flags
from review_queue.people import accounts, sign_in
from review_queue.review import checks, claims
from review_queue.store import events
from review_queue.tables import CheckRow, CommentRow, EventRow, ReviewRow, RevisionRow, TaskRow, TermRow, ThreadRow
from review_queue.tasks import drafts, inbox, search, starter
from review_queue.tasks.revisions import content
from support.pages.app import PASSWORD, open_page

DOMAIN, LEAD = "banking", "lead"
TEAM = [f"person{n}" for n in range(49)]
STAGES = ("draft", "checks", "peer review", "expert review")
EVENTS_A_TASK = 10
TABS = {
    "dashboard": ("Progress", "Team", "Coverage", "Disagreements and flags", "Domain changes"),
    "settings": ("Guidelines", "Qualification"),
}
TASK_LISTS = {
    "searched, in review": {"tasks:filter": {"text": "close account", "stage": "in review"}},
    "with More open": {"tasks:more": True},
}


def fill(workspace: Workspace, size: int) -> None:
    """Copies of the checked starter tasks, with made-up pasts, written straight into the tables to save minutes."""
    starter.add_starter_tasks(workspace, starter.STARTER_FOLDER / DOMAIN)
    checks.run_waiting(workspace)
    accounts.create(workspace, OPERATOR, LEAD, PASSWORD, [("lead", "*")])
    for name in TEAM:
        accounts.create(
            workspace, OPERATOR, name, None, [("author", "*"), ("reviewer", "*")], email=f"{name}@example.com"
        )
    chance, rows = random.Random(0), {}
    with workspace.write() as tx:
        originals = []
        for row in tx.exec(select(TaskRow)).all():
            terms = tx.exec(select(TermRow).where(TermRow.task == row.id, col(TermRow.kind) != "editor")).all()
            check = tx.row(CheckRow, row.check, "check").model_dump()
            originals.append((content(tx, row.revision), row.model_dump(), check, [t.model_dump() for t in terms]))
        for id in range(len(originals) + 1, len(originals) + size + 1):
            for table, values in copied(id, *originals[id % len(originals)], chance):
                rows.setdefault(table, []).append(values)
        for table in (RevisionRow, CheckRow, TaskRow, TermRow, EventRow, ReviewRow, ThreadRow, CommentRow):
            tx.connection().execute(insert(table), rows[table])
    for name in TEAM[:25]:
        flags.raise_flag(workspace, name, DOMAIN, "clause", chance.choice(originals)[0].tests, "It is unclear.")


def copied(id: int, task: Any, row: Any, check: Any, terms: Any, chance: random.Random) -> Iterator[tuple[Any, Any]]:
    task = task.model_copy(update={"id": f"copy-{id}"})
    author, *reviewers = chance.sample([LEAD, *TEAM], 4)
    path = [*STAGES, "returned" if chance.random() < 0.2 else "approved"][: chance.choice((1, 3, 4, 5, 5, 5))]
    at, revision = datetime.now(UTC) - timedelta(hours=chance.uniform(0, 2000)), task.revision
    yield RevisionRow, {"hash": revision, "content": task.to_json()}
    yield CheckRow, {**check, "id": id, "revision": revision}
    stands = {"stage": path[-1], "round": 1, "check": id, "basis": None if path[-1] in ("draft", "returned") else id}
    stands |= {"author": author, "editor": author, "entered": at, "updated": at, "approvals_needed": 1}
    yield TaskRow, {**row, **stands, "id": id, "name": task.id, "revision": revision}
    yield from ((TermRow, {**term, "task": id}) for term in (*terms, {"kind": "editor", "value": author}))
    event = {"at": at, "who": author, "domain": DOMAIN, "task": id, "revision": revision, "round": 1, "detail": {}}
    event |= {"left": "", "entered": "", "seconds": 0}
    yield from [(EventRow, {**event, "action": "edited"})] * (EVENTS_A_TASK - len(path) + 1)
    for left, entered in pairwise(path):
        move = {"left": left, "entered": entered, "seconds": chance.uniform(0, 1e5)}
        action = {"checks": "submitted", "returned": "returned"}.get(entered, "advanced")
        yield (
            EventRow,
            {**event, **move, "action": action, "detail": {"category": "wording"} if action == entered else {}},
        )
        review = {"task": id, "round": 1, "stage": left, "check": id, "checklist": [], "at": at}
        review["decision"] = "return" if entered == "returned" else "approve"
        twice = left == "peer review" and id % 10 == 0
        for who in {"peer review": reviewers[: 1 + twice], "expert review": reviewers[2:]}.get(left, ()):
            yield ReviewRow, {**review, "who": who, "blind": twice}
    if id % 2:
        thread = {"id": id, "task": id, "revision": revision, "round": 1, "anchor_kind": "task", "state": "open"}
        yield ThreadRow, {**thread, "suggestion": None}
        yield CommentRow, {"thread": id, "who": reviewers[0], "body": "Is this what a customer would say?", "at": at}


def subjects(workspace: Workspace) -> Iterator[tuple[str, Callable[[], object]]]:
    seen = claims.next_task(workspace, LEAD)
    assert seen
    state = {session.TOKEN: sign_in.with_password(workspace, LEAD, PASSWORD)}
    for name, found in page.discovered().items():
        about = {"domain": DOMAIN} if found.listed else {"domain": DOMAIN, "id": seen.id}
        yield f"page {name}", partial(open_page, name, state, **about)
    for name, views in TABS.items():
        for view in views:
            about = {"domain": DOMAIN} if name == "settings" else {}
            yield f"  {name}: {view}", partial(open_page, name, state, view=view, **about)
    for label, more in TASK_LISTS.items():
        yield f"  tasks: {label}", partial(open_page, "tasks", state | more)
    yield (
        "audit log, last page",
        lambda: events.audit_log(workspace, LEAD, offset=events.audit_log(workspace, LEAD).total - 50),
    )
    yield "search by words", lambda: search.find(workspace, search.Filter(text="close account", stage="approved"))
    yield "inbox", lambda: inbox.inbox(workspace, LEAD)
    yield "next task", lambda: claims.next_task(workspace, LEAD)
    yield "load a task", lambda: drafts.load(workspace, TaskRef(DOMAIN, seen.id))


def seconds(run: Callable[[], object]) -> tuple[float, float]:
    """By the clock, and of this process's CPU."""
    start, used = time.perf_counter(), time.process_time()
    run()
    return time.perf_counter() - start, time.process_time() - used


def main() -> int:
    parser = argparse.ArgumentParser(description="Time every page on a large workspace.")
    parser.add_argument("--tasks", type=int, default=10_000)
    parser.add_argument("--url", default="", help="an empty PostgreSQL database; by default, SQLite")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the filled workspace there, for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GOLDSMITH_WORKSPACE=options.keep or folder, GOLDSMITH_DATABASE_URL=options.url)
        with Workspace() as workspace:
            if workspace.created:
                fill(workspace, options.tasks)
            elif {person.name for person in accounts.people(workspace)} != {LEAD, *TEAM}:
                parser.error("that workspace is not this benchmark's own")
            print(f"{search.find(workspace).total:,} tasks, {events.audit_log(workspace, LEAD).total:,} events")
            times = []
            for name, run in subjects(workspace):
                clock, cpu = map(median, zip(*[seconds(run) for _ in range(4)][1:], strict=True))
                times.append(clock)
                print(f"{name:<40}{clock:7.3f} s {cpu:7.3f} s of CPU", flush=True)
    return int(max(times) >= 1)


if __name__ == "__main__":
    sys.exit(main())
