"""A sheet goes in through the Import page, comes out again, is edited, and updates its tasks."""

import openpyxl
import pytest

from review_queue import TaskRef, Workspace
from review_queue.tasks import drafts, search

SHEET = """Tasks for March

Case;Story;What to do;Owner
lamp;You are Zoë. <b>Cancel</b> it.;cancel_pending_order(order_id=“#W1”, reason=“no longer needed”);Team A
kettle;Ask where the kettle is.;get_order_details(order_id="#W2");Team B
torn;Ask again.;get_order_details(order_id=;Team B
"""


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("import") / "workspace"
    Workspace(folder).close()
    return folder


def upload(visitor, file):
    visitor.page.locator("input[type=file]").set_input_files(file)
    return visitor.sees("What importing would do").settle()


def test_a_sheet_is_mapped_previewed_imported_exported_and_imported_again(visit, workspace_folder, tmp_path):
    (file := tmp_path / "march.csv").write_bytes(SHEET.encode("cp1252"))
    visitor = upload(visit("import-export"), file).sees("No column seems to hold the prompt")
    visitor.choose("Story", "What the customer wants").choose("What to do", "The golden steps")
    visitor.sees("names no domain").choose("Domain", "retail")
    visitor.sees("New: 2").sees("You are Zoë. <b>Cancel</b> it.").sees("row 6, column “What to do”")
    visitor.page.screenshot(path=tmp_path / "preview.png")
    with Workspace(workspace_folder) as workspace:
        assert search.find(workspace).total == 0
        visitor.click("Import 2 tasks").sees("2 new, 0 updated")

        visitor.open("import-export").tab("Export").click("Make the file")
        visitor.page.screenshot(path=tmp_path / "export.png")
        with visitor.page.expect_download() as download:
            visitor.page.get_by_role("button", name="Download 2 tasks").click()
        download.value.save_as(exported := tmp_path / "tasks.xlsx")
        book = openpyxl.load_workbook(exported)
        header = [cell.value for cell in book.active[1]]
        assert book.active.cell(3, header.index("Owner") + 1).value == "Team B"
        book.active.cell(3, header.index("request") + 1).value = "Ask when the kettle comes."
        book.save(exported)

        upload(visitor.tab("Import"), exported).sees("Updated: 1").sees("Unchanged: 1")
        visitor.page.screenshot(path=tmp_path / "again.png")
        visitor.click("Import 1 task").sees("0 new, 1 updated")
        assert search.find(workspace).total == 2
        assert drafts.load(workspace, TaskRef("retail", "kettle")).task.prompt.request == "Ask when the kettle comes."


def test_the_guessed_encoding_is_shown_and_can_be_overridden(visit, tmp_path):
    sheet = "id;domain;prompt;golden\nt;retail;You are Jiří Dvořák.;none\nu;retail;You are Zdeněk Černý.;none\n"
    (file := tmp_path / "czech.csv").write_bytes(sheet.encode("cp1250"))
    visitor = upload(visit("import-export"), file).sees("read as Central European").sees("You are Zdeněk Černý.")
    visitor.page.screenshot(path=tmp_path / "guessed.png")
    visitor.choose("Encoding", "Western European").sees("You are Zdenìk Èerný.")
