"""What this tab has open for editing, and saving an edit to the draft."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from authoring.domain_edits import Edit
from domains.form_kit import Definition
from domains.kit import Domain
from domains.kit.policy import Clause
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, notify
from goldsmith.pages.shell import session
from goldsmith.pages.shell.kept_text import fresh_key
from review_queue.domains import domain_drafts


@dataclass(frozen=True)
class OpenClause:
    """A clause that is being edited, as it was when the user opened it."""

    seen: Clause

    @cached_property
    def key(self) -> str:
        """Return the key of its widgets. It names the clause, so that typed text comes back only to this one."""
        return fresh_key(f"draft:clause:{self.seen.id}")


@dataclass(frozen=True)
class OpenDefinition:
    """A tool, a rule, a fact or a label that is being edited."""

    kind: type[Definition]
    start: Definition | None = None
    """The form starts from this. It is None for a new one."""
    clause: str = ""

    @cached_property
    def key(self) -> str:
        """Return the key of its widgets, which names what is being edited."""
        return fresh_key(f"draft:{self.kind.__name__}:{self.start.name if self.start else 'new'}:{self.clause}")


def opened(domain: Domain) -> OpenClause | OpenDefinition | None:
    """Return what this tab has open in a domain's draft."""
    found: OpenClause | OpenDefinition | None = st.session_state.get(f"draft:{domain.name}:open")
    return found


def open_for_editing(domain: Domain, what: OpenClause | OpenDefinition | None) -> None:
    """Show an editor in place of the tabs, or with None go back to them."""
    st.session_state[f"draft:{domain.name}:open"] = what


def cancel_button(domain: Domain) -> None:
    """Draw the button that closes the editor and saves nothing."""
    st.button("Cancel", on_click=open_for_editing, args=(domain, None))


def save(domain: Domain, what: str, change: Edit, then: Callable[[], object] | None = None) -> None:
    """Make an edit, call `then`, and draw the page afresh. If it is refused, say why, and leave what was entered."""
    with errors_shown():
        is_changed = domain_drafts.edit(session.workspace(), session.who(), domain.name, what, change)
        notify(what if is_changed else "Nothing was changed.")
        open_for_editing(domain, None)
        if then:
            then()
        st.rerun()


def replaces_theirs(what: str, theirs: str, key: str) -> bool:
    """Show what someone else has made of the thing being edited, and return whether the user means to replace it."""
    st.warning(escaped(f"Someone else has changed {what} since you opened it. {theirs}"))
    return st.checkbox("Replace theirs with mine", key=keyed(f"{key}:replace", theirs))


def as_last_drawn(domain: Domain, key: str) -> Domain:
    """Return the draft as this part of the page last showed it, which is what a click on it was meant for."""
    key = f"draft:{domain.name}:drawn:{key}"
    drawn: Domain = st.session_state.get(key, domain)
    st.session_state[key] = domain
    return drawn
