"""Merging a draft with a version that was adopted meanwhile, and following a clause to its new id."""

import json
import random

import pytest

from authoring.domain_edits import clauses, definitions, settings, tables
from authoring.domain_edits.differences import differences
from authoring.domain_edits.merging import merged_files
from authoring.domain_edits.successors import successors
from basics.values import thaw
from domains.form_kit import forms_of
from domains.kit.policy import parse_policy
from support.domains import home_insurance as home
from support.domains.home_insurance import DEADLINE


@pytest.fixture
def base(after):
    domain = after(None, home.first_files())
    for definition in (home.APPEAL, home.in_time()):
        domain = after(domain, definitions.saved(domain, definition, None))
    return domain


@pytest.fixture
def edited(after):
    def edit(domain, *changes):
        for change in changes:
            domain = after(domain, change(domain))
        return domain

    return edit


def rewording(position, words):
    return lambda domain: clauses.reworded(domain, list(domain.policy.clauses.values())[position], words)


def setting_status(claim, status):
    def change(domain):
        claims = thaw(domain.start.data()["claims"])
        claims[claim]["status"] = status
        return tables.with_tables(domain, domain, {"claims": claims})

    return change


def test_edits_to_different_parts_of_the_same_files_all_survive(base, edited):
    described = home.APPEAL.model_copy(update={"description": "Theirs."})
    ours = [
        rewording(4, "Our words."),
        lambda domain: definitions.saved(domain, home.in_time(30), home.in_time()),
        setting_status("K3001", "lost"),
        lambda domain: settings.with_settings(domain, domain, {"title": "Ours"}),
    ]
    theirs = [
        rewording(5, "Their words:\n- one\n- two"),
        lambda domain: clauses.added(domain, "Be kind.", DEADLINE),
        lambda domain: definitions.saved(domain, described, home.APPEAL),
        lambda domain: definitions.with_standard_tools(domain, ["calculate"]),
        setting_status("K3002", "found"),
        lambda domain: settings.with_settings(domain, domain, {"description": "Theirs"}),
    ]
    files, clashes = merged_files(base.files, edited(base, *ours).files, edited(base, *theirs).files, {})
    assert clashes == []
    expected = edited(base, *theirs, *ours).files
    assert files | {"schema.json": b""} == expected | {"schema.json": b""}
    assert b'"lost"' in files["schema.json"] and b'"found"' in files["schema.json"]


def test_each_clash_goes_the_way_that_was_chosen(base, edited):
    ours = edited(base, rewording(4, "Ours."), lambda domain: definitions.removed(domain, home.in_time()))
    theirs = edited(base, rewording(4, "Theirs."), lambda one: definitions.saved(one, home.in_time(9), home.in_time()))
    clause, rule = merged_files(base.files, ours.files, theirs.files, {})[1]
    assert ("Ours." in clause.draft, "Theirs." in clause.adopted) == (True, True)
    assert (rule.part, rule.draft, "at most 9" in rule.adopted) == ("the rule in_time", "", True)
    files, _ = merged_files(base.files, ours.files, theirs.files, {clause: "draft", rule: "adopted"})
    merged = edited(base, lambda _: files)
    assert merged.policy.text == ours.policy.text and forms_of(merged) == forms_of(theirs)


@pytest.mark.parametrize("seed", range(30))
def test_a_merged_policy_has_every_change_that_only_one_side_made(seed):
    chance = random.Random(seed)
    start = {f"c{number}": "Old." for number in range(8)}
    sides, expected = [dict(start), dict(start)], dict(start)
    for id in start:
        side, words = chance.choice(sides), chance.choice(["Old.", "New.", None])
        side[id] = expected[id] = words
    texts = []
    for number, side in enumerate([start, *sides]):
        lines = [f"- [{id}] {words}" for id, words in side.items() if words]
        if number:
            lines.insert(chance.randint(0, len(lines)), f"- [added{number}] Added.")
            expected[f"added{number}"] = "Added."
        texts.append({"policy.md": "\n".join(["# Title", "", *lines]).encode()})
    files, clashes = merged_files(*texts, {})
    merged = {id: clause.text for id, clause in parse_policy(files["policy.md"].decode()).clauses.items()}
    assert not clashes and merged == {id: words for id, words in expected.items() if words}
    assert [id for id in merged if id in start] == sorted(merged.keys() & start.keys())


def test_a_field_that_is_null_differs_from_one_that_is_gone():
    sides = [{"a": 1, "b": 1, "c": 1}, {"a": None, "b": 1, "c": 2}, {"a": 1, "c": 3}]
    files, [clash] = merged_files(*({"db.json": json.dumps({"t": {"r": side}}).encode()} for side in sides), {})
    assert json.loads(files["db.json"]) == {"t": {"r": {"a": None, "c": 2}}}
    assert (clash.part, clash.draft, clash.adopted) == ("the data › t › r › c", "2", "3")


def test_a_rename_is_one_difference(base, edited):
    clause = base.policy.clauses[DEADLINE]
    [one] = differences(base, edited(base, lambda domain: clauses.renamed(domain, clause, "late")))
    assert (one.name, one.before, one.after) == (f"{DEADLINE}, now late", clause.text, clause.text)


def test_a_clause_is_followed_through_a_rename_a_rewording_or_a_join_and_not_a_removal(base, edited):
    ids = list(base.policy.clauses)

    def renaming(id, new_id):
        return lambda domain: clauses.renamed(domain, domain.policy.clauses[id], new_id)

    unruled = base.policy.clauses[ids[-1]]
    new = edited(
        base,
        renaming(DEADLINE, "late"),
        rewording(ids.index(DEADLINE), "Nothing like it was."),
        renaming(unruled.id, "last"),
        rewording(-1, f"Always: {unruled.text.lower()[0]}{unruled.text[1:]}"),
        lambda domain: clauses.joined(domain, domain.policy.clauses[ids[4]], domain.policy.clauses[ids[5]]),
        lambda domain: clauses.removed(domain, domain.policy.clauses[ids[7]]),
    )
    assert successors(base, new) == {DEADLINE: "late", unruled.id: "last", ids[5]: ids[4]}
