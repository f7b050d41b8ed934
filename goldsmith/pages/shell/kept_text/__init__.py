"""Keeping what is typed, in every box of every page, in the browser's own storage.

The server hears of a box only when it is left, and may be stopped or out of disk. So the scripts of this folder keep
each key as it is typed, and put the text back when its box is next drawn. A page needs to do nothing for that, and the
server does nothing for a key. `main.js` is where to start reading.

A box is known by the page's address, its dialog's title, its key and its label. So a box that is drawn once for each
of several things needs a key that names the thing. A part of a key that is made by `fresh_key` is ignored.
"""

import hashlib
from functools import cache
from pathlib import Path
from uuid import uuid4

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from goldsmith.pages.shell import session
from review_queue import Person

SIGN_OUT_KEY = "gs-sign-out"
"""A click on the button with this key removes all that the browser keeps for the person."""
_FOLDER = Path(__file__).parent
_PATH = "kept-text"
_DROPPED_CLICKS = "kept-text:dropped-clicks"


def start(person: Person | None) -> None:
    """Have the browser keep what this person types. While nobody is signed in, nothing is kept or shown."""
    owner = ""
    if person:
        owner = hashlib.sha256(f"{session.cookie_name()} {person.name}".encode()).hexdigest()[:16]
    script = f'<script>import("./{_PATH}/{_version()}/main.js")</script>'
    dropped = st.session_state.get(_DROPPED_CLICKS, 0)
    facts = f'data-owner="{owner}" data-run="{uuid4().hex}" data-dropped-clicks="{dropped}"'
    st.html(f'{script}<div id="gs-kept-text" {facts}></div>', unsafe_allow_javascript=True)


def note_dropped_click() -> None:
    """Tell the browser, on the next full run, that its last click sent nothing, though a form may have been emptied."""
    st.session_state[_DROPPED_CLICKS] = st.session_state.get(_DROPPED_CLICKS, 0) + 1


def fresh_key(name: str) -> str:
    """Return a key with which widgets start afresh, and which the browser still knows by `name` after a reload."""
    return f"{name}-{uuid4().hex}"


def route() -> Route:
    """Return the route that serves the scripts."""
    return Route(f"/{_PATH}/{{version}}/{{name}}", _script)


async def _script(request: Request) -> Response:
    script = _scripts().get(request.path_params["name"])
    if script is None:
        return Response(status_code=404)
    # The address changes with the scripts, so a browser need never ask twice.
    return Response(script, media_type="text/javascript", headers={"Cache-Control": "max-age=31536000, immutable"})


@cache
def _scripts() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in sorted(_FOLDER.glob("*.js"))}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_scripts().values())).hexdigest()[:12]
