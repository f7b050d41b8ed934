import random

import pytest

from authoring.edits import edited
from review_queue import Conflict
from review_queue.tasks.both_edits import merged_text, with_both_edits
from review_queue.tasks.recovered import with_text
from support.authoring.examples import task


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("Return it.", "Return it. Be curt.", "Return it. Use PayPal.", "Return it. Use PayPal. Be curt."),
        ("", "Be curt.", "Use PayPal.", "Use PayPal. Be curt."),
        ("Return the red lamp.", "Return the blue lamp.", "Exchange the red lamp.", "Exchange the blue lamp."),
        ("Return it.", "Return it now.", "Return it now.", "Return it now."),
        ("One. Two.", "One.", "Zero. One. Two.", "Zero. One."),
    ],
)
def test_two_edits_of_one_text_are_both_kept(base, mine, theirs, both):
    assert merged_text(base, mine, theirs) == both


@pytest.mark.parametrize(("mine", "theirs"), [("Pay 15 now.", "Pay 12 now."), ("", "Pay 12 now.")])
def test_two_edits_of_the_same_words_conflict(mine, theirs):
    with pytest.raises(Conflict):
        merged_text("Pay 10 now.", mine, theirs)


def test_an_edit_on_one_side_only_comes_through_unchanged():
    chance = random.Random(0)
    for _ in range(300):
        base, edit = ("".join(chance.choices(["a", "bc", " ", ".", "\n", "é"], k=chance.randrange(12))) for _ in "12")
        assert merged_text(base, edit, base) == merged_text(base, base, edit) == merged_text(base, edit, edit) == edit


def test_notes_and_tags_are_kept_with_other_changes():
    base = task(metadata={"tags": ["old"]})
    mine = with_text(task(metadata={"tags": ["old", "mine"]}), "notes", "Mine.")
    theirs = edited(with_text(task(metadata={"tags": ["theirs"]}), "notes", "Theirs."), pressure="adversarial")
    both = with_both_edits(base, mine, theirs)
    assert (both.metadata.notes, both.metadata.tags) == ("Theirs. Mine.", ("theirs", "mine"))
    assert both.pressure == "adversarial"
