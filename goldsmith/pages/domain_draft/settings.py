"""A draft's title, description and clock."""

from datetime import date, datetime
from functools import partial

import streamlit as st

from authoring.domain_edits.settings import with_settings
from domains.kit import Domain
from goldsmith.pages.domain_draft.editing import replaces_theirs, save


def show(domain: Domain) -> None:
    """Draw the tab."""
    key = f"draft:{domain.name}:settings"
    if f"{key}:title" not in st.session_state:  # The tab has just been opened.
        st.session_state[key] = domain
    seen: Domain = st.session_state[key]
    first, now = seen.settings, domain.settings
    title = st.text_input("Title", first.title, key=f"{key}:title", width=520)
    description = st.text_area("Description", first.description, key=f"{key}:about", width=520)
    with st.container(horizontal=True):
        day = st.date_input("The day that it always is", first.clock, date.min, date.max, key=f"{key}:day", width=220)
        hour = st.time_input("The time", first.clock.time(), key=f"{key}:time", width=160)
    entered: dict[str, str | datetime] = {"title": title, "description": description}
    entered["clock"] = datetime.combine(day, hour, first.clock.tzinfo)
    changed = {name: value for name, value in entered.items() if value != getattr(first, name)}
    if changed and all(getattr(now, name) == value for name, value in changed.items()):
        for part in ("title", "about", "day", "time"):  # They are saved, so the tab starts afresh.
            del st.session_state[f"{key}:{part}"]
        st.rerun()
    in_both = [name for name in changed if getattr(now, name) != getattr(first, name)]
    theirs = " ".join(f"The {name} is now “{getattr(now, name)}”." for name in in_both)
    if in_both and replaces_theirs("a setting", theirs, key):
        seen = domain
    if st.button("Save the settings", type="primary"):
        save(domain, "Saved the settings.", partial(with_settings, seen=seen, wanted=changed))
