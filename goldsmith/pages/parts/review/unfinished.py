"""The tasks that are on hold because their checks did not finish."""

from itertools import islice

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import address_of, blind_name, hidden_here
from goldsmith.pages.parts.widgets.lists import section
from goldsmith.pages.parts.widgets.text import notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue.review import unfinished

_MOST_LISTED = 5
_HINT = (
    "Their checks did not finish, perhaps because the machine was busy. They keep their approvals, but stay out of "
    "review and packs until a check does."
)


def show_on_hold(domain: str | None) -> None:
    """Show a lead the tasks of their domains that are on hold, if any are, and offer to check them again."""
    workspace, person = session.workspace(), session.person()
    held = {ref: why for ref, why in unfinished.on_hold(workspace, domain).items() if person.can("lead", ref.domain)}
    if not held:
        return
    with st.container(border=True):
        section(f"On hold: {counted(len(held), 'task')}", _HINT)
        hidden = hidden_here(held)
        for ref, why in islice(held.items(), _MOST_LISTED):
            if ref in hidden:  # The lead may yet judge it blind.
                link("review", f"{blind_name(ref)} · {ref.domain}", **address_of(ref, True))
                continue
            with st.container(gap=None):
                link("review", f"{ref.id} · {ref.domain}", **ref._asdict())
                text(why, "muted")
        if len(held) > _MOST_LISTED:
            text(f"And {len(held) - _MOST_LISTED:,} more.", "muted")
        if st.button("Check again", key="check-again"):
            count = unfinished.check_again(workspace, session.who(), list(held))
            notify(f"{counted(count, 'task')} will be checked again, in the background.")
            st.rerun()
