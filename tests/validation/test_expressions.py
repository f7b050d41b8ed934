import pytest

from validation.expressions import ExpressionError, evaluate, holds, literals_in


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("3 / 2", 1.5),
        ("lamp.price + 1", 41.5),
        ("lamp.sizes[1] * 2", 6),
        ("size(lamp.sizes) == 2", True),
        ("'v2' + '1'", "v21"),
    ],
)
def test_numbers_behave_as_people_expect(expression, value):
    assert evaluate(expression, {"lamp": {"price": 40.5, "sizes": [2, 3]}}) == value


def test_a_condition_can_ask_what_came_of_a_request():
    assert holds("refused('kettle') && !done('kettle')", {}, {"kettle": "refused"})
    with pytest.raises(ExpressionError, match="not a request"):
        holds("refused('pot')", {}, {"kettle": "refused"})


@pytest.mark.parametrize(
    "expression", ["price >", "weight > 1", "price + 1", "len(price) > 0", "true || " * 400 + "true"]
)
def test_what_is_no_condition_is_an_error_for_people(expression):
    with pytest.raises(ExpressionError):
        holds(expression, {"price": 1})


def test_the_values_that_an_expression_names():
    assert literals_in("power == 'battery' && sizes[0] < 12.5 && v2") == ["battery", 12.5]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("n % 2", 1),
        ("-n % 2", -1),
        ("items.size() + 1", 4),
        ("items.size() / 'ab'.size()", 1.5),
        ("size(items.filter(i, i % 2 == 1)) / 4", 0.5),
        ("items[items.size() - 1]", 3),
        ("int(p) + 1", 3),
        ("10 - int(p)", 8),
        ("p * .5", 1.25),
        ("0x10 + 1u", 17),
        ("string(1234567)", "1234567"),
        ("string((n + 1234560) + .5) + string('size(') + string(true)", "1234567.5size(true"),
        ("string(timestamp('2024-05-20T10:00:00Z'))", "2024-05-20T10:00:00Z"),
        ("timestamp('2024-05-20T10:00:00Z').getFullYear() - 24", 2000),
    ],
)
def test_whole_numbers_and_decimals_mix(expression, value):
    assert evaluate(expression, {"n": 7, "p": 2.5, "items": [1, 2, 3]}) == value


@pytest.mark.parametrize("expression", ["7 % 0", "int(7) / 0", "size(7)", "string(7", "7)"])
def test_impossible_arithmetic_is_an_error(expression):
    with pytest.raises(ExpressionError):
        evaluate(expression, {})
