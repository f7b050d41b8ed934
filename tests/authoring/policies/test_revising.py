"""Editing a policy's clauses, and merging a revised file."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from authoring.policies import join_clauses, merge_policy, rename_clause, reword_clause, split_clause, with_clause_ids
from authoring.policies.editing import likely_split, places_to_split
from basics.errors import InputError
from domains.kit.policy import parse_policy

FILE = """# Claims

1. A claim must be made within 30 days. A late claim goes to a manager.

2. Theft needs a police report.

3. The report must show its number.

# Refunds

Refunds go to one of these:

- the card that paid
- a bank account in the same name
"""


def brought_in(text=FILE):
    return with_clause_ids(Path("policy.md"), text.encode())


def texts(policy):
    return {id: clause.text for id, clause in parse_policy(policy).clauses.items()}


def words(policy):
    return re.findall(r"\w+", re.sub(r"\[.*?\]", "", policy))


def edited():
    """The first clause is split, the next two are joined, and all are named by hand."""
    policy = brought_in()
    first, second, _, last = texts(policy)
    policy = split_clause(policy, first, texts(policy)[first].index("A late"), "late")
    policy = join_clauses(policy, second)
    for old, new in ((first, "deadline"), (second, "theft"), (last, "refund")):
        policy = rename_clause(policy, old, new)
    return policy


def test_splitting_joining_and_naming_change_no_word():
    assert words(edited()) == words(FILE)
    assert list(texts(edited())) == ["deadline", "late", "theft", "refund"]
    assert texts(edited())["late"] == "A late claim goes to a manager."


@pytest.mark.parametrize("number", ["", "4. ", "3.2. ", "(a) ", "b. "])
def test_a_clause_is_not_split_from_its_own_number(number):
    text = f"{number}Renew twice. Then stop."
    assert [text[start:] for start in places_to_split(text)] == ["twice. Then stop.", "Then stop.", "stop."]
    assert text[likely_split(text) :] == "Then stop."
    assert likely_split(f"{number}Renew twice.") is None


@given(st.data())
def test_any_split_and_a_join_after_it_keep_the_words(data):
    policy = brought_in()
    id, text = data.draw(st.sampled_from(list(texts(policy).items())))
    space = data.draw(st.sampled_from(list(re.finditer(r"(?<=[\w.:])\s", text))))
    split = split_clause(policy, id, space.start())
    assert words(split) == words(policy) and len(texts(split)) == len(texts(policy)) + 1
    joined = join_clauses(split, id)
    assert words(joined) == words(policy) and list(texts(joined)) == list(texts(policy))


@pytest.mark.parametrize(
    ("edit", "arguments", "problem"),
    [
        (split_clause, ("late", 4), "cut a word"),
        (split_clause, ("late", 0), "empty"),
        (join_clauses, ("theft",), "heading"),
        (join_clauses, ("refund",), "No clause comes after"),
        (rename_clause, ("late", "theft"), "already has"),
        (rename_clause, ("late", "Two words"), "can't be"),
        (reword_clause, ("late", "One.\n[other] Two."), "Split the clause"),
        (reword_clause, ("absent", "Words."), "no clause absent"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit, arguments, problem):
    with pytest.raises(InputError, match=problem):
        edit(edited(), *arguments)


def merged(text, present=None):
    return merge_policy(present or edited(), Path("revised.md"), text.encode())


def test_the_same_file_again_keeps_every_split_join_and_id():
    assert texts(merged(FILE).text) == texts(edited())
    assert {change.kind for change in merged(FILE).changes} == {"same"}


def test_a_revision_keeps_the_ids_of_what_it_rewords():
    revised = FILE.replace("30 days", "45 days").split("# Refunds")[0] + "4. Floods are never covered.\n"
    result = merged(revised)
    assert words(result.text) == words(revised)
    assert [(change.id, change.kind) for change in result.changes] == [
        ("deadline", "changed"),
        ("late", "same"),
        ("theft", "same"),
        ("claims.floods-never-covered", "added"),
        ("refund", "removed"),
    ]


def test_a_new_clause_never_takes_over_an_old_id():
    present = brought_in("Theft needs police reports, always and without any exception at all.\n")
    [old] = texts(present)
    result = merged("Theft needs police.\n", present)
    assert [(change.id == old, change.kind) for change in result.changes] == [(False, "added"), (True, "removed")]


def test_ids_in_the_revised_file_stand():
    assert texts(merged("- [late] Something else entirely.\n").text) == {"late": "Something else entirely."}
