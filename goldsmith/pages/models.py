"""Setting up the language models that play trials and help with drafting."""

import streamlit as st

from basics.errors import GoldsmithError
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue.trials import models
from trials.models import calls_tools
from trials.settings import ModelSettings

_HOSTED, _OWN = "A provider's model", "A server of your own"


def show() -> None:
    about = "Models play trials and help with drafting. Checks, reviews and scores never use one."
    st.html(html("Models", "title") + html(about, "muted"))
    left, right = st.columns(2, gap="large")
    with left:
        text("Ready to use", "section")
        ready, added = models.available(session.workspace()), models.added(session.workspace())
        for model in ready:
            _model(model, removable=model in added)
        if not ready:
            text("No model is set up. Everything else in Goldsmith works without one.", "muted")
        _keys()
    with right:
        text("Add a model", "section")
        if session.person().can("admin"):
            _add()
        else:
            text("An admin can add one here.", "muted")


def _model(model: ModelSettings, removable: bool) -> None:
    facts = [
        f"At {model.api_base}" if model.api_base else "At its provider",
        f"${model.price[0]:g} in and ${model.price[1]:g} out for a million tokens" if model.price else "",
        "" if removable else "named in the environment",
    ]
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(html(model.name, "strong") + html(" · ".join(filter(None, facts)), "muted"))
            tried = st.button("Try it", key=f"try:{model.name}")
            if (
                removable
                and session.person().can("admin")
                and st.button("Remove", key=f"remove:{model.name}", type="tertiary")
            ):
                models.remove(session.workspace(), session.who(), model.name)
                st.rerun()
        if tried:
            with errors_shown():
                with st.spinner("Waiting for its answer"):
                    able = calls_tools(model)
                if able:
                    st.success("It answered, and called a tool.")
                else:
                    st.warning("It answered, but did not call a tool when asked to. It will make a poor agent.")


def _add() -> None:
    own = st.radio("Where does it run?", [_HOSTED, _OWN], horizontal=True) == _OWN
    with st.form("add-model", border=False):
        hint = "As your server knows it" if own else "Its provider first, as in openai/gpt-4o"
        name, address = st.text_input("Name", placeholder=hint), ""
        if own:
            help = "Any server that speaks OpenAI's protocol, such as llama.cpp, vLLM or Ollama. It is sent no key."
            address = st.text_input("Address", placeholder="http://127.0.0.1:8080/v1", help=help)
        with st.container(horizontal=True):
            dollars = [
                st.number_input(f"Dollars for a million tokens {way}", 0.0, 1e5, None, placeholder="Optional")
                for way in ("in", "out")
            ]
        text("A spending cap needs a price. Those of well-known models are built in.", "muted")
        if st.form_submit_button("Add the model", type="primary"):
            with errors_shown(), st.spinner("Checking its name"):
                if own and not address.strip():
                    raise GoldsmithError("Give the server's address.")
                if dollars.count(None) == 1:
                    raise GoldsmithError("Give both prices, or neither.")
                price = None if dollars[0] is None or dollars[1] is None else (dollars[0], dollars[1])
                model = models.add(session.workspace(), session.who(), name, address, price)
                notify(f"{model.name} is added. Try it to see that it answers.")
                st.rerun()


def _keys() -> None:
    text("API keys", "section")
    text(
        "Goldsmith never stores or logs a key, so there is no field for one. Whoever starts the workbench sets the "
        "provider's own variable first, such as OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY:"
    )
    st.code("export OPENAI_API_KEY=...\ngoldsmith serve", language=None)
    link("help", "More on hosted and local models", page="models")


PAGE = Page("Models", show, "More", order=40)
