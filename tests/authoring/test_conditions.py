import pytest
from hypothesis import given
from hypothesis import strategies as st

from authoring.conditions import Comparison, comparisons_in, condition_words, expression_of, ways_to_compare
from authoring.customers import fields, find_customers, introduction, with_customer
from support.authoring.examples import CUSTOMER, EMAIL, ORDER, RETAIL, task
from task_format import Ask, Prompt
from validation.expressions import holds

TEXTS = st.text("ab '\"\\&|()\né", max_size=6)
NUMBERS = st.integers(-(10**6), 10**6).map(lambda cents: cents / 100)


@given(st.one_of(*(st.tuples(kind, kind) for kind in (TEXTS, NUMBERS, st.booleans()))), st.data())
def test_what_pickers_build_reads_back_and_means_the_same_as_an_expression(values, data):
    have, want = values
    line = Comparison("fact", data.draw(st.sampled_from(ways_to_compare([have]))), want)
    member = Comparison("facts", data.draw(st.sampled_from(ways_to_compare([[have]]))), want)
    assert comparisons_in(expression_of([line, member])) == [line, member]
    assert holds(line.expression, {"fact": have}) == line.met_by(have)
    assert holds(member.expression, {"facts": [have]}) == ((have == want) == (member.how == "includes"))


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("power_source == 'battery' && price < 100", "power source is battery and price is less than 100"),
        ("color in ['red', 'blue'] || waterproof == true", "color is among (red, blue) or waterproof is yes"),
        ("!refused('a')", "not “a kettle” is refused"),
    ],
)
def test_any_condition_has_plain_words(expression, words):
    assert condition_words(expression, [Ask(id="a", quote="a kettle")]) == words


def test_customers_are_found_by_name_or_by_the_id_of_a_record():
    assert CUSTOMER in find_customers(RETAIL, "CASTELLANO marta")
    assert list(find_customers(RETAIL, ORDER)) == [CUSTOMER]


def test_conditions_on_one_table_hold_for_one_record():
    conditions = [Comparison("orders.status", "is", "pending"), Comparison("orders.items.#", "is at least", 3)]
    expected = {}
    for id, order in RETAIL.start.base.tables["orders"].items():
        if order.status == "pending" and len(order["items"]) >= 3:
            expected.setdefault(order.user_id, []).append(id)
    assert expected and find_customers(RETAIL, "", conditions) == expected


def test_parts_kept_by_id_are_one_field():
    assert fields(RETAIL)["users.payment_methods.*.balance"].label.endswith(": payment methods › balance")


def test_choosing_a_customer_never_overwrites_the_authors_words():
    assert EMAIL in with_customer(task(prompt=Prompt()), RETAIL, CUSTOMER).prompt.known
    other = next(id for id in find_customers(RETAIL) if id != CUSTOMER)
    assert with_customer(task(), RETAIL, other).prompt.known == introduction(RETAIL, other)
    assert with_customer(task(prompt=Prompt(known="Mine.")), RETAIL, other).prompt.known == "Mine."
