from dataclasses import replace
from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st

from domains.kit import State, load_domain
from domains.kit.equivalence import STRICT, Equivalence
from domains.kit.state import Base

TRIP = {"people": ["a", "b"], "paid": [{"by": "card", "amount": 5}], "note": "", "legs": [1, 2]}
START = State(Base({"trips": {"T1": TRIP}, "users": {"u": {"trips": ["T1"]}}}, datetime(2025, 1, 1), {}))
LOOSE = Equivalence(
    unordered=["trips.*.people", "users.*.trips"],
    ignore=["trips.*.note"],
    generated_ids=["trips"],
    totals=[{"path": "trips.*.paid", "by": ["by"], "sum": "amount"}],
)


def trip(**fields):
    return START.with_records({("trips", "T1"): {**TRIP, **fields}})


def booked(**trips):
    records = {("trips", id): {**TRIP, "people": people} for id, people in trips.items()}
    return START.with_records({**records, ("users", "u"): {"trips": ["T1", *trips]}})


def same(one, other, equivalence=LOOSE):
    return equivalence.fingerprint(one) == equivalence.fingerprint(other)


@given(st.lists(st.sampled_from("abc"), max_size=3), st.lists(st.sampled_from("abc"), max_size=3))
def test_an_unordered_list_counts_as_a_multiset(one, other):
    assert same(trip(people=one), trip(people=other)) == (sorted(one) == sorted(other))
    assert same(trip(people=one), trip(people=other), STRICT) == (one == other)


def test_only_the_declared_differences_are_excused():
    assert same(trip(people=["b", "a"], note="reworded"), START)
    assert not same(trip(legs=[2, 1]), START)
    assert not same(START.with_records({("trips", "T1"): None}), START)


def test_a_history_counts_by_its_totals():
    def paid(*entries):
        return trip(paid=[{"by": by, "amount": amount} for by, amount in entries])

    assert same(paid(("card", 0.1), ("gift", 3), ("card", 0.2), ("gift", -3)), paid(("card", 0.3)))
    assert not same(paid(("gift", 5)), START)


def test_new_ids_do_not_count_but_what_they_hold_does():
    assert same(booked(N1=["a"], N2=["b"]), booked(N2=["a"], N9=["b"]))
    assert not same(booked(N1=["a"]), booked(N1=["b"]))
    assert not same(booked(N1=["a"]), booked(N1=["a"], N2=["a"]))
    assert not same(booked(N1=["a"]), booked(N2=["a"]), STRICT)


_records = st.none() | st.fixed_dictionaries({"people": st.permutations("ab"), "note": st.sampled_from("xy")})
_writes = st.dictionaries(st.sampled_from([("trips", id) for id in ("T1", "T2", "T3")]), _records)


@given(_writes, _writes, _writes, st.sampled_from([STRICT, LOOSE, LOOSE.model_copy(update={"generated_ids": ()})]))
def test_comparing_only_what_differs_agrees_with_comparing_everything(shared, ours, theirs, equivalence):
    retail = load_domain("retail")
    domain = replace(retail, settings=retail.settings.model_copy(update={"equivalence": equivalence}))
    start = START.with_records(shared)
    one, other = start.with_records(ours), start.with_records(theirs)
    assert domain.same(one, other) == same(one, other, equivalence)
