from dataclasses import replace

import pytest

from authoring import outlines
from authoring.composing import Wish
from authoring.edits import edited
from authoring.outlines import Outline
from domains.kit import Call, load_domain
from review_queue import SOLO, TaskRef
from review_queue.tasks import drafts, search
from review_queue.tasks.composed import add_composed
from support.pages.app import checked, click, open_page, widget, words

FIRST = TaskRef("retail", "task-1")


@pytest.fixture(scope="module")
def refusal():
    [case] = outlines.cases_of(load_domain("retail"), "cancel.pending-only", "forbids", 1, 0)
    return Outline(customer=case.customer, wishes=(*case.after, case.wish))


def composer(outline):
    return open_page("composer", domain="retail", outline=outline.code)


def test_a_fallback_follows_a_refusal_and_the_same_task_is_not_stored_twice(workspace, refusal):
    app = checked(widget(composer(refusal).toggle, "Only if the last request").set_value(True).run())
    app = checked(next(button for button in app.button if button.label == "Add").click().run())
    assert "Fallback Done" in words(app)
    outline = Outline.from_code(str(app.query_params["outline"]).strip("[']"))
    click(app, "Save as a draft")
    assert [ask.outcome for ask in drafts.load(workspace, FIRST).task.asks] == ["refused", "done"]
    assert "stored already, as task-1" in words(click(composer(outline), "Submit"))
    assert search.refs(workspace) == [FIRST]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"outline": "é%00"}, "This link is damaged"),
        ({"outline": Outline(customer="x").code[:-6]}, "This link is damaged"),
        ({"outline": Outline(customer="x", wishes=[Wish(Call("y"))]).code}, "There is no customer x"),
        ({"customer": "x"}, "There is no customer x"),
        ({"id": "none"}, "none"),
    ],
)
def test_a_bad_link_is_explained(workspace, parameters, message):
    assert message in " ".join(words(open_page("composer", domain="retail", **parameters)).split())


def test_composing_again_keeps_what_the_author_added_and_overwrites_no_newer_edit(workspace, refusal):
    task = outlines.task_of(load_domain("retail"), refusal)
    task = edited(task, metadata=edited(task.metadata, title="Mine", notes="A note", tags=("refusal", "own")))
    add_composed(workspace, SOLO, task)
    changed, stale = (click(open_page("composer", **FIRST._asdict()), "Add") for _ in range(2))
    stale = click(stale, "Other words")
    click(changed, "Save")
    saved = drafts.load(workspace, FIRST).task
    assert (saved.metadata.title, saved.metadata.notes, len(saved.asks)) == ("Mine", "A note", 2)
    assert "own" in saved.metadata.tags
    assert "while you were editing it" in words(click(stale, "Save"))


def test_the_editor_lets_an_author_go_on_by_hand(workspace, refusal):
    task = outlines.task_of(load_domain("retail"), refusal)
    add_composed(workspace, SOLO, edited(task, asks=()))
    app = open_page("editor", **FIRST._asdict())
    assert "no longer does what its intent asks" in words(app)
    click(app, "Remove the intent")
    assert drafts.load(workspace, FIRST).task.intent is None


def test_a_fallback_takes_the_place_of_a_request_that_is_removed():
    first, second = Wish(Call("a")), Wish(Call("b"), is_fallback=True)
    outline = Outline(wishes=(first, first, second, second))
    assert outline.before(3, is_fallback=True) == (first,)
    assert outline.without_wish(1).wishes == (first, replace(second, is_fallback=False), second)
    assert outline.without_wish(2).wishes == (first, first, second)


def test_the_filters_are_in_the_address(workspace, refusal):
    start = Outline(customer=refusal.customer)
    app = checked(widget(composer(start).segmented_control, "What the policy says").set_value("Forbidden").run())
    parameters = {name: str(value).strip("[']") for name, value in app.query_params.items()}
    shown = words(open_page("composer", **parameters))
    assert "Forbidden" in shown and "Allowed" not in shown


@pytest.mark.parametrize(
    ("where", "found"),
    [('[{"field":"users.name.first_name","how":"is","value":"Nobody"}]', False), ('[{"field":"x"}]', True)],
)
def test_a_condition_in_the_address_is_applied_unless_it_is_damaged(workspace, where, found):
    assert ("No customer matches" not in words(open_page("composer", domain="retail", where=where))) == found
