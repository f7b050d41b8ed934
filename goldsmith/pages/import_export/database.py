"""The database that comes with a file of τ² tasks."""

from collections.abc import Sequence

import streamlit as st

from basics.english.plurals import counted
from basics.text_encodings import choosing_encoding
from basics.text_files import MB, decode
from goldsmith.pages.parts.widgets.text import escaped, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue.domains import adopting, catalog, domain_drafts
from task_format import Task
from task_format.detection import MAX_JSON_BYTES


def domains_that_need_data() -> list[str]:
    """Return the built-in domains, of those that the user writes in, that run only on the data of their tasks."""
    return [name for name in catalog.without_own_data() if session.person().can("author", name)]


def is_settled(tasks: Sequence[Task], encoding: str | None) -> bool:
    """Ask for the database of tasks that need one, and return whether importing them can go on."""
    names = sorted({task.domain for task in tasks} & set(domains_that_need_data()))
    # A list, and not `all` over a generator, so that each domain's upload is drawn.
    settled = [_is_settled(name, encoding) for name in names]
    return all(settled)


def _is_settled(name: str, encoding: str | None) -> bool:
    workspace, key = session.workspace(), f"import:database:{name}"
    has_some = name in catalog.names(workspace)
    label = f"The db.json that came with these {name} tasks"
    if has_some:
        label += ", if it is not the one that this workspace has"
    file = st.file_uploader(escaped(label), key=key, max_upload_size=MAX_JSON_BYTES // MB)
    if file is None:
        if not has_some:
            st.info(escaped(f"{name} has no data of its own. Upload the tasks' db.json above."))
        return has_some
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
    if st.button("Use this database", key=f"{key}:use", type="primary"):
        if adopting.use_data(workspace, session.who(), name, content):
            notify(f"{name} now runs on {file.name}.")
        st.session_state.pop("import:read", None)
        st.rerun()
    return False
