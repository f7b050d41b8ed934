"""What the checks left for people: questions to answer and findings to overrule; and what others have said."""

from html import escape

import streamlit as st

from authoring.wording import counted
from basics.findings import Finding
from goldsmith.pages.parts.review.feedback import review_html, show_feedback
from goldsmith.pages.parts.review.flags import flag_html
from goldsmith.pages.parts.review.threads import start_comment
from goldsmith.pages.parts.task.findings import finding_html, finding_line
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.task.whole_task import clauses_html, section
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, tag, text
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from review_queue import TaskSummary
from review_queue.review import reviews
from review_queue.review.standing import Answer, Standing
from review_queue.tasks.summaries import REJECTED, RETURNED
from validation.reports import Report

_CONFIRMED = "Goldsmith reads the prompt as I do."


def show(reviewing: Reviewing) -> None:
    screen, standing = reviewing.screen, reviewing.screen.standing
    if standing is None:
        text("This task is waiting for its checks.", "muted")
        return
    came_back = screen.summary.stage in (RETURNED, REJECTED)
    if came_back:
        show_feedback(screen.summary)
    said = [review_html(r) for r in screen.reviews if r.round == screen.summary.round and not came_back]
    if context := section("Why it was reopened", map(html, screen.moved)) + section("Reviews so far", said):
        st.html(context)
    unsettled = {finding.key: finding for finding in (*standing.errors, *standing.questions)}
    for finding in unsettled.values():
        _unsettled(reviewing, standing, finding)
    if not unsettled:
        st.html(_all_clear_html(standing.report))
    findings = {finding.key: finding for finding in standing.report.findings}
    answered = [_answer_html(findings[answer.finding], answer) for answer in standing.answers]
    notes = [finding_html(f, subject=reviewing.subject) for f in findings.values() if f.severity == "note"]
    rest = section("Answered", answered) + section("Flags that touch it", map(flag_html, screen.flags))
    rest += clauses_html(reviewing.subject, standing.report)
    rest += folded(f"Notes ({len(notes)})", "".join(f'<div class="gs-block">{n}</div>' for n in notes)) * bool(notes)
    if rest:
        st.html(rest)


def _all_clear_html(report: Report) -> str:
    if report.verdict != "valid":
        return f'<div class="gs-inset">{html("No question is left open.", "strong")}</div>'
    stopped = sum(attack.result == "failed" for attack in report.attacks)
    lines = [
        "The golden path replays, and breaks no rule.",
        f"Goldsmith tried {counted(report.searched.rivals, 'rival')}, and none is just as right."
        if report.searched.rivals
        else "The domain's choices leave it no rival.",
        *[f"The grader fails {counted(stopped, 'wrong agent')} that Goldsmith played."] * bool(stopped),
    ]
    left = html("Left for you: whether the words mean what the task takes them to mean.", "muted")
    found = html("The checks raise no question", "strong") + html("\n".join(lines))
    return f'<div class="gs-inset">{found}<div class="gs-block">{left}</div></div>'


def _answer_html(finding: Finding, answer: Answer) -> str:
    lead = tag("Overruled", "warn") if answer.overrules else tag("Answered", "good")
    by = f'<div class="gs-text">{lead} <b>{escape(answer.who)}</b>: {escape(answer.reason)}</div>'
    return finding_line(finding, "muted") + by


def _unsettled(reviewing: Reviewing, standing: Standing, finding: Finding) -> None:
    summary, key = reviewing.screen.summary, f"{reviewing.key}:{finding.key}"
    with st.container(border=True, gap="xsmall"), errors_shown():
        st.html(finding_html(finding, subject=reviewing.subject))
        if reviewing.deciding and finding.severity != "error":
            earlier = next((answer.reason for answer in standing.earlier if answer.finding == finding.key), "")
            start = earlier or (_CONFIRMED if finding.severity == "confirm" else "")
            label = "Why is the task right all the same?"
            with st.form(f"{key}:answer", border=False), st.container(horizontal=True, wrap=False):
                reason = st.text_input(
                    label, start, key=f"{key}:reason", placeholder=label, label_visibility="collapsed"
                )
                answered = st.form_submit_button("Confirm" if finding.severity == "confirm" else "Answer")
            if answered:
                reviews.answer(session.workspace(), reviewing.who, summary, finding.key, reason)
                st.rerun()
        with st.container(horizontal=True, key=keyed("gs-tools", key)):
            if reviewing.deciding and st.button(
                "It needs fixing", key=f"{key}:fix", type="tertiary", icon=":material/edit:"
            ):
                start_comment(reviewing.subject, summary, finding)
            may_overrule = reviewing.can_overrule and standing.report.replays
            if may_overrule and st.button("Overrule", key=f"{key}:overrule", type="tertiary", icon=":material/gavel:"):
                _overrule(summary, finding)


@st.dialog("Overrule this finding", width="medium")
def _overrule(summary: TaskSummary, finding: Finding) -> None:
    st.html(finding_html(finding))
    reason = st.text_area("Why is the finding wrong?")
    text("Packs keep your reason with the task, and the rule is flagged so that it gets corrected.", "muted")
    if st.button("Overrule it", type="primary", shortcut="Ctrl+Enter"):
        with errors_shown():
            after = reviews.overrule(session.workspace(), session.who(), summary, finding.key, reason)
            notify("Overruled." + f" The task is now in {after.stage}." * (after.in_review and not summary.in_review))
            st.rerun()
