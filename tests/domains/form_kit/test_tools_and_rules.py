"""What the definitions of tools, rules and choices do once they are loaded."""

import pytest

from basics.errors import InputError
from domains.form_kit import RuleForm, definition_of, figures_of, forms_of, rule_sentence, tool_sentences
from domains.kit import Call, Case, load_domain
from support.domains.form_domains import CANCEL, NOTICE, REFUND, gym
from task_format import Task
from validation.checking import check_task

MEMBER = {"name": "member_id", "type": "record", "table": "members"}
BOOKINGS = {"name": "booking_ids", "type": "record", "table": "bookings", "several": True}


@pytest.fixture
def with_tool(tmp_path):
    def load(**definition):
        return load_domain(gym(tmp_path, tools=[{"name": "act", "description": "Act.", **definition}], rules=[]))

    return load


def act(domain, actor="agent", **arguments):
    return domain.apply(domain.start, Call("act", arguments, actor))


def cancel(booking_id, refund):
    return Call("cancel_booking", {"booking_id": booking_id, "refund": refund})


def rulings(domain, call, **facts):
    return {ruling.rule: ruling for ruling in domain.judge(domain.start, call, Case("m1", facts))}


def test_a_refusal_gives_its_figures(with_tool):
    tool = {"kind": "read", "arguments": [MEMBER], "values": {"owed": "1200.5"}, "result": {"value": "member"}}
    domain = with_tool(**tool, refusals=[{"when": "owed > 0", "message": "{member_id} owes {owed}."}])
    assert act(domain, member_id="m1").failure.message == "m1 owes 1,200.5."
    with pytest.raises(InputError, match="Did you mean owed"):
        with_tool(**tool, refusals=[{"when": "owed > 0", "message": "They owe {owd}."}])


def test_a_link_reads_as_its_record_whatever_its_id_is_called():
    require = "record('customers', invoice.customer_no).business && size(records('keys', 'rental_ref', rental_id)) > 1"
    sentence = rule_sentence(RuleForm(name="r", clause="c", on=["waive"], require=require))
    assert "the invoice's customer's business is yes and the number of the rental's keys is more than 1" in sentence


def test_a_tool_changes_linked_records_or_refuses_and_changes_nothing(tmp_path):
    domain = load_domain(gym(tmp_path))
    done = domain.apply(domain.start, cancel("b2", 0.2))
    assert done.result["status"] == "cancelled" and done.after.record("members", "m1").credit == 0.3
    assert done.read == {("bookings", "b2"), ("members", "m1")}
    for call, message, argument in [
        (cancel("b4", 5), "This can't be done, because the booking's status is not “booked”.", "booking_id"),
        (cancel("b9", 5), "There is no booking b9.", "booking_id"),
        (cancel("b2", 0.005), "The refund must be above zero", "refund"),
        (cancel("b2", "5"), "refund is '5'", "refund"),
    ]:
        refused = domain.apply(domain.start, call)
        assert refused.failure.message.startswith(message) and refused.failure.argument == argument
        assert refused.after is domain.start


def test_several_records_change_at_once_and_amounts_add_up(with_tool):
    effects = [
        {"do": "set", "on": "bookings", "fields": {"was": "it.status", "status": "'cancelled'", "log.on": "today"}},
        {"do": "add", "on": "bookings.map(b, record('members', b.member_id))", "fields": {"credit": "1"}},
    ]
    domain = with_tool(arguments=[BOOKINGS], effects=effects, result={"value": "bookings", "hide": ["class_id"]})
    done = act(domain, booking_ids=["b3", "b4"])
    assert [(one["was"], one["status"], one["log"]) for one in done.result] == [
        ("booked", "cancelled", {"on": "2025-03-12"}),
        ("attended", "cancelled", {"on": "2025-03-12"}),
    ]
    assert "class_id" not in done.result[0] and done.after.record("members", "m2").credit == 42
    assert "none named twice" in act(domain, booking_ids=["b3", "b3"]).failure.message
    assert domain.choices["act"][0].kind == "some"


def test_creating_listing_and_deleting_for_the_customer(with_tool):
    create = {"do": "create", "table": "bookings", "id": {"prefix": "'b'", "field": "booking_id"}, "called": "new"}
    effects = [
        {**create, "fields": {"member_id": "member_id", "day": "day"}},
        {"do": "append", "on": "member", "fields": {"tags": "new.booking_id"}},
        {"do": "remove", "on": "member", "fields": {"tags": "'early'"}},
        {"do": "add_entry", "on": "member", "field": "visits", "fields": {"booking": "id_of(new)"}},
        {"do": "delete", "on": "records('bookings', 'member_id', member_id)", "when": "day != null"},
    ]
    arguments = [MEMBER, {"name": "day", "type": "date", "optional": True}]
    domain = with_tool(actor="customer", arguments=arguments, effects=effects)
    assert act(domain, member_id="m1").failure.kind == "unknown_tool"
    done = act(domain, "customer", member_id="m1")
    assert done.result == {"booking_id": "b5", "member_id": "m1", "day": None}
    member = done.after.record("members", "m1")
    assert (member.tags, member.visits) == (["b5"], [{"booking": "b5"}])
    dated = act(domain, "customer", member_id="m1", day="2025-04-01")
    assert list(dated.after.data()["bookings"]) == ["b3", "b4", "b5"]
    assert "must be a date" in act(domain, "customer", member_id="m1", day="2025-02-30").failure.message


def test_a_search_ignores_case_and_spaces_and_becomes_the_way_to_verify(with_tool):
    arguments = [{"name": "name", "type": "text"}, {"name": "birthday", "type": "date"}]
    finds = {"table": "members", "by": {"name": "name", "birthday": "born"}, "verifies": True}
    domain = with_tool(kind="read", arguments=arguments, finds=finds, result={"value": "found.member_id"})
    assert act(domain, name=" ada  ROY", birthday="1990-03-13").result == "m1"
    assert (
        act(domain, name="Ada Roy", birthday="1985-01-02").failure.message == "There is no member with these details."
    )
    assert [(way.tool, way.needs) for way in domain.settings.identity] == [("act", finds["by"])]
    twins = domain.start.with_records({("members", "m3"): domain.start.record("members", "m1")})
    assert domain.apply(twins, Call("act", {"name": "Ada Roy", "birthday": "1990-03-13"})).failure.kind == "ambiguous"


def test_a_formula_that_cannot_be_worked_out_is_a_fault_of_the_domain(with_tool):
    domain = with_tool(arguments=[MEMBER], effects=[{"do": "add", "on": "member", "fields": {"name": "1"}}])
    failure = act(domain, member_id="m1").failure
    assert failure.kind == "crash" and "not a number" in failure.message


def test_a_rule_says_why_and_what_it_turned_on(tmp_path):
    domain = load_domain(gym(tmp_path))
    late = rulings(domain, cancel("b1", 11.25), injured=False)["notice"]
    assert (late.answer, late.clause, late.argument) == ("broken", "cancel.notice", "booking_id")
    assert late.reason.endswith(
        "The number of days until the booking's class's date is 1 and the fact “injured” is no."
    )
    assert late.read == {("bookings", "b1"), ("classes", "c1")} and late.facts == {"injured"}
    assert rulings(domain, cancel("b1", 11.25), injured=True)["notice"].answer == "allowed"
    assert rulings(domain, cancel("b1", 11.25))["notice"].reason == "The task doesn't say: Is the member injured?"
    in_time = rulings(domain, cancel("b2", 18))["notice"]
    assert in_time.answer == "allowed" and not in_time.facts
    assert domain.rules[0].wants == ("db", "case", "booking_id")


def test_a_derived_amount_is_both_a_rule_and_a_choice(tmp_path):
    domain = load_domain(gym(tmp_path))
    wrong = rulings(domain, cancel("b2", 20))["refund"]
    assert (wrong.answer, wrong.argument) == ("broken", "refund")
    assert wrong.reason.startswith("The refund is 20, and should be 18: 90% of the booking's class's price")
    choice = domain.choices["cancel_booking"][1]
    assert domain.derive(choice, domain.start, Call("cancel_booking", {"booking_id": "b1"}), Case()).value == 11.25
    assert figures_of(domain.rules[1]) == [90] and definition_of(domain.rules[1]) == REFUND
    assert definition_of(load_domain("banking").rules[0]) is None


def test_a_derived_amount_that_the_tool_would_refuse_for_its_fraction_of_a_cent_asks_to_be_rounded(tmp_path):
    share = {**REFUND, "value": "percent(85, record('classes', booking.class_id).price)"}
    domain = load_domain(gym(tmp_path, rules=[share]))
    ruling = rulings(domain, cancel("b1", 10.63))["refund"]
    assert ruling.answer == "unknown" and "it comes to 10.625" in ruling.reason and "rounded" in ruling.reason
    assert rulings(domain, cancel("b2", 17))["refund"].answer == "allowed"


def test_an_invariant_own_records_and_earlier_calls(tmp_path):
    rules = [
        {"name": "cap", "clause": "credit.floor", "kind": "invariant", "table": "members"},
        {"name": "own", "clause": "identity.first", "kind": "own_records"},
        {**NOTICE, "name": "once", "require": "times_done('cancel_booking') == 0"},
    ]
    rules[0]["require"] = "it.credit <= before.credit + 10"
    domain = load_domain(gym(tmp_path, rules=rules))
    small, large = (domain.apply(domain.start, cancel("b3", refund)) for refund in (10, 11))
    assert domain.judge_end(domain.start, small.after, Case()) == []
    [breach] = domain.judge_end(domain.start, large.after, Case())
    assert breach.reason.startswith("Member m2: The rule is that its credit is at most")
    assert [rulings(domain, cancel(id, 1))["own"].answer for id in ("b2", "b3")] == ["allowed", "broken"]
    assert rulings(domain, cancel("b2", 1))["once"].answer == "allowed"
    assert [one.rule for one in domain.breaches(small.after, cancel("b2", 1), Case("m1").after(small))] == ["once"]


def test_the_search_works_at_once_on_choices_that_follow_from_the_types(tmp_path):
    domain = load_domain(gym(tmp_path, rules=[REFUND], labels=[{"name": "bookings", "text": "booking for {class_id}"}]))
    options = domain.options(domain.choices["cancel_booking"][0], domain.start, Call("cancel_booking"), Case("m1"))
    assert [(one.value, one.label, next(iter(one.facts))) for one in options] == [
        ("b1", "booking for c1", "class_id"),
        ("b2", "booking for c2", "class_id"),
    ]

    def codes(request):
        golden = [{"id": "cancel", "tool": "cancel_booking", "arguments": {"booking_id": "b2", "refund": 18}}]
        task = Task(id="one", domain="gym", customer="m1", prompt={"request": request}, golden=golden)
        return {finding.code for finding in check_task(task, domain).findings}

    assert "open-choice" in codes("You want to cancel a booking.")
    assert "open-choice" not in codes("You want to cancel booking b2.")


def test_sentences(tmp_path):
    forms = forms_of(load_domain(gym(tmp_path)))
    assert forms.tools[0].name == CANCEL["name"]
    assert tool_sentences(forms.tools[0]) == [
        "The agent uses “cancel booking”, and gives it the booking (one of the bookings) and the refund (an amount of "
        "money).",
        "It refuses if the booking's status is not “booked”.",
        "In the booking, it sets the status to “cancelled”.",
        "In the booking's member, it adds the refund to the credit.",
        "It answers with the first record that it changed.",
    ]
    assert rule_sentence(forms.rules[1]) == (
        "In “cancel booking”, the refund must be 90% of the booking's class's price rounded to 2 decimal places."
    )
