"""Faults, examples, saving and a model's drafts of tools and rules."""

import json

import pytest

from authoring.conformance import check_domain
from authoring.drafting import draft_tools_and_rules
from authoring.form_building import files_with
from authoring.form_building.examples import rule_examples, tool_examples
from authoring.form_building.faults import faults_in, novelties
from domains.form_kit import Forms, RuleForm, ToolForm, forms_of
from domains.kit import load_domain
from domains.kit.loading import FORMS_FILE
from support.domains.form_domains import CANCEL, GYM_FORMS, INJURED, NOTICE, REFUND, gym
from trials.models import Model


def with_rule(tmp_path, **changes):
    domain = load_domain(gym(tmp_path, rules=[{**NOTICE, **changes}]))
    return domain, forms_of(domain).rules[0]


@pytest.mark.parametrize(
    ("require", "words"),
    [
        ("booking.staus == 'booked'", "The booking has no field staus. Did you mean status?"),
        ("booking.status in ['booked', 'Attended']", "The booking's status is never “Attended”."),
        ("booking.member_id.credit > 0", "The booking's member is not a record"),
        ("record('class', booking.class_id).price > 0", "There is no table class. Did you mean classes?"),
        ("records('bookings', 'member', caller_id).all(b, true)", "has no field member. Did you mean member_id?"),
        ("records('classes').all(c, c.prize > 0)", "It has no field prize."),
        ("facts.injure == true", "There is no fact injure."),
        ("facts.injured == 'yes'", "is yes or no, and is compared with text."),
        ("times_done('cancel') == 0", "There is no tool cancel."),
    ],
)
def test_what_would_switch_a_rule_off_unseen_is_a_fault(tmp_path, require, words):
    [fault] = faults_in(*with_rule(tmp_path, require=require))
    assert words in f"{fault.problem} {fault.fix}"


def test_a_limit_that_a_worked_out_value_never_equals_is_no_fault(tmp_path):
    assert not faults_in(*with_rule(tmp_path, values={"fee": "refund > 5 ? 25 : 0"}, require="fee < 10"))


def test_the_domain_check_passes_sound_forms_and_places_a_fault(tmp_path):
    assert check_domain(load_domain(gym(tmp_path)), calls=20).problems == ()
    domain, _ = with_rule(tmp_path, require="booking.staus == 'booked'", clause="gone")
    places = {finding.code: finding.place for finding in check_domain(domain, calls=20).problems}
    assert places == dict.fromkeys(["unknown-declaration", "rule-without-clause"], f"{FORMS_FILE}, notice")


def test_the_domain_check_advises_on_a_form_tool_with_what_forms_can_do(tmp_path):
    cap = {"name": "cap", "clause": "credit.floor", "kind": "invariant", "table": "members", "require": "it.credit < 0"}
    [problem] = check_domain(load_domain(gym(tmp_path, rules=[cap])), calls=20).problems
    assert problem.code == "tool-breaks-invariant" and problem.fix.startswith("Beside that clause, add a rule")


def test_examples_find_what_only_a_second_call_shows(tmp_path):
    examples = rule_examples(*with_rule(tmp_path, require="times_done('cancel_booking') == 0"))
    assert examples.allowed and not any(one.earlier for one in examples.allowed)
    assert examples.forbidden and all(one.earlier.startswith("Cancel") for one in examples.forbidden)


def test_examples_sit_on_both_sides_of_the_figure(tmp_path):
    examples = rule_examples(*with_rule(tmp_path, require="refund <= 777"))
    assert examples.allowed and all(one.outcome.call.arguments["refund"] <= 777 for one in examples.allowed)
    assert examples.forbidden and all(one.outcome.call.arguments["refund"] > 777 for one in examples.forbidden)
    assert {one.customer for one in examples.forbidden} == {"Ada Roy (m1)", "Bo Lind (m2)"}
    assert not rule_examples(*with_rule(tmp_path, require="refund > 0")).forbidden
    assert "is empty" in rule_examples(*with_rule(tmp_path, require="caller.visits > 0")).faulty[0].why


def test_examples_of_a_derived_amount_an_invariant_and_a_tool(tmp_path):
    cap = {
        "name": "cap",
        "clause": "credit.floor",
        "kind": "invariant",
        "table": "members",
        "require": "it.credit < 50",
    }
    domain = load_domain(gym(tmp_path, rules=[REFUND, cap]))
    derived, invariant = (rule_examples(domain, rule) for rule in forms_of(domain).rules)
    assert "90% of" in derived.allowed[0].why and "should be" in derived.forbidden[0].why
    assert invariant.allowed and all(
        one.outcome.after.record("members", "m1").credit >= 50 for one in invariant.forbidden if "m1" in one.why
    )
    assert "its credit is less than 50" in invariant.forbidden[0].why
    calls = tool_examples(domain, forms_of(domain).tools[0])
    assert calls.allowed and not calls.faulty and any("not “booked”" in one.why for one in calls.forbidden)


def test_saving_teaches_the_schema_what_the_forms_bring(tmp_path):
    folder = gym(tmp_path)
    (folder / FORMS_FILE).unlink()
    settings = (folder / "domain.toml").read_text()
    (folder / "domain.toml").write_text(settings.replace("format = 2", "format = 1"))
    domain = load_domain(folder)
    effects = [{"do": "set", "on": "booking", "fields": {"status": "refund > 5 ? 'refunded' : null", "paid": "refund"}}]
    tool = ToolForm(**{**CANCEL, "effects": effects})
    rule = RuleForm(**{**NOTICE, "require": "booking.status != 'disputed' && booking.paid == null"})
    assert novelties(domain, tool) == [
        "“refunded” is a new value for the status, beside “attended”, “booked” and “cancelled”.",
        "“paid” is a new field of the bookings.",
    ]
    for name, content in files_with(domain, Forms(tools=[tool], rules=[rule])).items():
        (folder / name).write_bytes(content)
    assert (folder / "domain.toml").read_text() == settings
    assert check_domain(load_domain(folder), calls=20).problems == ()


@pytest.mark.slow
def test_a_models_faulty_drafts_go_back_to_it_and_are_left_out_in_the_end(server, tmp_path):
    domain = load_domain(gym(tmp_path, tools=[], rules=[], facts=[]))
    misspelt = {**NOTICE, "require": "booking.staus == 'booked'"}
    in_python = {**REFUND, "name": "python", "value": "__import__('os').getpid()"}
    first = {"tools": [CANCEL], "rules": [misspelt, {**REFUND, "clause": "no.such"}]}
    last = json.dumps({**GYM_FORMS, "rules": [NOTICE, in_python, REFUND, "nonsense"]})
    server.play(drafter=[f"Here you are:\n```json\n{json.dumps(first)}\n```", last, last])

    drafts = draft_tools_and_rules(Model(server.model("drafter")), domain)
    assert [one.name for one in drafts.definitions] == [INJURED["name"], "cancel_booking", "notice", "refund"]
    assert len(drafts.unusable) == 2 and drafts.unusable[0].startswith("python (value): This formula can't be read.")
    asked, corrected = (request["messages"][-1]["content"] for request in server.requests[:2])
    assert "id of classes" in asked and "percent(a, b): a% of b" in asked and "Ada Roy" not in asked
    assert "Did you mean status?" in corrected and "The policy has no clause no.such." in corrected
    assert not load_domain(domain.folder).tools
