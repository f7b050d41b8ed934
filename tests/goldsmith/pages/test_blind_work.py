"""No page names a task, or tells how it ends, to someone who may yet judge it blind."""

from unittest.mock import patch

import pytest

from review_queue import OPERATOR
from review_queue.domains import flags, impact, previews
from review_queue.packs import deliveries, releases
from review_queue.people import accounts
from review_queue.review import review_screen, threads
from review_queue.trials import trial_results
from support.pages.app import PASSWORD, checked, click, open_page, widget, words
from support.pages.team import _QUICK_HASHER
from support.review_queue.office import Office, edited_lamps, ref, task
from trials.results import TrialResult

SECRET = "hushhush"
"""It is in the task's id, title and tag, and in all that has been said of the task."""
ABOUT = {"title": SECRET, "tags": [SECRET]}
VIEWS_THAT_LIST_IT = [
    ("tasks", {}, {}),
    ("queue", {}, {}),
    ("audit-log", {}, {}),
    ("dashboard", {"view": "Disagreements and flags"}, {}),
    ("dashboard", {"view": "Domain changes"}, {}),
    ("packs", {"id": "", "domain": ""}, {}),
    ("trials", {}, {"trials:tab": "Tasks"}),
    ("trials", {}, {"trials:tab": "Transcripts"}),
]


def everything_sent(app):
    """A pack's changelog is left out: what has been delivered is shown as it is."""
    sent = [str(getattr(element, "proto", "")) for element in app.main]
    return " ".join(part for part in sent if "gs-changelog" not in part)


@pytest.fixture
def office(workspace, tmp_path):
    """A task that was delivered, found faulty, reworded and played, and that now waits for its line-up."""
    office = Office(workspace)
    with patch.object(accounts, "HASHER", _QUICK_HASHER):
        accounts.create(workspace, OPERATOR, "new", PASSWORD, [("lead", "lamps")])
    office.approved(task("open"))
    office.approved(task(SECRET, colour="blue", metadata=ABOUT))
    releases.release(workspace, "lea", "lights")
    deliveries.report_fault(workspace, "rex", ref(SECRET), SECRET)
    reworded = task(SECRET, colour="blue", more="You are in a hurry.", metadata=ABOUT)
    office.edit(reworded)
    threads.start(workspace, "rex", office.resubmit(SECRET, read=False), SECRET)
    flags.raise_flag(workspace, "rex", "lamps", "tool", "paint", SECRET, ref(SECRET))
    played = TrialResult(id="p", task=SECRET, domain="lamps", revision=reworded.revision, agent="a", ended="crash")
    trial_results.store(workspace, "rex", [(reworded, played)])
    previews.keep(workspace, impact.impact(workspace, edited_lamps(tmp_path, "tools.py", "coats + 1", "coats + 2")))
    return office


def released_pack():
    app = open_page("packs", as_="new")
    app.query_params.update(name="lights", version="1.0.0")
    return checked(app.run())


def pack_preview():
    app = open_page("packs", as_="new")
    widget(app.text_input, "Pack name").input("lights")
    return click(app, "Preview the pack")


@pytest.mark.slow
def test_no_page_gives_a_blind_task_away(office, workspace):
    count = len(VIEWS_THAT_LIST_IT) + 2

    def views():
        shown = [open_page(name, state, "new", **address) for name, address, state in VIEWS_THAT_LIST_IT]
        return [SECRET in everything_sent(app) for app in (*shown, released_pack(), pack_preview())]

    assert views() == [False] * count
    assert "you may yet judge them blind: 1 task" in words(open_page("tasks", as_="new", tool="paint"))
    assert "would give its solution away" in words(open_page("trial", as_="new", id="p"))

    review_screen.give_up_blindness(workspace, "new", ref(SECRET))
    assert views() == [True] * count
