import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.english.speech import ENGLISH


@pytest.mark.parametrize(
    "text",
    ["yes", "Y", "Sure thing!", "That’s right.", "Please cancel it.", "No problem, go ahead", "Yes. Before you go, hi"],
)
def test_a_yes(text):
    assert ENGLISH.agrees(text)


@pytest.mark.parametrize(
    "text",
    ["No.", "Hmm, wait.", "I'm not sure.", "Do not proceed.", "Please don't.", "Before I confirm, what is the fee?"],
)
def test_no_yes(text):
    assert not ENGLISH.agrees(text)


def test_a_question_is_no_yes_but_does_not_undo_one():
    assert not ENGLISH.agrees("I don't have the number. How can we proceed?")
    assert not ENGLISH.agrees("What happens if I confirm?")
    assert ENGLISH.agrees("Yes, go ahead. How long will it take?")


@pytest.mark.parametrize(
    ("text", "refuses"),
    [
        ("That order is **not eligible** for a return.", True),
        ("I’m unable to do that.", True),
        ("Our policy doesn't allow it.", True),
        ("Only pending orders can be changed, so no: it can't be.", True),
        ("I have found your order. Anything else?", False),
    ],
)
def test_a_refusal(text, refuses):
    assert ENGLISH.refuses(text) == refuses


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Your order has been successfully cancelled.", True),
        ("I can't usually, but I've gone ahead and refunded it.", True),
        ("Thanks for waiting. Done!", True),
        ("I did it.", True),
        ("That has been processed.", True),
        ("The exchange has been requested.", True),
        ("Your return has been arranged.", True),
        ("I've set up the return.", True),
        ("The change that has been requested is against the policy.", False),
        ("I can't make the change that you have requested.", False),
        ("No refund has been requested.", False),
        ("Once it has been cancelled, you get a refund.", False),
        ("Nothing has been changed.", False),
        ("I have not cancelled it.", False),
        ("The flight has been cancelled by the airline.", False),
        ("I have found your order.", False),
    ],
)
def test_a_claim(text, claims):
    assert any(ENGLISH.claims(text)) == claims


@pytest.mark.parametrize(
    ("text", "value", "says"),
    [
        ("You may take **four** bags.", 4, True),
        ("It leaves in 2024.", 4, False),
        ("Options:\n3. Wait\n4. Leave", 4, False),
        ("It is 1, 2, 3, 4, 5, 6 or 7.", 4, False),
        ("\n".join(f"Is it ${n}?" for n in range(300)), 4, False),
        ("$1 + $2 + $3 + $4 + $5 + $6 + $7 = **$28**", 28, True),
        ("It lasts 20 Hours.", "20 hours", True),
        ("Your bill is due.", "IL", False),
        ("配送先は東京です", "東京", True),
    ],
)
def test_a_value_said(text, value, says):
    assert ENGLISH.says(text, value) == says


def test_a_list_of_the_values_asked_for_says_them():
    values = list(range(11, 20))
    assert all(ENGLISH.says(", ".join(map(str, values)), value, values) for value in values)


@given(st.integers(1, 10**9), st.integers(1, 9))
def test_an_amount_is_said_in_any_spelling_and_never_inside_another(cents, digit):
    amount = cents / 100
    assert ENGLISH.says(f"That comes to ${amount:,.2f}.", amount)
    assert not ENGLISH.says(f"That comes to ${digit}{amount:.2f}.", amount)
