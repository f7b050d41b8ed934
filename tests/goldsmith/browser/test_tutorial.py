"""The tutorial, walked in a browser: from a Word policy and a workbook to a released pack.

With GOLDSMITH_TUTORIAL_PICTURES set to a folder, this also takes the tutorial's pictures.
"""

import os
import re
import zipfile
from pathlib import Path

import pytest

from domains.kit import load_domain
from packs import read_pack
from review_queue import Workspace
from support.browser.forms import add_argument, fill_condition, set_field
from support.browser.generating import draw_sample, generate_batch, read_sample
from support.paths import ROOT
from validation.checking import check_task

pytestmark = pytest.mark.slow

POLICY_TEXT = ROOT / "authoring/new_domain/example/policy.txt"
STATUS_TOOLS = (
    ("cancel policy", "Cancel a policy.", "policies", "policy", ["cancelled"]),
    ("reinstate policy", "Make a policy active again.", "policies", "policy", "“active”"),
    ("withdraw claim", "Withdraw a claim.", "claims", "claim", ["withdrawn"]),
    ("appeal claim", "Ask for a claim to be decided again.", "claims", "claim", ["appealed"]),
)
READY_MADE_RULES = (
    ("get a clear yes", "The customer must say yes first"),
    ("caller's own policies", "Only the caller's own records"),
)
DAYS = "The number of days since"
CONDITIONS = (
    ("Only an active policy", "cancel policy", "The policy's status", "is", "“active”"),
    ("has run for 30 days", "cancel policy", (DAYS, "The policy's start date"), "is at least", 30),
    ("at most $1,000", "change excess", "The excess", "is at most", 1000),
    ("Only a lapsed policy", "reinstate policy", "The policy's status", "is", "“lapsed”"),
    ("within 60 days", "reinstate policy", (DAYS, "The policy's renewal date"), "is at most", 60),
    ("Only an open claim", "withdraw claim", "The claim's status", "is", "“open”"),
    ("Only a declined claim", "appeal claim", "The claim's status", "is", "“declined”"),
    ("within 90 days", "appeal claim", (DAYS, "The claim's “filed on”"), "is at most", 90),
)


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial") / "workspace"
    Workspace(folder).close()  # Made first, so that it gets no starter tasks.
    return folder


def picture(user, name, showing=None):
    if folder := os.environ.get("GOLDSMITH_TUTORIAL_PICTURES"):
        if showing:
            user.page.get_by_text(showing).first.evaluate("part => part.scrollIntoView({block: 'center'})")
        user.page.screenshot(path=Path(folder, f"tutorial-{name}.png"), style="[data-testid=stToast] {display: none}")


def download(user, label, folder):
    with user.page.expect_download() as started:
        user.click(label)
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def upload(user, label, file):
    uploader = user.page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.locator("input[type=file]").first.set_input_files(file)
    return user


def clause(user, words):
    return user.page.locator('[class*="st-key-clause-"]').filter(has_text=words)


def bring_it_in(user, folder):
    user.click("New domain")
    policy, workbook = download(user, "Its policy", folder), download(user, "Its workbook", folder)
    user.fill("Name", "Home insurance")
    user.page.get_by_test_id("stDateInput").get_by_role("spinbutton").first.click()
    user.page.keyboard.type("20250602")
    user.tick("New domain")
    upload(user, "Policy:", policy).sees("15 clauses").settle()
    upload(user, "Tables:", workbook).sees("customers: 6 records").settle()
    user.tick("policies: 10 records").choose("Type of policies cover", "One of a few values")
    picture(user, "tables", "The id of policies")
    user.tick("Replace personal details with made-up ones").tick("Grow a table with similar records")
    user.fill("Records in all", 60).sees("60 in customers").click("Start the draft")
    user.sees("Draft of Home insurance")


def tidy_the_clauses(user):
    user.click("Edit the clause", clause(user, "Never promise")).tick("Split").click("Split the clause")
    user.sees("of the 16 clauses")
    user.click("Edit the clause", clause(user, "within 90 days")).tick("Rename").fill("Id", "appeal.deadline")
    user.click("Rename the clause").sees("appeal.deadline")


def start_a_tool(user, name, description, table):
    user.click("Add a tool").fill("Tool's name", name).fill("What it is for, as the agent is told", description)
    add_argument(user, f"One of the {table}")


def save_the_tool(user, in_plain_words):
    user.tick("Words for it").fill("A call in plain words", in_plain_words).click("Save")


def make_the_tools(user):
    user.tab("Tools")
    for name, description, table, noun, status in STATUS_TOOLS:
        start_a_tool(user, name, description, table)
        set_field(user, f"The {noun}", "status", status).sees("In plain words")
        if name == "cancel policy":
            picture(user, "tool", "What it answers")
        save_the_tool(user, f"{name.split()[0].capitalize()} {{{noun}_id}}")
    start_a_tool(user, "change excess", "Change the excess of a policy.", "policies")
    add_argument(user, "An amount", "excess")
    set_field(user, "The policy", "excess", "The excess")
    save_the_tool(user, "Change the excess of {policy_id} to {excess}")


def make_the_rules(user):
    user.tab("Policy and rules")
    for words, kind in READY_MADE_RULES:
        user.click("Add a rule", clause(user, words)).choose("Kind of rule", kind).click("Save")
    for words, tool, *condition in CONDITIONS:
        user.click("Add a rule", clause(user, words)).choose("Tools", tool)
        fill_condition(user, *condition).sees("Forbidden").does_not_see("None among the")
        if "90" in words:
            picture(user, "rule", "When the rule applies")
        user.click("Save")
    user.sees("Rules check 11 of the 16 clauses")
    picture(user, "policy", "Only an active policy")


def generate_and_release(user, folder):
    draw_sample(generate_batch(user, "home-insurance", 50), 5).sees("Task 1 of 5")
    picture(user, "sample")
    read_sample(user, 5).click("Accept the batch").sees("This batch was accepted")
    user.follow("Packs").fill("Pack name", "home").click("Preview the pack").click("Release the pack")
    user.sees("Download the pack").settle()
    return read_pack(download(user, "Download the pack", folder))


def shorten_the_deadline(user):
    user.open("domain?name=home-insurance").click("Change this domain")
    revised = POLICY_TEXT.read_bytes().replace(b"90 days", b"45 days")
    user.tick("Take in a revised policy file")
    upload(user, "Revised policy", {"name": "revised.md", "mimeType": "text/markdown", "buffer": revised})
    user.sees("Clauses that stay as they are: 15.").settle().click("Take the revision")
    user.sees("The clause appeal.deadline names 45, but its rule works with 90.")
    picture(user, "drift", "They still agree")
    user.click("Edit the rule", clause(user, "appeal.deadline")).fill("Number", 45).click("Save")
    user.does_not_see("They still agree").tab("Check and adopt").sees(re.compile(r"would move [1-9]\d? of 50 tasks"))
    picture(user, "impact")


def test_a_policy_and_a_workbook_become_a_pack(visit, tmp_path):
    user = visit("domain")
    bring_it_in(user, tmp_path)
    tidy_the_clauses(user)
    make_the_tools(user)
    make_the_rules(user)
    user.tab("Check and adopt").sees("It passes.").click("Adopt the draft").sees("Change this domain")

    zipfile.ZipFile(download(user, "Download the folder", tmp_path)).extractall(tmp_path)
    domain = load_domain(tmp_path / "home-insurance")
    assert not [name for name in domain.files if name.endswith(".py")]
    assert b"Okafor" not in domain.files["db.json"]
    assert (len(domain.rules), sum(tool.kind == "write" for tool in domain.tools.values())) == (11, 5)

    pack = generate_and_release(user, tmp_path)
    assert len(pack.tasks) == 50
    assert {check_task(task, domain).verdict for task in pack.tasks[:5]} == {"valid"}
    shorten_the_deadline(user)
