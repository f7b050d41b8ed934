"""The top of the review screen: which task this is, who has it, and putting it back."""

from html import escape
from urllib.parse import urljoin

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from goldsmith.pages.parts.review.flags import flag_button
from goldsmith.pages.parts.task.tasks import address_of, blind_name, stage_tag
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, tag, text, verdict_tag
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import address, go, link
from review_queue import OPERATOR
from review_queue.review import claims, review_screen, reviews
from review_queue.tasks import drafts
from review_queue.tasks.summaries import APPROVED, REJECTED


def show(reviewing: Reviewing) -> DeltaGenerator:
    """Returns a place in the header for one more control."""
    screen, summary = reviewing.screen, reviewing.screen.summary
    # A title often says how the task should end.
    title = summary.title or summary.id
    if screen.blind:
        title = "Solve this task yourself" if screen.blind_solve else "Read this task blind"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="gs-review-header"):
        st.html(html(title, "title") + f'<div class="gs-line">{_standing(reviewing)}</div>')
        spare = st.container(width="content")
        with errors_shown():
            _holding(reviewing)
        involved = [*(reviewing.report.clauses if reviewing.report else ()), *(s.tool for s in screen.task.golden)]
        flag_button(reviewing.subject.domain, summary.ref, () if screen.blind else involved)
        with st.popover("More", type="tertiary", key=f"{reviewing.key}:more"), errors_shown():
            _more(reviewing)
    return spare


def _standing(reviewing: Reviewing) -> str:
    screen, summary = reviewing.screen, reviewing.screen.summary
    tags = [stage_tag(summary), "" if screen.blind else verdict_tag(summary.verdict, summary.only_unread)]
    if summary.disputed:
        tags.append(tag("Reviewers disagree", "warn"))
    if summary.faulty_on_purpose:
        tags.append(tag("Faulty on purpose"))
    facts = [summary.domain, blind_name(summary.ref) if screen.blind else summary.id]
    if not reviewing.person.solo and summary.author != OPERATOR:
        facts.append(f"by {summary.author}")
    if summary.drafted_by == "model":
        facts.append("model-drafted")
    if summary.round > 1:
        facts.append(f"submission {summary.round}")
    if has_it := summary.holder or summary.assignee:
        facts.append("you have it" if has_it == reviewing.who else f"{has_it} has it")
    return f"{''.join(tags)}<span>{escape(' · '.join(facts))}</span>"


def _holding(reviewing: Reviewing) -> None:
    workspace, who, summary, key = session.workspace(), reviewing.who, reviewing.screen.summary, reviewing.key
    has_it = summary.holder or summary.assignee
    if not reviewing.screen.why_not:
        hint = "Keep others from reviewing it while you do"
        if not (summary.holder or reviewing.person.solo) and st.button("Take it", type="tertiary", help=hint):
            claims.claim(workspace, who, summary.ref)
            st.rerun()
        hint = "Put it back, and don't offer it to me again until it is resubmitted"
        if st.button("Skip", key=f"{key}:skip", type="tertiary", shortcut="S", help=hint):
            claims.skip(workspace, who, summary.ref)
            reviewing.move_on("Skipped.")
    may_release = has_it == who or (has_it and reviewing.person.can("lead", summary.domain))
    if may_release and st.button("Release", key=f"{key}:release", type="tertiary", help="Put it back for anyone"):
        claims.release(workspace, who, summary.ref)
        notify("The task is back in the queue.")
        go("queue")


def _more(reviewing: Reviewing) -> None:
    person, summary = reviewing.person, reviewing.screen.summary
    names = address_of(summary.ref, reviewing.screen.blind)
    is_hidden = review_screen.solution_is_hidden(session.workspace(), person.name, summary.ref)
    if not is_hidden:
        link("history", "History", **names)
        if person.can("author", summary.domain):
            link("editor", "Open in the editor", **names)
    text("A link to this task", "muted")
    here = st.context.url
    st.code(urljoin(here if isinstance(here, str) else "", address("review", **names)), language=None, width=340)
    if not person.can("lead", summary.domain):
        return
    if is_hidden:
        text("If you look, you can no longer judge it blind, and the record will say so.", "muted")
        if st.button("Show me the whole task"):
            review_screen.give_up_blindness(session.workspace(), person.name, summary.ref)
            if review_screen.open_review(session.workspace(), person.name, summary.ref).blind:
                go("editor", **summary.ref._asdict())  # This screen still opens with the line-up for them.
            st.rerun()
    if summary.stage == REJECTED and st.button("Make it a draft again"):
        drafts.revive(session.workspace(), person.name, summary.ref)
        st.rerun()
    if summary.in_review or summary.stage == APPROVED:
        with st.form("reopen", border=False, clear_on_submit=True):
            reason = st.text_input("Why should it go through every stage again?")
            text("It loses the approvals that it has, and that can't be undone.", "muted")
            if st.form_submit_button("Reopen"):
                reviews.reopen(session.workspace(), person.name, summary.ref, reason)
                notify("Its review starts again.")
                st.rerun()
