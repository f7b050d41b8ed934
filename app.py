"""The Streamlit entry, for `streamlit run app.py`. `goldsmith serve` starts the same pages without it."""

import streamlit as st

from goldsmith.pages.shell import cookie, kept_text, server
from goldsmith.pages.shell.navigation import main

routes = [cookie.route(), kept_text.route()]
app = st.App(main, routes=routes, lifespan=server.working, on_script_error=server.error_shown)
