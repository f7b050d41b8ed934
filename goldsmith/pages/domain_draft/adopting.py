"""What a draft changes, what the domain check finds in it and which tasks it would move. A lead then decides."""

from functools import partial
from html import escape

import streamlit as st

from authoring.domain_edits.differences import Difference, differences
from basics.english.plurals import counted
from basics.errors import InputError
from domains.kit import Domain
from goldsmith.pages.domain_draft import catching_up
from goldsmith.pages.domain_draft.editing import as_last_drawn
from goldsmith.pages.parts.domain.differences import differences_html
from goldsmith.pages.parts.task.findings import finding_html, show_finding
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets import long_work
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, notify, table, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.domains import adopting, domain_drafts
from review_queue.domains.domain_drafts import Draft
from review_queue.domains.impact import Impact, Moved
from review_queue.review import review_screen

_MOST_LISTED = 100


def show(draft: Draft) -> None:
    """Draw the tab."""
    domain = draft.domain
    if draft.is_behind:
        catching_up.show(domain)
    left, right = st.columns(2, gap="large")
    with left:
        text("What it changes", "section")
        changes = _changes(draft)
        st.html(changes)
    with right:
        decision = st.container()
        impact, errors = None, 0
        # Until the draft has caught up, these would be about a version that can't be adopted.
        if not draft.is_behind:
            text("Tasks that would move", "section")
            moving = st.container()
            text("The domain check", "section")
            # The check runs first, as the tasks' progress bar would stand still until it had ended.
            errors = _findings(domain)
            with moving, errors_shown():
                impact = _impact(domain)
        with decision:
            _decide(draft, changes, impact, errors)


def _changes(draft: Draft) -> str:
    domain = draft.domain
    if draft.is_new and not draft.has_only_data:
        parts = {"clause": domain.policy.clauses, "tool": domain.tools, "rule": domain.rules}
        sizes = [counted(len(some), noun) for noun, some in parts.items()]
        sizes += [f"{counted(len(records), 'record')} in {name}" for name, records in domain.start.base.tables.items()]
        return differences_html([Difference("domain", domain.name, "added", after=", ".join(sizes))])
    try:
        return differences_html(differences(domain_drafts.started_from(session.workspace(), domain.name), domain))
    except InputError as error:
        return html(f"The version that it started from no longer loads. {error}")


def _impact(domain: Domain) -> Impact | None:
    workspace, key = session.workspace(), f"draft:{domain.name}:impact"
    tasks = adopting.task_count(workspace, domain.name)
    stamp = adopting.tasks_stamp(workspace, domain.name)
    # Among many tasks that others are working on, starting again at each change would never finish.
    if tasks <= long_work.AT_ONCE or not long_work.started(key, (domain.version, st.session_state.get(f"{key}:stamp"))):
        st.session_state[f"{key}:stamp"] = stamp
    about = (domain.version, st.session_state[f"{key}:stamp"])
    if not long_work.started(key, about):
        long_work.start(key, about, "Checking the tasks", tasks, partial(adopting.tasks_moved, workspace, domain))
    impact: Impact | None = long_work.result(key, about)
    if impact and about != (domain.version, stamp):
        st.button("Tasks have changed since: look again", on_click=st.session_state.pop, args=(key, None))
    if impact is None:
        return None
    text(_outcome(impact) if tasks else "The domain has no tasks yet.")
    if impact.moved:
        listed = sorted(impact.moved, key=lambda one: not one.reopens)[:_MOST_LISTED]
        st.html(f'<div class="gs-tall">{table(map(_row, listed), ("Task", "Stage", "What moves", ""), "list")}</div>')
    if len(impact.moved) > _MOST_LISTED:
        text(f"These are the first {_MOST_LISTED}.", "muted")
    return impact


def _outcome(impact: Impact) -> str:
    again = sum(one.reopens for one in impact.moved)
    moved = f"It would move {len(impact.moved):,} of {counted(len(impact.moved) + impact.unmoved, 'task')}."
    return f"{moved} To be reviewed again: {again:,}. Keeping their reviews: {impact.carried:,}."


def _row(one: Moved) -> tuple[str, ...]:
    review = tag("New review", "warn") if one.reopens else ""
    if review_screen.solution_is_hidden(session.workspace(), session.who(), one.ref):
        return "A task to solve blind", escape(one.stage), "", review
    return escape(one.ref.id), escape(one.stage), escape(" ".join(one.reasons)), review


def _findings(domain: Domain) -> int:
    """Show the findings, and return how many are errors."""
    with st.spinner("Trying every tool on random calls"):
        report = adopting.findings(session.workspace(), domain)
    if not report.problems:
        st.success("It passes.")
    for finding in report.problems:
        show_finding(finding, domain)
    if notes := [finding for finding in report.findings if finding.severity == "note"]:
        blocks = "".join(f'<div class="gs-clause">{finding_html(note, domain)}</div>' for note in notes)
        st.html(folded(counted(len(notes), "note"), blocks))
    return sum(finding.severity == "error" for finding in report.problems)


def _decide(draft: Draft, changes: str, impact: Impact | None, errors: int) -> None:
    workspace, name = session.workspace(), draft.domain.name
    if not session.person().can("lead", name):
        text("A lead adopts the draft, or throws it away.", "muted")
        return
    # The buttons belong to one version of the draft, so a click never reaches an edit that the lead has not seen.
    version = draft.domain.version
    was_open = f"draft:{name}:note" in st.session_state
    if as_last_drawn(draft.domain, "adopting").version != version and was_open:
        st.warning(escaped(f"{draft.who} has edited the draft since you looked at it. This is how it now stands."))
    note = st.text_input("What changed, for the list of versions", key=f"draft:{name}:note")
    is_accepted = not errors or st.checkbox(f"Adopt it despite {counted(errors, 'error')} in the domain check")
    with st.container(horizontal=True):
        is_ready = impact is not None and is_accepted
        is_adopted = st.button("Adopt the draft", key=f"adopt:{version}", type="primary", disabled=not is_ready)
        with st.popover("Throw it away"):
            text("This can't be undone. Everyone loses these changes, unless you download the folder first:")
            st.html(f'<div class="gs-tall">{changes}</div>')
            is_thrown_away = st.button("Throw the draft away", key=f"throw-away:{version}")
    with errors_shown():
        if is_adopted:
            adopting.adopt(workspace, session.who(), name, version, note)
            notify(f"Adopted {name}.")
            go("domain", domain=name)
        if is_thrown_away:
            adopting.throw_away(workspace, session.who(), name, version)
            notify(f"Threw away the draft of {name}.")
            go("domain", domain=name)
