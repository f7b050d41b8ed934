"""Long work shows a bar, and leaves the page free."""

import pytest

from goldsmith.pages.parts.widgets.long_work import AT_ONCE
from review_queue import Workspace
from support.browser.workbench import Visitor, serving
from support.packs.samples import built, shop_tasks, small_shop


def test_a_new_workspace_opens_before_its_starter_tasks_are_in(browser, tmp_path):
    with serving(tmp_path / "new", wait_for_starters=False) as url:
        visitor = Visitor(browser, url).open().sees("1. Look at a task").shot(tmp_path / "first.png")
        visitor.sees("telecom: ").shot(tmp_path / "later.png").leave()


@pytest.mark.thorough
def test_a_large_pack_is_verified_imported_and_exported_beside_the_page(browser, tmp_path):
    Workspace(tmp_path / "workspace").close()
    shop = small_shop(tmp_path, "tau2-retail")
    tasks = [shop_tasks(shop)[0].model_copy(update={"id": f"t{n}"}) for n in range(AT_ONCE + 1)]
    file = {"name": "sent.zip", "mimeType": "application/zip", "buffer": built(tasks, shop).pack.content}
    with serving(tmp_path / "workspace") as url:
        lead = Visitor(browser, url).open("packs").tab("Check or import a file")
        lead.page.locator("input[type=file]").set_input_files(file)
        lead.sees("sample 1.0.0 is verified").settle()
        lead.click("Import the pack").shot(tmp_path / "importing.png").sees(f"Tasks: {len(tasks)} added.").settle()
        lead.tab("Released").click("Export").shot(tmp_path / "exporting.png").sees("Download the export").leave()
