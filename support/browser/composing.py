"""What an author does in the composer. Each function takes a `Visitor`."""

# The count is kept in the tab's storage, so that it outlasts a change of page.
_COUNT_CLICKS = """addEventListener("pointerdown", () => {
    sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


def count_clicks(visitor):
    """Start to count the presses of the mouse, as the browser sees them."""
    visitor.context.add_init_script(_COUNT_CLICKS)
    visitor.page.evaluate(_COUNT_CLICKS)
    return visitor


def clicks(visitor):
    """Return the presses of the mouse since `count_clicks`."""
    return visitor.page.evaluate("Number(sessionStorage.clicks)")


def open_composer(visitor, domain):
    """Go from the list of tasks to the composer."""
    return visitor.click("Write a task").click("Compose", visitor.within(f"new-{domain}")).sees("Start from")


def choose_customer(visitor, words):
    """Search for a customer, and take the first who is found."""
    search = visitor.front.get_by_label("Search", exact=True)
    search.click()
    search.fill(words)
    return visitor.sees("1 customer found").settle().click("Use this customer")


def add_request(visitor, kind, verdict="Allowed"):
    """Narrow the offers to one kind of request, and add the first that has this verdict."""
    visitor.tick(kind)
    tag = visitor.page.locator(".gs-tag", has_text=verdict)
    return visitor.click("Add", visitor.page.locator('[class*="st-key-gs-offer-"]').filter(has=tag).first)
