import pytest
from sqlmodel import select
from typer.testing import CliRunner

from basics.errors import InputError
from goldsmith.cli import build_app
from review_queue import OPERATOR, Conflict, Refused, Workspace
from review_queue.background import worker
from review_queue.packs import deliveries, releases
from review_queue.packs.scopes import Scope, scope_of
from review_queue.people import accounts
from review_queue.tables import ReleaseRow
from review_queue.tasks import bulk
from review_queue.tasks.search import Filter
from support.review_queue.office import Office, ref, task

TAGGED = Filter(domain="lamps", tag="easy")


@pytest.fixture
def office(tmp_path):
    """Two tasks are approved, and one of them is tagged."""
    with Workspace(tmp_path / "workspace", "") as workspace:
        office = Office(workspace)
        office.approved(task("tagged"))
        office.approved(task("other", colour="blue"))
        bulk.tag(workspace, "lea", ref("tagged"), "easy")
        yield office


def build(office, *flags):
    arguments = ["pack", "build", "easy", "--workspace", str(office.workspace.folder), *flags]
    return CliRunner().invoke(build_app(), arguments, catch_exceptions=False)


def test_the_command_warns_of_another_scope_and_a_flag_keeps_it(office):
    with pytest.raises(InputError, match="knows no scope"):
        build(office, "--same-scope")
    assert not build(office, "--domain", "lamps", "--tag", "easy").stderr
    kept = build(office, "--same-scope")
    assert "easy 1.0.0 holds 1 task" in kept.stdout and not kept.stderr
    widened = build(office, "--dry-run")
    assert "held the tasks of lamps with the tag easy, and this one takes those of every domain" in widened.stderr
    assert "easy 1.1.0 holds 2 tasks" in widened.stdout and len(releases.releases(office.workspace)) == 1
    assert "Warning" in build(office).stderr
    assert releases.last_scope(office.workspace, "easy") == Scope()


def test_nothing_is_released_if_another_file_has_the_packs_name(office, tmp_path):
    (tmp_path / "easy-1.0.0.zip").write_text("mine")
    with pytest.raises(InputError, match="another file there already"):
        build(office, "--out", str(tmp_path))
    assert (tmp_path / "easy-1.0.0.zip").read_text() == "mine" and not releases.releases(office.workspace)
    build(office, "--out", str(tmp_path), "--version", "2.0.0")
    build(office, "--out", str(tmp_path))  # The file is this very pack now.
    assert (tmp_path / "easy-2.0.0.zip").read_bytes() == releases.pack(office.workspace, "easy").content


def test_a_release_that_could_not_write_its_file_says_that_it_was_released(office, tmp_path):
    (tmp_path / "easy-1.0.0.zip").mkdir()
    with pytest.raises(InputError, match=r"easy 1\.0\.0 is released, but its file was not written"):
        build(office, "--out", str(tmp_path))


def test_only_the_pack_that_was_previewed_is_released(office):
    workspace = office.workspace
    seen = releases.preview(workspace, "easy", wanted=TAGGED).pack
    bulk.tag(workspace, "lea", ref("other"), "easy")
    with pytest.raises(Conflict, match="no longer the one that you previewed"):
        releases.release(workspace, "lea", "easy", wanted=TAGGED, digest=seen.digest)
    assert not releases.releases(workspace)
    bulk.untag(workspace, "lea", ref("other"), "easy")
    assert releases.release(workspace, "lea", "easy", wanted=TAGGED, digest=seen.digest).pack.digest == seen.digest


def test_a_version_with_no_scope_on_record_has_that_of_its_job_or_of_its_tasks(office, tmp_path):
    releases.start_release(office.workspace, "lea", "easy", wanted=TAGGED)
    worker.drain(office.workspace)
    with office.workspace.read() as tx:
        row = tx.exec(select(ReleaseRow)).one()
        assert scope_of(tx, ReleaseRow(**{**row.model_dump(), "at": row.at.replace(year=2020)})) == Scope(
            "lamps", "easy"
        )
    with Workspace(tmp_path / "theirs", "") as theirs:
        deliveries.import_pack(theirs, OPERATOR, releases.pack(office.workspace, "easy"), trust=True)
        assert releases.last_scope(theirs, "easy") == Scope("lamps", is_guessed=True)


def test_the_name_of_another_clients_pack_is_taken(office):
    releases.release(office.workspace, "lea", "easy")
    olga = accounts.create(office.workspace, OPERATOR, "olga", None, [("lead", "retail")], email="olga@example.com")
    with pytest.raises(Refused, match="is taken"):
        releases.preview(office.workspace.as_seen_by(olga), "easy")


def test_each_version_adds_to_the_changelog_and_an_unchanged_pack_keeps_its_digest(office):
    workspace = office.workspace
    first = releases.release(workspace, "lea", "easy", wanted=TAGGED).pack
    assert releases.release(workspace, "lea", "easy", wanted=TAGGED).pack.digest == first.digest
    releases.release(workspace, "lea", "easy")
    deliveries.report_fault(workspace, "rex", ref("tagged"), "It is unclear.")
    last = releases.release(workspace, "lea", "easy").pack
    assert [line for line in last.changelog.splitlines() if line] == [
        "# Changelog",
        "## 2.0.0",
        "Scores are not comparable: 1 task withdrawn.",
        "- Withdrawn: lamps/tagged",
        "## 1.1.0",
        "Scores stay comparable on the tasks of easy 1.0.0: 1 task added.",
        "- Added: lamps/other",
        "## 1.0.0",
        "The first version, with 1 task.",
    ]
    assert not last.damage and releases.release(workspace, "lea", "easy").pack.digest == last.digest
