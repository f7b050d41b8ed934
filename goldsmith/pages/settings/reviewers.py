"""A domain's qualification set, and which of its reviewers have passed it."""

from functools import partial
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.widgets.lists import rows_csv, section
from goldsmith.pages.parts.widgets.text import Tone, table, tag, text
from goldsmith.pages.qualification import setting
from goldsmith.pages.shell import session
from review_queue.people import accounts, qualification

_HEADER = ("Reviewer", "Standing", "Attempts", "Best score")
_TONES: dict[str, Tone] = {"Passed": "good", "Not passed": "bad", "Not tried": "warn", "Lead, exempt": "quiet"}
_Row = tuple[str, str, int, float | None]


def show(domain: str) -> None:
    exam = qualification.exam(session.workspace(), domain)
    left, right = st.columns([3, 2], gap="large")
    with left:
        setting.show(domain, exam)
    with right:
        if exam and (rows := _standings(domain)):
            able = sum(standing in ("Passed", "Lead, exempt") for _, standing, *_ in rows)
            hint = f"{able} of {counted(len(rows), 'reviewer')} may review."
            section("Who has passed", hint, partial(rows_csv, _HEADER, rows))
            cells = (
                (escape(name), tag(standing, _TONES[standing]), str(tries), "" if best is None else f"{best:.0%}")
                for name, standing, tries, best in rows
            )
            st.html(table(cells, _HEADER, "list"))
        else:
            text("Once a set is published, this shows which of the domain's reviewers have passed it.", "muted")


def _standings(domain: str) -> list[_Row]:
    workspace, rows = session.workspace(), []
    attempts = qualification.attempts(workspace, session.who(), domain)
    for person in accounts.people(workspace, "reviewer", domain):
        own = [attempt for attempt in attempts if attempt.who == person.name]
        if person.can("lead", domain):
            standing = "Lead, exempt"
        elif any(attempt.passed for attempt in own):
            standing = "Passed"
        else:
            standing = "Not passed" if own else "Not tried"
        best = max((attempt.score for attempt in own), default=None)
        rows.append((person.name, standing, len(own), best))
    return rows
