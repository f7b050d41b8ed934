import pytest

from authoring.case_drafts import draft_for, task_for
from authoring.cases import Wanted, actions_under, cases_of, find_cases, from_words
from basics.errors import GoldsmithError
from domains.kit import load_domain
from validation.checking import check_task

TELECOM = load_domain("telecom")
TABLES = TELECOM.start.base.tables


def test_it_finds_exactly_the_customers_on_each_side():
    devices = TABLES["devices"].values()
    for answer, is_late in (("forbids", True), ("allows", False)):
        found = find_cases(TELECOM, "return.window", "return_device", answer)
        wanted = {device.customer_id for device in devices if (device.delivered_on < "2025-08-19") == is_late}
        assert sorted(case.customer for case in found) == sorted(wanted)
        muddled = [bool(case.also_forbidden_by) for case in found]
        assert muddled == sorted(muddled) and not muddled[0] and muddled[-1]


def test_facts_and_fixed_arguments_narrow_the_search():
    assert find_cases(TELECOM, "identity.pin", "suspend_line", "forbids") == []
    facts, arguments = from_words(TELECOM, "suspend_line", {"knows_pin": "no"}, {"reason": "stolen"})
    found = find_cases(TELECOM, "identity.pin", "suspend_line", "forbids", facts, arguments)
    assert len(found) == len(TABLES["customers"]) and {case.call.arguments["reason"] for case in found} == {"stolen"}


def test_an_amount_that_only_a_prompt_gives_is_tried_at_several_sizes():
    banking = load_domain("banking")
    found = find_cases(banking, "limit.ceiling", "set_daily_limit", "forbids")
    tiers = {(banking.start.record("customers", case.customer).tier, case.call.arguments["limit"]) for case in found}
    assert tiers == {("standard", 10_000), ("premier", 100_000)}


def test_lists_of_items_are_tried_too():
    retail = load_domain("retail")
    case = find_cases(retail, "exchange.available", "exchange_delivered_order_items", "forbids")[0]
    [wanted] = case.call.arguments["new_item_ids"]
    variants = {id: v for p in retail.start.base.tables["products"].values() for id, v in p.variants.items()}
    assert not variants[wanted].available and not case.also_forbidden_by


@pytest.mark.parametrize("answer", ["forbids", "allows"])
def test_a_case_starts_a_draft_with_no_error(answer):
    case = find_cases(TELECOM, "line.restore", "restore_line", answer)[0]
    task = draft_for(TELECOM, "draft", "line.restore", case, {})
    assert (task.customer, bool(task.golden)) == (case.customer, answer == "allows")
    assert check_task(task, TELECOM).verdict != "invalid"


def test_no_name_from_the_screen_gets_into_a_prompt():
    retail = load_domain("retail")
    wanted = Wanted("cancel.pending-only", "cancel_pending_order", "forbids", {})
    [case] = cases_of(retail, wanted, "hugo_haddad_6569")
    assert "(cancelled: Stand Mixer)" in case.words
    composed, by_hand = (make(retail, "case", wanted.clause, case, {}) for make in (task_for, draft_for))
    assert check_task(composed, retail).verdict == "valid" and composed.asks[0].outcome == "refused"
    assert "(cancelled" not in composed.prompt.text + by_hand.prompt.text


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (("plan.onse", "change_plan", {}, {}), "has no clause “plan.onse”. Did you mean plan.once?"),
        (("conduct.refuse", "change_plan", {}, {}), "No rule judges a single action by conduct.refuse"),
        (("plan.once", "pay_bill", {}, {}), "does not bind the action “pay_bill”. Use change_plan."),
        (("plan.once", "change_plan", {"mood": 1}, {}), "has no fact “mood”"),
        (("plan.once", "change_plan", {"caller": "a cat"}, {}), "The fact caller is never “a cat”"),
        (("plan.once", "change_plan", {}, {"start": "today"}), "Did you mean starts?"),
        (("plan.once", "change_plan", {}, {"starts": "soon"}), "starts is 'soon'"),
    ],
)
def test_a_bad_question_says_what_would_do(asked, message):
    clause, tool, facts, arguments = asked
    with pytest.raises(GoldsmithError) as raised:
        find_cases(TELECOM, clause, tool, "forbids", facts, arguments)
    assert message in str(raised.value)
    assert "conduct.confirm" not in actions_under(TELECOM)
