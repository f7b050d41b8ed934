import pytest

from review_queue import Workspace
from support.browser.generating import draw_sample, generate_batch, read_sample


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generator") / "workspace"
    Workspace(folder).close()  # One that exists already gets no starter tasks.
    return folder


def test_a_lead_generates_a_batch_reviews_it_by_sample_and_the_card_says_so(visit, tmp_path):
    lead = generate_batch(visit(), "retail", 12).sees("12 drafts")
    lead.tab("What it covers").sees("The count was reached first").shot(tmp_path / "report.png")
    lead.tab("Review by sample").sees("Tasks to read").shot(tmp_path / "draw.png")
    draw_sample(lead, 3).shot(tmp_path / "reading.png")
    read_sample(lead, 3, faulty=1).sees("at most 9 of the 12 (75.0%)").shot(tmp_path / "decide.png")
    lead.click("Accept the batch").sees("11 approved").sees("1 returned")
    lead.follow("All batches").tick("Narrow it").shot(tmp_path / "generate.png")
    lead.open("packs").fill("Pack name", "generated").click("Preview the pack")
    lead.click("Release the pack").sees("Download the pack").settle()
    lead.tick("Data card").sees("Approved by sample: 11 of 11. No person reviewed 9 of those.")


def test_one_button_fills_an_empty_cell(visit, tmp_path):
    lead = visit("dashboard?domain=banking&view=Coverage")
    button = lead.page.locator('button[value^="Fill"][value$="refused, insistent"]').nth(3)
    cell = button.get_attribute("value").removeprefix("Fill ")
    button.click()
    lead.page.get_by_role("button", name=f"{cell}: 3 tasks, 0 approved").wait_for()
    lead.sees("Added 3 drafts").settle().shot(tmp_path / "grid.png")
