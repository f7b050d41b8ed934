"""Verifying and importing a pack from elsewhere. None of its code is run here."""

import streamlit as st

from goldsmith.pages.packs.results import show_rows, show_verification
from goldsmith.pages.parts.text import escaped, text
from goldsmith.pages.shell import session
from packs import read_pack, verify_pack
from review_queue import deliveries


def show() -> None:
    workspace = session.workspace()
    file = st.file_uploader("A pack's .zip file", "zip")
    if file is None:
        text(
            "Goldsmith checks its hashes and replays every task. Code that the pack brings is never run here.", "muted"
        )
        return
    pack = read_pack(file.getvalue(), file.name)
    if st.session_state.get("packs:verified", [None])[0] != file.file_id:
        with st.spinner("Replaying every task"):
            st.session_state["packs:verified"] = (
                file.file_id,
                verify_pack(pack, deliveries.installed(workspace, pack)),
            )
    verification = st.session_state["packs:verified"][1]
    show_verification(verification)
    if verification.result == "failed":
        return
    text("Its tasks come in as drafts, to be reviewed here. The pack is kept, with its evidence.", "muted")
    overwrite = st.checkbox("Replace tasks that were edited here (the edits stay in their history)")
    if st.button("Import the pack", type="primary"):
        with st.spinner("Importing"):
            arrival = deliveries.import_pack(workspace, session.who(), pack, overwrite=overwrite)
        st.success(escaped(arrival.summary))
        if arrival.notes:
            show_rows((), ([note] for note in arrival.notes))
