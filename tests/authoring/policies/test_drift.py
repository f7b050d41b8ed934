"""The domain check notices a clause that has drifted from its rule."""

import pytest

from authoring.new_domain import new_domain
from authoring.policies.drift import drifted_clauses
from domains.kit import load_domain

RULES = '''
from datetime import timedelta
from goldsmith import require, rule

NOTICE = timedelta(days=14)

def is_early(db, booking):
    return booking.made + NOTICE < db.now

@rule("cancel.notice", on="cancel_booking")
def notice(db, booking_id):
    """It was 45 days once."""
    return require(is_early(db, db.bookings[booking_id]), "It takes 45 days.")
'''


@pytest.fixture
def folder(tmp_path):
    folder = new_domain(tmp_path / "gym").folder
    (folder / "rules.py").write_text(RULES)
    say(folder, "Cancel 14 days ahead.")
    return folder


def say(folder, words):
    (folder / "policy.md").write_text(f"- [cancel.notice] {words}\n")


def codes(folder):
    return [finding.code for finding in drifted_clauses(load_domain(folder))]


@pytest.mark.parametrize(
    ("words", "differ"),
    [
        ("Cancel 45 days ahead.", True),
        ("Cancel three days ahead.", True),
        ("Cancel two weeks ahead.", False),
        ("3.2 Cancel 14 days ahead, by calling extension 55.", False),
        ("3.2 Cancel in good time. 3.3 Call us to do so.", False),
        ("Cancel in good time. There are two ways.", False),
    ],
)
def test_figures_are_compared_with_those_that_the_rule_works_with(folder, words, differ):
    say(folder, words)
    assert codes(folder) == (["figures-differ"] if differ else [])


def test_changed_words_are_a_question_until_someone_confirms_them(folder, command):
    assert command("domain", "confirm", folder).returncode == 0
    say(folder, "Cancel 14 working days ahead.")
    (folder / "rules.py").write_text(RULES.replace("It was", "It really was") + "# Looked at.\n")
    assert codes(folder) == ["clause-changed"]
    assert "clause-changed" in command("domain", "confirm", folder).stdout
    command("domain", "confirm", folder, "cancel.notice")
    assert codes(folder) == []
    say(folder, "Cancel 14 days ahead, in writing.")
    assert codes(folder) == ["clause-changed"]


def test_a_confirmed_pair_may_name_different_figures_until_either_changes(folder, command):
    say(folder, "Cancel 10 working days ahead.")
    command("domain", "confirm", folder, "cancel.notice")
    assert codes(folder) == []
    (folder / "rules.py").write_text(RULES.replace("days=14", "days=150"))
    assert codes(folder) == ["figures-differ"]


def test_a_revised_file_raises_the_question_and_mending_the_rule_ends_it(folder, command, tmp_path):
    revised = tmp_path / "revised.txt"
    revised.write_text("Cancel 21 days ahead.\n")
    assert "changed [cancel.notice]" in command("domain", "revise", folder, revised, "--dry-run").stdout
    assert codes(folder) == []
    command("domain", "revise", folder, revised)
    assert codes(folder) == ["figures-differ"]
    (folder / "rules.py").write_text(RULES.replace("days=14", "weeks=3"))
    assert codes(folder) == []


def test_an_unknown_clause_is_not_confirmed(folder, command):
    done = command("domain", "confirm", folder, "cancel.notic")
    assert done.returncode == 2 and "no clause cancel.notic" in done.stderr


@pytest.mark.parametrize("name", ["retail", "airline", "banking", "manufacturing", "telecom"])
def test_the_built_in_rules_agree_with_their_clauses(name):
    assert list(drifted_clauses(load_domain(name))) == []
