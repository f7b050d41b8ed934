"""The Streamlit entry, for `streamlit run app.py`. `goldsmith serve` starts the same pages without it."""

import streamlit as st

from goldsmith.pages.shell import cookie, server
from goldsmith.pages.shell.navigation import main

app = st.App(main, routes=[cookie.route()], lifespan=server.working, on_script_error=server.error_shown)
