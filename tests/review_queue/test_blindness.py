"""Blind work is blind everywhere, and fully on the record afterwards."""

import pytest

from review_queue import Refused
from review_queue.review import blind_solve, claims, review_screen, reviews
from review_queue.review.stages import Stage, with_stage_added
from review_queue.store import events
from review_queue.tasks import drafts, history, search, task_files
from support.review_queue.office import pass_line_up, ref, task

SOLVE = Stage("solve", kind="blind solve")


def said(found):
    reviewed = [event for event in reversed(found) if event.action == "reviewed"]
    return [(event.who, event.detail.get("decision"), event.detail.get("comment")) for event in reviewed]


def test_a_double_review_is_hidden_while_it_runs_and_then_on_the_record(office, workspace):
    def records():
        return said(history.timeline(workspace, ref())), said(events.audit_log(workspace, "lou").items)

    office.use(Stage("peer", double=1))
    office.submit()
    office.decide("rex", "approve", comment="Fine.")
    assert records() == ([("rex", None, None)],) * 2
    office.decide("ria", "return", comment="Too easy.")
    reviews.settle(workspace, "lea", office.seen(), "approve", "Easy tasks have a place.")
    whole = [
        ("rex", "approve", "Fine."),
        ("ria", "return", "Too easy."),
        ("lea", "approve", "Easy tasks have a place."),
    ]
    assert records() == (whole, whole)
    assert [event.who for event in history.timeline(workspace, ref()) if event.detail.get("settles")] == ["lea"]


@pytest.mark.parametrize("stages", [[SOLVE, Stage("peer")], [Stage("peer")]])
def test_no_filter_log_or_export_tells_how_a_blind_task_ends(office, workspace, stages):
    office.use(*stages)
    office.submit(task("goes-red"), read=False)
    claims.next_task(workspace, "lea")
    for telling in ({"outcome": "done"}, {"tool": "paint"}, {"text": "red"}, {"verdict": search.NOT_YET_READ}):
        assert not search.refs(workspace, search.Filter(**telling, blind_to="lea"))
        assert search.refs(workspace, search.Filter(**telling, blind_to="ana")) == [ref("goes-red")]
    assert search.refs(workspace, search.Filter(stage=search.IN_REVIEW, blind_to="lea")) == [ref("goes-red")]
    assert "goes-red" not in repr(events.audit_log(workspace, "lea"))
    assert not events.audit_log(workspace, "lea", task=ref("goes-red")).total
    assert not task_files.tasks_to_export(workspace, "lea", search.EVERY_TASK).tasks

    with pytest.raises(Refused, match="Only a lead"):
        review_screen.give_up_blindness(workspace, "rex", ref("goes-red"))
    review_screen.give_up_blindness(workspace, "lea", ref("goes-red"))
    latest = events.audit_log(workspace, "lea").items[0]
    assert (latest.task, latest.action) == ("goes-red", "looked before reading blind")


def test_someone_who_has_seen_a_task_is_not_offered_it_as_blind(office, workspace):
    office.use(SOLVE, Stage("peer"))
    drafts.save(workspace, "ana", task())
    office.screen("rex")
    office.resubmit(read=False)
    assert claims.next_task(workspace, "rex") is None and "have seen" in office.screen("rex").why_not
    assert claims.waiting_for(workspace, "ria")
    claims.assign(workspace, "lea", ref(), "rex")
    blind_solve.solve(workspace, "rex", claims.next_task(workspace, "rex"), [step.call for step in task().golden])
    assert (office.seen().witness, office.seen().witness_is_blind) == ("person", False)


@pytest.mark.parametrize(("colour", "witness"), [("red", "person"), ("blue", None)])
def test_a_blind_solve_that_matches_is_a_witness(office, workspace, colour, witness):
    office.use(*with_stage_added([Stage("peer")], SOLVE))
    seen, calls = office.submit(read=False), [step.call for step in task(colour=colour).golden]
    blind_solve.keep_calls(workspace, "rex", seen, calls)
    assert [blind_solve.calls_so_far(workspace, who, seen) for who in ("rex", "ria")] == [calls, []]
    blind_solve.solve(workspace, "rex", seen, calls)
    assert office.decide("rex", "approve").witness == witness
    assert office.screen("ria").blind == (witness is None)
    assert pass_line_up(workspace, "ria", ref()).summary.witness_is_blind
