from collections import namedtuple

import pytest

from review_queue import OPERATOR, Conflict, Refused
from review_queue.domains import flags, guidelines
from review_queue.people import qualification
from review_queue.review import checks, claims, review_screen
from review_queue.tasks import importing, search
from support.review_queue.office import ref, task

Mutant = namedtuple("Mutant", "task kind explanation")


def repaint(original, domain, kind, seed, for_people):
    if kind != "wrong colour":
        return None
    faulty = {"golden": task(colour="blue").golden, "metadata": task(metadata={"faulty_on_purpose": kind}).metadata}
    return Mutant(original.model_copy(update=faulty), kind, "It paints the lamp blue.")


def test_guidelines_have_versions_and_show_beside_the_work(office, workspace):
    with pytest.raises(Refused, match="lead role"):
        guidelines.publish(workspace, "rex", "lamps", "Mine.")
    guidelines.publish(workspace, "lea", "lamps", "Be brief.")
    with pytest.raises(Conflict):
        guidelines.publish(workspace, "lou", "lamps", "Be long.")
    guidelines.publish(workspace, "lou", "lamps", "Be clear.", base=1)
    office.submit()
    assert office.screen("rex").guidelines.body == "Be clear."
    assert [(g.version, g.who) for g in guidelines.versions(workspace, "lamps")] == [(2, "lou"), (1, "lea")]


def test_a_qualification_set_gates_reviewers(office, workspace, monkeypatch):
    for id in "abcd":
        office.submit(task(id, more=f"Your initial is {id}."))
    monkeypatch.setattr(qualification, "mutate", repaint)
    monkeypatch.setattr(qualification, "KINDS", ["never applies", "wrong colour"])
    arguments = (workspace, "lea", "lamps")
    with pytest.raises(Refused, match="too few"):
        qualification.draw(*arguments, size=6)
    sound, mutants = qualification.draw(*arguments, size=4)
    with pytest.raises(Refused, match="one answer to all"):
        qualification.publish(workspace, "lea", "lamps", sound, mutants, pass_mark=0.5)
    exam = qualification.publish(workspace, "lea", "lamps", sound, mutants)
    assert len({case.prompt.persona for case in exam.tasks}) == 4 and "wrong colour" not in repr(exam)
    assert search.find(workspace).total == 4
    assert claims.next_task(workspace, "rex") is None and claims.next_task(workspace, "lou")
    with pytest.raises(Refused, match="qualification set"):
        office.decide("rex", "approve", "b")

    right = [case.golden != task().golden for case in exam.tasks]
    failed = qualification.hand_in(workspace, "rex", exam.id, [True] * 4)
    assert (failed.score, failed.passed, failed.marked) == (0.5, False, ())
    with pytest.raises(Refused, match="minutes"):
        qualification.hand_in(workspace, "rex", exam.id, right)
    office.wait(hours=1)
    right = [case.golden != task().golden for case in qualification.exam(workspace, "lamps", "rex").tasks]
    assert all(marked.right for marked in qualification.hand_in(workspace, "rex", exam.id, right).marked)
    assert claims.next_task(workspace, "rex") and not claims.next_task(workspace, "ria")
    assert [len(qualification.attempts(workspace, who, "lamps")) for who in ("lea", "rex", "ria")] == [2, 2, 0]
    qualification.retire(workspace, "lea", "lamps")
    assert claims.next_task(workspace, "ria")


def test_a_mutant_never_enters_the_queue(office, workspace):
    importing.import_tasks(workspace, OPERATOR, [task(metadata={"faulty_on_purpose": "On purpose."})], submit=True)
    assert office.seen().stage == "draft"
    with pytest.raises(Refused, match="faulty on purpose"):
        office.resubmit()


def test_flags_show_beside_the_tasks_that_they_touch(office, workspace):
    office.submit(task("a", tests="tone.polite"))
    office.submit(task("b"))
    with pytest.raises(Refused, match="no tool"):
        flags.raise_flag(workspace, "ana", "lamps", "tool", "polish", "Hm.")
    clause = flags.raise_flag(workspace, "ana", "lamps", "clause", "tone.polite", "How polite?")
    flags.raise_flag(workspace, "rex", "lamps", "tool", "paint", "It drips.")
    flags.raise_flag(workspace, "rex", "lamps", "guideline", "Be brief.", "How brief?")
    found = flags.flags(workspace, "lamps").items
    assert [flag.touches for flag in found] == [0, 2, 1] and search.refs(workspace, found[2].touched) == [ref("a")]
    assert [len(office.screen("lea", id).flags) for id in "ab"] == [2, 1]
    with pytest.raises(Refused, match="lead role"):
        flags.resolve(workspace, "ana", clause, "Never mind.")
    flags.resolve(workspace, "lea", clause, "Reworded.")
    assert [flag.resolution for flag in flags.flags(workspace, resolved=True).items] == ["Reworded."]


def test_a_set_made_with_the_mutator_marks_just_its_mutants_as_faulty(office, workspace):
    originals = [task(id, more=f"Your initial is {id}.") for id in "abcdef"]
    importing.import_tasks(workspace, OPERATOR, originals)
    checks.run_waiting(workspace)
    sound, mutants = qualification.draw(workspace, "lea", "lamps", size=6, seed=1)
    assert len({mutant.kind for mutant in mutants}) == len(sound) == 3
    exam = qualification.publish(workspace, "lea", "lamps", sound, mutants)
    assert not any(mutant.explanation in repr(exam) or mutant.task.id in repr(exam) for mutant in mutants)
    altered = [(case.prompt, case.golden) not in [(one.prompt, one.golden) for one in originals] for case in exam.tasks]
    attempt = qualification.hand_in(workspace, "rex", exam.id, altered)
    assert attempt.score == 1
    assert {marked.explanation for marked in attempt.marked if marked.faulty} == {m.explanation for m in mutants}
    assert search.refs(workspace) == [ref(id) for id in "abcdef"]


def test_a_retake_has_other_tasks_and_no_original_can_be_found_before_passing(office, workspace):
    importing.import_tasks(workspace, OPERATOR, [task(id, more=f"Your sign is {id * 4}.") for id in "abcdefghi"])
    checks.run_waiting(workspace)
    first = qualification.draw(workspace, "lea", "lamps", size=4, seed=1)
    second = qualification.draw(workspace, "lea", "lamps", 4, 1, without=qualification.originals_of(first))
    exam = qualification.publish(workspace, "lea", "lamps", *first, retake=second)
    originals = {*qualification.originals_of(first), *qualification.originals_of(second)}

    def found_by(who):
        return {found.id for found in search.refs(workspace, search.Filter(text="your sign", blind_to=who))}

    assert len(originals) == 8 and found_by("rex") == set("abcdefghi") - originals and len(found_by("lea")) == 9
    assert all(office.screen("rex", id).blind for id in originals)

    assert not qualification.hand_in(workspace, "rex", exam.id, [True] * 4).passed
    retake = qualification.exam(workspace, "lamps", "rex")
    assert {case.prompt.persona for case in retake.tasks}.isdisjoint(case.prompt.persona for case in exam.tasks)
    office.wait(hours=1)
    sound = [(one.prompt, one.golden) for one in second[0]]
    attempt = qualification.hand_in(
        workspace, "rex", exam.id, [(c.prompt, c.golden) not in sound for c in retake.tasks]
    )
    assert attempt.score == 1 and len(attempt.marked) == 4 and len(found_by("rex")) == 9


def test_a_set_neither_shows_a_lead_a_blind_task_nor_leaves_its_sitters_blind_to_theirs(office, workspace):
    importing.import_tasks(workspace, OPERATOR, [task(id, more=f"Your sign is {id * 4}.") for id in "abcd"])
    checks.run_waiting(workspace)
    office.submit(task("in-review"), read=False)
    with pytest.raises(Refused, match="lamps has 4 tasks to draw from"):
        qualification.draw(workspace, "lea", "lamps", size=6)
    sound, mutants = qualification.draw(workspace, "lea", "lamps", size=4, seed=1)
    exam = qualification.publish(workspace, "lea", "lamps", sound, mutants)
    unaltered = [(one.prompt, one.golden) for one in sound]
    answers = [(case.prompt, case.golden) not in unaltered for case in exam.tasks]
    assert qualification.hand_in(workspace, "rex", exam.id, answers).passed
    for who in ("lou", "ria"):
        qualification.note_tried(workspace, who, exam.id)

    refs = [office.resubmit(id, OPERATOR, read=False).ref for id in "abcd"]
    hidden = {who: len(review_screen.hidden_among(workspace, who, refs)) for who in ("lea", "lou", "rex", "ria")}
    assert hidden == {"lea": 0, "lou": 0, "rex": 0, "ria": 4}
