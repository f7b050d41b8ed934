import shutil

from review_queue import OPERATOR
from review_queue.background import jobs
from review_queue.tasks import search, starter, undoing


def test_the_first_page_is_there_before_the_worker_comes_and_makes_one_import_with_the_rest(workspace, tmp_path):
    starter.add_first_page(workspace)
    assert search.find(workspace).total == 0  # Nobody has asked for them.
    starter.start(workspace)
    starter.add_first_page(workspace)
    first_page = [task.ref for task in search.find(workspace, limit=20).items]
    assert len(first_page) == 20

    for name in ("airline", "examples"):
        shutil.copytree(starter.STARTER_FOLDER / name, tmp_path / "some" / name)
    [job] = jobs.recent(workspace)
    assert starter.add_starter_tasks(workspace, tmp_path / "some", job=job) > 0
    assert [task.ref for task in search.find(workspace, limit=20).items] == first_page
    assert [one.tasks for one in undoing.imports(workspace, OPERATOR)] == [search.find(workspace).total]
