import pytest

from review_queue import Missing
from review_queue.domains import impact
from review_queue.packs import releases
from review_queue.tasks import drafts, undoing
from review_queue.tasks.importing import import_tasks
from support.review_queue.office import edited_lamps, ref, task

RETITLED = task(metadata={"title": "Another title"})


@pytest.fixture
def approved(office):
    """The task `t` was imported, and then approved."""
    import_tasks(office.workspace, "ana", [task()], "first.csv")
    office.resubmit()
    office.approve("rex")
    assert office.approve("ria").stage == "approved"
    return office


def undo_latest(workspace, who="ana"):
    id = undoing.imports(workspace, who)[0].id
    planned, done = undoing.preview(workspace, who, id), undoing.undo(workspace, who, id)
    assert [one.result for one in planned] == [one.result for one in done]
    return {one.ref.id: one.result for one in done}


def test_the_preview_says_that_a_new_title_costs_the_approval(approved):
    [planned] = import_tasks(approved.workspace, "ana", [RETITLED], preview=True)
    assert (planned.result, planned.cost) == ("updated", "It loses its approval, and needs a new review.")
    assert approved.seen().stage == "approved"


def test_undoing_archives_what_was_added_and_gives_back_a_revision_with_its_approval(approved):
    workspace = approved.workspace
    mistake = [RETITLED, task("new"), task("edited")]
    import_tasks(workspace, "ana", mistake, "mistake.csv")
    approved.edit(task("edited", colour="blue"), "abe")
    assert [(one.source, one.tasks) for one in undoing.imports(workspace, "lea")] == [
        ("mistake.csv", 3),
        ("first.csv", 1),
    ]
    assert undo_latest(workspace) == {"t": "restored", "new": "archived", "edited": "left"}
    assert (drafts.load(workspace, ref()).task, approved.seen().stage) == (task(), "approved")
    [entry] = releases.release(workspace, "lea", "lamps").pack.entries
    assert [sign_off.reviewer for sign_off in entry.sign_offs] == ["rex", "ria"]
    assert set(undo_latest(workspace).values()) == {"left"}
    again = import_tasks(workspace, "ana", mistake[:2])
    assert [one.result for one in again] == ["updated", "added"] and approved.seen("new").stage == "draft"


def test_an_approval_does_not_come_back_across_a_change_to_the_domain(approved, tmp_path):
    import_tasks(approved.workspace, "ana", [RETITLED])
    impact.adopt(approved.workspace, edited_lamps(tmp_path, "domain.toml", "2026-03-01", "2026-03-02"))
    [undone] = undoing.undo(approved.workspace, "ana", undoing.imports(approved.workspace, "ana")[0].id)
    assert "needs a new review" in undone.words
    assert (approved.seen().stage, approved.seen().revision) == ("draft", task().revision)


def test_a_task_that_was_reviewed_since_stays_and_only_the_importer_or_a_lead_may_undo(approved):
    workspace = approved.workspace
    assert undoing.imports(workspace, "abe") == []
    with pytest.raises(Missing):
        undoing.undo(workspace, "abe", undoing.imports(workspace, "ana")[0].id)
    assert undo_latest(workspace, "lea") == {"t": "left"} and approved.seen().stage == "approved"
