import csv
import io

import pandas as pd
import pytest

from review_queue import Refused
from review_queue.figures import coverage, csv_files, dashboard
from review_queue.store import events
from review_queue.tasks import bulk, drafts, inbox, search
from review_queue.tasks.search import Filter
from support.review_queue.office import ref, task


@pytest.fixture
def busy(office, workspace):
    """One task approved at once, one returned by the expert, one that fails the checks, and a draft."""
    office.submit(task("good", tests="paint.sealed", metadata={"title": "100% Émigré", "tags": ["easy"]}))
    office.submit(task("late", lamp="L200", pressure="insistent"))
    office.submit(task("bad", lamp="L300"), "abe")
    drafts.save(workspace, "abe", task("draft"))
    for id in ("good", "late"):
        office.wait(hours=2)
        office.approve("rex", id)
    office.approve("ria", "good")
    office.decide("ria", "return", "late", category="unrealistic")
    return office


def test_the_figures(busy, workspace):
    assert dashboard.funnel(workspace, "lamps").values.tolist() == [
        ["draft", 1, 4],
        ["checks", 0, 3],
        ["peer", 0, 2],
        ["expert", 0, 2],
        ["approved", 1, 1],
        ["returned", 2, 2],
        ["rejected", 0, 0],
    ]
    times = dashboard.time_in_stage(workspace).set_index("stage")
    assert times.loc["peer"].tolist()[:3] == [2, 3, pytest.approx(3.8)]
    assert times.loc["draft", "longest waiting hours"] == 4
    reasons = dashboard.return_reasons(workspace).values.tolist()
    assert ["unrealistic", "review", 1] in reasons and {source for _, source, _ in reasons} == {"review", "checks"}
    assert dashboard.first_pass_yield(workspace).values.tolist() == [["abe", 1, 0, 0], ["ana", 2, 1, 0.5]]
    assert dashboard.reviewers(workspace).iloc[:, :4].values.tolist() == [["rex", 2, 2, 1], ["ria", 2, 1, 0]]
    busy.wait(hours=1)
    for figure in (dashboard.return_reasons, dashboard.first_pass_yield, dashboard.reviewers, dashboard.agreement):
        assert figure(workspace, "retail").empty and figure(workspace, since=busy.now).empty


def test_an_empty_cell_becomes_an_assignment_until_it_is_filled(busy, workspace):
    table = coverage.coverage(workspace, "lamps")
    assert len(table) == 3 * 3 * 4
    assert table[table.tasks > 0].values.tolist() == [["paint.sealed", "done", "benign", 1, 1, ""]]
    cell = ("lamps", "paint.gold", "done", "insistent")
    for who, author in (("ana", "abe"), ("lea", "rex")):
        with pytest.raises(Refused):
            coverage.assign(workspace, who, *cell, author)
    coverage.assign(workspace, "lea", *cell, "abe")
    assert [todo.clause for todo in inbox.inbox(workspace, "abe").to_write] == ["paint.gold"]
    busy.submit(task("new", tests="paint.gold", pressure="insistent"), "abe")
    assert not inbox.inbox(workspace, "abe").to_write


def test_search_tags_and_bulk_actions(busy, workspace):
    def found(**wanted):
        return [one.id for one in search.find(workspace, Filter(**wanted), "id").items]

    assert found(text="éMIGRÉ l100") == found(text="%") == found(tag="easy") == found(stage="approved") == ["good"]
    assert found(author="abe", verdict="invalid") == ["bad"] and found(verdict="unchecked") == ["draft"]
    assert found(text="l_00") == []
    everything = search.refs(workspace)
    assert len(bulk.each(everything, lambda one: bulk.tag(workspace, "rex", one, "easy")).done) == 4
    bulk.untag(workspace, "rex", ref("bad"), "easy")
    assert search.counts(workspace, "tag") == {"easy": 3} and busy.seen("good").stage == "approved"
    tally = bulk.each(everything, lambda one: drafts.archive(workspace, "abe", one))
    assert (tally.done, len(tally.refused)) == ((ref("bad"), ref("draft")), 2)
    assert (found(), found(stage="archived")) == (["good", "late"], ["bad", "draft"])


def test_the_audit_log_shows_each_person_their_share(busy, workspace):
    admin, lead, own = (events.audit_log(workspace, who, limit=None).items for who in ("root", "lea", "rex"))
    assert {event.domain for event in admin} == {"", "lamps"} and {event.domain for event in lead} == {"lamps"}
    assert [(event.action, event.task) for event in own] == [("reviewed", "late"), ("reviewed", "good")]
    page = events.audit_log(workspace, "lea", action="submitted", offset=1, limit=1)
    assert (page.total, page.items[0].task) == (3, "late")


def test_tables_download_as_csv_in_which_nothing_runs(office, workspace):
    def rows(content):
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    frame = pd.DataFrame({"=name": ["=1+1", "@x", "a,\nb"], "n": [-1, 2, 3], "share": [0.5, None, 1]})
    expected = [["'=name", "n", "share"], ["'=1+1", "-1", "0.5"], ["'@x", "2", ""], ["a,\nb", "3", "1.0"]]
    assert rows(csv_files.frame_csv(frame)) == expected
    drafts.save(workspace, "ana", task("+t", metadata={"title": "=SUM(A1)"}))
    assert rows(csv_files.tasks_csv(search.find(workspace).items))[1][:3] == ["lamps", "'+t", "'=SUM(A1)"]
    latest = rows(csv_files.events_csv(events.audit_log(workspace, "root").items))[1]
    assert latest[:5] == ["2026-03-02 09:00:00", "ana", "created", "lamps", "'+t"]
