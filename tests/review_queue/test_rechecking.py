import shutil

import pytest

from basics.errors import InputError
from domains.kit import load_domain
from parallel import Crash, workers_for
from review_queue import OPERATOR, SOLO, Missing, Refused, TaskRef
from review_queue.background import jobs
from review_queue.domains import catalog, impact
from review_queue.packs import releases
from review_queue.review import checks, unfinished
from review_queue.tasks import drafts, history, importing
from review_queue.tasks.starter import STARTER_FOLDER
from support.review_queue.office import LAMPS, edited_lamps, ref, task
from task_format import read_tasks


@pytest.fixture
def checked(monkeypatch):
    """The id of each task that the engine is asked to check."""
    ids, check = [], checks._checked

    def noting(domain, chains, workers):
        ids.extend(chain.task.id for chain in chains)
        return check(domain, chains, workers)

    monkeypatch.setattr(checks, "_checked", noting)
    return ids


@pytest.mark.parametrize(
    ("file", "old", "new", "reason", "stage"),
    [
        ("db.json", '"coats": 0', '"coats": 5', "The end state changed.", "peer"),
        ("db.json", '"sealed": false', '"sealed": true', "The verdict went from valid to invalid.", "returned"),
        ("policy.md", "Be polite.", "Be very polite.", "The clause tone.polite changed.", "peer"),
    ],
)
def test_a_domain_change_reopens_just_what_it_moves(
    office, workspace, tmp_path, checked, file, old, new, reason, stage
):
    office.approved(task("moved", tests="tone.polite"))
    office.approved(task("kept", lamp="L200"))
    changed = edited_lamps(tmp_path, file, old, new)
    before = impact.impact(workspace, changed)
    [moved] = before.moved
    assert (moved.ref.id, moved.reopens, before.carried) == ("moved", True, 1) and reason in moved.reasons
    assert office.seen("moved").stage == "approved" and office.seen("moved").fresh

    checked.clear()
    assert impact.adopt(workspace, changed) == before and not checked
    assert (office.seen("moved").stage, office.seen("kept").stage) == (stage, "approved")
    assert history.timeline(workspace, ref("kept"))[0].action == "approvals carried forward"
    [after] = impact.changes(workspace)
    assert (after.reopened, after.carried, after.version) == (before.moved, 1, changed.version)
    assert [entry.task.id for entry in releases.release(workspace, "lea", "p").pack.entries] == ["kept"]


def test_nobody_decides_on_a_task_that_waits_to_be_checked_again(office, workspace, tmp_path):
    office.submit()
    catalog.adopt(workspace, edited_lamps(tmp_path, "policy.md", "Be polite.", "Be kind."))
    with pytest.raises(Refused, match="checked again"):
        office.decide("rex", "approve")
    checks.run_waiting(workspace)
    assert office.decide("rex", "approve").stage == "expert"


@pytest.mark.parametrize("retry", ["by a lead", "as a worker starts"])
def test_a_recheck_that_does_not_finish_keeps_the_approvals_on_hold(office, workspace, monkeypatch, retry):
    office.approved(task("approved"))
    office.approved(task("other", colour="blue"))
    office.submit(task("reviewed", lamp="L200"))
    office.approve("rex", "reviewed")
    for module in (catalog, checks):
        monkeypatch.setattr(module, "checker_version", lambda: "next")

    def too_slow(work, domain, chain):
        return work(domain, chain) if chain.task.id == "other" else Crash("It took too long.", timed_out=True)

    with monkeypatch.context() as busy:
        busy.setattr(checks, "run_one", too_slow)
        checks.run_waiting(workspace)
    assert (office.seen("approved").stage, office.seen("reviewed").stage) == ("approved", "expert")
    assert history.timeline(workspace, ref("approved"))[0].action == "put on hold"
    held = unfinished.on_hold(workspace)
    assert list(held) == [ref("approved"), ref("reviewed")] and "took too long" in held[ref("approved")]
    built = releases.preview(workspace, "p")
    assert [entry.task.id for entry in built.pack.entries] == ["other"]
    assert "on hold" in built.left_out[0].reason
    with pytest.raises(Refused, match="on hold"):
        office.decide("ria", "approve", "reviewed")

    if retry == "by a lead":
        with pytest.raises(Refused):
            unfinished.check_again(workspace, "rex", list(held))
        assert unfinished.check_again(workspace, "lea", [*held, ref("other")]) == 2
    else:
        checks.retry_crashed(workspace)
    assert checks.run_waiting(workspace) == 2 and not unfinished.on_hold(workspace)
    assert office.approve("ria", "reviewed").stage == "approved"
    assert len(releases.preview(workspace, "p").pack.entries) == 3


def test_submitting_checks_a_task_again_if_its_check_did_not_finish(office, workspace, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr(checks, "run_one", lambda *_: Crash("It took too long.", timed_out=True))
        assert office.submit().stage == "returned"
    assert office.resubmit().stage == "peer"


def test_an_upgrade_of_the_checks_rechecks_and_carries_approvals(office, workspace, monkeypatch, checked):
    office.approved()
    for module in (catalog, checks):
        monkeypatch.setattr(module, "checker_version", lambda: "next")
    assert checks.run_waiting(workspace) == 1 and checked == ["t", "t"]
    assert (office.seen().stage, office.seen().fresh) == ("approved", True)


def test_the_workspace_keeps_its_own_copy_of_a_domain(workspace, tmp_path):
    own = edited_lamps(tmp_path, "policy.md", "Be polite.", "Be kind.")
    catalog.adopt(workspace, own)
    shutil.rmtree(own.folder)
    shutil.rmtree(workspace.folder / "cache")
    assert catalog.domain(workspace, "lamps").version == own.version
    with pytest.raises(Missing):
        catalog.domain(workspace, str(LAMPS))


def test_an_import_takes_a_new_version_only_while_nothing_is_reviewed(office, workspace, tmp_path):
    assert catalog.admit(workspace, edited_lamps(tmp_path, "policy.md", "Be polite.", "Be kind."))
    office.submit()
    with pytest.raises(InputError, match="goldsmith adopt"):
        catalog.admit(workspace, load_domain(LAMPS))


@pytest.mark.parametrize(("edit", "stage"), [({"more": "You are calm."}, "approved"), ({"colour": "blue"}, "peer")])
def test_editing_a_task_rechecks_those_that_start_after_it(office, workspace, checked, edit, stage):
    office.approved(task("first"))
    office.approved(task("second", lamp="L200", setup=[{"after": "first"}]))
    office.approved(task("third", lamp="L200", colour="blue", setup=[{"after": "second"}]))
    office.approved(task("apart"))
    checked.clear()
    office.edit(task("first", **edit))
    checks.run_waiting(workspace)
    assert sorted(checked) == ["first", "second", "third"]
    assert (office.seen("third").stage, office.seen("third").fresh) == ("approved", False)
    assert [entry.task.id for entry in releases.preview(workspace, "p").pack.entries] == ["apart"]
    office.resubmit("first")
    checks.run_waiting(workspace)
    assert [(office.seen(id).stage, office.seen(id).fresh) for id in ("second", "third")] == [(stage, True)] * 2
    assert len(checked) == 3


def test_editing_a_manufacturing_task_rechecks_the_later_ones_of_its_story(workspace, checked):
    def verdict(one):
        summary = drafts.load(workspace, TaskRef(one.domain, one.id)).summary
        return "passes" if summary.only_unread else summary.verdict

    story = [read_tasks(file).tasks[0] for file in sorted(STARTER_FOLDER.glob("manufacturing/pumps-*.yaml"))]
    apart = read_tasks(STARTER_FOLDER / "manufacturing/castings-1-not-senior.yaml").tasks
    importing.import_tasks(workspace, SOLO, [*story, *apart])
    checks.run_waiting(workspace)
    assert len(story) > 2 and {verdict(one) for one in story} == {"passes"}
    checked.clear()
    drafts.save(workspace, SOLO, story[0].model_copy(update={"golden": ()}), story[0].revision)
    checks.run_waiting(workspace)
    assert sorted(checked) == [one.id for one in story]
    assert verdict(story[1]) in ("invalid", "undecided")  # Its cut is counted from the first one.


def test_interrupted_checks_resume_and_unchanged_tasks_are_not_checked_again(office, workspace, checked):
    tasks = [task(f"t{n}") for n in range(checks.BATCH + 3)]
    importing.import_tasks(workspace, OPERATOR, tasks)

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        checks.run_waiting(workspace, progress=interrupt)
    assert checks.waiting(workspace) == 3
    with workers_for(3) as workers:
        assert checks.run_waiting(workspace, workers) == 3
    importing.import_tasks(workspace, OPERATOR, tasks, submit=True)
    office.edit(task("t0", colour="blue"))
    office.edit(tasks[0])
    checks.run_waiting(workspace)
    assert checked == [one.id for one in tasks] and not checks.waiting(workspace)


def test_a_check_that_crashes_lets_nothing_in_and_stops_nothing_else(office, workspace, tmp_path):
    edit = "lamp = db.lamps.edit(lamp_id)"
    catalog.adopt(
        workspace, edited_lamps(tmp_path, "tools.py", edit, f"{edit}; lamp_id == 'L200' and __import__('sys').exit()")
    )
    importing.import_tasks(workspace, OPERATOR, [task("a", lamp="L200"), task("b")], submit=True)
    checks.run_waiting(workspace)
    assert [office.seen(id).stage for id in "ab"] == ["returned", "peer"]


def test_a_result_for_a_revision_that_was_replaced_meanwhile_is_not_used(office, workspace, monkeypatch):
    drafts.save(workspace, "ana", task())
    run_one = checks.run_one
    monkeypatch.setattr(checks, "run_one", lambda *given: office.edit(task(lamp="L300")) and run_one(*given))
    checks.check_now(workspace, ref())
    assert office.seen().verdict is None


def test_a_job_fails_resumes_and_is_taken_over_from_a_silent_worker(office, workspace):
    with workspace.write() as tx:
        id = jobs.add(tx, "ana", "count", "Counting", ["lamps"], {}, 2).id
    failed = jobs.run_next(workspace, {"count": lambda run: run.report(done=1) or 1 / 0})
    assert (failed.state, failed.done) == ("failed", 1) and jobs.run_next(workspace, {"count": print}) is None
    with pytest.raises(Refused, match="lead role"):
        jobs.resume(workspace, "abe", id)
    jobs.resume(workspace, "ana", id)

    def stalls(run):
        assert jobs.run_next(workspace, {"count": print}) is None
        office.wait(minutes=1)
        jobs.run_next(workspace, {"count": lambda second: second.report(done=2)})
        run.report(done=0)
        stopped.append(run.stopped)

    stopped = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "HEARTBEAT", jobs.HEARTBEAT * 1000)
        ended = jobs.run_next(workspace, {"count": stalls})
    assert (ended.state, ended.done, stopped) == ("done", 2, [True])
