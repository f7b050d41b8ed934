"""What the review screen says that a decision will do is what the decision then does."""

from review_queue.review.stages import Stage


def test_an_approval_says_what_the_task_waits_for(office):
    office.use(Stage("peer", approvals=2), Stage("expert"))
    office.submit()
    assert office.screen("rex").effects["approve"] == "If you approve it, it waits for 1 more approval."
    assert "goes back to its author" in office.screen("rex").effects["return"]
    assert office.approve("rex").stage == "peer"
    assert office.screen("rex").effects == office.screen("ana").effects == {}

    assert office.screen("ria").effects["approve"] == "If you approve it, it goes on to expert."
    assert office.approve("ria").stage == "expert"
    assert office.screen("roy").effects["approve"] == "If you approve it, it is ready for a pack."
    assert office.approve("roy").stage == "approved"


def test_a_return_after_a_colleagues_approval_goes_to_a_lead(office):
    office.use(Stage("peer", approvals=2))
    office.submit()
    office.approve("rex")
    assert "a lead settles it" in office.screen("ria").effects["return"]
    assert office.decide("ria", "return").disputed
    assert office.screen("lea").effects["approve"] == "If you approve it, it is ready for a pack."


def test_it_tells_neither_a_blind_colleagues_decision_nor_the_draw_of_a_sample(office):
    office.use(Stage("peer", double=1), Stage("audit", sample=0.5))
    office.submit()
    before = office.screen("ria").effects
    office.decide("rex", "return")
    assert office.screen("ria").effects == before
    assert "a second reviewer agrees, it is ready for a pack, unless it is drawn for audit" in before["approve"]
