"""What a lead does to generate a batch and review it by sample. Each function takes a `Visitor`."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from support.browser.reviewing import press, send

_FAULT = "Nobody would ask this."


def generate_batch(visitor, domain, count):
    """Generate tasks from the generator's page, wait for them, and open their batch."""
    visitor.open(f"generate?{urlencode({'domain': domain})}").fill("How many", count)
    # Not `click`, which waits for a quiet page: the progress bar keeps it busy.
    earlier = visitor.page.locator('[class*="st-key-gs-wrapping-batch-"]').count()
    visitor.front.get_by_role("button", name="Generate", exact=True).click()
    visitor.page.locator('[class*="st-key-gs-wrapping-batch-"]').nth(earlier).wait_for()
    return visitor.settle().follow("Open the batch")


def draw_sample(visitor, count):
    """Draw a sample of the batch that is open, once its tasks are checked."""
    visitor.sees("Tasks to read").settle()
    return visitor.fill("Tasks to read", count).click("Draw the sample")


def read_sample(visitor, count, faulty=0):
    """Find the first `faulty` tasks of the sample faulty, and the others right."""
    for number in range(1, count + 1):
        visitor.sees(f"Task {number} of {count}")
        if number <= faulty:
            # F opens the dialog. The Y of these words must not call the task right behind it.
            visitor.settle().page.keyboard.type(f"f{_FAULT}")
            expect(visitor.box("What is wrong?")).to_have_value(_FAULT)
            send(visitor, "Count it as faulty")
        else:
            press(visitor, "It is right")
    return visitor.sees("The sample has been read")


def review_by_sample(visitor, count):
    """Draw a sample of the batch that is open, find each task right, and accept the batch."""
    read_sample(draw_sample(visitor, count), count)
    return visitor.click("Accept the batch").sees("This batch was accepted")
