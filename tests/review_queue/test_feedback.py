import pytest

from review_queue import OPERATOR, Conflict, Missing, Refused
from review_queue.review import threads
from review_queue.review.threads import Anchor
from review_queue.tasks import drafts, history, importing, inbox
from support.review_queue.office import ref, task


def test_threads_are_anchored_and_go_out_of_date(office, workspace):
    seen = office.submit()
    for anchor in (Anchor("step", "step9"), Anchor("quote", "green"), Anchor("clause", "no.such")):
        with pytest.raises(Refused, match="There is no"):
            threads.start(workspace, "rex", seen, "Hm.", anchor)
    anchors = [Anchor("step", "step1"), Anchor("step", "step2"), Anchor("quote", "L100 RED")]
    for anchor in (*anchors, Anchor("clause", "paint.gold")):
        threads.start(workspace, "rex", seen, "Hm.", anchor, "wording")
    office.decide("rex", "return", comment="")
    feedback = inbox.feedback(workspace, "ana", ref())
    assert (feedback.category, len(feedback.threads)) == ("wording", 4)
    office.edit(task(colour="blue"))
    assert [thread.outdated for thread in threads.threads(workspace, "ana", ref())] == [False, True, True, False]


def test_the_inbox_shows_whose_turn_it_is_to_answer(office, workspace):
    def turns():
        return [who for who in ("ana", "rex", "ria") if inbox.inbox(workspace, who).to_answer.total]

    thread = threads.start(workspace, "rex", office.submit(), "Why <b>red</b>? '; DROP TABLE tasks; --\0")
    assert turns() == ["ana"]
    threads.reply(workspace, "ana", thread, "It is $5 *less*.")
    assert turns() == ["rex"]
    threads.resolve(workspace, "rex", thread)
    assert turns() == []
    bodies = [comment.body for comment in threads.threads(workspace, "ria", ref())[0].comments]
    assert bodies == ["Why <b>red</b>? '; DROP TABLE tasks; --\ufffd", "It is $5 *less*."]


def test_an_imported_task_comes_back_to_its_submitter_and_the_leads(office, workspace):
    importing.import_tasks(workspace, OPERATOR, [task(lamp="L300")])
    office.resubmit()
    assert [inbox.inbox(workspace, who).came_back.total for who in ("ana", "lea", "abe", "rex")] == [1, 1, 0, 0]


def test_a_suggestion_is_merged_with_later_edits_or_is_a_conflict(office, workspace):
    seen = office.submit()
    blue, gold = (threads.start(workspace, "rex", seen, "So?", suggestion=task(colour=c)) for c in ("blue", "gold"))
    assert threads.threads(workspace, "ana", ref())[0].suggestion == (task(), task(colour="blue"))
    office.edit(task(more="You are calm."))
    with pytest.raises(Refused, match="author role"):
        threads.accept(workspace, "rex", blue)
    assert threads.accept(workspace, "ana", blue).revision == task(colour="blue", more="You are calm.").revision
    for thread in (blue, gold):
        with pytest.raises(Conflict):
            threads.accept(workspace, "ana", thread)
    assert [thread.state for thread in threads.threads(workspace, "ana", ref())] == ["accepted", "open"]


def test_two_people_editing_get_a_conflict(office, workspace):
    base = drafts.save(workspace, "ana", task()).revision
    theirs = drafts.save(workspace, "abe", task(colour="blue"), base).revision
    with pytest.raises(Conflict, match="abe changed"):
        drafts.save(workspace, "ana", task(colour="gold"), base)
    with pytest.raises(Conflict, match="already a task"):
        drafts.save(workspace, "ana", task())
    drafts.rename(workspace, "abe", ref(), "u")
    with pytest.raises(Conflict, match="another id"):
        drafts.save(workspace, "ana", task(colour="gold"), theirs)
    assert drafts.load(workspace, ref("u")).task == task("u", colour="blue")


def test_history_shows_diffs_and_restoring_needs_a_new_review(office, workspace):
    first = office.approved().revision
    for more in ("Y", "You", "You are calm."):
        latest = office.edit(task(more=more)).revision
    assert [r.revision for r in history.revisions(workspace, ref())] == [latest, first]
    assert len(history.revisions(workspace, ref(), every_save=True)) == 4
    [change] = history.changes(workspace, ref(), first)
    assert (change.place, change.words) == ("prompt, persona", [("added", "You are calm.")])
    with pytest.raises(Conflict):
        history.restore(workspace, "ana", ref(), first, base=first)
    with pytest.raises(Missing):
        history.restore(workspace, "ana", ref(), office.submit(task("other")).revision, latest)
    restored = history.restore(workspace, "ana", ref(), first, latest)
    assert (restored.revision, restored.stage, office.resubmit().stage) == (first, "draft", "peer")
