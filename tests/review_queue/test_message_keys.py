"""Answers and overrulings that the first release stored under hashes of messages still count.

Release 4fe5bcb wrote the backup and the pack in message_keys/, through the `Office` of the tests, so
no real person is in them. `sealed` has an overruled error, `gold` an answered question, and
`sealed-gold` both; those three are approved and in the pack. `two-values` is in review with two
questions of one code, of which only the second is overruled.
"""

import gzip
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import event

from domains.kit import load_domain
from packs import read_pack, verify_pack
from review_queue.domains import catalog
from review_queue.packs import deliveries, releases
from review_queue.people.roles import SOLO
from review_queue.review import checks, review_screen
from review_queue.store import backups
from review_queue.tables import CheckRow
from review_queue.tasks import drafts
from support.review_queue.office import LAMPS, ref, task
from validation.reports import Report, verdict_of

pytestmark = pytest.mark.slow

STORED = Path(__file__).with_name("message_keys")
APPROVED = ("sealed", "gold", "sealed-gold")


def reworded(report, milder=False):
    findings = [replace(finding, message="Other words.", place="elsewhere") for finding in report.findings]
    if milder:
        findings = [replace(f, severity="question") if f.severity == "error" else f for f in findings]
    return report.model_copy(update={"findings": tuple(findings), "verdict": verdict_of(findings)})


@pytest.fixture(params=["reworded", "milder"])
def upgraded(request, workspace, tmp_path):
    """The stored workspace, under checks that word every finding differently."""
    backup = tmp_path / "old.backup"
    backup.write_bytes(gzip.decompress((STORED / "workspace.backup.gz").read_bytes()))
    backups.restore(workspace, backup)

    def reword(mapper, connection, check):
        report = reworded(Report.model_validate(check.report), milder=request.param == "milder")
        check.report, check.verdict = report.model_dump(mode="json"), report.verdict

    event.listen(CheckRow, "before_insert", reword)
    yield workspace
    event.remove(CheckRow, "before_insert", reword)


def screen(workspace, id):
    return review_screen.open_review(workspace, "lea", ref(id))


def edit(workspace, new):
    drafts.save(workspace, "ana", new, drafts.load(workspace, ref(new.id)).summary.revision)


def test_nothing_reopens_and_no_overruling_is_lost_or_widened(upgraded):
    assert checks.run_waiting(upgraded) == 4
    for id in APPROVED:
        seen = screen(upgraded, id)
        assert (seen.summary.stage, seen.summary.fresh) == ("approved", True)
        assert {finding.message for finding in seen.standing.report.findings} == {"Other words."}
        assert (seen.summary.witness, seen.summary.witness_is_blind) == ("person", False)
        assert seen.standing.answers and not seen.standing.errors and not seen.standing.questions
    waiting = screen(upgraded, "two-values").summary
    assert waiting.in_review and waiting.round == 1
    drafts.withdraw(upgraded, "lea", ref("two-values"))
    assert [finding.location.entry for finding in screen(upgraded, "two-values").standing.questions] == [1]
    assert {one.id for one in releases.release(upgraded, "lea", "again").pack.tasks} == set(APPROVED)


@pytest.mark.parametrize("checked_first", [True, False])
def test_an_overruling_outlasts_an_edit_elsewhere_but_not_an_edit_of_its_step(upgraded, checked_first):
    if checked_first:
        checks.run_waiting(upgraded)
    edit(upgraded, task("sealed", "L300", more="You are calm."))
    edit(upgraded, task("sealed-gold", "L300", "blue"))
    checks.run_waiting(upgraded)
    assert [answer.overrules for answer in screen(upgraded, "sealed").standing.answers] == [True]
    standing = screen(upgraded, "sealed-gold").standing
    assert standing.report.findings and not standing.answers


def test_a_released_pack_passes_a_recheck_and_imports(workspace):
    pack = read_pack(STORED / "pack.zip")
    assert verify_pack(pack, trust=True, recheck=True).result == "verified"
    catalog.adopt(workspace, load_domain(LAMPS))
    deliveries.import_pack(workspace, SOLO, pack, trust=True)
    assert {delivered.id for delivered in deliveries.delivered(workspace)} == set(APPROVED)
