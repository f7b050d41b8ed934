"""Checking that a page can be read on a phone."""

from playwright.sync_api import expect

_PHONE = {"width": 390, "height": 844}
# Words are squeezed if they take three lines or more in a box that is narrower than a long word.
_FAULTS = """() => {
    const main = document.querySelector('[data-testid="stMain"]') ?? document.body, faults = [];
    const NARROW_PX = 100, LINE_PX = 24;
    for (const row of [main, ...main.querySelectorAll('[data-testid="stHorizontalBlock"]')]) {
        if (row.scrollWidth > row.clientWidth + 2) faults.push(`too wide: ${row.innerText.slice(0, 60)}`);
    }
    for (const words of main.querySelectorAll(".gs-text:not(td *)")) {
        const {width, height} = words.getBoundingClientRect();
        if (!words.checkVisibility()) continue;
        if (width < NARROW_PX && height > 2.5 * LINE_PX) faults.push(`squeezed: ${words.innerText.slice(0, 60)}`);
    }
    return faults;
}"""


def fits_a_phone(visitor):
    """Assert that at a phone's width nothing runs off the page and no words are squeezed. Return the visitor."""
    laptop = visitor.settle().page.viewport_size
    menu = visitor.page.get_by_test_id("stExpandSidebarButton")
    visitor.page.set_viewport_size(_PHONE)
    expect(menu).to_be_visible()
    assert visitor.settle().page.evaluate(_FAULTS) == []
    visitor.page.set_viewport_size(laptop)
    expect(menu).to_be_hidden()
    return visitor.settle()
