"""A click does little work, by count, and a part that is drawn on its own never shows what is stale."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.review import reviewing
from goldsmith.pages.shell import session
from review_queue import OPERATOR, TaskRef
from review_queue.domains import catalog, flags
from review_queue.people import accounts, sign_in
from review_queue.review import checks, claims, threads
from review_queue.tasks import drafts
from support.pages.app import checked, click, open_page, widget, words
from support.pages.team import VAGUE, chess, form_team, submitted
from support.review_queue.statements import statements
from validation import crashes

REF = TaskRef("retail", "chess")
EDITING = keyed("editing", "ana", *REF)
FIRST_ITEM = "The golden path does"


@pytest.fixture
def checks_run():
    with patch.object(crashes, "check_task", wraps=crashes.check_task) as check_task:
        yield check_task


@pytest.fixture
def editor(workspace):
    form_team(workspace)
    drafts.save(workspace, "ana", chess())
    return open_page("editor", as_="ana", **REF._asdict())


@pytest.fixture
def review(workspace):
    form_team(workspace)
    submitted(workspace, chess())
    claims.claim(workspace, "ben", REF)
    return open_page("review", as_="ben", **REF._asdict())


def look_at(app, view):
    return checked(widget(app.get("button_group"), "Beside the").set_value(view).run())


def test_in_the_editor_only_an_edit_runs_a_check_and_it_leaves_none_to_the_worker(workspace, editor, checks_run):
    editor.session_state[f"{EDITING}:tab"] = "Golden path"
    with statements() as run:
        checked(editor.run())
    assert len(run) <= 13
    with statements() as run:
        look_at(editor, "Changes")
    assert len(run) <= 4
    editor = open_page("editor", as_="ana", **REF._asdict())
    assert checks_run.call_count == 0

    with statements() as run:
        checked(widget(editor.text_area, "What the customer wants").input(VAGUE).run())
    assert len(run) <= 50
    assert (checks_run.call_count, checks.waiting(workspace)) == (1, 0)
    assert editor.session_state[EDITING].report == crashes.check_safely(
        chess(VAGUE), catalog.domain(workspace, "retail")
    )


def test_a_tick_or_a_look_beside_the_task_asks_only_who_it_is_and_whether_the_task_has_changed(review):
    with statements() as run:
        click(review, FIRST_ITEM)
        look_at(review, "Policy")
    assert len(run) == 4


def test_a_part_shows_a_comment_or_a_flag_that_has_come_meanwhile(workspace, review):
    threads.start(workspace, "lea", drafts.load(workspace, REF).summary, "Is this right?")
    assert "Also see Comments: 1 open." in words(click(review, FIRST_ITEM))
    assert "There is news" in review.toast[0].value
    flags.raise_flag(workspace, "lea", "retail", "tool", "get_order_details", "It leaks.")
    assert "It leaks." in words(click(review, FIRST_ITEM))


def test_a_part_is_not_drawn_for_someone_who_has_lost_their_role(workspace, review):
    accounts.set_roles(workspace, OPERATOR, "ben", [("reviewer", "airline")])
    assert "chess set" not in words(look_at(review, "Records")) and review.error


def test_a_part_is_not_drawn_for_someone_who_has_signed_out(workspace, editor):
    sign_in.sign_out(workspace, editor.session_state[session.TOKEN])
    shown = words(look_at(editor, "Prompt"))
    assert "Sign in to Goldsmith" in shown and "chess set" not in shown


def test_a_click_in_a_part_renews_the_lease(workspace, review):
    later = datetime.now(UTC) + timedelta(minutes=20)
    with patch.object(reviewing, "datetime") as clock, patch.object(workspace, "clock", lambda: later):
        clock.now.return_value = later
        click(review, FIRST_ITEM)
    assert drafts.load(workspace, REF).summary.lease_ends == later + claims.LEASE


@pytest.mark.slow
def test_the_pages_load_without_the_heavy_libraries():
    script = (
        "import sys; from goldsmith.pages.shell import page, server; page.discovered();"
        "print({'altair', 'pandas', 'pyarrow', 'litellm', 'dask', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
