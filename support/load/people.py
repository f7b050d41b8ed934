"""What an author and a reviewer click, over and over. The clicks are the same in today's code and the last release."""

import json
import subprocess
import sys
from collections.abc import Awaitable, Iterator
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from support.load.checkouts import Checkout
from support.load.tabs import Tab

PASSWORD = "correct horse battery"
CLICKS_IN_A_ROUND = {"author": 11, "reviewer": 5}
"""A reviewer makes one more for each question."""
EDITS = ("edit the prompt", "add the step", "delete a step")
"""These clicks change a task, so the background worker checks it afterwards."""
Click = tuple[str, Awaitable[None]]
"""A click has a name, and is made by awaiting it."""


def make_team(checkout: Checkout, workspace: Path, people: int) -> list[dict[str, str]]:
    """Fill a new workspace with that version's own code, and return its people."""
    script = Path(__file__).with_name("fill_workspace.py")
    process = checkout.start(script, workspace, people, PASSWORD, stdout=subprocess.PIPE)
    printed, _ = process.communicate()
    if process.returncode:
        sys.exit(f"The workspace for {checkout.name} could not be filled.")
    return json.loads(printed)


async def at_work(url: str, person: dict[str, str]) -> tuple[Tab, Iterator[Click]]:
    """Sign a person in and open their first task. Return their tab, and their clicks, which never end."""
    tab = Tab(url)
    await tab.connect()
    await tab.open("help")
    tab.type_in_form(tab.find("text_input", "Name"), person["name"])
    tab.type_in_form(tab.find("text_input", "Password"), PASSWORD)
    await tab.click(tab.find("button", "Sign in"))
    if person["role"] == "author":
        await tab.open("editor", urlencode({"domain": person["domain"], "id": person["draft"]}))
        return tab, _writing(tab)
    await tab.open("queue")
    await tab.click(tab.find("button", "Next task"))
    return tab, _reviewing(tab)


def _writing(tab: Tab) -> Iterator[Click]:
    def change_tab(name: str) -> Click:
        return "change a tab", tab.enter(tab.find("tab_container"), name)

    request = tab.find("text_area", "What the customer wants").proto.value
    for number in count(1):
        for words in (f"You have {number} minutes.", f"You have {number} minutes, and no more."):
            yield "edit the prompt", tab.enter(tab.find("text_area", "What the customer wants"), f"{request} {words}")
        yield change_tab("Golden path")
        yield "open a dialog", tab.click(tab.find("button", "Add a step"))
        yield "choose a tool", tab.enter(tab.find("selectbox", "Tool"), "Look-up: get user details")
        yield "add the step", tab.click(tab.find("button", "Add the step"))
        yield "look beside the form", tab.choose_segment("Beside the form", "Changes")
        yield "look beside the form", tab.choose_segment("Beside the form", "Checks")
        yield "delete a step", tab.click(tab.all("button", "Delete")[-1])
        yield change_tab("Requests")
        yield change_tab("Prompt")


def _reviewing(tab: Tab) -> Iterator[Click]:
    def answer_buttons():
        return [button for button in tab.all("button") if button.label in ("Answer", "Confirm")]

    while True:
        yield "look beside the task", tab.choose_segment("Beside the task", "Policy")
        yield "look beside the task", tab.choose_segment("Beside the task", "Checks")
        while answer_buttons():
            tab.type_in_form(tab.find("text_input", "Why is the task right"), "Every agent ends the same way.")
            yield "answer a question", tab.click(answer_buttons()[0])
        while unticked := [button for button in tab.all("button") if "check_box_outline_blank" in button.proto.icon]:
            yield "tick the checklist", tab.click(unticked[0])
        yield "approve, and open the next", tab.click(tab.find("button", "Approve"))
