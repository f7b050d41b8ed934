"""Writing a new version of a domain's guidelines."""

import streamlit as st

from goldsmith.pages.parts.domain.guidelines import show_guidelines
from goldsmith.pages.parts.widgets.text import errors_shown, notify, text
from goldsmith.pages.shell import session
from review_queue import Conflict
from review_queue.domains import guidelines

_EXAMPLE = "A guideline a line, such as:\nReturn a task whose prompt gives away the policy."


def show(domain: str) -> None:
    workspace, key = session.workspace(), f"guidelines:{domain}"
    current = guidelines.current(workspace, domain)
    version, body = (current.version, current.body) if current else (0, "")
    base, opened = st.session_state.get(f"{key}:base", (None, None))
    # What someone else publishes takes the place of the text only while that has not been edited.
    if base is None or st.session_state.get(key, opened).strip() == opened:
        base, opened = st.session_state[f"{key}:base"] = (version, body)
        if st.session_state.get(key, "").strip() != body:
            st.session_state[key] = body
    editing, published = st.columns(2, gap="large")
    with published:
        text("As authors and reviewers see them", "section")
        show_guidelines(domain)
    with editing, errors_shown():
        text("The next version", "section")
        typed = st.text_area(
            "Guidelines",
            key=key,
            height=300,
            placeholder=_EXAMPLE,
            label_visibility="collapsed",
            persist_state="session",
        )
        note = st.text_input("What changed", key=f"{key}:note:{base}", placeholder="Optional")
        if st.button("Publish", type="primary"):
            try:
                new = guidelines.publish(workspace, session.who(), domain, typed, note.strip(), base)
            except Conflict as error:
                st.session_state[f"{key}:base"] = (version, body)
                raise Conflict(f"{error} Theirs is on the right. Publish again to replace it with yours.") from None
            st.session_state[f"{key}:base"] = (new.version, new.body)
            notify("Nothing has changed." if new.version == version else f"Version {new.version} is published.")
            st.rerun()
