import json

from authoring.balance import balance
from goldsmith import Call, Case, load_domain, read_tasks


def test_a_sound_policy_lacks_only_tasks(gym):
    domain = gym()
    report = balance(domain, read_tasks(domain.folder / "tasks").tasks)
    assert (report.too_loose, report.too_strict) == ([], [])
    assert report.untested == ["identity.first", "conduct.confirm", "conduct.advice", "move.same-kind"]


def test_a_loose_rule_and_a_strict_one_are_found(gym, goldsmith):
    folder = gym(
        ("rules.py", "day > today or", "day >= today or"), ("rules.py", "old.name == new.name", "False")
    ).folder
    found = json.loads(goldsmith("domain", "balance", folder, "--json").stdout)
    assert (found["too_loose"], found["too_strict"]) == (["only_premium_members_cancel_on_the_day"], ["move_booking"])
    assert "mostly forbidden by move.same-kind" in goldsmith("domain", "balance", folder).stdout


def test_an_action_that_never_works_is_not_called_balanced(gym):
    report = balance(gym(("tools.py", "booking.class_id == class_id", "True")), [])
    assert report.sections()["Not measured: actions whose tool refused every call"] == [("move_booking", "")]


def test_rules_that_need_a_fact_or_another_customer_are_not_called_loose():
    report = balance(load_domain("banking"), [])
    assert {rule.clause for rule in report.too_loose} <= {"joint.both-to-sign", "payee.new", "payment.flagged"}
    # No account in the data is empty, so one can be closed only after another step.
    assert [action.tool for action in report.too_strict] == ["close_account"]


def test_choices_default_from_the_schemas_foreign_keys_and_enums(gym):
    plain = '@tool("write")\ndef rebook(db, class_id: str, status: str, note: str):\n    return None'
    domain = gym(("tools.py", "", plain))
    options = [
        domain.options(choice, domain.start, Call("rebook"), Case("M101")) for choice in domain.choices["rebook"]
    ]
    assert [[o.value for o in found] for found in options] == [["C201", "C202", "C203"], ["booked", "cancelled"], []]
