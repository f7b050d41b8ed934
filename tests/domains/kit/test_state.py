"""State, atomic calls and diffs, against plain dicts as the model."""

import copy
import pickle
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.values import at_path, canonical_json, freeze, leaves, thaw
from domains.kit import Change, Db, NotFound, State, changed_records, diff
from domains.kit.state import Base

DATA = {
    "pets": {"a": {"kind": "cat", "tags": ["x"]}, "b": {"kind": "dog", "tags": []}, "c": {"kind": "cat", "tags": ["y"]}}
}
START = State(Base(DATA, datetime(2025, 1, 1), {}))
RECORDS = st.fixed_dictionaries(
    {"kind": st.sampled_from(["cat", "dog"]), "tags": st.lists(st.sampled_from("xy"), max_size=2)}
)
EDITS = st.lists(st.tuples(st.sampled_from("abcde"), st.none() | RECORDS, st.booleans()), max_size=8)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.text("ab", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("klm"), inner),
)


def edited(edits):
    db, model = Db(START), copy.deepcopy(DATA["pets"])
    for id, record, commit in edits:
        if record is not None:
            (db.pets.edit(id) if id in model else db.pets.add(id, {})).update(record)
            model[id] = record
        elif id in model:
            db.pets.delete(id)
            del model[id]
        if commit:
            db = Db(db.commit())
    return db, model


@given(EDITS)
def test_a_table_and_its_indexes_behave_like_a_dict(edits):
    db, model = edited(edits)
    assert dict(db.pets.items()) == model and len(db.pets) == len(model)
    assert list(db.pets.where(kind="cat")) == [id for id, pet in db.pets.items() if pet.kind == "cat"]
    assert db.pets.holding("tags", "x") == {id: pet for id, pet in model.items() if "x" in pet["tags"]}
    assert db.commit().data() == {"pets": model}
    assert START.data() == DATA


@given(EDITS)
def test_the_changes_are_exactly_the_records_that_differ(edits):
    db, model = edited(edits)
    expected = {f"pets/{id}": model.get(id) for id in "abcde" if model.get(id) != DATA["pets"].get(id)}
    assert changed_records(db.commit()) == expected
    assert {f"pets/{change.id}" for change in diff(db.commit(), START)} == set(expected)


def test_a_diff_names_the_smallest_part():
    db = Db(START)
    db.pets.edit("a").tags.append("z")
    assert diff(START, db.commit()) == [Change("pets", "a", ("tags", 1), None, "z")]


def test_records_are_read_only_until_edited_and_again_after():
    db = Db(START)
    copy = db.pets.edit("a")
    state = db.commit()
    copy.tags.append("late")
    assert state.record("pets", "a").tags == ["x"]
    for spoil in (lambda pet: pet.update(kind="rat"), lambda pet: pet.tags.append("z"), lambda pet: pet.pop("kind")):
        with pytest.raises(TypeError, match="read-only"):
            spoil(state.record("pets", "a"))


@pytest.mark.parametrize("id", ["nobody", None, 7, ["a"]])
def test_a_missing_record_is_a_refusal_named_for_its_table(id):
    with pytest.raises(NotFound) as caught:
        Db(START).pets[id]
    assert caught.value.kind == "pet_not_found"


def test_key_order_whole_floats_and_nulls_do_not_count_but_list_order_does():
    assert canonical_json({"a": 1.0, "b": [2], "c": None}) == canonical_json({"b": [2.0], "a": 1})
    assert canonical_json([1, 2]) != canonical_json([2, 1])
    assert canonical_json(True) != canonical_json(1)


@given(JSON)
def test_freezing_thawing_and_pickling_keep_a_value(value):
    assert thaw(freeze(value)) == pickle.loads(pickle.dumps(freeze(value))) == value


@given(JSON)
def test_every_leaf_is_at_its_path(value):
    for path, leaf in leaves(value):
        assert at_path(value, [str(part) for part in path]) == [leaf]
