import pytest

from review_queue import OPERATOR, SOLO, Conflict, Refused
from review_queue.packs import releases
from review_queue.people import accounts
from review_queue.review import claims, reviews
from review_queue.review.stages import Stage
from review_queue.tasks import drafts, inbox
from support.review_queue.office import Office, ref, task


def test_a_return_a_fix_and_two_approvals(office, workspace):
    assert (office.submit().stage, office.seen().verdict) == ("peer", "valid")
    with pytest.raises(Refused, match="what is wrong"):
        office.decide("rex", "return", comment=" ")
    office.decide("rex", "return", comment="Make it **blue** for $5.", category="wording")
    [back] = inbox.inbox(workspace, "ana").came_back.items
    assert (back.who, back.stage, back.comment, back.category) == ("rex", "peer", "Make it **blue** for $5.", "wording")
    office.edit(task(colour="blue"))
    office.resubmit()
    assert office.screen("rex").earlier == task()
    assert [office.approve(who).stage for who in ("rex", "ria")] == ["expert", "approved"]
    assert not inbox.inbox(workspace, "ana").came_back.total


def test_a_task_that_fails_the_checks_comes_back_with_the_findings(office, workspace):
    assert office.submit(task(lamp="L300")).stage == "returned"
    feedback = inbox.feedback(workspace, "ana", ref())
    assert (feedback.action, feedback.findings[0].clause) == ("failed the checks", "paint.sealed")


def test_nobody_reviews_what_they_wrote_or_edited_or_signs_two_stages(office, workspace):
    drafts.save(workspace, "lea", task(more="First."))
    office.edit(task(), "lou")
    office.resubmit()
    refusals = {"lea": "wrote or edited", "lou": "wrote or edited", "ana": "reviewer role", OPERATOR: "reviewer role"}
    office.approve("rex")
    for who, why in {**refusals, "rex": "already reviewed", "root": "reviewer role"}.items():
        assert claims.next_task(workspace, who) is None
        with pytest.raises(Refused, match=why):
            office.decide(who, "approve")


def test_a_stage_has_a_checklist_a_role_and_a_number_of_approvals(office):
    office.use(Stage("peer", approvals=2, checklist=("One.", "Two.")), Stage("final", role="lead"))
    office.submit()
    with pytest.raises(Refused, match=r"checklist first: Two\."):
        office.decide("rex", "approve", checklist=["One."])
    assert [office.approve(who).stage for who in ("rex", "ria")] == ["peer", "final"]
    with pytest.raises(Refused, match="lead role"):
        office.approve("roy")
    assert office.approve("lea").stage == "approved"


def test_a_lead_who_had_no_part_settles_a_disagreement(office, workspace):
    office.use(Stage("peer", approvals=2))
    office.submit()
    with pytest.raises(Refused, match="no disagreement"):
        reviews.settle(workspace, "lou", office.seen(), "approve", "Because.")
    office.approve("lea")
    seen = office.decide("rex", "return")
    assert seen.disputed and inbox.inbox(workspace, "lou").to_settle.items == (seen,)
    assert claims.next_task(workspace, "ria") is None
    for who in ("lea", "ria"):
        with pytest.raises(Refused):
            reviews.settle(workspace, who, seen, "approve", "Because.")
    assert reviews.settle(workspace, "lou", seen, "approve", "It is right.").stage == "approved"
    assert [r.who for r in office.screen("lou").reviews if r.overturned] == ["rex"]


def test_an_audit_takes_a_sample_that_resubmitting_does_not_escape(office, workspace):
    office.use(Stage("peer"), Stage("audit", sample=0.5))
    stages = {id: office.approve("rex", office.submit(task(id)).id).stage for id in "abcdef"}
    assert set(stages.values()) == {"audit", "approved"}
    for id, stage in stages.items():
        reviews.reopen(workspace, "lea", ref(id), "Again.")
        assert office.approve("rex", id).stage == stage


def test_an_undecided_task_passes_only_with_reasons_that_the_pack_keeps(office, workspace):
    seen = office.submit(task(colour="gold"))
    assert seen.verdict == "undecided"
    with pytest.raises(Refused, match="Answer every question"):
        office.decide("rex", "approve")
    key = office.screen("rex").standing.questions[0].key
    for who, reason in (("rex", " "), ("ana", "Trust me.")):
        with pytest.raises(Refused):
            reviews.answer(workspace, who, seen, key, reason)
    office.approve("rex")
    office.decide("ria", "approve")
    [entry] = releases.release(workspace, "lea", "p").pack.entries
    assert (key, "rex", "It is as meant.") in [(a.finding, a.reviewer, a.reason) for a in entry.answers]
    reviews.reopen(workspace, "lea", ref(), "Look again.")
    assert office.screen("rex").standing.questions


def test_a_lead_overrules_a_wrong_finding_which_flags_its_rule(office, workspace):
    office.submit(task(lamp="L300"))
    errors = office.screen("lea").standing.errors
    with pytest.raises(Refused, match="lead role"):
        reviews.overrule(workspace, "rex", office.seen(), errors[0].key, "It is not.")
    for error in errors:
        seen = reviews.overrule(workspace, "lea", office.seen(), error.key, "The seal is broken.")
    assert seen.stage == "peer"
    assert ("clause", "paint.sealed") in [(flag.kind, flag.target) for flag in office.screen("lea").flags]
    office.approve("rex")
    office.approve("ria")
    [entry] = releases.release(workspace, "lea", "p").pack.entries
    assert {(o.reviewer, o.reason) for o in entry.overrulings} == {("lea", "The seal is broken.")}


@pytest.mark.parametrize(("lamp", "author", "why"), [("L999", "ana", "does not replay"), ("L300", "lea", "another")])
def test_what_can_not_be_overruled(office, workspace, lamp, author, why):
    seen = office.submit(task(lamp=lamp), author)
    with pytest.raises(Refused, match=why):
        reviews.overrule(workspace, "lea", seen, office.screen("lea").standing.errors[0].key, "Please.")


def test_a_decision_on_a_screen_that_is_out_of_date_is_a_conflict(office, workspace):
    seen = office.submit()
    assert office.edit(task(colour="blue")).stage == "draft"
    office.resubmit()
    with pytest.raises(Conflict, match="changed since"):
        reviews.decide(workspace, "rex", seen, "approve")


def test_only_a_lead_brings_back_a_rejected_task(office, workspace):
    office.submit()
    office.decide("rex", "reject")
    drafts.archive(workspace, "ana", ref())
    with pytest.raises(Refused, match="lead role"):
        office.edit(task(colour="blue"))
    drafts.revive(workspace, "ana", ref())
    assert office.seen().stage == "rejected"
    drafts.revive(workspace, "lea", ref())
    assert office.resubmit().stage == "peer"


def test_changing_the_stages_never_lets_a_task_skip_review(office, workspace):
    for stages in ([], [Stage("audit", sample=0.5)], [Stage("a"), Stage("A")], [Stage("approved")]):
        with pytest.raises(Refused):
            office.use(*stages)
    office.use(Stage("one", kind="trials"), Stage("two", kind="trials"), Stage("three"))
    reviews.settle(workspace, "lea", office.submit(), "approve", "No model is at hand.")
    assert office.use(Stage("one"), Stage("two", kind="trials")) == 1
    assert office.seen().stage == "one"


def test_one_person_plays_every_role_and_the_pack_says_so(workspace):
    alone = Office(workspace, team={}, stages=())
    alone.submit(who=SOLO)
    assert [alone.approve(SOLO).stage for _ in range(2)] == ["expert review", "approved"]
    assert releases.release(workspace, SOLO, "p").pack.entries[0].self_reviewed
    reviews.reopen(workspace, SOLO, ref(), "There is a team now.")
    accounts.create(workspace, SOLO, "ana", None, [("lead", "*")], email="a@example.com", takes_over=True)
    assert "You wrote" in alone.screen("ana").why_not
