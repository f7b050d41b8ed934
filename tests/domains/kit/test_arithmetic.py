import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.kit import ToolError
from domains.kit.arithmetic import evaluate
from domains.kit.common_tools import calculate


@pytest.mark.parametrize(
    ("expression", "result"), [(" (1 + 3) * .5", "2.0"), ("10 / 3", "3.33"), ("-2**3 // 3", "-3.0")]
)
def test_the_calculator_answers_to_two_places(expression, result):
    assert calculate(None, expression) == result


@pytest.mark.parametrize(
    "expression", ["", "1 +", "()", "...", "2(3)", "1/0", "9**9**9", "(-8)**.5", "(" * 900, "1+" * 2000]
)
def test_what_is_no_number_or_too_large_is_refused(expression):
    with pytest.raises(ToolError) as caught:
        evaluate(expression)
    assert caught.value.kind == "expression_invalid"


@given(st.text("0123456789+-*/(). x", max_size=12))
def test_any_text_gives_a_number_or_a_refusal(expression):
    try:
        assert isinstance(evaluate(expression), float) and "x" not in expression
    except ToolError as error:
        assert (error.kind == "expression_bad_character") == ("x" in expression)
