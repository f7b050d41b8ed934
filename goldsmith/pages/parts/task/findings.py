"""A finding, the same wherever it is shown."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authoring.findings import place_words, spoken
from authoring.rivals import sides_of
from authoring.wording import value_words
from basics.findings import Finding
from domains.kit import Domain
from goldsmith.pages.parts.task.rivals import rivals_html
from goldsmith.pages.parts.task.steps import clause_html, folded
from goldsmith.pages.parts.widgets.text import Style, Tone, html, table, tag
from goldsmith.pages.shell.page import address
from review_queue.review.standing import is_about_a_reading
from validation.subject import Subject

SEVERITY_TAGS: dict[str, tuple[str, Tone]] = {
    "error": ("Error", "bad"),
    "question": ("Question", "warn"),
    "confirm": ("To confirm", "info"),
    "note": ("Note", "quiet"),
}


def finding_html(finding: Finding, domain: Domain | None = None, subject: Subject | None = None) -> str:
    """With `domain` it quotes the clause; with `subject` it also sets a rival beside the golden path."""
    domain = subject.domain if subject else domain
    finding = spoken(finding, subject) if subject else finding
    place, link = place_words(finding), _explanation(finding)
    parts = [
        f'<div class="gs-line">{tag(*SEVERITY_TAGS[finding.severity])}<span>{escape(place)}</span>{link}</div>',
        html(finding.message),
        html(finding.fix, "muted") if finding.fix else "",
        clause_html(domain, finding.clause) if domain and finding.clause else "",
    ]
    if subject and (sides := sides_of(subject, finding)):
        golden, other = sides
        if not is_about_a_reading(finding):
            parts.append(folded("Compare with the rival", rivals_html(subject, golden, other)))
        elif other.acts != golden.acts:
            parts.append(rivals_html(subject, golden, other, other="The reader"))
    if is_about_a_reading(finding) and "answers" in finding.evidence:
        told = [escape(value_words(finding.evidence[side])) for side in ("must_say", "answers")]
        parts.append(table([told], ("The task's must-say values", "The reader's answers"), "sides"))
    return f'<div class="gs-finding">{"".join(parts)}</div>'


def finding_line(finding: Finding, style: Style = "plain") -> str:
    """HTML of its message alone, for a list."""
    return f'<div class="gs-text gs-{style} gs-explained">{escape(finding.message)} {_explanation(finding)}</div>'


def show_finding(finding: Finding, domain: Domain | None = None, subject: Subject | None = None) -> DeltaGenerator:
    """Returns its card, for buttons."""
    card = st.container(border=True, gap="xsmall")
    card.html(finding_html(finding, domain, subject))
    return card


def _explanation(finding: Finding) -> str:
    return f'<a href="{escape(address("help", code=finding.code))}" target="_blank">What is this?</a>'
