"""Drafts and versions of domains, on both databases."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

from authoring.domain_edits import ChangedMeanwhile, clauses, definitions
from authoring.domain_edits.differences import differences
from authoring.policies.drift import drifted_clauses
from basics.errors import InputError
from domains.form_kit import forms_of
from domains.kit import load_domain
from review_queue import OPERATOR, Conflict, Missing, Refused, Workspace
from review_queue.domains import adopting, catalog, catching_up, domain_drafts, flags, impact, versions
from review_queue.people import accounts
from review_queue.review import checks
from review_queue.store import backups
from review_queue.tasks import drafts
from support.domains import home_insurance as home
from support.domains.home_insurance import DEADLINE, NAME
from support.review_queue.office import LAMPS, TWO_STAGES, Office, edited_lamps, give_reading, ref, task


def reword(workspace, words, seen=None):
    seen = seen or home.draft(workspace)
    return home.edit(workspace, clauses.reworded, seen=seen.policy.clauses[DEADLINE], words=words)


def drift(domain):
    return [(finding.code, finding.clause) for finding in drifted_clauses(domain)]


def unpacked(domain, folder):
    zipfile.ZipFile(io.BytesIO(versions.folder_zip(domain))).extractall(folder)
    return folder / domain.name


def test_a_new_domain_has_no_python_passes_its_check_and_is_unknown_until_adopted(workspace, tmp_path):
    domain = home.drafted(workspace)
    assert not [name for name in domain.files if name.endswith(".py")]
    assert [way.tool for way in domain.settings.identity] == ["find_customer_by_email"]
    assert adopting.findings(workspace, domain).problems == ()
    assert NAME not in catalog.names(workspace)
    home.adopt(workspace)
    assert catalog.domain(workspace, NAME).version == domain.version == load_domain(unpacked(domain, tmp_path)).version
    assert domain_drafts.names(workspace) == []
    with pytest.raises(Refused, match="already a domain"):
        domain_drafts.start_new(workspace, OPERATOR, NAME, home.first_files())


def test_only_a_lead_ends_a_draft_and_only_as_they_saw_it(workspace):
    seen = home.drafted(workspace)
    for name, role in (("root", "admin"), ("ana", "author"), ("rex", "reviewer"), ("lea", "lead")):
        accounts.create(workspace, OPERATOR, name, None, [(role, "*")], email=f"{name}@example.com")
    with pytest.raises(Refused, match="author role"):
        home.edit(workspace, clauses.added, "rex", words="Be kind.")
    latest = home.edit(workspace, clauses.added, "ana", words="Be kind.")
    for end in (adopting.adopt, adopting.throw_away):
        with pytest.raises(Refused, match="lead role"):
            end(workspace, "ana", NAME, latest.version)
        with pytest.raises(Conflict, match="ana has edited"):
            end(workspace, "lea", NAME, seen.version)
    adopting.throw_away(workspace, "lea", NAME, latest.version)
    with pytest.raises(Missing):
        home.draft(workspace)


@pytest.mark.parametrize("files", [{"tools.py": b"import os"}, {"../x/policy.md": b""}, {"db.json": b"[]"}])
def test_an_edit_that_writes_code_or_breaks_the_domain_changes_nothing(workspace, files):
    before = home.drafted(workspace)
    with pytest.raises((Refused, InputError)) as refusal:
        home.edit(workspace, lambda _: files)
    assert str(workspace.folder) not in str(refusal.value)
    assert home.draft(workspace).version == before.version


def test_people_on_two_servers_who_edit_at_once_lose_nothing(workspace, tmp_path):
    seen = home.drafted(workspace)
    with Workspace(tmp_path / "other" if workspace.url else workspace.folder, workspace.url) as other:

        def mark(number, clause):
            home.edit((workspace, other)[number % 2], clauses.reworded, seen=clause, words=f"{clause.text} Always.")

        some = list(seen.policy.clauses.values())[:6]
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(mark, range(len(some)), some))
        assert home.draft(other).policy.text.count("Always.") == len(some)
        with pytest.raises(ChangedMeanwhile):
            home.edit(other, clauses.reworded, seen=some[0], words="Mine.")
        home.edit(workspace, definitions.saved, new=home.in_time(60), seen=home.in_time())
        with pytest.raises(ChangedMeanwhile):
            home.edit(other, definitions.saved, new=home.in_time(30), seen=home.in_time())
        assert home.in_time(60) in forms_of(home.draft(other)).rules


def test_changed_words_are_a_question_until_confirmed_even_through_a_rename(workspace):
    home.adopted_with_a_draft(workspace)
    assert drift(reword(workspace, "Appeal within 45 days.")) == [("figures-differ", DEADLINE)]
    domain = reword(workspace, "Appeal within 90 days of the decision.")
    assert drift(domain) == [("clause-changed", DEADLINE)]
    domain = home.edit(workspace, clauses.renamed, seen=domain.policy.clauses[DEADLINE], new_id="appeal.late")
    assert drift(domain) == [("clause-changed", "appeal.late")]
    assert drift(home.edit(workspace, clauses.confirmed, seen=domain, ids=["appeal.late"])) == []


def test_a_draft_shows_what_it_moves_and_an_old_version_is_restored(workspace):
    first = home.adopted_with_a_draft(workspace)
    drafts.save(workspace, OPERATOR, home.appeal_task())
    assert adopting.tasks_citing(workspace, NAME, DEADLINE) == 1
    stricter = home.edit(workspace, definitions.saved, new=home.in_time(30), seen=home.in_time())
    told = []
    moved = adopting.tasks_moved(workspace, stricter, lambda *progress: told.append(progress)).moved
    assert ([one.ref.id for one in moved], told) == (["appeal"], [(0, 1), (1, 1)])
    assert catalog.domain(workspace, NAME).version == first.version
    home.adopt(workspace, note="Stricter.")
    [change] = differences(*(versions.domain_at(workspace, NAME, number) for number in (1, 2)))
    assert (change.subject, change.name, "90" in change.before, "30" in change.after) == ("rule", "in_time", True, True)
    domain_drafts.restore(workspace, OPERATOR, NAME, 1)
    home.adopt(workspace)
    kept = [(one.number, one.version, one.note) for one in versions.versions(workspace, NAME)]
    assert kept == [(3, first.version, ""), (2, stricter.version, "Stricter."), (1, first.version, "")]


def test_a_task_follows_its_clause_to_a_new_id_and_is_reviewed_again(workspace):
    office = Office(workspace)
    lamps = catalog.domain(workspace, "lamps")
    clause = lamps.clauses_for_people[0]
    office.approved(task(tests=clause.id))
    flags.raise_flag(workspace, "ana", "lamps", "clause", clause.id, "Unclear.")
    domain_drafts.start(workspace, OPERATOR, "lamps")
    domain_drafts.edit(workspace, OPERATOR, "lamps", "Renamed.", lambda one: clauses.renamed(one, clause, "new.id"))
    draft = domain_drafts.open_draft(workspace, "lamps").domain
    [moved] = adopting.tasks_moved(workspace, draft).moved
    assert (moved.reopens, moved.reasons) == (True, (f"The clause {clause.id} is now new.id, in this task too.",))
    assert office.seen().stage == "approved"

    adopting.adopt(workspace, OPERATOR, "lamps", draft.version)
    checks.run_waiting(workspace)
    assert drafts.load(workspace, ref()).task == task(tests="new.id")
    assert office.seen().stage == TWO_STAGES[0].name
    assert [one.reasons for one in impact.changes(workspace)[0].reopened] == [moved.reasons]
    assert [flag.target for flag in flags.flags(workspace).items] == ["new.id"]


def test_a_rename_does_not_move_a_task_that_the_clause_only_judges(workspace):
    clause = home.adopted_with_a_draft(workspace).policy.clauses[DEADLINE]
    drafts.save(workspace, OPERATOR, home.appeal_task().model_copy(update={"tests": None}))
    give_reading(workspace, (NAME, "appeal"))
    renamed = home.edit(workspace, clauses.renamed, seen=clause, new_id="appeal.late")
    assert adopting.tasks_moved(workspace, renamed).moved == ()
    witness = checks.summary_now(workspace, (NAME, "appeal")).witness
    home.adopt(workspace)
    assert witness and checks.summary_now(workspace, (NAME, "appeal")).witness == witness


def test_an_edit_that_changes_nothing_says_so(workspace):
    clause = home.drafted(workspace).policy.clauses[DEADLINE]
    assert not domain_drafts.edit(workspace, OPERATOR, NAME, "No.", lambda one: clauses.renamed(one, clause, DEADLINE))


def test_drafts_and_versions_are_in_a_backup(workspace, new_workspace, tmp_path):
    first = home.adopted_with_a_draft(workspace)
    edited = reword(workspace, "Appeal in time.")
    backups.back_up(workspace, tmp_path / "monday.backup")
    restored = new_workspace()
    backups.restore(restored, tmp_path / "monday.backup")
    assert home.draft(restored).version == edited.version
    home.adopt(restored)
    assert [one.version for one in versions.versions(restored, NAME)] == [edited.version, first.version]


def test_a_draft_takes_in_what_the_command_line_adopted_meanwhile(workspace, tmp_path):
    catalog.adopt(workspace, load_domain(LAMPS))
    domain_drafts.start(workspace, OPERATOR, "lamps")
    domain_drafts.edit(workspace, OPERATOR, "lamps", "Added.", lambda domain: clauses.added(domain, "Be kind."))
    catalog.adopt(workspace, edited_lamps(tmp_path, "tools.py", "\n", "\n# Newer.\n"))
    behind = domain_drafts.open_draft(workspace, "lamps")
    assert behind.is_behind
    with pytest.raises(Conflict, match="Another version"):
        adopting.adopt(workspace, OPERATOR, "lamps", behind.domain.version)
    catching_up.catch_up(workspace, OPERATOR, "lamps")
    both = domain_drafts.open_draft(workspace, "lamps").domain
    assert b"# Newer." in both.files["tools.py"]
    assert "Be kind." in both.policy.text
    first = next(iter(both.policy.clauses.values()))
    domain_drafts.edit(workspace, OPERATOR, "lamps", "Reworded.", lambda domain: clauses.reworded(domain, first, "No."))
    catalog.adopt(workspace, edited_lamps(tmp_path, "policy.md", f"[{first.id}] ", f"[{first.id}] Again: "))
    with pytest.raises(Conflict, match=f"both changed the clause {first.id}"):
        catching_up.catch_up(workspace, OPERATOR, "lamps")
    catching_up.catch_up(workspace, OPERATOR, "lamps", dict.fromkeys(catching_up.clashes(workspace, "lamps"), "draft"))
    adopting.adopt(workspace, OPERATOR, "lamps", domain_drafts.open_draft(workspace, "lamps").domain.version)
    assert "Be kind." in catalog.domain(workspace, "lamps").policy.text


def test_words_changed_in_a_folder_are_noticed_beside_a_python_rule_and_reach_the_next_draft(workspace, tmp_path):
    lamps = load_domain(LAMPS)
    catalog.adopt(workspace, lamps)
    id = lamps.rules[0].clause
    new = edited_lamps(tmp_path, "policy.md", f"[{id}] ", f"[{id}] As a rule, ")
    assert drift(new) == []
    assert [finding.code for finding in versions.drift_since_adopted(workspace, new)] == ["clause-changed"]
    catalog.adopt(workspace, new)
    domain_drafts.start(workspace, OPERATOR, "lamps")
    domain = domain_drafts.open_draft(workspace, "lamps").domain
    assert drift(domain) == [("clause-changed", id)]
    assert clauses.cited_outside_forms(domain, id) == [f"the Python rule {lamps.rules[0].name}"]
    with pytest.raises(InputError, match="is cited by the Python rule"):
        clauses.renamed(domain, domain.policy.clauses[id], "new.id")


def test_a_database_for_tau2_tasks_is_taken_at_once_only_while_it_can_move_none(workspace):
    data = load_domain("retail").data_path.read_bytes()
    with pytest.raises(InputError, match="table"):
        adopting.use_data(workspace, OPERATOR, "tau2-retail", b"{}")
    assert adopting.use_data(workspace, OPERATOR, "tau2-retail", data)
    assert adopting.has_data(workspace, "tau2-retail", data)
    drafts.save(workspace, OPERATOR, home.appeal_task().model_copy(update={"domain": "tau2-retail"}))
    assert not adopting.use_data(workspace, OPERATOR, "tau2-retail", json.dumps(json.loads(data)).encode())
    assert adopting.has_data(workspace, "tau2-retail", data)
    assert domain_drafts.open_draft(workspace, "tau2-retail").has_only_data


def test_an_upgrade_keeps_what_the_workspace_had_as_the_first_version(workspace):
    lamps = load_domain(LAMPS)
    catalog.adopt(workspace, lamps)
    catalog.domain(workspace, "retail")
    with workspace.write() as tx:
        for table in ("domain_drafts", "domain_versions"):
            tx.connection().exec_driver_sql(f"DROP TABLE {table}")
        with Operations.context(MigrationContext.configure(tx.connection())):
            import_module("review_queue.migrations.versions.0003_domain_drafts").upgrade()
    assert [one.version for one in versions.versions(workspace, "lamps")] == [lamps.version]
    assert versions.versions(workspace, "retail") == []
    domain_drafts.start(workspace, OPERATOR, "lamps")
    assert domain_drafts.open_draft(workspace, "lamps").domain.policy == lamps.policy
