"""The manual. `help?page=authors&at=heading` opens a page, and `help?code=CODE` a finding's explanation."""

import streamlit as st

from goldsmith.pages.parts.manual import FINDINGS, manual, search
from goldsmith.pages.parts.widgets.text import escaped, text
from goldsmith.pages.shell.page import Page, address

_SCROLL = """<script>setTimeout(() => {
    const target = document.querySelector(".gs-target");
    if (target) target.scrollIntoView({block: target.tagName === "TR" ? "center" : "start"});
    else document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
}, 150)</script>"""


def show() -> None:
    pages, code = manual(), st.query_params.get("code", "")
    name = FINDINGS if code else st.query_params.get("page", next(iter(pages), ""))
    contents, body = st.columns([1, 4], gap="large")
    with contents, st.container(gap=None, key="gs-contents"):
        words = st.text_input("Search the manual", type="search", live=True)
        found = search(words)
        for page in found:
            with st.container(key=f"gs-{'here' if page.name == name else 'page'}-{page.name}"):
                st.button(
                    escaped(page.title), key=f"help:{page.name}", type="tertiary", on_click=_open, args=[page.name]
                )
        if not found:
            text("No page has those words.", "muted")
    with body:
        if name not in pages:
            st.info("The manual has no such page. Choose one from the list.")
            return
        if code and not pages[name].explains(code):
            st.info(escaped(f"The manual has no entry for “{code}”. These are the findings that it explains."))
        shown = pages[name].html(_address, code or st.query_params.get("at", ""))
        st.html(f'<div class="gs-manual">{shown}</div>')
        with st.container(key=f"gs-unseen-{name}"):
            st.html(_SCROLL, unsafe_allow_javascript=True)


def _open(name: str) -> None:
    st.query_params.from_dict({"page": name})


def _address(page: str, anchor: str) -> str:
    return address("help", page=page, **({"at": anchor} if anchor else {}))


PAGE = Page("Help", show, order=90)
