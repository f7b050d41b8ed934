import pytest

from review_queue import SOLO, Refused, TaskRef
from review_queue.background import worker
from review_queue.packs import deliveries, releases
from review_queue.tasks import bulk
from review_queue.tasks.search import Filter
from support.packs.samples import with_phones
from support.pages.app import checked, click, open_page, widget, words
from support.pages.team import form_team


def test_only_a_lead_builds_or_imports_and_a_reviewer_reports_faults(workspace):
    with_phones(workspace)
    pack = releases.release(workspace, SOLO, "calls").pack
    form_team(workspace)
    assert "Approved: 4 of 5 tasks" in words(open_page("packs", as_="lea"))
    reviewer = open_page("packs", as_="ben", domain="phones", id="upgrade")
    assert [tab.label for tab in reviewer.tabs] == ["Report a fault"]
    assert "Packs that hold it Pack Revision calls 1.0.0" in words(reviewer)
    for attempt in (
        lambda: releases.release(workspace, "ben", "other"),
        lambda: releases.start_release(workspace, "ben", "other"),
        lambda: deliveries.import_pack(workspace, "ben", pack),
        lambda: deliveries.report_fault(workspace, "ana", TaskRef("phones", "upgrade"), "It is unclear."),
    ):
        with pytest.raises(Refused, match="role"):
            attempt()


def test_the_next_version_keeps_its_scope_and_is_shown_before_it_is_released(workspace):
    with_phones(workspace)
    bulk.tag(workspace, SOLO, TaskRef("phones", "upgrade"), "easy")
    releases.release(workspace, SOLO, "calls", wanted=Filter(domain="phones", tag="easy"))
    app = open_page("packs")
    checked(widget(app.text_input, "Pack name").input("calls").run())
    assert [widget(app.selectbox, label).value for label in ("Domain", "Tag")] == ["phones", "easy"]
    assert [button.label for button in app.button] == ["Preview the pack"]
    assert "nothing to release" in words(click(app, "Preview the pack"))
    bulk.tag(workspace, SOLO, TaskRef("phones", "refusal"), "easy")
    assert "calls 1.1.0 would hold 2 tasks of phones." in words(click(checked(app.run()), "Preview the pack"))
    assert len(releases.releases(workspace)) == 1
    checked(widget(app.selectbox, "Tag").set_value(None).run())
    assert "The last version held the tasks of phones with the tag easy." in words(app)
    assert [button.label for button in app.button] == ["Preview the pack"]
    checked(widget(app.selectbox, "Tag").set_value("easy").run())
    click(click(app, "Preview the pack"), "Release the pack")
    worker.drain(workspace)
    assert [(release.version, release.tasks) for release in releases.releases(workspace)] == [
        ("1.1.0", 2),
        ("1.0.0", 1),
    ]
