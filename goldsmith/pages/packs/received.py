"""Verifying and importing a pack from elsewhere. None of its code is run here."""

from functools import partial

import streamlit as st

from goldsmith.pages.packs.results import show_rows, show_verification, start_verifying
from goldsmith.pages.parts.widgets import long_work
from goldsmith.pages.parts.widgets.text import escaped, text
from goldsmith.pages.shell import session
from packs import read_pack
from review_queue.packs import deliveries


def show() -> None:
    workspace = session.workspace()
    file = st.file_uploader("A pack's .zip file", "zip")
    if file is None:
        text(
            "Goldsmith checks its hashes and replays every task. Code that the pack brings is never run here.", "muted"
        )
        return
    pack = read_pack(file.getvalue(), file.name)
    if not long_work.started("packs:verified", file.file_id):
        start_verifying("packs:verified", file.file_id, pack)
    if (verification := long_work.result("packs:verified", file.file_id)) is None:
        return
    show_verification(verification)
    if verification.result == "failed":
        return
    text("What importing would do", "section")
    text("Its tasks come in as drafts, to be reviewed here. The pack is kept for good, with its evidence.", "muted")
    overwrite = st.checkbox("Replace tasks that were edited here (the edits stay in their history)")
    if not long_work.started("packs:imported", file.file_id):
        show_rows((), ([line] for line in deliveries.preview_import(workspace, session.who(), pack, overwrite)))
    if st.button("Import the pack", type="primary"):
        work = partial(deliveries.import_pack, workspace, session.who(), pack, overwrite=overwrite)
        long_work.start("packs:imported", file.file_id, "Importing", len(pack.tasks), lambda seen: work(progress=seen))
    if arrival := long_work.result("packs:imported", file.file_id):
        st.success(escaped(arrival.summary))
        if arrival.notes:
            show_rows((), ([note] for note in arrival.notes))
