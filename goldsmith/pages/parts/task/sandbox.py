"""The sandbox: a form to try calls, beside what came of them."""

from collections.abc import Callable

import streamlit as st

from authoring.sandbox import Sandbox, Tried
from domains.kit import Call
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.task.steps import call_html, outcome_html
from goldsmith.pages.parts.widgets.text import text


def tried_calls(key: str) -> list[Call]:
    """The calls in a sandbox, to read or change. They last as long as the browser's tab."""
    return st.session_state.setdefault(f"{key}:calls", [])


def show_sandbox(
    empty: Sandbox,
    key: str,
    under_each: Callable[[Tried, int], None] | None = None,
    actions: Callable[[Sandbox], None] | None = None,
    under_form: Callable[[], None] | None = None,
) -> Sandbox:
    """Returns the sandbox after the calls so far. Rulings show only where `empty.enforce` is on.

    `under_each` draws buttons below a call, given its position; `actions` draws buttons for all the calls.
    """
    calls = tried_calls(key)
    sandbox = empty.after(calls)
    left, right = st.columns(2, gap="large")
    with left:
        call = call_form(sandbox.domain, sandbox.state, sandbox.case, f"{key}:form{len(calls)}")
        if st.button("Try it", key=f"{key}:try", type="primary", disabled=call is None) and call:
            calls.append(call)
            st.rerun()
        if under_form:
            under_form()
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            if actions:
                actions(sandbox)
            if calls:
                st.button(
                    "Take back the last", key=f"{key}:undo", type="tertiary", on_click=calls.__delitem__, args=(-1,)
                )
                st.button("Start again", key=f"{key}:clear", type="tertiary", on_click=calls.clear)
        if not calls:
            text("What you try shows here. It runs on a copy of the database, so nothing can be harmed.", "muted")
        for position, tried in reversed(list(enumerate(sandbox.tried))):
            with st.container(border=True, gap="xsmall"):
                outcome = outcome_html(sandbox.domain, tried, empty.enforce, open=position == len(calls) - 1)
                st.html(f'{call_html(sandbox.domain, tried, position + 1)}<div class="gs-indent">{outcome}</div>')
                if under_each:
                    under_each(tried, position)
    return sandbox
