import os
import resource
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest

from basics.errors import InputError
from review_queue import SOLO, Workspace
from review_queue.background import jobs
from review_queue.store import backups
from review_queue.store.disk_errors import DiskError
from review_queue.store.scratch_folders import scratch_folder
from review_queue.tasks import drafts, search
from support.review_queue.office import task
from task_format import write_task


@pytest.fixture
def folder(tmp_path):
    """A closed SQLite workspace with one task."""
    with Workspace(tmp_path / "workspace") as workspace:
        drafts.save(workspace, SOLO, task("first", domain="retail"))
    return workspace.folder


@contextmanager
def no_file_larger_than(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("table", ["customers", "alembic_version"])
def test_a_backup_leaves_someone_else_s_database_alone(folder, tmp_path, table):
    with closing(sqlite3.connect(file := tmp_path / "crm.db")) as connection:
        connection.execute(f"CREATE TABLE {table} (version_num)")
    before = file.read_bytes()
    with Workspace(folder) as workspace, pytest.raises(InputError, match="not a backup"):
        backups.back_up(workspace, file)
    assert file.read_bytes() == before


def test_a_full_database_says_so(folder):
    with Workspace(folder) as workspace, pytest.raises(DiskError, match="disk is full"), workspace.write() as tx:
        tx.connection().exec_driver_sql("PRAGMA max_page_count=1")
        drafts.save(workspace, SOLO, task("second", domain="retail", more="Words. " * 2000))


def test_a_disk_with_no_room_can_be_read_and_is_written_once_it_has_some(folder):
    with no_file_larger_than(0):
        workspace = Workspace(folder)
        assert search.find(workspace).total == 1
        with pytest.raises(DiskError, match="has room"):
            drafts.save(workspace, SOLO, task("second", domain="retail"))
    with workspace:
        drafts.save(workspace, SOLO, task("second", domain="retail"))
        assert search.find(workspace).total == 2


def test_backup_and_restore_blame_the_disk_and_leave_nothing(folder, tmp_path):
    with Workspace(folder) as workspace:
        backups.back_up(workspace, good := tmp_path / "good")
        with no_file_larger_than(40_000):
            with pytest.raises(InputError, match="No backup was written"):
                backups.back_up(workspace, tmp_path / "other")
            with pytest.raises(InputError, match="Nothing was restored"):
                backups.restore(workspace, good)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["goldsmith.db", "good", "workspace"]


def python_bound_by_permissions(*arguments):
    """Runs Python. Root first gives up its right to write to anything."""
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return subprocess.run([*prefix, sys.executable, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.slow
def test_a_read_only_workspace_is_read_and_backed_up(folder, tmp_path):
    (folder / "goldsmith.db").chmod(0o400)
    folder.chmod(0o500)
    assert "first" in python_bound_by_permissions("-m", "goldsmith", "list", "--workspace", folder).stdout
    backup = python_bound_by_permissions("-m", "goldsmith", "backup", tmp_path / "b", "--workspace", folder)
    assert "Backed up 1 task" in backup.stdout
    write_task(task("second", domain="retail"), tmp_path / "second.yaml")
    save = python_bound_by_permissions("-m", "goldsmith", "import", tmp_path / "second.yaml", "--workspace", folder)
    assert save.returncode == 2 and "What was saved before is safe" in save.stderr
    folder.chmod(0o700)


def test_a_killed_command_s_scratch_folder_is_removed_and_a_live_one_s_is_not(folder):
    code = "import os, pathlib; from review_queue.store.scratch_folders import scratch_folder\n"
    code += f"with scratch_folder(pathlib.Path({str(folder)!r})): os._exit(9)"
    with scratch_folder(folder) as live:
        subprocess.run([sys.executable, "-c", code])
        assert len(list(folder.glob(".*"))) == 2
        Workspace(folder).close()
        assert list(folder.glob(".*")) == [live]


def test_a_job_s_heartbeat_outlives_a_database_error(folder, monkeypatch):
    monkeypatch.setattr(jobs, "HEARTBEAT", timedelta(milliseconds=1))
    beat_again = threading.Event()

    def work(run):
        report, errors = run.report, [DiskError("The disk is full.")]

        def failing_once(**fields):
            if errors:
                raise errors.pop()
            report(**fields)
            beat_again.set()

        run.report = failing_once
        assert beat_again.wait(60)

    with Workspace(folder) as workspace:
        with workspace.write() as tx:
            jobs.add(tx, SOLO, "wait", "Waiting", [], {}, 1)
        assert jobs.run_next(workspace, {"wait": work}).state == "done"
