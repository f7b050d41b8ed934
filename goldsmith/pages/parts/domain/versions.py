"""A domain's kept versions: comparing two, downloading one, and restoring one."""

from functools import partial
from html import escape

import streamlit as st

from authoring.domain_edits.differences import differences
from domains.kit import Domain
from goldsmith.pages.parts.domain.differences import differences_html
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, moment, table, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.domains import domain_drafts, versions


def download_button(domain: Domain, label: str = "Download the folder") -> None:
    """Draw the button that gives a domain's folder as a zip file."""
    hint = "Unpacked, it works on the command line, and can be kept in git."
    content = partial(versions.folder_zip, domain)
    st.download_button(label, content, f"{domain.name}.zip", "application/zip", on_click="ignore", help=hint)


def show_versions(domain: Domain) -> None:
    """List the versions, and show what differs between any two."""
    workspace, name = session.workspace(), domain.name
    kept = versions.versions(workspace, name)
    if not kept:
        text("This domain is built in, and follows the installed Goldsmith.", "muted")
        return
    rows = [map(escape, (str(one.number), one.note, one.who, moment(one.at), one.version)) for one in kept]
    st.html(
        f'<div class="gs-tall">{table(rows, ("Version", "What changed", "Adopted by", "When", "Hash"), "list")}</div>'
    )
    numbers = [one.number for one in kept]
    if len(numbers) == 1:
        return
    with errors_shown():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            first = st.selectbox("Compare version", numbers, 1, key=keyed("versions:first", name, numbers), width=160)
            second = st.selectbox("With version", numbers, key=keyed("versions:second", name, numbers), width=160)
            old, new = versions.domain_at(workspace, name, first), versions.domain_at(workspace, name, second)
            if versions.own_chain(old):
                download_button(old, f"Download version {first}")
            hint = "This starts a draft from that version. Nothing changes until a lead adopts it."
            can_restore = first != numbers[0] and session.person().can("author", name)
            is_restoring = can_restore and st.button(f"Restore version {first}", help=hint)
        if is_restoring:
            domain_drafts.restore(workspace, session.who(), name, first)
            go("domain-draft", domain=name, view="Check and adopt")
        st.html(differences_html(differences(old, new)))
