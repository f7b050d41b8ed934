"""Nothing is approved without a witness, and a witness lasts just as long as what it read."""

import pytest

from authoring.line_ups import NONE, SEVERAL
from review_queue import OPERATOR, SOLO, Conflict, Refused
from review_queue.domains import impact
from review_queue.packs import deliveries, releases
from review_queue.readings import settings
from review_queue.readings.settings import ReadingSettings
from review_queue.review import checks, line_ups, reviews
from review_queue.review.machine import move
from review_queue.review.stages import Stage
from review_queue.store import backups
from review_queue.tasks import drafts, importing, search, task_files
from review_queue.tasks.summaries import task_row
from support.review_queue.office import (
    Office,
    agreeing,
    edited_lamps,
    give_reading,
    pass_line_up,
    ref,
    right_pick,
    task,
)
from validation.readings.files import ReadingIndex


def witness(office, id="t"):
    seen = checks.summary_now(office.workspace, ref(id))
    return seen.verdict, seen.witness, seen.witness_is_blind


def codes(office, who):
    return [finding.code for finding in office.screen(who).standing.questions]


def pick_wrongly(office, who, pick=None):
    turn, right = right_pick(office.workspace, who, ref())
    if pick is None:
        pick = next(place for place in range(len(turn.outcomes.outcomes)) if place != right)
    return line_ups.pick(office.workspace, who, office.seen(), turn.number, pick)


@pytest.fixture
def golden_shown(monkeypatch):
    monkeypatch.setattr("authoring.line_ups.SHARE_LEFT_OUT", 0)
    # Another process would build the line-up with the usual share.
    monkeypatch.setattr("review_queue.review.line_ups.run_one", lambda work, domain, item: work(domain, item))


def test_a_line_up_makes_an_unread_task_valid_once(office, workspace):
    assert office.submit(read=False).only_unread
    assert search.refs(workspace, search.Filter(verdict=search.NOT_YET_READ)) == [ref()]
    screen = office.screen("rex")
    assert screen.blind and screen.standing is None and not screen.task.golden
    assert line_ups.turn(workspace, "rex", screen.summary) == line_ups.turn(workspace, "rex", screen.summary)
    with pytest.raises(Refused, match="Pick one"):
        line_ups.pick(workspace, "rex", screen.summary, 0, 17)
    assert pass_line_up(workspace, "rex", ref()).task == task()
    assert witness(office) == ("valid", "person", True) and not office.screen("ria").blind
    with pytest.raises(Conflict):
        line_ups.pick(workspace, "rex", office.seen(), 0, NONE)


def test_no_route_approves_a_task_without_a_witness(office, workspace):
    office.use(Stage("trials", kind="trials"), Stage("peer"))
    reviews.settle(workspace, "lou", office.submit(read=False), "approve", "No model is at hand.")
    with pytest.raises(Refused, match="without a witness"):
        office.decide("rex", "approve")
    [unread] = [f for f in office.screen("ana").standing.report.findings if f.code == "unread"]
    for settle in (reviews.answer, reviews.overrule):
        with pytest.raises(Refused, match="Only a reading"):
            settle(workspace, "lea", office.seen(), unread.key, "Trust me.")
    for stages in ([Stage("trials", kind="trials")], [Stage("solve", kind="blind solve")]):
        with pytest.raises(Refused, match="at least one review"):
            office.use(*stages)
    with pytest.raises(Refused, match="no witness"), workspace.write() as tx:
        move(tx, "Goldsmith", "advanced", task_row(tx, ref()), "approved")
    assert office.seen().stage == "peer"


def test_someone_alone_sits_the_line_up_too_and_is_not_blind_to_their_own_task(workspace):
    alone = Office(workspace, team={}, stages=[Stage("peer")])
    alone.submit(who=SOLO, read=False)
    with pytest.raises(Refused, match="without a witness"):
        alone.decide(SOLO, "approve")
    assert alone.approve(SOLO).stage == "approved" and witness(alone)[1:] == ("person", False)


@pytest.mark.parametrize(("pick", "code"), [(None, "reading-"), (NONE, "reading-doubt"), (SEVERAL, "reading-doubt")])
def test_another_pick_is_a_question_that_a_person_settles(office, workspace, golden_shown, pick, code):
    office.submit(read=False)
    assert not pick_wrongly(office, "rex", pick).matches
    [question] = [f for f in office.screen("rex").standing.questions if f.code.startswith(code)]
    assert witness(office) == ("undecided", None, False) and {"golden", "rival"} <= question.evidence.keys()
    with pytest.raises(Refused, match="Answer every question"):
        office.decide("rex", "approve")
    with pytest.raises(Refused, match="nothing to overrule"):
        reviews.overrule(workspace, "lea", office.seen(), question.key, "Rex is wrong.")
    with pytest.raises(Refused, match="yourself first"):
        reviews.answer(workspace, "ria", office.seen(), question.key, "Rex is wrong.")
    assert office.approve("rex").stage == "expert" and witness(office)[1:] == ("person", False)
    # The next reviewer can still read it blind, and is asked to.
    assert office.screen("ria").blind and office.approve("ria").witness_is_blind


def test_a_pick_from_a_set_without_the_golden_outcome_is_no_witness(office, workspace):
    office.submit(read=False)
    right_pick(workspace, "rex", ref())
    with workspace.write() as tx:
        stored = line_ups.line_up_of(tx, task_row(tx, ref()), "rex")
        golden, last = stored.line_up["golden"], stored.line_up["sets"][-1]
        without = {**last, "outcomes": [one for place, one in enumerate(last["outcomes"]) if place != golden]}
        stored.line_up = {**stored.line_up, "sets": [without, last]}
    result = line_ups.pick(workspace, "rex", office.seen(), 0, 0)
    assert (result.matches, result.golden_was_left_out, witness(office)[1]) == (False, True, None)


def test_someone_who_returns_a_task_is_not_its_witness(office, workspace):
    office.submit(read=False)
    pass_line_up(workspace, "rex", ref())
    assert office.decide("rex", "return").only_unread


def test_a_golden_path_needs_only_a_new_comparison_and_a_prompt_a_new_reading(office, workspace):
    red, wrong = task(), task().model_copy(update={"golden": task(colour="blue").golden})
    drafts.save(workspace, "ana", wrong)
    give_reading(workspace, ref(), agreeing(red))
    assert "reading-differs" in codes(office, "ana")
    office.edit(red)
    assert witness(office) == ("valid", "model", True)
    drafts.rename(workspace, "ana", ref(), "u")
    assert witness(office, "u") == ("valid", "model", True)
    office.edit(task("u", more="Hang up before you confirm."))
    assert witness(office, "u") == ("undecided", None, False)


def test_a_reading_lapses_with_a_record_that_it_rests_on(office, workspace, tmp_path):
    office.approved(task("looks", prompt={"request": "Paint lamp L100 red."}))
    office.approved(task("other", lamp="L200"))
    # The end state stays the same, so only the witness notices.
    changed = edited_lamps(tmp_path, "db.json", '"colour": "white"', '"colour": "blue"')
    [moved] = impact.impact(workspace, changed).moved
    assert moved.ref.id == "looks" and "lamps/L100 has changed" in moved.reasons[0]
    impact.adopt(workspace, changed)
    assert (office.seen("looks").stage, office.seen("looks").only_unread) == ("peer", True)
    assert (office.seen("other").stage, office.seen("other").witness) == ("approved", "model")


def test_a_reading_that_differs_reopens_an_approved_task_but_not_one_in_review(office, workspace):
    office.submit()
    office.approve("rex")
    assert give_reading(workspace, ref(), reader="model:two").stage == "expert"
    office.approve("ria")
    assert give_reading(workspace, ref(), agreeing(task(colour="blue"), "model:three")).stage == "peer"


def test_a_lead_requires_several_readers_and_approved_tasks_stay(office, workspace):
    office.approved(task("before"))
    office.submit()
    with pytest.raises(Refused, match="lead role"):
        settings.change(workspace, "rex", "lamps", ReadingSettings(readers=2))
    settings.change(workspace, "lea", "lamps", ReadingSettings(readers=2))
    assert witness(office) == ("undecided", None, False)
    assert give_reading(workspace, ref(), reader="model:two").witness == "model"
    assert [entry.task.id for entry in releases.release(workspace, "lea", "p").pack.entries] == ["before"]
    assert reviews.reopen(workspace, "lea", ref("before"), "Again.").witness is None


def test_readings_travel_through_files_backups_and_packs(office, workspace, new_workspace, tmp_path):
    six_keys = ReadingIndex([agreeing(task())])
    for new in (1, 0):
        [imported] = importing.import_tasks(workspace, OPERATOR, [task()], "a.yaml", readings_of=six_keys.of)
        assert imported.readings == new and witness(office) == ("valid", "model", True)
    office.resubmit(read=False)
    office.approve("rex"), office.approve("ria")
    export = task_files.tasks_to_export(workspace, "ana", search.EVERY_TASK)
    pack = releases.release(workspace, "lea", "p").pack
    backups.back_up(workspace, tmp_path / "backup")
    assert pack.entries[0].report.witness == "model" and export.readings[0].read

    from_file, from_pack, restored = (Office(new_workspace()) for _ in range(3))
    importing.import_tasks(from_file.workspace, "ana", export.tasks, readings_of=ReadingIndex(export.readings).of)
    deliveries.import_pack(from_pack.workspace, "lea", pack)
    backups.restore(restored.workspace, tmp_path / "backup")
    assert {witness(other) for other in (from_file, from_pack, restored)} == {("valid", "model", True)}


def test_an_imported_reading_is_of_the_revision_that_it_came_with(office, workspace):
    importing.import_tasks(workspace, OPERATOR, [task()], readings_of=ReadingIndex([agreeing(task())]).of)
    office.edit(task(more="Hang up before you confirm."))
    assert witness(office) == ("undecided", None, False)
