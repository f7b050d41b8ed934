"""What a lead hands out, and what the bulk actions and the figures then say of it."""

from review_queue import OPERATOR
from review_queue.figures import coverage, dashboard
from review_queue.review import claims
from review_queue.tasks import assignments, bulk, drafts, search
from support.review_queue.office import ref, task
from task_format import Task


def filled(workspace):
    return [(row.outcome, row.tasks) for row in coverage.coverage(workspace, "lamps").itertuples() if row.tasks]


def test_an_assignment_has_one_draft_and_no_unfinished_draft_counts_as_coverage(office):
    workspace = office.workspace
    clause = coverage.coverage(workspace, "lamps")["clause"][0]
    id = coverage.assign(workspace, "lea", "lamps", clause, "refused", "benign", "ana")
    started = assignments.start(workspace, "ana", id)
    assert assignments.start(workspace, "ana", id) == started and search.find(workspace).total == 1
    drafts.save(workspace, "ana", Task(id="blank", domain="lamps", tests=clause))
    office.edit(task(started.id, tests=clause))
    assert filled(workspace) == []
    drafts.save(workspace, "ana", task(tests=clause))
    assert filled(workspace) == [("done", 1)]
    drafts.archive(workspace, "ana", started)
    assert assignments.start(workspace, "ana", id) != started


def test_a_bulk_action_counts_only_the_tasks_that_it_changed(office):
    workspace = office.workspace
    both = [office.submit(task(id)).ref for id in ("a", "b")]
    bulk.tag(workspace, "lea", ref("a"), "easy")
    claims.claim(workspace, "rex", ref("a"))
    for changed, action in (
        ("a", lambda one: bulk.untag(workspace, "lea", one, "easy")),
        ("a", lambda one: claims.release(workspace, "lea", one)),
    ):
        tally = bulk.each(both, action)
        assert (tally.done, len(tally.refused)) == ((ref(changed),), 1)
    bulk.tag(workspace, "lea", ref("a"), "hard")
    claims.assign(workspace, "lea", ref("a"), "rex")
    assert bulk.each(both, lambda one: bulk.tag(workspace, "lea", one, "hard")).done == (ref("b"),)
    assert bulk.each(both, lambda one: claims.assign(workspace, "lea", one, "rex")).done == (ref("b"),)


def test_the_command_line_is_no_author(office):
    for id, who in (("a", "ana"), ("b", OPERATOR)):
        assert office.submit(task(id, "L300"), who).stage == "returned"
    assert list(dashboard.first_pass_yield(office.workspace)["author"]) == ["ana"]
