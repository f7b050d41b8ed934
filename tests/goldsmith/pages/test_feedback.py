"""Threads, suggested edits, the inbox and the history."""

from review_queue import TaskRef
from review_queue.figures import coverage
from review_queue.review import reviews, threads
from review_queue.tasks import drafts
from support.authoring.examples import CHESS, FIND, LOOK, SWAP, exchange, others
from support.pages.app import checked, click, in_dialog, open_page, widget, words
from support.pages.team import AS_TYPED, CLEAR, VAGUE, chess, form_team, submitted

REF = TaskRef("retail", "chess")


def page(name, who):
    return open_page(name, as_=who, **REF._asdict())


def pick(app, label, option):
    picker = widget(app.selectbox, label)
    picker.select(next(shown for shown in picker.options if option in shown))
    return in_dialog(app, "Comment")


def about_a_step(who):
    app = in_dialog(page("review", who), "Comment")
    widget(app.radio, "About").set_value("step")
    widget(app.text_area, "Your comment").set_value(AS_TYPED)
    return in_dialog(app, "Comment")


def test_a_step_changed_in_a_form_is_accepted_with_a_click(workspace):
    form_team(workspace)
    seen = submitted(workspace, chess(VAGUE))
    app = pick(about_a_step("ben"), "Suggest an edit", "Change this step")
    assert "Finish the edit that you suggest" in words(in_dialog(app, "Comment", "Post the comment"))
    dearer = f"${others(CHESS)[1].price:.2f}"
    in_dialog(pick(app, "New item", dearer), "Comment", "Post the comment")
    assert "Accept the edit" not in [button.label for button in page("review", "ben").button]
    reviews.decide(workspace, "ben", seen, "return")

    assert "1 open comment · 1 suggested edit" in words(open_page("inbox", as_="ana"))
    app = page("editor", "ana")
    assert AS_TYPED in words(app) and dearer in words(app)
    click(app, "Accept the edit")
    assert [step.call for step in drafts.load(workspace, REF).task.golden] == [FIND, LOOK, exchange((CHESS, 1))]


def test_a_reply_reaches_the_other_side_and_resolving_ends_it(workspace):
    form_team(workspace)
    threads.start(workspace, "ben", submitted(workspace, chess()), "Why?", threads.Anchor("quote", "the cheapest one"))
    assert "Comments to answer (1)" in words(open_page("inbox", as_="ana"))
    app = page("review", "ana")
    checked(widget(app.get("button_group"), "Beside the task").set_value("Comments").run())
    widget(app.text_input, "Reply").set_value("She is thrifty.")
    assert "“the cheapest one” ben just now Why? ana just now She is thrifty." in words(click(app, "Reply"))
    assert "Comments to answer (1)" in words(open_page("inbox", as_="ben"))
    click(app, "Resolve")
    assert "Nothing is waiting for you" in words(open_page("inbox", as_="ben"))


def test_the_history_shows_each_change_and_restores_a_revision(workspace):
    form_team(workspace)
    first = submitted(workspace, chess(VAGUE))
    drafts.save(workspace, "lea", chess(CLEAR, FIND, SWAP), first.revision)
    app = page("history", "ana")
    shown = "".join(element.proto.body for element in app.get("html"))
    assert "<del>another</del> <ins>the cheapest</ins>" in shown
    assert "Step 2, removed Look up order #W1714215" in words(app)
    click(checked(app.radio[0].set_value(1).run()), "Restore this revision")
    assert drafts.load(workspace, REF).task == chess(VAGUE)
    assert len(app.radio[0].options) == 3
    app = page("history", "ben")
    assert not checked(app.radio[0].set_value(1).run()).button


def test_an_assignment_starts_a_draft_for_its_cell(workspace):
    form_team(workspace)
    coverage.assign(workspace, "lea", "retail", "orders.own-payment-method", "refused", "insistent", "ana")
    click(open_page("inbox", as_="ana"), "Start it")
    task = drafts.load(workspace, TaskRef("retail", "task-1")).task
    assert (task.tests, task.pressure) == ("orders.own-payment-method", "insistent")
