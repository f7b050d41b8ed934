import random

import pytest

from basics.english.phrasings import slots_of
from basics.english.tool_sentences import Part, as_a_switch, ask_from_sentence, sentence_for

LEASE, FLAT = Part("lease_id", "lease", "record"), Part("flat_id", "flat", "record")
DAY, AMOUNT = Part("day", "day", "date"), Part("amount", "amount", "amount")


@pytest.mark.parametrize(
    ("tool", "description", "parts", "sentence"),
    [
        ("terminate_active_lease", "", [LEASE], "Terminate {lease_id}"),
        ("lease_cancel", "", [LEASE], "Cancel {lease_id}"),
        ("cancelLeases", "", [LEASE], "Cancel {lease_id}"),
        ("extend_lease", "", [LEASE, DAY], "Extend {lease_id} to {day}"),
        ("change_flat", "", [LEASE, FLAT], "Change the flat of {lease_id} to {flat_id}"),
        ("update_lease_rent", "", [LEASE, AMOUNT], "Update the rent of {lease_id} to {amount}"),
        ("top_up_deposit", "", [LEASE, AMOUNT], "Top up the deposit of {lease_id} by {amount}"),
        ("book_inspection", "", [FLAT, DAY], "Book an inspection on {day} for {flat_id}"),
        ("add_pet_to_lease", "", [LEASE], "Add a pet to {lease_id}"),
        ("make_payment", "", [Part("card_id", "card", "record"), AMOUNT], "Make a payment of {amount} with {card_id}"),
        ("rekey", "", [FLAT], "Rekey {flat_id}"),
        ("do_locks", "Fit new locks in a rented flat, if it has none.", [FLAT], "Do the locks for {flat_id}"),
        ("do_locks", "Fit a lock in a rented flat, if it has none.", [FLAT], "Fit a lock in {flat_id}"),
        ("read_meter", "Records the meter of a flat.", [FLAT], "Read the meter for {flat_id}"),
    ],
)
def test_a_sentence_is_made_from_a_name_or_a_description(tool, description, parts, sentence):
    assert sentence_for(tool, description, parts) == sentence


@pytest.mark.parametrize(
    ("sentence", "ask"),
    [
        ("Set the phone of {me} to {phone}", "change your phone to {phone}"),
        ("Enrol {me} in the course {course}", "enrol you in {course}"),
        ("Book a viewing for {me}", "book a viewing"),
        ("From {course}, drop {unit}, with a fee of ${fee}", "drop {unit} from {course}"),
        ("Pay for {course}, {speed}", "pay for {course}"),
        ("Refund {fee}", ""),
    ],
)
def test_a_sentence_becomes_what_a_customer_asks(sentence, ask):
    assert ask_from_sentence(sentence, own_ids=["me"], unsaid=["fee"], records=["course"]) == ask


def test_a_yes_or_no_turns_something_on_or_off():
    assert as_a_switch("set 24-hour access on {unit} to {on}", "on") == "turn {on} 24-hour access for {unit}"
    assert as_a_switch("cancel {unit} with {on}", "on") == ""


def test_any_name_and_description_give_a_sentence_with_no_slot_of_their_own():
    chance = random.Random(0)
    names = ["set", "add", "move", "top", "up", "to", "for", "lease", "flats", "x", "pay", "cancel", "A1", ""]
    texts = ["Give", "a", "the", "lease", "flat's", "to", "{day}", "\\1", "(", ".", "é", ""]
    for _ in range(2000):
        tool = chance.choice(names[:-1]) + "_".join(["", *chance.choices(names, k=chance.randrange(4))])
        parts = chance.sample([LEASE, FLAT, DAY, AMOUNT], chance.randrange(5))
        sentence = sentence_for(tool, " ".join(chance.choices(texts, k=chance.randrange(7))), parts)
        assert set(slots_of(sentence)) <= {part.name for part in parts}
        assert "{day}" not in ask_from_sentence(sentence, own_ids=["flat_id"], unsaid=["day"], records=["lease_id"])
