"""What a reviewer does in the browser. Each function takes a `Visitor`."""

import re

from review_queue import SOLO, Workspace
from support.pages.app import PASSWORD
from support.review_queue.office import right_pick


def sign_in(visitor, name, password=PASSWORD):
    visitor.fill("Name", name).fill("Password", password)
    return arriving(visitor, lambda: visitor.front.get_by_role("button", name="Sign in", exact=True).click())


def arriving(visitor, act):
    """After signing in the page loads again, with its cookie."""
    with visitor.page.expect_event("load"):
        act()
    visitor.page.get_by_role("link", name="Inbox").wait_for()
    return visitor.settle()


def press(visitor, label):
    """A button whose name ends with its shortcut."""
    visitor.front.or_(visitor.within("gs-decision")).get_by_role("button", name=re.compile(rf"^{label}\b")).last.click()
    return visitor.settle()


def send(visitor, label):
    """The button that closes a dialog."""
    press(visitor, label).page.get_by_role("dialog").wait_for(state="detached")
    return visitor.settle()


def pick_golden(visitor, folder, ref, who=SOLO):
    """Gives the right pick in each set of the line-up that is on the screen. Only the workspace knows which that is."""
    question = visitor.sees("Which outcome do the prompt").settle().page.get_by_text("Which outcome do the prompt")
    with Workspace(folder) as workspace:
        while question.count():
            pick = right_pick(workspace, who, ref)[1]
            visitor.page.evaluate("document.activeElement.blur()")
            visitor.page.keyboard.press("n" if pick == "none" else str(pick + 1))
            visitor.page.keyboard.press("Enter")
            visitor.sees("Here are others" if pick == "none" else "Same outcome").settle()
    return visitor


def approve(visitor, reason="The prompt settles it."):
    """Answers every question, ticks the checklist and approves."""
    # The button's key names the task and its stage, so this one is gone once the approval is in.
    classes = visitor.within("gs-decision").locator('[class*="-approve"]').get_attribute("class")
    button = visitor.page.locator("." + next(name for name in classes.split() if name.startswith("st-key-")))
    answers = visitor.page.get_by_placeholder("Why is the task right all the same?")
    while left := answers.count():
        answers.first.fill(reason)
        answers.first.press("Enter")
        answers.nth(left - 1).wait_for(state="detached")
        visitor.settle()
    for item in visitor.within("gs-checklist").get_by_role("button").filter(visible=True).all():
        item.click()
        visitor.settle()
    press(visitor, "Approve")
    button.wait_for(state="detached")
    return visitor.settle()


def send_back(visitor, comment):
    press(visitor, "Return").fill("What should the author change?", comment)
    return send(visitor, "Return it")
