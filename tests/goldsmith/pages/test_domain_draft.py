"""The draft's page, and the versions on the Domains page."""

from concurrent.futures import wait

import pytest

from authoring.domain_edits import clauses, definitions
from domains.form_kit import Forms, forms_of
from domains.kit import load_domain
from packs.archives import write_files
from review_queue import OPERATOR
from review_queue.domains import catalog, domain_drafts, versions
from review_queue.trials import models
from support.domains import home_insurance as home
from support.domains.home_insurance import DEADLINE, NAME
from support.pages.app import checked, choose, click, open_page, widget, words
from support.pages.team import AS_TYPED, form_team
from support.review_queue.office import LAMPS


def draft_page(view="Policy and rules", domain=NAME, **more):
    return open_page("domain-draft", domain=domain, view=view, **more)


def press(app, key):
    return checked(app.button(key=key).click().run())


def editing_the_deadline(action="Reword"):
    app = press(draft_page(), f"gs-links-clause-{DEADLINE}:edit")
    return checked(app.radio[0].set_value(action).run())


def test_a_clause_that_another_changed_meanwhile_is_shown_and_my_words_stay(workspace):
    clause = home.drafted(workspace).policy.clauses[DEADLINE]
    app = editing_the_deadline()
    home.edit(workspace, clauses.reworded, seen=clause, words="Their words.")
    widget(app.text_area, "Words").set_value(AS_TYPED)
    click(app, "Save the words")
    assert "Their words." in words(app)
    assert home.draft(workspace).policy.clauses[DEADLINE].text == "Their words."
    widget(app.checkbox, "Replace theirs").check()
    click(app, "Save the words")
    assert home.draft(workspace).policy.clauses[DEADLINE].text == AS_TYPED
    assert AS_TYPED in words(app)
    click(app, "They still agree")
    assert "confirm that they still agree" not in words(app)


def test_a_rule_that_another_changed_meanwhile_is_replaced_only_once_seen(workspace):
    home.drafted(workspace)
    app = press(draft_page(), "gs-links-rule:in_time")
    home.edit(workspace, definitions.saved, new=home.in_time(60), seen=home.in_time())
    widget(app.number_input, "Number").set_value(30)
    click(app, "Save")
    assert "Someone else has changed this rule" in words(app)
    assert home.in_time(60) in forms_of(home.draft(workspace)).rules
    widget(app.checkbox, "Replace theirs").check()
    click(app, "Save")
    assert home.in_time(30) in forms_of(home.draft(workspace)).rules


def test_the_rule_of_a_removed_clause_is_moved_to_another(workspace):
    home.drafted(workspace)
    app = click(editing_the_deadline("Remove"), "Remove the clause")
    assert "Rules whose clause has gone" in words(app)
    click(choose(press(app, "gs-links-rule:in_time"), "Clause", "declined"), "Save")
    assert "Rules whose clause has gone" not in words(app)
    assert "declined" in forms_of(home.draft(workspace)).rules[-1].clause


def test_a_tool_that_a_rule_needs_is_not_removed(workspace):
    home.drafted(workspace)
    app = click(press(draft_page("Tools"), "tool-appeal_claim:edit"), "Remove the tool")
    assert "still needs the tool appeal_claim" in words(app)
    assert "appeal_claim" in home.draft(workspace).tools


def test_python_is_shown_and_not_edited(workspace):
    catalog.adopt(workspace, load_domain(LAMPS))
    domain_drafts.start(workspace, OPERATOR, "lamps")
    app = draft_page("Tools", "lamps")
    assert "def paint(" in words(app)
    assert not [button for button in app.button if button.label == "Edit the tool"]
    assert "is written in Python" in words(draft_page(domain="lamps"))


def test_settings_are_saved_and_a_table_is_grown(workspace):
    home.drafted(workspace)
    app = draft_page("Settings")
    widget(app.text_area, "Description").set_value('Says "hello"\nname = "other"')
    click(app, "Save the settings")
    for title in ("First", "Second"):
        widget(app.text_input, "Title").set_value(title)
        click(app, "Save the settings")
    assert home.draft(workspace).settings.title == "Second"
    app = draft_page("Data")
    checked(widget(app.number_input, "Records in all").set_value(12).run())
    click(app, "Grow the table")
    domain = home.draft(workspace)
    assert domain.settings.description == 'Says "hello"\nname = "other"'
    assert [len(records) for records in domain.start.data().values()] == [12, 20, 18]


@pytest.mark.slow
def test_a_models_drafts_are_corrected_accepted_or_skipped_and_outlive_a_reload(workspace, server):
    from goldsmith.pages.domain_draft import model_drafts

    domain_drafts.start_new(workspace, OPERATOR, NAME, home.first_files())
    [look_up] = [tool for tool in forms_of(home.draft(workspace)).tools if tool.name == "get_claim"]
    corrected = look_up.model_copy(update={"description": "Get a claim by its id."})
    answer = Forms(tools=[corrected, home.APPEAL], rules=[home.in_time()])
    server.play(drafter=[answer.model_dump_json(exclude_defaults=True)])
    models.add(workspace, OPERATOR, "drafter", server.url)
    click(draft_page("Draft with a model"), "Draft tools and rules")
    wait([asked.answer for asked in model_drafts._ASKED.values()])

    app = draft_page("Draft with a model")
    assert "Draft 1 of 3" in words(app) and "It takes the place of this: Get one claim." in words(app)
    click(click(app, "Accept"), "Skip")
    assert "This was written for appeal_claim" in words(app) and widget(app.button, "Accept").disabled
    click(app, "Go back to those that you skipped")
    home.edit(workspace, definitions.saved, new=home.APPEAL.model_copy(update={"description": "Theirs."}), seen=None)
    assert "There is already a tool appeal_claim" in words(click(app, "Accept")) and "Draft 2 of 3" in words(app)
    click(app, "Skip")
    checked(widget(app.number_input, "Number").set_value(30).run())
    assert "You accepted 2, and skipped 1." in words(click(app, "Accept"))
    saved = forms_of(home.draft(workspace))
    assert corrected in saved.tools and home.in_time(30) in saved.rules
    assert widget(click(app, "Close the drafts").button, "Draft tools and rules")


def test_a_fact_and_a_label_are_added(workspace):
    home.drafted(workspace)
    app = click(draft_page("Facts and labels"), "Add a fact")
    widget(app.text_input, "Fact's name").set_value("In hospital")
    checked(widget(app.text_input, "The question").set_value("Were they in hospital?").run())
    assert "Were they in hospital? Answers: yes, no." in words(click(app, "Save"))
    choose(click(app, "Add a label"), "Records", "claims")
    checked(widget(app.text_input, "What one is called").set_value("{status} claim").run())
    click(app, "Save")
    domain = home.draft(workspace)
    assert (list(domain.facts), domain.label(domain.start, "claims", "K3006")) == (["in_hospital"], "declined claim")


def test_a_draft_catches_up_once_each_clash_is_decided(workspace, tmp_path):
    first = home.adopted_with_a_draft(workspace)
    home.edit(workspace, definitions.saved, new=home.in_time(30), seen=home.in_time())
    home.edit(workspace, clauses.added, words="Be kind.")
    write_files({**first.files, **definitions.saved(first, home.in_time(60), home.in_time())}, tmp_path / NAME)
    catalog.adopt(workspace, load_domain(tmp_path / NAME))
    app = draft_page("Check and adopt")
    assert "Both have changed the rule in_time." in words(app)
    assert widget(app.button, "Take in").disabled and widget(app.button, "Adopt the draft").disabled
    checked(app.radio[0].set_value("adopted").run())
    assert not widget(click(app, "Take in").button, "Adopt the draft").disabled
    assert home.in_time(60) in forms_of(home.draft(workspace)).rules and "Be kind." in home.draft(workspace).policy.text


def test_a_domain_that_builds_on_a_built_in_one_rewords_what_it_inherits(workspace):
    app = choose(open_page("new-domain"), "Start from", "banking")
    checked(widget(app.text_input, "Name").set_value("My bank").run())
    click(app, "Start the draft")
    app = press(draft_page(domain="my-bank"), "gs-links-clause-conduct.confirm:edit")
    widget(app.text_area, "Words").set_value("Get a yes.")
    click(app, "Save the words")
    assert "The words of the clause conduct.confirm have changed" in words(app)


@pytest.mark.slow
def test_a_lead_adopts_compares_restores_and_throws_away(workspace):
    home.adopted_with_a_draft(workspace)
    home.edit(workspace, definitions.saved, new=home.in_time(30), seen=home.in_time())
    form_team(workspace)
    assert "A lead adopts the draft" in words(draft_page("Check and adopt", as_="ana"))
    app = draft_page("Check and adopt", as_="lea")
    assert "names 90, but its rule works with 30" in words(app)
    home.edit(workspace, clauses.added, words="Be kind.")
    assert "since you looked at it" in words(click(app, "Adopt the draft"))
    click(app, "Adopt the draft")
    assert "names 90, but its rule works with 30" in words(open_page("domain", {"name": NAME}, "ana"))
    app = open_page("domain", {"name": NAME, "view": "Versions"}, "lea")
    assert "Be kind." in words(app)
    app.session_state["view"] = "Versions"
    click(app, "Restore version 1")
    click(draft_page("Check and adopt", as_="lea"), "Throw the draft away")
    assert (domain_drafts.names(workspace), len(versions.versions(workspace, NAME))) == ([], 2)
