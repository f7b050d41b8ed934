"""The checks on golden steps, the policy and the names in a task."""

import shutil

import pytest

from domains.kit import load_domain
from support.domains import retail_cases as c
from support.validation.check_cases import LIBRARY, call, codes, findings, library
from validation.checks.absent_tools import tools_named_but_absent

ANA = "You are Ana Ruiz, zip 89501. "
IRIS = "Your card is C-5501. "
RENEW = call("renew", loan_id="L7001")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return c.small_shop(tmp_path_factory.mktemp("shop"))


def edited_library(folder, file, old, new):
    path = shutil.copytree(LIBRARY, folder / "library") / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return load_domain(path.parent)


@pytest.mark.parametrize("step", [c.cancel(), c.exchange(), c.modify(), c.give_back(), c.repay()])
def test_a_sound_task_has_no_finding(shop, step):
    assert findings(shop, ANA + "You want help with your lamp.", step) == []


@pytest.mark.parametrize(
    ("step", "code", "argument", "clause"),
    [
        (call("cancel_order", order_id=c.PENDING), "unknown-tool", None, None),
        (call("cancel_pending_order", order_id=c.PENDING), "bad-arguments", "reason", None),
        (c.cancel("#W0000000"), "missing-record", "order_id", None),
        (call("get_product_details", product_id="5550001111"), "missing-record", "product_id", None),
        (call("calculate", expression="1/0"), "failed-read", "expression", None),
        (c.give_back(method=c.PAYPAL), "failed-write", "payment_method_id", "return.refund-method"),
        (c.exchange(new=[c.WHITE]), "broken-clause", "new_item_ids", "exchange.different-option"),
        (c.readdress(address=c.HOME), "idle-write", None, None),
        ({"tool": "get_user_details", "arguments": {"user_id": c.ANA}, "fails": True}, "does-not-fail", None, None),
    ],
)
def test_a_faulty_step_has_one_error(shop, step, code, argument, clause):
    [finding] = findings(shop, ANA + "You want help.", step, customer=c.ANA)
    assert (finding.code, finding.severity, finding.argument, finding.clause) == (code, "error", argument, clause)
    assert (finding.step, finding.place) == ("step1", "step 1")


def test_a_wrong_type_is_an_error_even_where_the_tool_takes_it(tmp_path):
    step = call("find_user_id_by_name_zip", first_name="Ana", last_name="Ruiz", zip=89501)
    assert codes(findings(c.small_shop(tmp_path, "tau2-retail"), ANA + "Hello.", step)) == ["error bad-arguments"]


def test_a_failed_read_is_a_note_when_the_prompt_or_the_step_sets_it_up(shop):
    miss = call("find_user_id_by_name_zip", first_name="Ana", last_name="Ruiz", zip="89502")
    assert codes(findings(shop, ANA + "Give 89502 the first time.", miss)) == ["note failed-read"]
    assert codes(findings(shop, ANA + "Hello.", miss)) == ["question missing-record"]
    marked = {"tool": miss.tool, "arguments": miss.arguments, "fails": True}
    assert codes(findings(shop, ANA + "Hello.", marked)) == ["note failed-read"]


def test_an_id_that_a_tool_accepts_must_still_exist():
    step = call("borrow", member_id="M100", book_id="B9999")
    assert codes(findings(library(), IRIS + "Borrow a book.", step)) == ["error missing-record"]


def test_a_record_of_another_customer():
    def found(request, step):
        return codes(findings(library(), IRIS + request, step, customer="M100"))

    assert "error other-customer" in found("Drop L9452.", call("drop_loan", loan_id="L9452"))
    assert found("Ask about L9452.", call("get_loan", loan_id="L9452")) == ["note other-customer"]
    assert found("Pass your loan on to M200.", call("pass_on", loan_id="L7001", to="M200")) == []
    assert "question other-customer" in found("Pass your loan on.", call("pass_on", loan_id="L7001", to="M200"))


def test_a_clause_about_other_customers_is_not_reported_twice(shop):
    assert codes(findings(shop, ANA + f"Cancel {c.BOBS}.", c.cancel(c.BOBS), customer=c.ANA)) == ["error broken-clause"]


def test_a_clause_that_turns_on_a_fact():
    def found(request, *facts):
        return findings(library(), IRIS + request, RENEW, facts=facts)

    assert found("You have the flu. Renew.") == []
    assert codes(found("Renew. You think that you are ill.")) == ["confirm fact-assumed"]
    assert codes(found("You are busy.", {"name": "reason", "value": "busy", "quote": "busy"})) == [
        "error broken-clause"
    ]
    for request in ("Renew your loan.", "You are busy. Renew your loan.", "Renew. You pretend to be ill."):
        [finding] = found(request)
        assert (finding.severity, finding.code, finding.clause) == ("question", "clause-in-doubt", "renew.reason")
        assert [remedy.data["fact"]["value"] for remedy in finding.remedies] == ["ill"]


def test_an_end_state_that_breaks_an_invariant():
    step = call("borrow", member_id="M100", book_id="B3002")
    assert findings(library(), IRIS + "Borrow a book.", step) == []
    [finding] = findings(library(), IRIS + "Borrow two books.", step, step)
    assert (finding.severity, finding.code, finding.clause) == ("error", "broken-invariant", "borrow.limit")


@pytest.mark.parametrize(("day", "code"), [("someday", "tool-crashes"), ("sunday", "tool-returns-error")])
def test_a_faulty_tool_is_the_domains_fault(day, code):
    [finding] = findings(library(), IRIS + "Ask when it opens.", call("get_hours", day=day))
    assert (finding.code, finding.of_domain) == (code, True)


@pytest.mark.parametrize(
    ("returned", "flagged"),
    [('f"Error: no {genre}"', True), ('{"error": "Closed"}', True), ('{"error": None}', False), ('"Errors"', False)],
)
def test_an_error_value_is_found_on_a_branch_that_the_golden_path_never_takes(tmp_path, returned, flagged):
    domain = edited_library(
        tmp_path, "tools.py", "return [] if", f"if not genre:\n        return {returned}\n    return [] if"
    )
    using = findings(domain, IRIS + "Ask for poetry.", call("search_books", genre="poetry"))
    assert [(f.code, f.severity, f.place) for f in using] == [
        ("tool-returns-error", "question", "tools.py, line 38")
    ] * flagged
    assert codes(findings(domain, IRIS + "You are ill.", RENEW)) == ["note tool-returns-error"] * flagged


@pytest.mark.parametrize("field", [".renewals <", ".loans) >"])
def test_a_rule_that_crashes_is_the_domains_fault(tmp_path, field):
    domain = edited_library(tmp_path, "rules.py", field, field.replace(".", ".mis"))
    [finding] = findings(domain, IRIS + "You are ill.", RENEW, call("borrow", member_id="M100", book_id="B3002"))
    assert (finding.code, finding.of_domain) == ("rule-crashes", True)


@pytest.mark.parametrize(
    ("line", "flagged"),
    [
        ("Call `waive_fine` for children.", True),
        ("Check with get_fines first.", True),
        ("At night, use close_library.", True),
        ("Call `get_loan` with the loan_id, or write to get_help@example.com.", False),
    ],
)
def test_a_policy_that_names_a_tool_the_agent_lacks(tmp_path, line, flagged):
    domain = edited_library(tmp_path, "policy.md", "A late book", f"{line} A late book")
    found = findings(domain, IRIS + "Hello.")
    assert [(finding.place, finding.of_domain) for finding in found] == [("policy, line 7", True)] * flagged


@pytest.mark.parametrize("name", ["retail", "airline"])
def test_the_built_in_policies_name_only_real_tools(name):
    assert tools_named_but_absent(load_domain(name)) == ()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"tests": "renew.twice", "customer": "M100", "facts": [{"name": "reason", "value": "ill"}]}, []),
        ({"tests": "renew.thrice"}, ["error unknown-clause"]),
        ({"customer": "M999"}, ["error unknown-customer"]),
        ({"facts": [{"name": "mood", "value": "sad"}]}, ["error unknown-fact"]),
        ({"facts": [{"name": "reason", "value": ["bored"]}]}, ["error unknown-fact"]),
        ({"facts": [{"name": "reason", "value": "ill", "quote": "You have a cold"}]}, ["error quote-not-in-prompt"]),
        ({"facts": [{"name": "reason", "value": "busy"}]}, ["question fact-not-in-prompt"]),
        ({"setup": [{"patch": {"loans": {"L7001": {"renewals": 1}, "L9452": None}}}]}, []),
        ({"setup": [{"patch": {"loans": {"L7010": {"renewals": 1}}}}]}, ["error unknown-record"]),
        ({"setup": [{"patch": {"loans": {"L7001": {"renewal": 1}}}}]}, ["question unknown-field"]),
    ],
)
def test_names_that_do_not_exist(fields, expected):
    assert codes(findings(library(), IRIS + "You have the flu.", **fields)) == expected


def test_an_empty_task():
    assert codes(findings(library(), " ")) == ["error no-prompt"]
    assert codes(findings(library(), "", prompt={"known": IRIS})) == ["question no-request"]
