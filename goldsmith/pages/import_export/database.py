"""The database that comes with a file of τ² tasks."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from basics.english.plurals import counted
from basics.text_encodings import choosing_encoding
from basics.text_files import MB, decode
from domains.kit import built_in_domains, load_domain
from goldsmith.pages.parts.widgets.text import escaped, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue.domains import adopting, catalog, domain_drafts
from task_format import Task
from task_format.detection import MAX_JSON_BYTES


def database_upload() -> UploadedFile | None:
    """Draw the upload of a database, and return the file."""
    return st.file_uploader("For τ² tasks, also their db.json", max_upload_size=MAX_JSON_BYTES // MB, width=330)


def without_own_data() -> list[str]:
    """Return the built-in domains that run only on a database that comes with their tasks."""
    return [name for name in built_in_domains() if not load_domain(name).settings.ships_data]


def is_settled(file: UploadedFile | None, tasks: Sequence[Task], encoding: str | None) -> bool:
    """Offer to make the file its tasks' data, and return whether importing them can go on."""
    workspace = session.workspace()
    names = sorted({task.domain for task in tasks} & set(without_own_data()))
    if file is None:
        if missing := [name for name in names if name not in catalog.names(workspace)]:
            st.info(escaped(f"The tasks of {missing[0]} need the db.json that came with them. Upload it above."))
        return True
    if len(names) != 1:
        if tasks:
            wanted = " or ".join(without_own_data())
            st.warning(escaped(f"{file.name} is not used: a database goes with the tasks of one domain, {wanted}."))
        return True
    [name] = names
    with choosing_encoding(encoding):
        content = decode(file.getvalue(), file.name).encode()
    if adopting.has_data(workspace, name, content):
        text(f"{name} runs on the data in {file.name}.", "muted")
        return True
    if name in domain_drafts.names(workspace):
        text(f"New data for {name} waits in a draft. Once a lead has adopted it, import the tasks.")
        link("domain-draft", "Open the draft", domain=name)
        return False
    present = adopting.task_count(workspace, name)
    if present:
        text(f"{name} has {counted(present, 'task')} on other data, so {file.name} goes into a draft first.")
    else:
        text(f"{file.name} will be the data of {name} in this workspace.")
    if st.button("Use this database", type="primary"):
        if adopting.use_data(workspace, session.who(), name, content):
            notify(f"{name} now runs on {file.name}.")
        st.session_state.pop("import:read", None)
        st.rerun()
    return False
