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
