import pytest

from domains.kit import Call
from review_queue import Refused
from review_queue.figures import dashboard
from review_queue.review import blind_solve, claims, reviews, threads
from review_queue.review.stages import Stage
from review_queue.tasks import history, inbox
from support.review_queue.office import ref, task


def test_a_lease_keeps_others_out_until_it_ends(office, workspace):
    for id in "ab":
        office.submit(task(id))
        office.wait(minutes=1)
    assert [claims.next_task(workspace, who).id for who in ("rex", "ria", "rex")] == ["a", "b", "a"]
    assert claims.next_task(workspace, "roy") is None
    with pytest.raises(Refused, match="rex has this task"):
        office.decide("roy", "approve", "a")
    office.wait(minutes=20)
    claims.claim(workspace, "ria", ref("b"))
    office.wait(minutes=10)
    assert claims.waiting_for(workspace, "roy") == {("lamps", "peer"): 1}
    assert claims.next_task(workspace, "roy").id == "a"
    with pytest.raises(Refused, match="roy has this task"):
        office.decide("rex", "approve", "a")


def test_assigning_releasing_and_skipping(office, workspace):
    for id in "ab":
        office.submit(task(id))
    for who, to in (("rex", "ria"), ("lea", "ana"), ("lea", "nobody")):
        with pytest.raises(Refused):
            claims.assign(workspace, who, ref("b"), to)
    claims.assign(workspace, "lea", ref("b"), "rex")
    assert [found.id for found in inbox.inbox(workspace, "rex").to_review.items] == ["b"]
    assert claims.next_task(workspace, "rex").id == "b"
    with pytest.raises(Refused, match="lead role"):
        claims.release(workspace, "ria", ref("b"))
    claims.skip(workspace, "rex", ref("b"))
    assert claims.next_task(workspace, "rex").id == "a"
    claims.release(workspace, "rex", ref("a"))
    assert [claims.waiting_for(workspace, who)["lamps", "peer"] for who in ("rex", "ria")] == [1, 2]


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_blind_solve_hides_the_solution_then_compares_end_states(office, workspace, colour):
    office.use(Stage("solve", kind="blind solve"), Stage("peer"))
    seen = office.submit(task(tests="paint.sealed"))
    threads.start(workspace, "ana", seen, "It ends up red.")
    screen = office.screen("rex")
    assert screen.blind_solve and screen.task.prompt == task().prompt
    assert not any((screen.task.golden, screen.task.tests, screen.standing, threads.threads(workspace, "rex", ref())))
    with pytest.raises(Refused, match="Solve the task"):
        office.decide("rex", "approve")
    calls = [Call("paint", {"lamp_id": "L100", "colour": colour})]
    solved = blind_solve.solve(workspace, "rex", seen, calls)
    assert solved.matches == (colour == "red")
    assert office.screen("rex").solves == (solved,) and office.screen("ria").blind_solve
    with pytest.raises(Refused, match="not waiting for you"):
        blind_solve.solve(workspace, "rex", seen, calls)
    if not solved.matches:
        assert [(change.before, change.after) for change in solved.differences] == [("red", "blue")]
        with pytest.raises(Refused, match="why your end state differs"):
            office.decide("rex", "approve", comment="")
    assert office.decide("rex", "approve").stage == "peer"


def test_a_double_review_is_blind_until_both_have_decided(office, workspace):
    office.use(Stage("peer", double=1))
    seen = office.submit(task(colour="gold"))
    threads.start(workspace, "rex", seen, "Too gaudy.")
    reviews.answer(workspace, "rex", seen, office.screen("rex").standing.questions[0].key, "Gaudy, but allowed.")
    assert office.decide("rex", "return").stage == "peer"
    screen = office.screen("ria")
    assert not (screen.reviews or screen.threads or screen.standing.answers)
    assert "return" not in repr(history.timeline(workspace, ref()))
    assert dashboard.reviewers(workspace).empty
    assert office.approve("ria").disputed
    screen = office.screen("lea")
    assert screen.can_settle and len(screen.reviews) == 2 and screen.threads


def test_agreement_and_kappa(office, workspace):
    office.use(Stage("peer", double=1))
    votes = [("approve", "approve"), ("approve", "approve"), ("return", "return"), ("approve", "return")]
    for id, (first, second) in zip("abcd", votes, strict=True):
        office.submit(task(id))
        office.decide("rex", first, id)
        office.decide("ria", second, id)
    reviews.settle(workspace, "lea", office.seen("d"), "return", "It is unclear.")
    chance = (5 / 8) ** 2 + (3 / 8) ** 2
    [row] = dashboard.agreement(workspace).values.tolist()
    assert row == ["peer", 4, 0.75, pytest.approx((0.75 - chance) / (1 - chance))]
    assert dashboard.reviewers(workspace).values.tolist()[1:] == [["rex", 4, 3, 1, 4, 0.75], ["ria", 4, 2, 0, 4, 0.75]]
