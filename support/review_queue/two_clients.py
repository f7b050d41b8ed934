"""A workspace that serves two clients. Olga leads retail, and has no role in lamps, where much has happened."""

from datetime import UTC, datetime
from unittest.mock import patch

from review_queue import OPERATOR
from review_queue.batches.batches import add_batch
from review_queue.domains import flags, guidelines
from review_queue.figures import coverage
from review_queue.packs import deliveries, releases
from review_queue.people import accounts
from review_queue.review import threads
from review_queue.review.stages import Stage
from review_queue.tasks import bulk, drafts
from review_queue.tasks.importing import import_tasks
from review_queue.tasks.summaries import task_row
from review_queue.trials import trial_results
from support.pages.app import PASSWORD
from support.pages.team import _QUICK_HASHER
from support.review_queue.office import TEAM, Office, ref, task
from task_format import Task
from trials.results import TrialResult

OUTSIDER = "olga"
SECRET = "hushhush"
"""Every title, tag, comment and name that is written in lamps holds this word."""
NOW = datetime(2026, 3, 2, 9, tzinfo=UTC)
PLAYED = TrialResult(id="played", task="t", domain="lamps", revision=task().revision, agent=SECRET, ended="crash")


def first_client(workspace):
    """Add everyone's accounts, and Olga's one draft."""
    workspace.clock = lambda: NOW
    with workspace.write(), patch.object(accounts, "HASHER", _QUICK_HASHER):
        for name, role in TEAM.items():
            accounts.create(workspace, OPERATOR, name, None, [(role, "lamps")], email=f"{name}@example.com")
        accounts.create(workspace, OPERATOR, OUTSIDER, PASSWORD, [("lead", "retail")])
    drafts.save(workspace, OUTSIDER, Task(id="hers", domain="retail"))


def second_client(workspace):
    """Add lamps, with something of every kind. Olga worked there once, and has since lost her role."""
    office = Office(workspace, team={})
    accounts.set_roles(workspace, OPERATOR, OUTSIDER, [("lead", "retail"), ("lead", "lamps")])
    guidelines.publish(workspace, "lea", "lamps", SECRET)
    office.approved(task(metadata={"title": SECRET, "tags": [SECRET]}))
    releases.release(workspace, "lea", SECRET)
    releases.start_release(workspace, "lea", SECRET)
    trial_results.store(workspace, "rex", [(task(), PLAYED)])
    office.submit(task(f"{SECRET}-returned", "L300"), OUTSIDER)
    import_tasks(workspace, OUTSIDER, [task(f"{SECRET}-draft")], SECRET)
    with workspace.write() as tx:
        add_batch(tx, OUTSIDER, "lamps", SECRET, [task_row(tx, ref(f"{SECRET}-draft"))])
    office.approved(task(f"{SECRET}-faulty", colour="blue"))
    deliveries.report_fault(workspace, "rex", ref(f"{SECRET}-faulty"), SECRET)
    office.use(Stage(SECRET, double=1))
    disputed = office.submit(task(f"{SECRET}-disputed"))
    office.approve("rex", disputed.id)
    office.decide("ria", "return", disputed.id, SECRET)
    threads.start(workspace, OUTSIDER, office.seen(), SECRET)
    threads.reply(workspace, "rex", 1, SECRET)
    bulk.tag(workspace, OUTSIDER, ref(), f"{SECRET}-tag")
    flags.raise_flag(workspace, "rex", "lamps", "tool", "paint", SECRET, ref())
    clause = next(iter(coverage.coverage(workspace, "lamps")["clause"]))
    coverage.assign(workspace, "lea", "lamps", clause, "done", "benign", OUTSIDER, SECRET)
    accounts.set_roles(workspace, OPERATOR, OUTSIDER, [("lead", "retail")])
    return office
