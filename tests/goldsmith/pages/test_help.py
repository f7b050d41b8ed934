import re

import pytest

from goldsmith.pages.parts.manual import ManualPage, manual
from support.pages.app import checked, click, open_page, widget, words


def body(app):
    return next(element.proto.body for element in app.get("html") if 'class="gs-manual"' in element.proto.body)


def test_it_opens_at_a_findings_code(workspace):
    assert re.findall(r'class="gs-target">([^<]+)', body(open_page("help", code="setup-fails"))) == ["setup-fails"]


@pytest.mark.parametrize(
    ("address", "message"), [({"code": "nope"}, "no entry for “nope”"), ({"page": "../README"}, "no such page")]
)
def test_a_link_to_nothing_gets_a_message(workspace, address, message):
    assert message in words(open_page("help", **address))


def test_pages_are_searched_and_opened(workspace):
    app = open_page("help")
    assert '<h1 id="your-first-task">' in body(app)
    checked(widget(app.text_input, "Search").input("setup-fails").run())
    assert len(app.button) < len(manual())
    assert '<h1 id="findings">' in body(click(app, "Findings"))


def test_links_stay_in_the_workbench_and_markup_stays_text():
    source = "[a](findings.md#no-prompt) [b](../app.py) <b>$1 and $2</b>\n\n| Code |\n|---|\n| `one`, `two` |"
    shown = ManualPage("sample", source).html(lambda page, anchor: f"help/{page}/{anchor}", "two")
    assert '<a href="help/findings/no-prompt">a</a> <a>b</a> &lt;b&gt;$1 and $2' in shown
    assert shown.count('<tr class="gs-target">') == 1
