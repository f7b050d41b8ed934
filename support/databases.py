"""Workspaces on both databases. Each worker starts one PostgreSQL server, when a test first needs it."""

import shutil
from itertools import count

import psycopg
import pytest

from review_queue import Workspace
from support import postgresql


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes a PostgreSQL database, with the schema unless `empty`, and returns its URL."""
    if not postgresql.programs():
        pytest.skip("PostgreSQL's server is not installed")
    numbers = count()
    with postgresql.throwaway_server() as url, psycopg.connect(url("postgres"), autocommit=True) as admin:
        admin.execute("CREATE DATABASE migrated")
        Workspace(tmp_path_factory.mktemp("migrated"), url("migrated")).close()

        def make(empty=False):
            name = f"test_{next(numbers)}"
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {'template0' if empty else 'migrated'}")
            return url(name)

        yield make


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("migrated"), "") as opened:
        return opened.folder / "goldsmith.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def new_workspace(request, tmp_path, migrated_file):
    """Makes empty workspaces: every test that uses it runs on both databases."""
    made = []

    def make():
        folder = tmp_path / f"workspace-{len(made)}"
        folder.mkdir()
        url = request.getfixturevalue("new_database")() if request.param == "postgresql" else ""
        if not url:
            shutil.copy(migrated_file, folder)
        made.append(Workspace(folder, url))
        return made[-1]

    yield make
    for opened in made:
        opened.close()
