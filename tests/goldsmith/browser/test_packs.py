import zipfile

import pytest

from packs import read_pack
from review_queue import Workspace
from support.packs.samples import built, shop_tasks, small_shop, with_phones


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs") / "workspace"
    with_phones(Workspace(folder)).close()
    return folder


def downloaded(lead, button):
    with lead.page.expect_download() as download:
        lead.page.get_by_role("button", name=button).click()
    return download.value.path()


def test_a_lead_builds_exports_takes_a_fault_and_builds_again(visit, tmp_path):
    lead = visit("packs").sees("Approved: 4 of 5 tasks")
    lead.click("Preview the pack").sees("A pack needs a name.")
    lead.fill("Pack name", "calls").fill("Licence", "CC BY 4.0").click("Preview the pack").sees("It is a draft.")
    lead.shot(tmp_path / "build.png")
    lead.click("Release the pack").sees("Download the pack").sees("Self-reviewed").settle()
    pack = read_pack(downloaded(lead, "Download the pack"))
    assert (pack.title, len(pack.tasks), pack.manifest.options.licence) == ("calls 1.0.0", 4, "CC BY 4.0")
    lead.click("Verify").sees("4 of 4 tasks replayed")
    lead.click("Export").sees("An agent that does nothing passes.")
    assert "calls-1.0.0-tau2/phones/tasks.json" in zipfile.ZipFile(downloaded(lead, "Download the export")).namelist()
    lead.shot(tmp_path / "released.png")

    lead.tab("Report a fault").choose("Task", "refusal").sees("calls 1.0.0")
    lead.fill("What is wrong", "It is <b>unclear</b>.").click("Report and return it").sees("stays out of new versions")
    lead.shot(tmp_path / "fault.png")
    lead.tab("Build").click("Preview the pack").sees("calls 2.0.0 would hold 3 tasks of phones.")
    lead.shot(tmp_path / "next.png").click("Release the pack").sees("3 tasks, built by").settle()
    lead.choose("Compare with", "1.0.0").sees("Scores are not comparable: 1 task withdrawn.")
    lead.does_not_see("Proposed version").tick("Changelog").sees("Withdrawn: phones/refusal").shot(tmp_path / "log.png")
    lead.choose("Pack", "1.0.0").sees("It is <b>unclear</b>.").tick("Data card").sees("Self-reviewed: 4 of 4")
    lead.shot(tmp_path / "card.png")


def test_a_pack_from_elsewhere_is_verified_and_imported(visit, tmp_path):
    shop, lead = small_shop(tmp_path, "tau2-retail"), visit("packs").tab("Check or import a file")
    content = built(shop_tasks(shop), shop).pack.content
    for sent, answer in ((content[:-50], "This is not a pack"), (content, "sample 1.0.0 is verified")):
        file = {"name": "sent.zip", "mimeType": "application/zip", "buffer": sent}
        lead.page.locator("input[type=file]").set_input_files(file)
        lead.sees(answer).settle()
    lead.sees("2 would be added").click("Import the pack").sees("Tasks: 2 added.")
    lead.shot(tmp_path / "import.png")
