import pytest

from review_queue import SOLO, Refused, TaskRef
from review_queue.packs import deliveries, releases
from support.packs.samples import with_phones
from support.pages.app import open_page, words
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
