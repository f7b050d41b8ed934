import pytest

from review_queue import OPERATOR, Workspace
from review_queue.domains import catalog
from review_queue.tasks import importing
from support.browser.workbench import serving
from support.review_queue.office import edited_lamps, task

EDIT = "lamp = db.lamps.edit(lamp_id)"


@pytest.fixture(scope="module")
def url(workspace_folder):
    looping = f"while lamp_id == 'L200': __import__('time').sleep(0.05)\n    {EDIT}"
    with Workspace(workspace_folder) as workspace:
        catalog.adopt(workspace, edited_lamps(workspace_folder.parent, "tools.py", EDIT, looping))
        importing.import_tasks(workspace, OPERATOR, [task("loops", lamp="L200")])
    with serving(workspace_folder, env={"GOLDSMITH_TIME_LIMIT": "3"}, wait_for_starters=False) as address:
        yield address


@pytest.mark.slow
def test_a_task_whose_tool_loops_can_still_be_edited(visit):
    author = visit("editor?domain=lamps&id=loops").sees("still running after 3 s, in paint")
    author.tab("Golden path").sees("This step was not run")
    author.click("Edit", author.within("gs-steps").locator('[class*="st-key-step-"]').last)
    author.sees("could not finish checking this call")
