"""The forms of tools, rules, facts and labels, each alone on a page."""

import pytest
from streamlit.testing.v1 import AppTest

from authoring.form_building.offers import AS_WRITTEN
from domains.form_kit import FactForm, LabelForm, RuleForm, ToolForm, forms_of
from domains.kit import load_domain
from support.domains.form_domains import CANCEL, NOTICE, banking_in_forms, gym
from support.pages.app import checked, choose, click, widget, words

_PAGE = """
import streamlit as st
st.session_state["edited"] = st.session_state["draw"]()
"""


def opened(domain, present, clause="cancel.notice", app=None):
    """`present` is a definition, or the class of a new one. Using an `app` again saves starting one."""
    from goldsmith.pages.parts import forms

    kind, present = (present, None) if isinstance(present, type) else (type(present), present)
    draw = {
        ToolForm: lambda: forms.tool_form(domain, present, "form"),
        RuleForm: lambda: forms.rule_form(domain, present.clause if present else clause, present, "form"),
        FactForm: lambda: forms.fact_form(domain, present, "form"),
        LabelForm: lambda: forms.label_form(domain, present, "form"),
    }
    app = app or AppTest.from_string(_PAGE, default_timeout=120)
    app.session_state["draw"] = draw[kind]
    return checked(app.run())


def fill(app, label, value):
    return checked(widget([*app.text_input, *app.text_area, *app.number_input], label).set_value(value).run())


def edited(app):
    definition = app.session_state["edited"]
    return definition and definition.model_dump(mode="json", exclude_defaults=True)


@pytest.fixture
def domain(tmp_path):
    return load_domain(gym(tmp_path))


@pytest.mark.slow
@pytest.mark.thorough
def test_the_pickers_build_everything_in_the_banking_domain(tmp_path):
    bank = load_domain(banking_in_forms(tmp_path))
    app = None
    for definition in forms_of(bank).definitions:
        app = opened(bank, definition, app=app)
        assert app.session_state["edited"] == definition, words(app)
        kept_whole = [picker.value for picker in app.selectbox if str(picker.value).startswith(AS_WRITTEN)]
        assert not kept_whole, definition.name
        assert "Can't be worked out" not in words(app), definition.name


def test_a_new_rule_from_pickers_reads_back_with_customers_on_each_side(domain):
    app = opened(domain, RuleForm)
    assert edited(app) is None and "Still to fill in: the tools." in words(app)
    choose(app, "Tools", "cancel booking")
    choose(app, "Look at", "The number of days until")
    choose(app, "Of", "The booking's class's date")
    choose(app, "Comparison", "is at least")
    assert edited(app) is None
    fill(app, "Number", 2)
    assert edited(app) == {
        "name": "cancel_notice",
        "clause": "cancel.notice",
        "on": ["cancel_booking"],
        "require": "days_until(record('classes', booking.class_id).date) >= 2",
    }
    shown = words(app)
    assert (
        "“cancel booking” is allowed only if the number of days until the booking's class's date is at least 2."
        in shown
    )
    allowed, forbidden = shown.split("Allowed ")[-1].split("Forbidden")
    assert "Bo Lind" in allowed and "date is 8." in allowed
    assert "Ada Roy" in forbidden and "date is 1." in forbidden and "Bo Lind" not in forbidden

    click(app, "Add a condition")  # This is the last such button, for when the rule applies.
    choose(app, "Look at", "The fact “injured”")
    choose(app, "Value", "No")
    assert edited(app)["when"] == "facts.injured == false"
    click(app, "Remove this condition for when")
    assert "when" not in edited(app)


def test_a_typed_figure_outlives_an_unfinished_part_before_it(domain):
    limit = {**NOTICE, "require": "size(records('bookings', 'member_id', booking.member_id)) < 3"}
    app = fill(opened(domain, RuleForm.model_validate(limit)), "Number", 5)
    click(app, "Add a condition on which ones")
    assert edited(app) is None
    click(app, "Remove this condition on which ones")
    assert edited(app)["require"].endswith("< 5")


def test_a_new_tool_from_pickers_keeps_its_choices_when_an_argument_is_added(domain):
    app = opened(domain, ToolForm)
    fill(app, "Tool's name", "Move booking")
    fill(app, "What it is for", "Move a booking to another class.")
    click(app, "Add an argument")
    choose(app, "Type", "One of the bookings")
    click(app, "Add a refusal")
    choose(app, "Look at", "The booking's status")
    choose(app, "Comparison", "is not")
    choose(app, "Value", "“booked”")
    choose(app, "In", "The booking")
    choose(app, "Field", "class_id")
    click(app, "Add an argument")
    choose(app, "Type", "One of the classes")
    assert "Still to fill in: what it does." in words(app)
    choose(app, "To", "The class")
    assert edited(app) == {
        "name": "move_booking",
        "description": "Move a booking to another class.",
        "arguments": [
            {"name": "booking_id", "type": "record", "table": "bookings"},
            {"name": "class_id", "type": "record", "table": "classes"},
        ],
        "refusals": [{"when": "booking.status != 'booked'"}],
        "effects": [{"do": "set", "on": "booking", "fields": {"class_id": "class_id"}}],
    }
    assert "c1 → c2" in words(app) and "because the booking's status is not “booked”" in words(app)

    fill(app, "Tool's name", "cancel booking")
    assert edited(app) is None and "There is already a tool cancel_booking." in words(app)


def test_a_tool_that_rules_need_can_be_renamed_since_they_follow_it(domain):
    app = fill(opened(domain, ToolForm(**CANCEL)), "Tool's name", "drop booking")
    assert edited(app)["name"] == "drop_booking" and "There is no tool" not in words(app)


@pytest.mark.parametrize(
    "changes",
    [
        {
            "kind": "invariant",
            "on": (),
            "table": "members",
            "require": "it.credit >= 0 && it.credit <= before.credit + 15",
        },
        {"kind": "derived", "require": "", "argument": "refund", "value": "percent(90, 20) * 2 - 1.25"},
        {"require": "caller.born < '2000-01-01' && 'early' in caller.tags", "instead": "cancel_booking"},
        {"require": "highest(records('classes').map(one, one.date)) > today"},
        {"require": "caller.tags.exists(tag, tag.matches('^e')) && times_done('cancel_booking') < 1"},
    ],
)
def test_opening_a_rule_changes_nothing_even_where_pickers_could_not_build_it(domain, changes):
    rule = RuleForm(**{**NOTICE, **changes})
    assert opened(domain, rule).session_state["edited"] == rule


def test_a_misspelt_field_from_a_file_stops_the_rule_from_being_saved(domain):
    app = opened(domain, RuleForm(**{**NOTICE, "require": "booking.staus == 'booked'"}))
    assert edited(app) is None and "The booking has no field staus. Did you mean status?" in words(app)


def test_a_fact_and_a_label(domain):
    app = fill(fill(opened(domain, FactForm), "Fact's name", "Moved away"), "The question", "Has the member moved?")
    choose(app, "When the prompt says nothing", "no")
    answers = [{"value": True}, {"value": False}]
    assert edited(app) == {
        "name": "moved_away",
        "question": "Has the member moved?",
        "answers": answers,
        "silent": False,
    }

    app = fill(choose(opened(domain, LabelForm), "Records", "classes"), "What one is called", "<b>{name}</b> on {date}")
    assert "<b>Yoga</b> on 2025-03-13" in words(app)
    assert edited(fill(app, "What one is called", "{nme}")) is None and "Did you mean name?" in words(app)


def test_a_value_that_no_record_has_yet_is_a_warning(domain):
    app = opened(domain, RuleForm(**{**NOTICE, "require": "booking.status != 'disputed'"}))
    assert edited(app) and "Check the spelling: saving adds this one" in words(app)


def test_a_message_that_keeps_the_old_figure_is_pointed_out(domain):
    app = opened(domain, RuleForm(**{**NOTICE, "message": "Cancel at least 2 days before."}))
    assert "what a finding says" not in words(app)
    assert "The rule works with 3, but what a finding says names 2." in words(fill(app, "Number", 3))


def test_a_tool_s_form_speaks_of_its_own_parts_and_of_calls_that_change_nothing(domain):
    arguments = [{"name": "booking_id", "type": "record", "table": "bookings"}]
    effects = [{"do": "set", "on": "booking", "fields": {"status": "booking.status"}}]
    app = opened(domain, ToolForm(name="keep", description="Keep it.", arguments=arguments, effects=effects))
    assert "Nothing changes." in words(app)
    fill(app, "A call in plain words", "Keep {booking}")
    assert "Did you mean booking_id? See the call in plain words." in words(app)


def new_tool(domain, name, *argument_types):
    app = fill(fill(opened(domain, ToolForm), "Tool's name", name), "What it is for", "Do it.")
    for argument_type in argument_types:
        choose(click(app, "Add an argument"), "Type", argument_type)
    return app


def test_a_new_record_starts_with_a_row_for_each_field_and_gets_an_id(domain):
    app = new_tool(domain, "book", "One of the members", "One of the classes")
    choose(choose(app, "Action", "Create a record"), "Among the", "bookings")
    for position, option in enumerate(["The member", "The class", "“booked”"]):
        checked([picker for picker in app.selectbox if picker.label == "To"][position].select(option).run())
    [effect] = edited(app)["effects"]
    assert effect["fields"] == {"member_id": "member_id", "class_id": "class_id", "status": "'booked'"}
    assert effect["id"] == {"prefix": "'booking_'", "field": "booking_id"} and "booking booking_1" in words(app)


def test_a_new_search_matches_fields_by_name_and_verifies_the_caller(domain):
    app = fill(new_tool(domain, "find member", "A text"), "Argument's name", "Name")
    choose(app, "Kind of tool", "Looks something up")
    checked(widget(app.checkbox, "It finds one record").check().run())
    assert edited(app)["finds"] == {"table": "members", "by": {"name": "name"}, "verifies": True}
    assert "born: 1990-03-13" in words(app)

    search = app.session_state["edited"]
    app = opened(domain, search)
    click(app, "Add an argument")
    choose(app, "Type", "A date")
    fill(app, "Argument's name", "born")
    assert edited(app)["finds"]["by"] == {"name": "name", "born": "born"}
