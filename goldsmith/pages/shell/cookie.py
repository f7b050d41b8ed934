"""The cookie that keeps a person signed in. Scripts can't read it, and the token in it never passes through one.

A page can't set such a cookie, so it has the browser post a one-time code to a route that can, and then load again.
"""

import json

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from goldsmith.pages.shell import session
from review_queue import Refused
from review_queue.people import sign_in

_PATH, _HEADER, _RETURN = "keep-signed-in", "X-Goldsmith-Code", "goldsmith-return"


def route() -> Route:
    return Route(f"/{_PATH}", _set, methods=["POST"])


def _set(request: Request) -> Response:
    # Another site can't send a header of our own, so it can't sign a visitor in as someone else.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return Response(status_code=403)
    try:
        token = sign_in.redeem(session.whole_workspace(), request.headers.get(_HEADER))
    except Refused:
        return Response(status_code=403)
    response = Response(status_code=204, headers={"Cache-Control": "no-store"})
    # Behind a proxy only the browser knows that the connection is secure.
    secure = request.headers.get("Origin", "").startswith("https:")
    seconds = int(sign_in.LIFETIME.total_seconds())
    response.set_cookie(session.cookie_name(), token, seconds, httponly=True, samesite="lax", secure=secure)
    return response


def keep(token: str) -> None:
    """Has the browser fetch its cookie, and then load this address again, or the one that was remembered."""
    headers = json.dumps({_HEADER: sign_in.one_time_code(session.whole_workspace(), token)})
    _run(f"""
        fetch("./{_PATH}", {{method: "POST", headers: {headers}}}).then(response => {{
            const back = sessionStorage.getItem("{_RETURN}");
            sessionStorage.removeItem("{_RETURN}");
            if (response.ok) back && back !== location.href ? location.replace(back) : location.reload();
        }});
    """)


def remember_address() -> None:
    """An OIDC provider sends people back to the home page, whichever link they came by."""
    _run(f'sessionStorage.setItem("{_RETURN}", location.href.split("#")[0]);')


def _run(script: str) -> None:
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
