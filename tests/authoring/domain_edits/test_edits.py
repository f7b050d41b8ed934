"""Edits to a domain as files, and the first forms of a domain made in the browser."""

from datetime import datetime

import pytest

from authoring.conformance import check_domain
from authoring.domain_edits import ChangedMeanwhile, clauses, definitions, settings, tables
from authoring.domain_edits.differences import differences
from authoring.new_domain.drafted_forms import files_in_forms
from authoring.new_domain.layout import read_layout
from authoring.new_domain.uploads import as_files
from basics.errors import InputError
from domains.form_kit import forms_of
from domains.kit import load_domain
from support.domains.form_domains import gym


@pytest.fixture
def domain(tmp_path):
    return load_domain(gym(tmp_path))


def test_rules_follow_a_join(domain, after):
    notice, refund = (domain.policy.clauses[id] for id in ("cancel.notice", "cancel.refund"))
    joined = after(domain, clauses.joined(domain, notice, refund))
    assert {rule.clause for rule in joined.rules} == {"cancel.notice"}
    assert joined.policy.clauses["cancel.notice"].text == f"{notice.text} {refund.text}"
    with pytest.raises(ChangedMeanwhile):
        clauses.joined(after(domain, clauses.added(domain, "Be kind.", "cancel.notice")), notice, refund)


def test_a_revision_or_a_confirmation_of_something_older_is_refused(domain, after):
    merged = clauses.revision_of(domain, "new.txt", b"The refund is 80% of the price.")
    latest = after(domain, clauses.reworded(domain, domain.policy.clauses["cancel.refund"], "No refunds."))
    with pytest.raises(ChangedMeanwhile):
        clauses.revised(latest, clauses.own_policy(domain), merged)
    with pytest.raises(ChangedMeanwhile):
        clauses.confirmed(latest, domain, ["cancel.refund"])


def test_a_new_definition_never_replaces_its_namesake(domain):
    [tool] = forms_of(domain).tools
    with pytest.raises(InputError, match="already a tool"):
        definitions.saved(domain, tool.model_copy(update={"description": "Another."}), seen=None)


def test_rules_follow_a_renamed_tool(domain, after):
    [tool] = forms_of(domain).tools
    renamed = after(domain, definitions.saved(domain, tool.model_copy(update={"name": "call_off"}), seen=tool))
    assert {rule.on for rule in renamed.rules} == {("call_off",)}


def test_a_fact_that_a_rule_needs_is_neither_removed_nor_renamed(domain):
    [fact] = forms_of(domain).facts
    with pytest.raises(InputError, match="still needs the fact injured: the rule notice"):
        definitions.removed(domain, fact)
    with pytest.raises(InputError, match="still needs the fact injured"):
        definitions.saved(domain, fact.model_copy(update={"name": "hurt"}), seen=fact)


def test_two_people_change_different_settings(domain, after):
    theirs = after(domain, settings.with_settings(domain, domain, {"title": "Theirs"}))
    both = after(theirs, settings.with_settings(theirs, domain, {"title": "", "clock": datetime(2025, 1, 2)}))
    assert [(one.name, one.after) for one in differences(domain, both)] == [
        ("title", "Theirs"),
        ("clock", "2025-01-02T00:00:00"),
    ]
    with pytest.raises(ChangedMeanwhile):
        settings.with_settings(theirs, domain, {"title": "Mine"})


def test_an_uploaded_table_replaces_only_its_namesake(domain, after):
    layout = tables.uploaded_tables(domain, [("classes.csv", b"class_id,name,price\nc1,Yoga,14\n")])
    replaced = after(domain, tables.with_tables(domain, domain, layout.tables))
    [change] = [one for one in differences(domain, replaced) if one.subject == "table"]
    assert (change.name, change.before) == ("classes", "2 records.")
    assert change.after.startswith("1 record. 1 changed record (c1). 1 removed record (c2).")
    with pytest.raises(ChangedMeanwhile):
        tables.with_tables(replaced, domain, layout.tables)


@pytest.mark.parametrize("name", ["../../orders.csv", "orders.csv"])
def test_an_error_names_the_upload_and_no_folder(name):
    with pytest.raises(InputError) as error, as_files([(name, b"id,a\n1,x\n1,y\n")]) as paths:
        read_layout(paths)
    assert error.value.file == "orders.csv"


@pytest.mark.parametrize(
    "files",
    [
        {"members.csv": "id,name\nm1,Ada\nm2,Bo\n", "cases.csv": "id,member_id\nk1,m1\n"},
        {"users.csv": "call,name\nm1,Ada\nm2,Bo\n", "calls.csv": "id,user_id\nk1,m1\n", "entries.csv": "id,a\ne,1\n"},
        {"réservations.csv": "id,nom\nr1,Zoë\n", "订单.csv": "id,名\no1,茶\n", "sheep.csv": "id,a\ns1,b\n"},
    ],
)
@pytest.mark.parametrize("policy", ["- [a.first] Verify the caller.\n", "- [a.first] Be kind.\n"])
def test_the_first_forms_work_whatever_the_tables_are_called(after, files, policy):
    with as_files([(name, text.encode()) for name, text in files.items()]) as paths:
        layout = read_layout(paths)
    domain = after(None, files_in_forms("odd", 'An "odd" one', datetime(2025, 1, 2), policy, layout))
    assert sum(name.startswith("get_") for name in domain.tools) == len(files)
    assert bool(domain.settings.identity) == bool(layout.customers and "Verify" in policy)
    assert check_domain(domain, calls=10).problems == ()
