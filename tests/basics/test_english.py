import subprocess
import sys

import pytest

from basics.english.hedges import is_hedged
from basics.english.ids import ids_not_given
from basics.english.lists import first_few, listed
from basics.english.money import format_amount, is_money, read_amount
from basics.english.plurals import counted, singular
from basics.english.prose import Prose
from basics.english.sentences import split_sentences


@pytest.mark.parametrize(
    "text", ["You cannot pay by card", "Provided it is red, swap it.", "You won’t pay.", "You pretend to be ill."]
)
def test_a_negation_a_condition_or_a_pretence_hedges(text):
    assert is_hedged(text)


@pytest.mark.parametrize("text", ["You are ill.", "The inventory has a notebook."])
def test_a_plain_statement_is_not_hedged(text):
    assert not is_hedged(text)


def test_money_has_a_sign_or_a_currency():
    prose = Prose("Pay $40, € 5 or 12 dollars for 3 lamps and 4. Dollars are fine.")
    assert [token.key for at, token in enumerate(prose.tokens) if is_money(prose, at)] == ["40", "5", "12"]


def test_amounts_are_written_and_read():
    assert [format_amount(amount, "$") for amount in (1204.5, 35, -4.2)] == ["$1,204.50", "$35", "-$4.20"]
    assert [read_amount(text) for text in ("$1,204.50", "02134", "soon")] == [1204.5, None, None]


def test_an_id_that_nobody_gave_is_found():
    found = ids_not_given("#W123, ana\\_22 and #W999 cost $4000.", given="You are ANA_22, with order w123.")
    assert [token.word for token in found] == ["#w999"]


def test_an_abbreviation_ends_no_sentence():
    assert split_sentences("Hello, Mr. Li. Done!\nBye") == ["Hello, Mr. Li.", "Done!", "Bye"]


def test_lists_and_counts():
    assert listed(["a", "b", "c"], "or") == "a, b or c"
    assert first_few(["a", "b", "c"], 2) == "a, b and 1 more"
    assert [counted(1, "task"), counted(1200, "task")] == ["1 task", "1,200 tasks"]


@pytest.mark.slow
def test_singulars():
    names = ["order_statuses", "movies", "series", "people", "address", "status", "skus", "cafés"]
    wanted = ["order_status", "movie", "series", "person", "address", "status", "sku", "café"]
    assert [singular(name) for name in names] == wanted


def test_the_shared_notions_import_no_library():
    modules = "dates, hedges, ids, limits, lists, money, numbers, plurals, quotes, sentences, words"
    code = f"import sys; from basics.english import {modules}; assert not {{'inflect', 'Stemmer'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
