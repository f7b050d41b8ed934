import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.english.prose import Prose


@pytest.mark.parametrize(
    ("text", "value", "found"),
    [
        ("It costs $1,204.50.", 1204.5, True),
        ("It costs 11204.50.", 1204.5, False),
        ("It costs $1000.00.", "1,000", True),
        ("In 2024.", 4, False),
        ("Two bags.", 2, True),
        ("Order W123456, please.", "#W123456", True),
        ("Order #W1234567.", "#W123456", False),
        ("Mail Ana.Ruiz@example.com.", "ana.ruiz@example.com", True),
        ("Zip 04101.", "4101", False),
        ("On May 20th.", "2024-05-20", True),
        ("On the 20th of May, 2024.", "2024-05-20", True),
        ("On 5/20/2023.", "2024-05-20", False),
        ("A fee of £30 may be waived.", 30, True),
        ("At 2:30 pm.", "14:30", True),
        ("Both desk lamps.", "Desk Lamp", True),
        ("A desk and a lamp.", "Desk Lamp", False),
        ("True.", True, False),
        ("Anything.", "", False),
    ],
)
def test_finding_a_value(text, value, found):
    assert bool(Prose(text).find(value)) == found


def test_a_quote_ignores_case_and_punctuation_but_not_word_endings():
    prose = Prose("Ask Dr. Li. You don’t want the RED, large mugs!")
    assert prose.quote(prose.locate("don't want the red large mugs")) == "don’t want the RED, large mugs"
    assert prose.locate("large mug") is None
    assert [prose.quote(span) for span in prose.sentences] == ["Ask Dr. Li", "You don’t want the RED, large mugs"]


@given(st.integers(1, 10**9))
def test_an_amount_is_found_as_people_write_it_and_a_cent_more_is_not(cents):
    prose = Prose(f"You owe ${cents / 100:,.2f}.")
    assert prose.find(cents / 100) and not prose.find((cents + 1) / 100)


@given(st.text())
def test_any_text_splits_into_sentences_that_cover_its_tokens(text):
    prose = Prose(text)
    assert [position for span in prose.sentences for position in span] == list(range(len(prose.tokens)))


def test_a_quote_is_found_across_several_marks():
    text = "Cancel the boots (if you can), and return the lamp."
    prose = Prose(text)
    assert prose.quote(prose.locate(text)) == text[:-1]
