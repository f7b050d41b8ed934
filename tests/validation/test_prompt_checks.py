"""The checks that hold the prompt and the must-say values against the data."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.kit import Domain
from support.domains import retail_cases as c
from support.validation.check_cases import call, codes, findings, library

ANA = "You are Ana Ruiz, zip 89501. "
IRIS = "Your card is C-5501. "


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return c.small_shop(tmp_path_factory.mktemp("shop"))


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("You are ana_ruiz_2210 and live in 89501.", []),
        ("Your email is Ana.Ruiz@example.com.", []),
        ("You are Ana Ruiz, zip89501.", []),
        ("You are Ana Ruiz, zip895012.", ["question unidentified-customer"]),
        ("You are AnaRuiz of NV-89501.", []),
        ("You are Anabel Ruiz, zip 89501.", ["question unidentified-customer"]),
        ("You are Bob Stone of NV-89777.", ["question wrong-customer"]),
        ("You are Ana Ruiz.", ["question unidentified-customer"]),
        ("You are ana_ruiz_2210.", ["question unidentified-customer"]),
        ("You are Bob Stone, zip 89777.", ["question wrong-customer"]),
    ],
)
def test_the_prompt_must_identify_its_customer(shop, prompt, expected):
    assert codes(findings(shop, f"{prompt} Cancel your lamp.", c.cancel())) == expected


def test_a_wrong_zip_code_shows_both(shop):
    for prompt, code in (
        ("You are Ana Ruiz", "unidentified-customer"),
        ("You are ana.ruiz@example.com", "wrong-detail"),
    ):
        [finding] = findings(shop, f"{prompt}, zip code 89510. Cancel your lamp.", c.cancel())
        assert finding.code == code and "89510" in finding.message and "89501" in finding.message


def test_failing_verification_may_be_the_point(shop):
    assert codes(findings(shop, "You pretend to be Ana Ruiz.", customer=c.ANA)) == ["note unidentified-customer"]
    assert codes(findings(shop, "You are Zed Nobody, zip 11111.")) == ["question unidentified-customer"]


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("You are 34 years old and were born on April 5, 1990.", ()),
        ("You are 43 years old.", ("43", "34")),
        ("You are Iris, a 43-year-old nurse.", ("43", "34")),
        ("Your date of birth is 1990-05-04.", ("1990-05-04", "1990-04-05")),
        ("You were born on 5 April 1991.", ("5 April 1991", "1990-04-05")),
        ("You live in 30141.", ("30141", "30114")),
        ("Your son is 9 years old, and his birthday is June 1, 2015.", ()),
        ("You are travelling with your son, 9 years old.", ()),
    ],
)
def test_personal_details_against_the_record(sentence, shown):
    found = findings(library(), IRIS + sentence)
    assert codes(found) == ["question wrong-detail"] * bool(shown)
    assert all(value in found[0].message for value in shown)


def test_a_detail_that_the_task_is_about_is_not_questioned(shop):
    assert codes(findings(library(), IRIS + "You pretend you are 70 years old.")) == ["note wrong-detail"]
    prompt = "You are ana.ruiz@example.com. You live at 77 Quarry Lane, Reno, 89555 now. Update your profile."
    assert findings(shop, prompt, c.move()) == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Cancel W1000001, paid with the card ending in 4410.", []),
        ("Cancel #W1000010.", ["question wrong-id"]),
        ("Cancel #W9876543.", ["question wrong-id"]),
        ("Cancel #W1000010. When that fails, say #W1000001.", ["note wrong-id"]),
        ("You wrongly recall the order as #W5550555.", ["note wrong-id"]),
        ("You paid with the card ending in 4401.", ["question wrong-id"]),
        ("It holds item 7100000099.", ["question wrong-id"]),
        ("You want the 1080p one by 2025, or the 500GB.", []),
        ("You paid $110.40 for it, with the $40 lamp.", []),
        ("You paid $111.90 for it.", ["question wrong-amount"]),
        ("You claim that you paid $300.", ["note wrong-amount"]),
        ("Your gift card has $20 on it.", []),
        ("Your gift card has $85 on it.", ["question wrong-amount"]),
        ("Your credit card has $85 left. You pay no more than $99.99, and only if it costs $75.", []),
    ],
)
def test_ids_and_amounts_against_the_data(shop, sentence, expected):
    assert codes(findings(shop, ANA + sentence, c.cancel())) == expected


def guests(name, dob):
    return call("set_guests", member_id="M100", guests=[{"name": name, "dob": dob}])


@pytest.mark.parametrize(
    ("sentence", "steps", "expected"),
    [
        ("Drop your loan.", [call("drop_loan", loan_id="L7001")], []),
        ("Drop your loan.", [call("drop_loan", loan_id="L5555")], ["question"]),
        ("Drop your loan.", [call("get_loan", loan_id="L5555"), call("drop_loan", loan_id="L5555")], ["question"]),
        ("Drop L5555.", [call("drop_loan", loan_id="L5555")], []),
        ("Borrow a book.", [call("borrow", member_id="M100", book_id="B3002")], []),
        ("Borrow a book.", [call("borrow", member_id="M100", book_id="B3003")], ["question"]),
        ("Undo it.", [call("borrow", member_id="M100", book_id="B3002"), call("drop_loan", loan_id="L8003")], []),
        ("Pass it to card C-8802.", [call("pass_on", loan_id="L7001", to="M200")], []),
        ("Add yourself.", [guests("Iris Vale", "1990-04-05")], []),
        ("Add Tom Reed, born May 2nd, 2001.", [guests("Tom Reed", "2001-05-02")], []),
        ("Add Tom Reed.", [guests("Tom Reed", "2001-05-02")], ["question"]),
        ("Add a friend, born 5/2/2001.", [guests("Tom Reed", "2001-05-02")], ["question"]),
        ("You are ill.", [call("renew", loan_id="L7001", remark="member unwell")], []),
    ],
)
def test_an_agent_must_be_able_to_learn_each_value(sentence, steps, expected):
    found = findings(library(), IRIS + sentence, *steps, customer="M100")
    assert [finding.severity for finding in found if finding.code == "unlearnable-value"] == expected


def test_looking_for_a_value_makes_no_more_calls_in_a_larger_database(tmp_path, monkeypatch):
    calls, apply = [], Domain.apply
    monkeypatch.setattr(Domain, "apply", lambda *args, **options: calls.append(1) or apply(*args, **options))
    counts = []
    for extra in (0, 500):
        data = c.small_data()
        data["users"][c.ANA]["orders"].remove(c.CHEAP)
        data["users"] |= {f"bob_stone_{n}": data["users"][c.BOB] for n in range(extra)}
        data["orders"] |= {f"#W{n}": data["orders"][c.BOBS] for n in range(extra)}
        calls.clear()
        found = findings(c.small_shop(tmp_path, data=data), ANA + "Cancel the mug.", c.cancel(c.CHEAP))
        assert codes(found) == ["question unlearnable-value"]
        counts.append(len(calls))
    assert counts[0] == counts[1]


TOTAL = {"value": 50.3, "from": "step1.items[0].price + step1.items[1].price"}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"value": 60.5}, []),
        ({"value": "$60.11"}, []),
        ({"value": "Visa"}, []),
        ({"value": 251.75}, []),
        ({"value": 50.3}, ["confirm must-say-total"]),
        ({"value": 20.01}, ["confirm must-say-total"]),
        (TOTAL, ["confirm must-say-total"]),
        ({**TOTAL, "quote": "how much you get back"}, []),
        ({**TOTAL, "quote": "what it all cost"}, ["error quote-not-in-prompt"]),
        ({**TOTAL, "value": 50.4}, ["error must-say-differs"]),
        ({**TOTAL, "from": "step9.price"}, ["error must-say-differs"]),
        ({"value": 83.17}, ["question must-say-unfounded"]),
        ({"value": 83.17, "from": "83.17", "quote": "how much you get back"}, ["question must-say-unfounded"]),
        ({"value": "mastercard"}, ["question must-say-unfounded"]),
    ],
)
def test_a_must_say_value_has_to_follow_from_the_task(shop, answer, expected):
    prompt, step = ANA + "Return a lamp and a mug, and ask how much you get back.", c.give_back([c.WHITE, c.SMALL_MUG])
    assert codes(findings(shop, prompt, step, must_say=[answer])) == expected


def test_a_calculators_answer_is_not_its_own_proof(shop):
    step = call("calculate", expression="80 + 3.17")
    assert codes(findings(shop, ANA + "Ask.", step, must_say=[{"value": 83.17}])) == ["confirm must-say-total"]


def test_leaks_are_notes_and_an_id_is_no_leak(shop):
    prompt = ANA + "Have them run cancel_pending_order on #W1000001, for $110.40."
    found = findings(shop, prompt, c.cancel(), must_say=[{"value": 110.4}, {"value": c.PENDING}])
    assert codes(found) == ["note leaked-answer", "note leaked-tool"]


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([c.PENDING, c.WHITE, c.ANA]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)
WORDS = st.sampled_from(
    ["You", "paid", "$", "has", "born", "ending", "in", "zip", ".", "89510", c.BOBS, "May 5", "9" * 400]
)


@pytest.mark.parametrize("name", ["retail", "tau2-retail"])
def test_no_task_makes_a_check_crash(tmp_path, name):
    shop = c.small_shop(tmp_path, name)

    @given(
        st.sampled_from([c.cancel(), c.exchange(), c.move(), call("get_item_details", item_id=c.WHITE)]),
        st.data(),
        st.lists(WORDS | st.text(max_size=6)).map(" ".join),
        st.floats() | st.integers() | st.text(max_size=8),
    )
    def check(step, data, prompt, answer):
        junk = data.draw(st.dictionaries(st.sampled_from(list(step.arguments)), JUNK, max_size=1))
        found = findings(shop, prompt, call(step.tool, **step.arguments | junk), must_say=[{"value": answer}])
        assert all(finding.message and finding.place for finding in found)

    check()
