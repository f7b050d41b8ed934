import itertools
import os
import signal
import time
from collections import Counter

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel, select

from basics.errors import GoldsmithError, InputError
from review_queue import SOLO, Workspace, migrations
from review_queue.background import worker
from review_queue.packs import releases
from review_queue.review import checks
from review_queue.store import backups, database, events
from review_queue.tables import EventRow, ReviewRow
from review_queue.tasks import drafts, importing, search
from support.review_queue import crowd
from support.review_queue.office import Office, agreeing, task


def whole_tasks(workspace):
    """The tasks' stages by id, having made sure that none is half-written."""
    tasks = search.find(workspace, limit=None).items
    record = Counter((event.task, event.action) for event in events.audit_log(workspace, "root", limit=None).items)
    for one in tasks:
        assert drafts.load(workspace, one.ref).task == task(one.id)
        assert (record[one.id, "created"], record[one.id, "submitted"]) == (1, int(one.stage != "draft"))
    assert sum(times for (_, action), times in record.items() if action == "created") == len(tasks)
    return {one.id: one.stage for one in tasks}


def everything(workspace):
    with workspace.read() as tx:
        tables = SQLModel.metadata.sorted_tables
        return {t.name: tx.connection().execute(t.select().order_by(*t.primary_key)).all() for t in tables}


def test_sixteen_processes_claim_and_decide_at_once(workspace):
    names, ids = [f"r{n}" for n in range(16)], [f"t{n}" for n in range(40)]
    Office(workspace, {"ana": "author", **dict.fromkeys(names, "reviewer")})
    importing.import_tasks(workspace, "ana", map(task, ids), submit=True, readings_of=lambda one: [agreeing(one)])
    checks.run_waiting(workspace)
    results = crowd.together(crowd.review_everything, [(workspace.folder, workspace.url, who) for who in names])
    assert not [result for result in results if isinstance(result, str)]
    acknowledged = sorted(decision for result in results for decision in result)
    assert len({(id, stage) for id, stage, _ in acknowledged}) == len(acknowledged)
    assert len({(id, who) for id, _, who in acknowledged}) == len(acknowledged)
    # The last to finish may be left with tasks whose first stage they signed themselves.
    assert Counter(stage for _, stage, _ in acknowledged)["peer"] == 40 < len(acknowledged)
    with workspace.read() as tx:
        stored = sorted((ids[review.task - 1], review.stage, review.who) for review in tx.exec(select(ReviewRow)))
        assert stored == acknowledged and tx.count(select(EventRow.id).filter_by(action="claimed")) == len(stored)
    assert search.counts(workspace, "stage")["approved"] == len(acknowledged) - 40


@pytest.mark.slow
def test_a_process_killed_at_any_write_loses_nothing_that_it_acknowledged(office, workspace):
    acknowledged = []
    for point in itertools.count():
        ids, was_killed = crowd.killed_at(workspace, point)
        acknowledged += ids
        if not was_killed:
            break
    assert point > 4
    with Workspace(workspace.folder, workspace.url) as reopened:
        stages = whole_tasks(reopened)
        assert {stages[id] for id in acknowledged} == {"checks"}
        assert checks.run_waiting(reopened) == len(stages)


def test_backup_and_restore_while_the_workspace_is_in_use(office, workspace, new_workspace, tmp_path):
    file = tmp_path / "monday.backup"
    with crowd.Writer(workspace, "w") as writer:
        before = writer.wait_for(3)
        count = backups.back_up(workspace, file)
    backups.restore(copy := new_workspace(), file)
    backed_up = whole_tasks(copy)
    assert len(backed_up) == count and {backed_up[id] for id in before} == {"checks"}

    office.submit(task("later"))
    with crowd.Writer(workspace, "x") as writer, workspace.read() as page:
        early, shown = writer.wait_for(2), page.count(select(EventRow.id))
        restored, kept = backups.restore(workspace, file)
        late = writer.wait_for(2)[-1]
        assert page.count(select(EventRow.id)) == shown
    now = whole_tasks(workspace)
    assert restored == count and backed_up.items() <= now.items()
    assert late in now and now.keys().isdisjoint(["later", *early])
    backups.restore(copy, kept)
    assert whole_tasks(copy).keys() >= {"later", *early}


def test_a_backup_holds_everything_and_restores_into_either_database(office, workspace, tmp_path, new_database):
    office.approved()
    content = releases.release(workspace, "lea", "p").pack.content
    backups.back_up(workspace, file := tmp_path / "b")
    with Workspace(tmp_path / "other", "" if workspace.url else new_database()) as other:
        assert backups.restore(other, file) == (1, None)
        restored = everything(other)
        assert restored["events"].pop().action == "restored from a backup"
        assert restored == everything(workspace) and releases.pack(other, "p").content == content
        drafts.save(other, "ana", task("new"))
        assert drafts.submit(other, "ana", ("lamps", "new")).stage == "peer"
        with pytest.raises(DBAPIError, match="append-only"), other.write() as tx:
            tx.connection().exec_driver_sql("DELETE FROM events")


def test_a_bad_backup_changes_nothing_and_a_backup_overwrites_only_backups(office, workspace, tmp_path, migrated_file):
    for _ in range(2):
        backups.back_up(workspace, good := tmp_path / "good")
    before = everything(workspace)
    for content in (b"", b"tasks: []", good.read_bytes()[:-5000]):
        (bad := tmp_path / "bad").write_bytes(content)
        with pytest.raises(InputError, match="not a backup"):
            backups.restore(workspace, bad)
    bad.write_text("Someone's notes.")
    for place in (bad, tmp_path, migrated_file, workspace.folder / "goldsmith.db", tmp_path / "no" / "folder"):
        with pytest.raises(InputError):
            backups.back_up(workspace, place)
    assert everything(workspace) == before and bad.read_text() == "Someone's notes."


def test_the_migrations_match_the_models(workspace):
    with workspace.engine.connect() as connection:
        assert database.schema_version(connection) == migrations.HEAD
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


@pytest.mark.parametrize("statement", ["UPDATE events SET who = 'x'", "UPDATE revisions SET content = '{}'"])
def test_the_record_can_not_be_rewritten(office, workspace, statement):
    drafts.save(workspace, "ana", task())
    with pytest.raises(DBAPIError, match="append-only"), workspace.write() as tx:
        tx.connection().exec_driver_sql(statement)


def test_a_workspace_of_a_newer_goldsmith_is_left_alone(workspace):
    with workspace.write() as tx:
        tx.connection().exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer Goldsmith"):
        Workspace(workspace.folder, workspace.url)


def test_several_processes_make_one_workspace(workspace, tmp_path, request):
    url = workspace.url and request.getfixturevalue("new_database")(empty=True)
    assert Counter(crowd.together(crowd.open_new, [(tmp_path / "new", url)] * 4)) == {True: 1, False: 3}


def test_a_writer_that_never_gets_its_turn_is_told_so_in_words(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with Workspace(tmp_path) as one, Workspace(tmp_path) as other:
        with one.write(), pytest.raises(GoldsmithError, match="keeping the workspace busy"):
            drafts.save(other, SOLO, task(domain="retail"))
        assert drafts.save(other, SOLO, task(domain="retail")).stage == "draft"


def test_the_background_worker_is_started_again_and_checks_what_was_submitted(office, workspace, monkeypatch, caplog):
    started = []

    def end_the_first(pid):
        if not started:
            os.kill(pid, signal.SIGTERM)
        started.append(pid)

    monkeypatch.setattr(worker, "_put_pages_first", end_the_first)
    monkeypatch.setattr(worker, "_RESTART_SECONDS", 0)
    importing.import_tasks(workspace, "ana", [task("good"), task("bad", lamp="L300")], submit=True)
    with worker.in_background(workspace):
        deadline = time.monotonic() + crowd.PATIENCE
        while checks.waiting(workspace) and time.monotonic() < deadline:
            time.sleep(0.1)
    assert [office.seen(id).stage for id in ("good", "bad")] == ["peer", "returned"]
    assert len(started) == 2 and caplog.text.count("will be started again") == 1
