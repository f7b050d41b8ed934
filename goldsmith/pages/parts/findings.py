"""A finding, the same wherever it is shown."""

from html import escape

import streamlit as st

from authoring.sandbox import Sandbox
from domains.kit import Call, Domain, Finding, Json, Remedy
from goldsmith.pages.parts.records import diff_html
from goldsmith.pages.parts.steps import clause_html, folded
from goldsmith.pages.parts.text import Tone, escaped, html, table, tag
from goldsmith.pages.shell.page import address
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
    place = "a fault of the domain, not of this task" if finding.of_domain else finding.place
    link = f'<a href="{escape(address("help", code=finding.code))}" target="_blank">What is this?</a>'
    parts = [
        f'<div class="gs-line">{tag(*SEVERITY_TAGS[finding.severity])}<span>{escape(place)}</span>{link}</div>',
        html(finding.message),
        html(finding.fix, "muted") if finding.fix else "",
        clause_html(domain, finding.clause) if domain and finding.clause else "",
    ]
    if subject and isinstance(rival := finding.evidence.get("rival"), dict):
        sides = [_side(subject, side) for side in (finding.evidence.get("golden") or {}, rival)]
        compared = table(zip(*sides, strict=True), ("Golden path", "Rival"), "sides")
        parts.append(folded("Compare with the rival", compared))
    return f'<div class="gs-finding">{"".join(parts)}</div>'


def show_finding(
    finding: Finding, domain: Domain | None = None, subject: Subject | None = None, remedies_key: str | None = None
) -> Remedy | None:
    """With `remedies_key`, which must be unique on the page, each remedy is a button. Returns the one just clicked."""
    clicked = None
    with st.container(border=True, gap="xsmall"):
        st.html(finding_html(finding, domain, subject))
        for number, remedy in enumerate(finding.remedies if remedies_key else ()):
            if st.button(escaped(remedy.label), key=f"{remedies_key}:{number}", icon=":material/check:", wrap=True):
                clicked = remedy
    return clicked


def _side(subject: Subject, side: Json) -> list[str]:
    calls = [Call(call["tool"], call["arguments"], call.get("actor", "agent")) for call in side.get("calls", ())]
    played = Sandbox.of(subject, enforce=False).after(calls)
    acts = [tried.words for tried in played.tried if subject.domain.kind_of(tried.call.tool) != "read"]
    start = subject.replay.start
    changed = {tuple(key.split("/", 1)): record for key, record in side.get("changes", {}).items()}
    return [
        html(side.get("label", ""), "strong"),
        "".join(f'<div class="gs-block">{html(words)}</div>' for words in acts) or html("No change is made.", "muted"),
        diff_html(subject.domain, start, start.with_records(changed)),
    ]
