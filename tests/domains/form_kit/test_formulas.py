"""Reading, writing, working out and saying formulas."""

import random

import pytest

from basics.cel import ExpressionError
from domains.form_kit.evaluation import NotKnown, Scope, compiled
from domains.form_kit.formulas import Constant, Field, Loop, Name, apply, written
from domains.form_kit.parsing import MAX_NESTING, parsed
from domains.form_kit.wording import condition_words, value_words
from domains.kit import Case, Db, NotFound, load_domain
from support.domains.form_domains import gym


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    return load_domain(gym(tmp_path_factory.mktemp("gym"))).start


def value(start, formula, **facts):
    scope = Scope(Db(start), Case("m1", facts))
    scope.customers = "members"
    return scope.data_of(scope.evaluate(formula))


def any_formula(chance, depth):
    if depth == 0:
        return chance.choice([Name("a"), *map(Constant, (None, True, 1.0, -2.5, 1e-7, "", 'it\'s \\ "é"\n{x}'))])
    parts = [any_formula(chance, chance.randrange(depth)) for _ in range(3)]
    shapes = [
        apply(chance.choice(["+", "-", "*", "/", "==", "<=", "in", "&&", "||", "contains", "smaller"]), *parts[:2]),
        apply(chance.choice(["?", "list", "&&", "||"]), *parts),
        apply(chance.choice(["!", "size"]), parts[0]),
        apply("negative", apply("size", parts[0])),
        Field(apply("entries", parts[0]), chance.choice(["b", "two words"])),
        Loop(chance.choice(["filter", "map", "exists"]), apply("entries", parts[0]), "a", parts[1]),
    ]
    return chance.choice(shapes)


def test_any_tree_is_written_read_back_compiled_and_said():
    chance = random.Random(0)
    for _ in range(500):
        formula = any_formula(chance, 4)
        assert parsed(written(formula)) == formula
        assert compiled(written(formula)) and value_words(formula) and condition_words(formula)


def test_arithmetic_is_read_with_the_usual_precedence(start):
    chance = random.Random(1)
    for _ in range(200):
        text = " ".join(f"{chance.randint(-9, 9)} {chance.choice('+-*')}" for _ in range(4)) + " (3 - 1)"
        assert value(start, text) == eval(text)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("caller.credit + 0.2 == 0.3", True),
        ("3 / 2", 1.5),
        ("rounded(percent(15, 12.5), 2)", 1.88),
        ("caller.missing.inner == null && caller.missing != 'x'", True),
        ("[years_since(caller.born), months_since('2025-01-13'), days_since('2025-03-11T23:00:00')]", [34, 1, 1]),
        ("[hours_until('2025-03-13T12:30:00+02:00'), days_between('2024-02-28', '2024-03-01')]", [25.5, 2]),
        ("['2025-03-12T14:30:00'].all(t, t == today && t <= today && !(t > today) && today >= t)", True),
        ("'2025-03-12T14:30:00' <= '2025-03-12' && '2025-03-13 00:01' > today && '2025-03-11 23:59' != today", True),
        ("'2025-03-12 23:00' > now && '2025-03-12 14:30' == '2025-03-12T14:30:00'", True),
        ("'2025-03-12-001' != today && caller.credit < caller.credit + 1 && caller.name >= caller.name", True),
        ("days_after(20, today)", "2025-04-01"),
        ("sum(records('bookings', 'member_id', caller_id).map(b, record('classes', b.class_id).price))", 32.5),
        ("[highest(records('classes').map(c, c.date)), lowest([])]", ["2025-03-20", None]),
        ("records('bookings').filter(b, b.status != 'booked').map(b, id_of(b))", ["b4"]),
        ("'early' in caller.tags && size(caller.nothing) == 0 && !('x' in caller.nothing)", True),
        ("caller == record('members', 'm1') && caller != record('members', 'm2')", True),
        ("joined([part(digits('+1 (303) 555'), 2, 4), '-', 2.0, null, lower(' A ')])", "303-2a"),
        ("caller.name.matches('^A.*y$') || caller.missing > 1", True),
    ],
)
def test_values(start, formula, expected):
    assert value(start, formula) == expected


@pytest.mark.parametrize(
    ("formula", "error", "words"),
    [
        ("caller.missing > 1", ExpressionError, "empty, or of the wrong kind, in: whether the caller's missing"),
        ("caller.missing <= today", ExpressionError, "empty, or of the wrong kind"),
        ("caller.credit > caller.name", ExpressionError, "empty, or of the wrong kind"),
        ("days_since(caller.name)", ExpressionError, "“Ada Roy” is not a date"),
        ("days_since(caller.missing)", ExpressionError, "needs a date, and was given an empty value"),
        ("1 / 0", ExpressionError, "divides by zero"),
        ("days_after(99999999, today)", ExpressionError, "not in the calendar"),
        ("records('nope')", ExpressionError, "no table nope"),
        ("[[1]]", ExpressionError, "list of lists"),
        ("['aaaaaaaaaaaaaaaaaaaa']" + ".map(x, x + x + x)" * 7, ExpressionError, "over 10,000 long"),
        ("".join(f"[1,2,3,4,5,6,7,8,9].all(x{n}, " for n in range(6)) + "true))))))", ExpressionError, "was stopped"),
        ("record('members', 'm9').name", NotFound, "There is no member m9."),
        ("facts.injured == true", NotKnown, "doesn't say"),
    ],
)
def test_what_cannot_be_worked_out_says_why(start, formula, error, words):
    with pytest.raises(error, match=words):
        value(start, formula)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("a = 1", "“=” at character 3"),
        ("a ==", "It ends where a value"),
        ("a and b", "“and” at character 3"),
        ("'open", "at character 1"),
        ("{'a': 1}", "“{” at character 1"),
        ("__import__('os')", "no function __import__"),
        ("a.upper()", "no function upper"),
        ("days_since(a, b)", "takes 1 values, not 2"),
        ("a.filter(1)", "takes a name and a formula"),
        ("1e999", "is over"),
        ("(" * 900 + "1" + ")" * 900, "nested more than"),
        ("a" + ".b" * MAX_NESTING, "nested more than"),
        ("1 + " * 600 + "1", "may have 2,000 characters"),
    ],
)
def test_what_cannot_be_read_says_why(formula, words):
    with pytest.raises(ExpressionError, match=words):
        compiled(formula)


def test_a_formula_at_the_limit_of_nesting_runs(start):
    assert value(start, "1 - (" * (MAX_NESTING - 2) + "1 - 1" + ")" * (MAX_NESTING - 2)) == 0


def test_only_what_decides_is_read(start):
    db, case = Db(start), Case("m1", {"injured": True})
    assert Scope(db, case).holds("record('classes', 'c1').price > 1 || record('classes', 'c2').price > facts.injured")
    assert db.read == {("classes", "c1")} and not case.facts_read


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("a && (b || !c)", "the a is yes and (the b is yes or the c is no)"),
        ("(a + b) * 2 > a - (b - 1500)", "((the a plus the b) times 2) is more than (the a minus (the b minus 1,500))"),
        ("!(card.frozen_because in ['x', 'y'])", "the card's “frozen because” is none of “x” and “y”"),
        ("order.due < today", "the order's due is before today"),
        (
            "size(records('cards', 'account_id', account_id).filter(c, c.customer_id == caller_id)) == 0",
            "the number of the account's cards (where its customer is the caller) is 0",
        ),
    ],
)
def test_words(formula, words):
    assert condition_words(parsed(formula)) == words
