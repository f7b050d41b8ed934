"""Reviewers' decisions, and why a task came back."""

from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.findings import finding_line
from goldsmith.pages.parts.widgets.text import Tone, html, moment, tag
from goldsmith.pages.shell import session
from review_queue import TaskSummary
from review_queue.review.review_screen import Review
from review_queue.tasks import inbox
from review_queue.tasks.inbox import Feedback

_DECISIONS: dict[str, tuple[str, Tone]] = {
    "approve": ("Approved", "good"),
    "return": ("Returned", "warn"),
    "reject": ("Rejected", "bad"),
}
_MOST_ERRORS = 3


def show_feedback(summary: TaskSummary) -> None:
    """Draws nothing unless the task stands returned or rejected."""
    if feedback := inbox.feedback(session.workspace(), session.who(), summary.ref):
        st.html(f'<div class="gs-inset">{feedback_html(feedback)}</div>')


def feedback_html(feedback: Feedback) -> str:
    """What each reviewer said against it, or the errors that the checks found."""
    blocks = [
        review_html(review) for review in feedback.reviews if review.decision != "approve" and not review.overturned
    ]
    if feedback.action not in ("returned", "rejected") or not blocks:
        by = "" if feedback.findings else f"by {feedback.who}, "
        line = _line(tag(feedback.action.capitalize(), "warn"), feedback.category, by + moment(feedback.at))
        blocks = [line + (html(feedback.comment) if feedback.comment else "")]
    errors = [finding for finding in feedback.findings if finding.severity == "error"]
    blocks += [finding_line(finding) for finding in errors[:_MOST_ERRORS]]
    rest = []
    if len(errors) > _MOST_ERRORS:
        rest.append(counted(len(errors) - _MOST_ERRORS, "more error"))
    if feedback.threads:
        rest.append(counted(len(feedback.threads), "open comment"))
    if edits := sum(bool(thread.suggestion) for thread in feedback.threads):
        rest.append(counted(edits, "suggested edit"))
    return "".join(blocks) + (html(" · ".join(rest), "muted") if rest else "")


def review_html(review: Review) -> str:
    about = f"by {review.who} at {review.stage}, {moment(review.at)}"
    if review.settles:
        about += ", to settle a disagreement"
    if review.overturned:
        about += " (overturned)"
    line = _line(tag(*_DECISIONS[review.decision]), review.category, about)
    return f'<div class="gs-block">{line}{html(review.comment) if review.comment else ""}</div>'


def _line(lead: str, category: str, about: str) -> str:
    return f'<div class="gs-line">{lead}{category and tag(category.capitalize())}<span>{escape(about)}</span></div>'
