import re

import pytest

from authoring.edits import add_pin
from domains.kit import Call, Change
from goldsmith.pages.review.line_up import differences_marked
from goldsmith.pages.review.solving import field_by_field
from review_queue import SOLO, TaskRef
from review_queue.domains import flags, guidelines
from review_queue.review import claims, review_screen, reviews
from review_queue.review.stages import Stage
from review_queue.tasks import drafts
from support.authoring.examples import CHESS, CUSTOMER, FIND, LOOK, RETAIL, SWAP, exchange, others
from support.pages.app import checked, choose, click, in_dialog, open_page, widget, words
from support.pages.team import CLEAR, VAGUE, chess, form_team, submitted
from support.review_queue.office import give_reading, pass_line_up
from task_format import Pin

REF = TaskRef("retail", "chess")
ONE_STAGE = [Stage("peer review")]


def review(who=None):
    return open_page("review", as_=who, **REF._asdict())


def stage(workspace):
    return drafts.load(workspace, REF).summary.stage


def answer_all(app, reason="The customer means this one."):
    while fields := [field for field in app.text_input if field.label.startswith("Why is the task right")]:
        fields[-1].set_value(reason)
        checked([b for b in app.button if b.label == "Answer"][-1].click().run())
    return app


def test_one_person_plays_every_role_where_there_are_no_accounts(workspace):
    submitted(workspace, chess(), SOLO)
    app = answer_all(review())
    for items in (("The golden path does", "The prompt leaves"), ("The outcome is", "A real customer")):
        for item in items:
            assert widget(app.button, "Approve").disabled
            click(app, item)
        click(app, "Approve")
    assert stage(workspace) == "approved"


def test_an_approval_waits_for_an_answer_to_each_question(workspace):
    form_team(workspace, ONE_STAGE)
    submitted(workspace, chess(VAGUE), read=False)
    drafts.withdraw(workspace, "ana", REF)
    review("ben")  # Having seen it, he is no blind witness, and so settles no question.
    drafts.submit(workspace, "ana", REF)
    pass_line_up(workspace, "ben", REF)
    app = review("ben")
    assert {field.value for field in app.text_input if field.label.startswith("Why is the task right")} == {""}
    assert widget(app.button, "Approve").disabled
    assert "Write your reason first." in words(click(app, "Answer"))
    click(answer_all(app), "Approve")
    standing = review_screen.open_review(workspace, "ben", REF).standing
    assert {(answer.who, answer.reason) for answer in standing.answers} == {("ben", "The customer means this one.")}
    assert stage(workspace) == "approved"


def test_an_author_can_read_but_not_decide(workspace):
    form_team(workspace)
    submitted(workspace, chess(), "lea")
    app = review("lea")
    assert "You wrote or edited this task" in words(app)
    assert not {"Approve", "Return", "Reject", "Answer", "Overrule"} & {button.label for button in app.button}


def test_a_click_never_approves_a_revision_that_was_not_on_the_screen(workspace):
    form_team(workspace, ONE_STAGE)
    first = submitted(workspace, chess())
    app = answer_all(review("ben"))
    drafts.save(workspace, "ana", chess(metadata={"title": "Changed"}), first.revision)
    drafts.submit(workspace, "ana", REF)
    click(app, "Approve")
    assert stage(workspace) == "peer review"
    assert "changed since you last saw it" in app.toast[-1].value


def test_rejecting_takes_a_reason(workspace):
    form_team(workspace)
    submitted(workspace, chess())
    app = click(review("ben"), "Reject")
    assert "Write what is wrong first." in words(in_dialog(app, "Reject", "Reject it"))
    widget(app.text_area, "Why is it not worth").set_value("It repeats another.")
    in_dialog(app, "Reject", "Reject it")
    inbox = open_page("inbox", as_="ana")
    assert "Rejected Other by ben at peer review, just now It repeats another." in words(inbox)
    assert "Nothing is waiting for you" in words(click(inbox, "Archive"))


def test_the_queue_hands_out_skips_and_releases(workspace):
    form_team(workspace)
    submitted(workspace, chess())
    submitted(workspace, chess(id="second"))
    app = click(open_page("queue", as_="ben"), "Next task")
    assert drafts.load(workspace, REF).summary.holder == "ben"
    assert "ben has this task." in words(review("cleo"))
    claims.skip(workspace, "ben", REF)
    claims.assign(workspace, "lea", REF, "cleo")
    app = open_page("queue", as_="cleo")
    assert "Assigned to you, or held by you (1)" in words(app)
    assert "Assigned to you" not in words(click(app, "Release"))
    click(review("cleo"), "Skip")
    assert claims.waiting_for(workspace, "cleo") == {("retail", "peer review"): 1}


def test_a_lead_settles_a_disagreement(workspace):
    form_team(workspace, [Stage("peer review", approvals=2)])
    seen = submitted(workspace, chess())
    click(answer_all(review("ben")), "Approve")
    reviews.decide(workspace, "cleo", seen, "return", "Too easy.")
    assert "Reviewers disagree (1)" in words(open_page("queue", as_="lea"))
    app = click(review("lea"), "Approve")
    assert "Too easy." in words(app)
    widget(app.text_area, "Why is the task right?").set_value("Easy tasks have a place.")
    in_dialog(app, "Approve", "Approve it")
    assert stage(workspace) == "approved"


def test_a_lead_overrules_an_error_which_lets_the_task_in(workspace):
    form_team(workspace)
    dearer = chess(CLEAR, FIND, LOOK, exchange((CHESS, 1)))
    pinned = add_pin(dearer, "step3", "new_item_ids[0]", Pin(quote="the cheapest one", lowest="price"))
    assert submitted(workspace, pinned).stage == "returned"
    assert "Failed the checks in retail (1)" in words(open_page("queue", as_="lea"))
    assert "Overrule" not in [button.label for button in review("ben").button]
    app = in_dialog(review("lea"), "Overrule")
    widget(app.text_area, "Why is the finding wrong?").set_value("She does want this.")
    assert "Overruled lea : She does want this." in words(in_dialog(app, "Overrule", "Overrule it"))
    assert stage(workspace) == "peer review"


def test_a_path_that_does_not_replay_offers_no_overruling(workspace):
    form_team(workspace)
    submitted(workspace, chess(VAGUE, FIND, LOOK, SWAP, SWAP))
    app = review("lea")
    assert "Failed the checks" in words(app) and "nobody can overrule that" in words(app)
    assert "Overrule" not in [button.label for button in app.button]


@pytest.mark.parametrize(("rank", "shown"), [(0, "Same end state"), (1, "Another end state")])
def test_a_blind_solve_hides_the_solution_until_the_end_states_are_compared(workspace, rank, shown):
    form_team(workspace, [Stage("solve", "blind solve"), *ONE_STAGE])
    submitted(workspace, chess(metadata={"title": "Takes the plastic set"}))
    for page in ("history", "queue", "review"):
        app = open_page(page, as_="ben", **REF._asdict())
        assert "plastic" not in words(app) + str([link.proto for link in app.get("page_link")])
    calls = next(key for key in app.session_state if key.endswith(":solve:calls"))
    app.session_state[calls] = [FIND, exchange((CHESS, rank))]
    checked(app.run())
    app = click(review("ben"), "Compare with the golden path")  # A reload loses no call.
    assert "From order #W1714215" in words(app) and shown not in words(app)
    in_dialog(app, "Compare with the golden path", "Hand it in")
    assert shown in words(app) and "Takes the plastic set" in words(app)
    if rank:  # The differences name the items, as a reviewer knows none by its id.
        differences = words(app).partition(shown)[2].partition("Your calls")[0]
        assert f"${others(CHESS)[rank].price:.2f}" in differences and others(CHESS)[rank].item_id not in differences
    click(app, "Approve")
    assert stage(workspace) == ("solve" if rank else "peer review")


@pytest.mark.slow
def test_a_blind_solve_offers_the_records_of_whoever_was_looked_up_and_says_whose(workspace):
    form_team(workspace, [Stage("solve", "blind solve"), *ONE_STAGE])
    submitted(workspace, chess())
    app = review("ben")
    assert "The pickers offer the records of" not in words(app)  # Nobody has been looked up yet.
    calls = next(key for key in app.session_state if key.endswith(":solve:calls"))
    orders = RETAIL.start.base.tables["orders"]
    someone_else = next(order.user_id for order in orders.values() if order.user_id != CUSTOMER)
    for customer in (CUSTOMER, someone_else):
        user = RETAIL.start.record("users", customer)
        app.session_state[calls] = [*app.session_state[calls], Call(FIND.tool, {"email": user.email})]
        choose(checked(app.run()), "Tool", "cancel pending order")
        offered = re.findall(r"#W\d+", str(widget(app.selectbox, "Order").options))
        assert sorted(offered) == sorted(id for id, order in orders.items() if order.user_id == customer)
        assert f"The pickers offer the records of {user.name.first_name} {user.name.last_name}" in words(app)


def test_a_record_that_only_one_side_of_a_blind_solve_has_is_compared_field_by_field():
    seats = Change("flights", "F1", ("seats",), 7, 8)
    only_golden = Change("trips", "T1", (), {"cabin": "economy", "bags": 0}, None)
    only_solved = Change("trips", "T2", (), None, {"cabin": "business"})
    assert field_by_field([seats, only_golden, only_solved]) == [
        seats,
        Change("trips", "T1", ("cabin",), "economy", None),
        Change("trips", "T1", ("bags",), 0, None),
        Change("trips", "T2", ("cabin",), None, "business"),
    ]


@pytest.mark.parametrize(
    ("wording", "other", "marked"),
    [
        ("Swap a red pen for a red cup", "Swap a red pen for a blue cup", "Swap a red pen for a <mark>red</mark> cup"),
        ("Fly from ATL to ORD", "Fly from ORD to ATL", "Fly from ATL <mark>to ORD</mark>"),
        ("Book it\nBags: <2>", "Book it\nBags: <3>", "Book it\nBags: <mark>&lt;2&gt;</mark>"),
    ],
)
def test_a_line_up_marks_words_by_their_place(wording, other, marked):
    assert differences_marked(wording, [wording, other]) == marked


def test_a_blind_solve_hides_an_id_that_gives_the_answer_away(workspace):
    form_team(workspace, [Stage("solve", "blind solve"), *ONE_STAGE])
    submitted(workspace, chess(id="takes-plastic"))
    for page in ("tasks", "queue"):
        app = open_page(page, as_="ben")
        labels = [one.proto for kind in ("page_link", "checkbox") for one in app.get(kind)]
        shown = [(proto.label, getattr(proto, "query_string", "")) for proto in labels]
        assert "A task to judge blind" in str(shown) and "plastic" not in words(app) + str(shown)
    address = dict(open_page("review", as_="ben", domain="retail", id="takes-plastic").query_params)
    app = open_page("review", as_="ben", **address)
    assert "Solve this task yourself" in words(app) and "plastic" not in str(address) + app.code[0].value
    widget(click(app, "Flag").radio, "What to flag").set_value("tool")
    assert "exchange" not in str(widget(click(app, "Flag").selectbox, "Which tool").options[:3])


def test_guidelines_show_beside_the_task_and_can_be_flagged(workspace):
    form_team(workspace)
    submitted(workspace, chess())
    guidelines.publish(workspace, "lea", "retail", "Be kind.")
    guidelines.publish(workspace, "lea", "retail", "Be kind.\nBe *brief*.", base=1)
    app = review("ben")
    checked(widget(app.get("button_group"), "Beside the task").set_value("Guidelines").run())
    assert "Version 2, by lea, just now Be kind. Be *brief*." in words(app)
    click(app, "Flag")
    widget(app.radio, "What to flag").set_value("guideline")
    click(app, "Flag")
    widget(app.selectbox, "Which guideline").select("Be *brief*.")
    widget(app.text_area, "What is wrong").set_value("How brief?")
    in_dialog(app, "Flag", "Send the flag")
    assert [(f.kind, f.target, f.task) for f in flags.flags(workspace).items] == [("guideline", "Be *brief*.", REF)]
    assert "Flagged guideline" in words(review("cleo"))


def test_a_value_is_not_shown_in_doubt_once_a_witness_has_settled_it(workspace):
    task_ref = drafts.save(workspace, SOLO, chess(VAGUE)).ref
    assert "to confirm another" in words(review())
    assert give_reading(workspace, task_ref).verdict == "valid"
    assert "witnessed another" in words(review())
