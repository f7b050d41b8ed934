"""What makes reading cheap must never show what is stale, or someone else's."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import exists, func, union
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from review_queue import Missing, Person
from review_queue.tables import DomainRow, RevisionRow, TaskRow
from review_queue.tasks import drafts
from support.review_queue.office import ref, task
from support.review_queue.statements import statements

OUTSIDER = Person("olga", grants=frozenset({("lead", "retail")}))


def colour_of(workspace):
    return drafts.load(workspace, ref()).task.golden[1].arguments["colour"]


def test_shared_reads_look_a_task_up_once_and_see_the_threads_own_writes(office, workspace):
    drafts.save(workspace, "ana", task())
    with workspace.sharing_reads():
        with statements() as run:
            assert [colour_of(workspace) for _ in range(3)] == ["red"] * 3
        assert sum("FROM tasks" in statement for statement in run) == 1
        office.edit(task(colour="blue"))
        assert colour_of(workspace) == "blue"
        with workspace.read():
            office.edit(task(colour="green"))
        assert colour_of(workspace) == "green"


def test_anothers_write_is_seen_once_the_sharing_ends(office, workspace):
    drafts.save(workspace, "ana", task())
    with workspace.sharing_reads(), ThreadPoolExecutor() as other:
        assert colour_of(workspace) == "red"
        other.submit(office.edit, task(colour="blue")).result()
    assert colour_of(workspace) == "blue"
    assert workspace.engine.pool.checkedout() == 0


@pytest.mark.parametrize("block", ["sharing_reads", "write"])
def test_a_row_that_was_read_for_one_viewer_is_not_found_for_another(office, workspace, block):
    drafts.save(workspace, "ana", task())
    hers = workspace.as_seen_by(OUTSIDER)
    with getattr(workspace, block)():
        colour_of(workspace)
        with workspace.read() as tx:
            assert tx.get(DomainRow, "lamps")
        with hers.read() as tx:
            assert tx.get(DomainRow, "lamps") is None
        with pytest.raises(Missing):
            colour_of(hers)


def test_a_table_gains_its_condition_wherever_it_stands_in_a_query(office, workspace):
    drafts.save(workspace, "ana", task())
    other, revisions = aliased(TaskRow), select(RevisionRow.hash)
    queries = {
        "a column": select(TaskRow.name),
        "an alias": select(other),
        "a column of an alias": select(other.name),
        "a function": select(func.max(TaskRow.id)),
        "a count": select(func.nullif(func.count(), 0)).select_from(TaskRow),
        "a join": revisions.join(TaskRow),
        "a subquery": select(select(TaskRow).subquery().c.name),
        "a list": revisions.where(col(RevisionRow.hash).in_(select(TaskRow.revision))),
        "a test of existence": revisions.where(exists(select(TaskRow.id))),
        "a common table": select(select(TaskRow.name).cte().c.name),
        "a union": select(union(select(TaskRow.name), select(TaskRow.title)).subquery().c[0]),
    }
    for place, query in queries.items():
        with workspace.read() as tx:
            assert tx.exec(query).first() is not None, place
        with workspace.as_seen_by(OUTSIDER).read() as tx:
            assert tx.exec(query).first() is None, place
