import pytest

from basics.errors import GoldsmithError
from review_queue import SOLO, TaskRef, Workspace
from review_queue.tasks import drafts, families
from support.authoring.shop import DATA
from task_format import read_tasks


def test_a_family_grows_without_repeating_an_id_or_a_customer(tmp_path):
    [task] = read_tasks(DATA / "banking" / "locked-out-by-fraud-team.yaml").tasks
    ref, added = TaskRef(task.domain, task.id), []
    with Workspace(tmp_path) as workspace:
        drafts.save(workspace, SOLO, task)
        for _ in range(2):
            found = list(families.propose(workspace, families.family_of(workspace, SOLO, ref), 2).tasks.values())
            families.add(workspace, SOLO, found)
            added += found
        assert [new.id.removeprefix(task.id) for new in added] == ["-01", "-02", "-03", "-04"]
        assert len({member.customer for member in (task, *added)}) == 5
        assert len({member.metadata.title for member in (task, *added)}) == 5
        with pytest.raises(GoldsmithError, match="nothing was added"):
            families.add(workspace, SOLO, [added[0].model_copy(update={"id": f"{task.id}-09"}), added[1]])
        assert len(families.family_of(workspace, SOLO, ref).relatives) == 4
