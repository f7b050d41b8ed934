"""What the checks left for people: questions to answer and findings to overrule; and what others have said."""

from html import escape

import streamlit as st

from basics.english.plurals import counted
from basics.findings import Finding
from goldsmith.pages.parts.review.feedback import review_html, show_feedback
from goldsmith.pages.parts.review.flags import flag_html
from goldsmith.pages.parts.review.threads import start_comment
from goldsmith.pages.parts.task.findings import finding_html, finding_line
from goldsmith.pages.parts.task.offers import evidence_html
from goldsmith.pages.parts.task.readings import witness_words
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.task.whole_task import clauses_html, section
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, tag, text
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from review_queue import TaskSummary
from review_queue.review import reviews
from review_queue.review.standing import Answer, Standing, is_about_a_reading
from review_queue.tasks.summaries import REJECTED, RETURNED
from validation.readings import passes_checks
from validation.reports import Report

_WHY = "Why is the task right all the same?"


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
    if standing.questions and reviewing.deciding:
        text("An answer can't be changed, and packs keep it.", "muted")
    for finding in unsettled.values():
        _unsettled(reviewing, standing, finding)
    if not unsettled:
        st.html(_all_clear_html(standing.report))
    elif witness := witness_words(standing.report):
        text(witness, "muted")
    findings = {finding.key: finding for finding in standing.report.findings}
    answered = [_answer_html(findings[answer.finding], answer) for answer in standing.answers]
    notes = [finding_html(f, subject=reviewing.subject) for f in findings.values() if f.severity == "note"]
    rest = section("Answered", answered) + section("Flags that touch it", map(flag_html, screen.flags))
    if settled := screen.settled_by_reading:
        by_person = standing.report.witness == "person"  # A line-up can't put every one of them to the test.
        lines = "".join(f'<div class="gs-block">{finding_line(finding)}</div>' for finding in settled)
        rest += folded(f"Asked by word matching, and settled by the reading ({len(settled)})", lines, open=by_person)
    rest += clauses_html(reviewing.subject, standing.report)
    if notes:
        rest += folded(f"Notes ({len(notes)})", "".join(f'<div class="gs-block">{note}</div>' for note in notes))
    if rest:
        st.html(rest)


def _all_clear_html(report: Report) -> str:
    witness = html(witness_words(report) or "It has no witness yet: nobody has read it blind and agreed.", "muted")
    if not passes_checks(report):
        return f'<div class="gs-inset">{html("No question is left open.", "strong")}{witness}</div>'
    stopped = sum(attack.result == "failed" for attack in report.attacks)
    lines = ["The golden path replays, and breaks no rule."]
    if report.searched.rivals:
        lines.append(f"Goldsmith tried {counted(report.searched.rivals, 'rival')}, and none is just as right.")
    else:
        lines.append("The domain's choices leave it no rival.")
    if stopped:
        lines.append(f"The grader fails {counted(stopped, 'wrong agent')} that Goldsmith played.")
    found = html("The checks raise no question", "strong") + html("\n".join(lines))
    return f'<div class="gs-inset">{found}<div class="gs-block">{witness}</div></div>'


def _answer_html(finding: Finding, answer: Answer) -> str:
    lead = tag("Overruled", "warn") if answer.overrules else tag("Answered", "good")
    by = f'<div class="gs-text">{lead} <b>{escape(answer.who)}</b>: {escape(answer.reason)}</div>'
    return finding_line(finding, "muted") + by


def _unsettled(reviewing: Reviewing, standing: Standing, finding: Finding) -> None:
    screen, key = reviewing.screen, f"{reviewing.key}:{finding.key}"
    with st.container(border=True, gap="xsmall"), errors_shown():
        st.html(finding_html(finding, subject=reviewing.subject) + evidence_html(reviewing.subject, finding))
        if reviewing.deciding and finding.severity != "error":
            _answer_form(reviewing, standing, finding, key)
        with st.container(horizontal=True, key=keyed("gs-tools", key)):
            if reviewing.deciding and st.button(
                "It needs fixing", key=f"{key}:fix", type="tertiary", icon=":material/edit:"
            ):
                start_comment(reviewing.subject, screen.summary, finding)
            may_overrule = not screen.why_not_overrule and not is_about_a_reading(finding)
            if may_overrule and st.button("Overrule", key=f"{key}:overrule", type="tertiary", icon=":material/gavel:"):
                _overrule(screen.summary, finding)
        if finding.severity == "error" and screen.why_not_overrule:
            text(screen.why_not_overrule, "muted")


def _answer_form(reviewing: Reviewing, standing: Standing, finding: Finding, key: str) -> None:
    """The box always starts empty: an answer that comes filled in gets sent unread."""
    for earlier in standing.earlier:
        if earlier.finding == finding.key:
            text(f"On an earlier submission, {earlier.who} answered: {earlier.reason}", "muted")
    with (
        st.form(f"{key}:answer", border=False),
        st.container(horizontal=True, wrap=False, key=keyed("gs-question", key)),
    ):
        reason = st.text_input(_WHY, key=f"{key}:reason", placeholder=_WHY, label_visibility="collapsed")
        answered = st.form_submit_button("Answer")
    if answered:
        reviews.answer(session.workspace(), reviewing.who, reviewing.screen.summary, finding.key, reason)
        st.rerun()


@st.dialog("Overrule this finding", width="medium")
def _overrule(summary: TaskSummary, finding: Finding) -> None:
    st.html(finding_html(finding))
    reason = st.text_area("Why is the finding wrong?", key=keyed("overrule:reason", finding.key))
    text("Packs keep your reason with the task, and the rule is flagged so that it gets corrected.", "muted")
    if st.button("Overrule it", type="primary", shortcut="Ctrl+Enter"):
        with errors_shown():
            after = reviews.overrule(session.workspace(), session.who(), summary, finding.key, reason)
            went_to_review = after.in_review and not summary.in_review
            notify(f"Overruled. The task is now in {after.stage}." if went_to_review else "Overruled.")
            st.rerun()
