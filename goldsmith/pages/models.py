"""Setting up the language models that play trials and help with drafting."""

from typing import Any

import streamlit as st

from basics.errors import GoldsmithError
from goldsmith.pages.parts.trials.model_fields import reasoning_effort_field, temperature_field
from goldsmith.pages.parts.widgets.confirming import confirmed
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue.trials import models
from trials.models import calls_tools
from trials.providers.options import context_size
from trials.settings import HIGHEST_PRICE, OLLAMA_CONTEXT_SIZE, ModelSettings

_HOSTED, _OWN, _OLLAMA = "A provider's model", "A server of your own", "Ollama"


def show() -> None:
    """Show the models that are ready, and to an admin the form that adds one."""
    about = "Models read tasks blind, play trials and help with drafting. Goldsmith works without one."
    st.html(html("Models", "title") + html(about, "muted"))
    left, right = st.columns(2, gap="large")
    with left:
        text("Ready to use", "section")
        ready, added = models.available(session.workspace()), models.added(session.workspace())
        for model in ready:
            _model(model, removable=model in added)
        if not ready:
            text("No model is set up.", "muted")
        _keys()
    with right:
        text("Add a model", "section")
        if session.person().can("admin"):
            _add()
        else:
            text("An admin can add one here.", "muted")


def _model(model: ModelSettings, removable: bool) -> None:
    facts = _facts(model)
    if not removable:
        facts.append("named in the environment")
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(html(model.name, "strong") + html(" · ".join(facts), "muted"))
            tried = st.button("Try it", key=f"try:{model.name}")
            if removable and session.person().can("admin"):
                _offer_removal(model)
        if tried:
            with errors_shown():
                with st.spinner("Waiting for its answer"):
                    able = calls_tools(model)
                if able:
                    st.success("It answered, and called a tool.")
                else:
                    st.warning("It answered, but did not call a tool when asked to. It will make a poor agent.")


def _offer_removal(model: ModelSettings) -> None:
    consequence = "Its address, prices and settings are forgotten, and it reads no more tasks. Its trials stay."
    if confirmed("Remove", consequence, "Remove the model", f"remove:{model.name}"):
        models.remove(session.workspace(), session.who(), model.name)
        notify(f"{model.name} is removed.")
        st.rerun()


def _facts(model: ModelSettings) -> list[str]:
    facts = [f"At {model.api_base}" if model.api_base else "At its provider"]
    if model.price:
        facts.append(f"${model.price[0]:g} in and ${model.price[1]:g} out for a million tokens")
    if model.cached_price is not None:
        facts.append(f"${model.cached_price:g} cached")
    if model.temperature is None:
        facts.append("no temperature is sent")
    elif model.temperature:
        facts.append(f"temperature {model.temperature:g}")
    if model.reasoning_effort:
        facts.append(f"reasoning effort {model.reasoning_effort}")
    if size := context_size(model):
        facts.append(f"a context of {size:,} tokens")
    if model.max_tokens:
        facts.append(f"replies of up to {model.max_tokens:,} tokens")
    return facts


def _add() -> None:
    place = st.radio("Where does it run?", [_HOSTED, _OWN, _OLLAMA], horizontal=True)
    with st.form("add-model", border=False):
        hint = "Its provider first, as in openai/gpt-4o" if place == _HOSTED else "As your server knows it"
        name = st.text_input("Name", placeholder=hint)
        address = ""
        if place == _OWN:
            help = "Any server that speaks OpenAI's protocol, such as llama.cpp or vLLM. It is sent no key."
            address = st.text_input("Address", placeholder="http://127.0.0.1:8080/v1", help=help)
        elif place == _OLLAMA:
            address = st.text_input("Address", placeholder="http://127.0.0.1:11434", help="It is sent no key.")
        with st.container(horizontal=True):
            price_in = _price_field("Dollars for a million tokens in")
            price_out = _price_field("Dollars for a million tokens out")
        text("A spending cap needs a price. Those of well-known models are built in.", "muted")
        more = _more_settings(place)
        replace = st.checkbox("Replace a model of the same name, and forget its settings")
        if st.form_submit_button("Add the model", type="primary"):
            with errors_shown(), st.spinner("Checking its name"):
                if place != _HOSTED and not address.strip():
                    raise GoldsmithError("Give the server's address.")
                price = None
                if price_in is not None and price_out is not None:
                    price = (price_in, price_out)
                elif (price_in, price_out, more["cached_price"]) != (None, None, None):
                    raise GoldsmithError("Give both prices, in and out, or no price at all.")
                workspace, who = session.workspace(), session.who()
                model = models.add(
                    workspace, who, name, address, price, ollama=place == _OLLAMA, replace=replace, **more
                )
                notify(f"{model.name} is added. Try it to see that it answers.")
                st.rerun()


def _price_field(label: str) -> float | None:
    return st.number_input(label, 0.0, float(HIGHEST_PRICE), None, placeholder="Optional")


def _more_settings(place: str) -> dict[str, Any]:
    more: dict[str, Any] = {}
    with st.expander("More settings"):
        with st.container(horizontal=True):
            more["temperature"] = temperature_field("Temperature", 0.0, "add-model:temperature")
            more["reasoning_effort"] = reasoning_effort_field("Reasoning effort", None, "add-model:effort")
        with st.container(horizontal=True):
            more["context_size"] = st.number_input(
                "Context size, in tokens",
                min_value=1,
                value=None,
                placeholder=str(OLLAMA_CONTEXT_SIZE) if place == _OLLAMA else "Optional",
                help="How much text the model can hold at once. A longer conversation is lost, and not scored.",
            )
            more["max_tokens"] = st.number_input("Longest reply, in tokens", 1, None, None, placeholder="Optional")
        more["cached_price"] = _price_field("Dollars for a million cached tokens")
    return more


def _keys() -> None:
    text("API keys", "section")
    text(
        "Goldsmith never stores or logs a key, so there is no field for one. Whoever starts the workbench sets the "
        "provider's own variable first, such as OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY:"
    )
    st.code("export OPENAI_API_KEY=...\ngoldsmith serve", language=None)
    link("help", "More on hosted and local models", page="models")


PAGE = Page("Models", show, "More", order=40)
