import json
import re

import pytest

from authoring.conformance.list_order import list_order_faults
from authoring.new_domain.first_task import tasks_folder
from authoring.templates import read_expanded
from goldsmith import InputError, check_domain, load_domain

CANCELS = '    booking.status = "cancelled"\n'
LISTS = "    return list(db.classes.values())\n"
FULL = """
from goldsmith import broken, invariant

@invariant("move.same-kind")
def classes_have_two_places(db, changed):
    for table, id in changed:
        if len(db.bookings.where(class_id=db.bookings[id].class_id)) > 2:
            yield broken("The class is over its size.")
"""
IDLE = '@tool("write")\ndef idle(db, coach_id: str, remark: str):\n    raise ToolError("No.")'
CHOICES = "from goldsmith import choices\n@choices('move_booking', 'class_id')\ndef classes(db):\n    return db.rooms"

FAULTS = [
    ("data-breaks-schema", "members/M101/plan", ("db.json", '"plan": "basic"', '"plan": "gold"')),
    ("data-breaks-schema", "'date' is a required", ("db.json", '"date": "2025-05-09"', '"date": null')),
    ("dangling-reference", "class_id of bookings/B304 is 'C999'", ("db.json", '"C202", "status"', '"C999", "status"')),
    ("rule-without-clause", "Did you mean cancel.notice?", ("rules.py", "cancel.notice", "cancel.notic")),
    ("unknown-declaration", "Did you mean cancel_booking?", ("rules.py", 'on="cancel_booking"', 'on="cancel_bookin"')),
    ("unknown-declaration", "no such argument", ("rules.py", "class_id: str)", "class_id: str, room=1)")),
    ("unknown-declaration", "Did you mean classes?", ("tools.py", 'Ref("classes")', 'Ref("clases")')),
    ("unknown-declaration", "no such argument", ("tools.py", "Cancel {booking_id}", "Cancel {id}")),
    ("unknown-declaration", "no such field of bookings", ("domain.toml", 'owner = "member_id"', 'owner = "member"')),
    ("unknown-declaration", "no such tool", ("domain.toml", "find_member_by_email", "find_member")),
    ("unknown-declaration", "no such table", ("domain.toml", "", '[equivalence]\nignore = ["booking.*.note"]')),
    ("argument-without-choices", "coach_id of idle", ("tools.py", "", IDLE)),
    ("policy-names-absent-tool", "Line 16", ("policy.md", "", "- [refunds] Call refund_booking for a refund.")),
    ("tool-returns-error", "list_classes", ("tools.py", LISTS, '    return "Error: closed"\n')),
    ("tool-returns-error", "list_classes", ("tools.py", LISTS, '    return dict(error="closed")\n')),
    ("reads-real-clock", "db.now", ("rules.py", "db.now.date()", "__import__('datetime').date.today()")),
    (
        "tool-crashes",
        "KeyError",
        ("tools.py", "db.classes[class_id].class_id", "dict(db.classes.items())[class_id].class_id"),
    ),
    ("tool-not-deterministic", "list_classes", ("tools.py", LISTS, "    return __import__('uuid').uuid4().hex\n")),
    ("read-tool-writes", "classes/C201", ("tools.py", LISTS, f'    db.classes.edit("C201").name = "Seen"\n{LISTS}')),
    ("tool-breaks-invariant", "over its size", ("rules.py", "", FULL)),
    ("tool-breaks-data", "'gone' is not one of", ("tools.py", CANCELS, '    booking.status = "gone"\n')),
    ("tool-breaks-data", "not an id in classes", ("tools.py", CANCELS, "    db.classes.delete(booking.class_id)\n")),
    ("rule-crashes", "no field 'tier'", ("rules.py", ".plan", ".tier")),
    ("choices-crash", "no table 'rooms'", ("choices.py", "", CHOICES)),
]


def said(report, code):
    return " ".join(f"{f.message} {f.fix}" for f in report.findings if f.code == code)


@pytest.mark.parametrize("name", ["retail", "airline", "banking", "telecom", "manufacturing"])
def test_a_built_in_domain_passes(name):
    domain = load_domain(name)
    report = check_domain(domain, read_expanded(tasks_folder(domain)).tasks)
    assert [(problem.message, problem.evidence) for problem in report.problems] == []
    assert said(report, "tool-never-ran") == ""


@pytest.mark.parametrize(("code", "words", "edit"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_each_check_can_fail(gym, code, words, edit):
    report = check_domain(gym(edit), calls=40)
    assert words in said(report, code)
    assert code in {problem.code for problem in report.problems}


def test_what_is_only_worth_knowing_is_a_note(gym):
    folder = gym(("tools.py", "", IDLE.replace("coach_id: str, ", ""))).folder
    (folder / "schema.json").unlink()
    report = check_domain(load_domain(folder), calls=40)
    assert report.problems == ()
    codes = ["no-schema", "argument-without-choices", "clause-without-rule", "tool-never-ran"]
    assert [finding.code for finding in report.findings] == codes


def test_a_reference_dangles_without_a_schema_to_say_so(gym):
    folder = gym(("db.json", '"C202", "status"', '"C999", "status"')).folder
    (folder / "schema.json").unlink()
    assert "C999" in said(check_domain(load_domain(folder), calls=1), "dangling-reference")


def test_a_policy_without_ids_is_a_question(gym):
    folder = gym().folder
    (folder / "policy.md").write_text("Be kind.")
    assert "domain clauses" in said(check_domain(load_domain(folder), calls=1), "no-clauses")


def test_an_invariant_may_be_one_that_later_calls_restore(gym):
    domain = gym(
        ("rules.py", "", FULL), ("domain.toml", "customers =", 'restored_later = ["move.same-kind"]\ncustomers =')
    )
    assert check_domain(domain, calls=40).problems == ()


@pytest.mark.parametrize(
    "schema", [[], {"type": "thing"}, {"$ref": "other.json"}, {"$ref": "#/$defs/gone"}, {"$ref": "#"}]
)
def test_a_schema_that_cannot_be_used_is_named(gym, schema):
    folder = gym().folder
    (folder / "schema.json").write_text(json.dumps(schema))
    with pytest.raises(InputError, match=r"schema\.json"):
        check_domain(load_domain(folder), calls=1)


def test_a_type_hint_that_cannot_be_used_is_named_at_loading(gym):
    with pytest.raises(InputError, match=r"tools\.py, line \d+: The type hints of list_bookings"):
        gym(("tools.py", "member_id: MemberId", "member_id: Db"))


@pytest.mark.slow
def test_the_command_shows_the_call_and_repeats_itself(gym, goldsmith):
    folder = gym(("tools.py", CANCELS, "    1 / 0\n")).folder
    plain, line = (goldsmith("domain", "check", folder, *flags) for flags in ([], ["--json"]))
    assert (plain.returncode, plain.stderr) == (1, "")
    assert re.search(r'ZeroDivisionError.*\n  Call: cancel_booking\(booking_id="B30\d"\)', plain.stdout)
    first = json.loads(line.stdout)["findings"][0]
    assert first["code"] == "tool-crashes"
    assert first["evidence"]["call"] in plain.stdout


def test_a_tool_whose_result_depends_on_a_list_s_order_is_found():
    domain = load_domain("tau2-retail", load_domain("retail").data_path)
    found = [(finding.tool, finding.argument) for finding in list_order_faults(domain, seed=0, calls=100)]
    assert found == [("modify_pending_order_items", "new_item_ids")]


@pytest.mark.slow
def test_the_check_says_that_it_cannot_know_whether_seats_should_be_freed():
    report = check_domain(load_domain("tau2-airline", load_domain("airline").data_path))
    assert "available_seats" in said(report, "number-only-falls")
