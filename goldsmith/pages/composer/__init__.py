"""The composer: choose a customer and what they ask for, and see the task that follows."""

import streamlit as st

from authoring import outlines
from basics.errors import GoldsmithError
from goldsmith.pages.composer import offers, preview, requests, starting
from goldsmith.pages.composer.composing import Composing
from goldsmith.pages.parts.task.tasks import domain_names, start_task
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go, link
from review_queue.domains import catalog

_ABOUT = "Choose who is calling and what they ask for. Goldsmith writes the prompt and works out the golden path."


def show() -> None:
    """Draw the page. The address holds all that has been chosen, so a reload loses nothing, and Back undoes."""
    names = domain_names(to_write_in=True)
    name = st.query_params.get("domain") or next(iter(names), "")
    if name not in names:
        raise GoldsmithError("This link names no domain in which you can write tasks. Start one from Tasks.")
    composing = Composing.from_address(catalog.domain(session.workspace(), name))
    _header(composing, names)
    outlines.require_customer(composing.domain, composing.outline)
    if not composing.has_started:
        starting.show(composing)
        return
    left, right = st.columns(2, gap="large")
    with left, errors_shown():
        requests.show(composing)
        offers.show(composing)
    with right, st.container(key="gs-composed"), errors_shown():
        preview.show(composing)


def _header(composing: Composing, names: list[str]) -> None:
    domain = composing.domain
    with st.container(horizontal=True, vertical_alignment="center", key="gs-composer-header"):
        if stored := composing.stored:
            about = "Once you change anything here, the prompt gets new words. Nothing is stored until you save."
            st.html(html(f"Compose {stored.task.id} again", "title") + html(about, "muted"))
            link("editor", "Back to the editor", **stored.summary.ref._asdict())
            return
        st.html(html("Compose a task", "title") + html(_ABOUT, "muted"))
        if not composing.outline.wishes:
            key = keyed("composer:domain", domain.name)
            place = names.index(domain.name)
            chosen = st.selectbox("Domain", names, place, key=key, width=170, label_visibility="collapsed")
            if chosen != domain.name:
                del st.session_state[key]
                go("composer", domain=chosen)
            if st.button("Write it by hand", type="tertiary", icon=":material/edit:"):
                start_task(domain, composing.outline.customer)
        else:
            st.caption(escaped(domain.settings.title or domain.name), width="content")
            if st.button("Start again", type="tertiary", icon=":material/restart_alt:"):
                go("composer", domain=domain.name)


PAGE = Page("Compose a task", show, "More", order=5, role="author")
