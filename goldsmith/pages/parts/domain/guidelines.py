"""A domain's guidelines, beside the work."""

import streamlit as st

from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import html, moment, text
from goldsmith.pages.shell import session
from review_queue.domains import guidelines

_MOST_VERSIONS = 10


def show_guidelines(domain: str) -> None:
    versions = guidelines.versions(session.workspace(), domain, _MOST_VERSIONS)
    if not versions:
        text("This domain has no guidelines yet. A lead can write them.", "muted")
        return
    blocks: list[str] = []
    for version in versions:
        about = f"Version {version.version}, by {version.who}, {moment(version.at)}"
        note = html(version.note, "muted") if version.note else ""
        body = f'{note}<div class="gs-block">{html(version.body)}</div>'
        block = folded(about, body) if blocks else html(about, "muted") + body
        blocks.append(f'<div class="gs-block">{block}</div>')
    st.html("".join(blocks))
