"""Storing a workspace as a release's sample, and reading one without Goldsmith."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from typer.testing import CliRunner

from goldsmith.cli import build_app

AUTHOR, LEAD, REVIEWERS = "fixture-author", "fixture-lead", ("fixture-reviewer-1", "fixture-reviewer-2")
PASSWORD = "a fixture, not a secret"
FIXTURE = "A test fixture, written by a script."


def printed(*arguments):
    result = CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def store_workspace(folder):
    """Write a workspace's database, a backup and a pack into the present folder. Return its tables' sizes."""
    printed("pack", "build", "fixture", "--description", FIXTURE, "--out", "pack.zip", "--workspace", folder)
    printed("backup", Path(folder, "workspace.backup"), "--workspace", folder)
    for name in ("goldsmith.db", "workspace.backup"):
        Path(f"{name}.gz").write_bytes(gzip.compress(Path(folder, name).read_bytes(), mtime=0))
    return {table: len(rows) for table, rows in rows_of(Path(folder, "goldsmith.db")).items()}


def unpack_workspace():
    """Undo the packing of `store_workspace`, in the present folder."""
    Path("workspace").mkdir()
    for packed, name in (("goldsmith.db.gz", "workspace/goldsmith.db"), ("workspace.backup.gz", "workspace.backup")):
        Path(name).write_bytes(gzip.decompress(Path(packed).read_bytes()))


def rows_of(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = [row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: [dict(row) for row in database.execute(f'SELECT * FROM "{table}"')] for table in tables}


def holds(new, old):
    """Whether every value of `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


def rows_lost(before, after):
    """Return the rows that an upgrade dropped or changed, but for those that only a running server needs."""
    tables = before.keys() - {"alembic_version", "tokens", "throttles"}
    return [
        (table, row) for table in tables for row in before[table] if not any(holds(new, row) for new in after[table])
    ]
