"""Starting the workbench's server."""

import errno
import gc
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import streamlit as st
from streamlit import net_util

from basics.errors import GoldsmithError, InputError
from goldsmith.pages.parts.widgets.text import escaped
from goldsmith.pages.shell import cookie, kept_text, oidc, session
from goldsmith.pages.shell.navigation import main
from goldsmith.pages.shell.page import discovered
from parallel import require_cluster
from parallel.processes import close_all_processes
from review_queue import Workspace
from review_queue.background import worker
from review_queue.people import accounts
from review_queue.tasks import starter

_FIRST_PORT = 8501
_NEWCOMERS_HEAD_START = 2.5
"""Seconds. On two cores, a worker that starts at once keeps a new workspace's first page waiting for another second."""
_SETTINGS = {
    "server.headless": True,
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "logger.enableRich": False,
    # One run at a time for each tab, so that an edit is never saved by two threads.
    "runner.fastReruns": False,
    # A full collection after every run, each tick of a progress bar included, starves work on other threads.
    "runner.postScriptGC": False,
    "theme.base": "light",
    "theme.primaryColor": "#8a6116",
    "theme.linkColor": "#8a6116",
    "theme.textColor": "#26241f",
    "theme.secondaryBackgroundColor": "#f6f4ef",
    "theme.borderColor": "#e2ddd2",
    "theme.baseFontSize": 15,
    "theme.baseRadius": "0.4rem",
    "theme.headingFontSizes": ["1.55rem", "1.25rem", "1.08rem"],
}


def run(host: str, port: int | None, folder: Path | None, browser: bool, scheduler: str | None = None) -> None:
    """Blocks until the server is stopped."""
    require_cluster(scheduler)
    if folder:
        os.environ["GOLDSMITH_WORKSPACE"] = str(folder.expanduser().resolve())
    workspace = session.open_workspace()
    session.require_safe_address(workspace, host)
    secrets = workspace.folder / "secrets.toml"
    oidc.check_settings(secrets)
    port = _free_port(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
    preparing = threading.Thread(target=_prepare, args=[workspace], daemon=True)

    def main_once_prepared() -> None:
        preparing.join()
        main()

    @asynccontextmanager
    async def announced(app: st.App) -> AsyncIterator[None]:
        async with working(app, scheduler):
            print(f"Goldsmith is at {url}\nYour work is kept in {workspace.folder}\nPress Ctrl+C to stop.", flush=True)
            if browser and _has_a_screen():
                threading.Timer(0.5, webbrowser.open, [url]).start()
            preparing.start()
            yield

    settings = {**_SETTINGS, "server.address": host, "server.port": port, "secrets.files": [str(secrets)]}
    if not accounts.has_accounts(workspace):
        # With no sign-in, a web page that points its own name at this machine must not reach the workbench.
        settings["server.allowedHosts"] = ["127.0.0.1", "localhost", "::1", host]
    routes = [cookie.route(), kept_text.route()]
    st.App(main_once_prepared, routes=routes, lifespan=announced, on_script_error=error_shown).run(config=settings)


def _prepare(workspace: Workspace) -> None:
    """Do what the first page needs, in the second or so that a browser takes to load Streamlit's scripts."""
    with suppress(GoldsmithError):  # The worker tries again, and says what is wrong.
        starter.add_first_page(workspace)
    discovered()
    gc.freeze()  # What is imported stays for good, so no collection need stall the pages to look through it.


@asynccontextmanager
async def working(_: st.App, scheduler: str | None = None) -> AsyncIterator[None]:
    """While the server runs, a worker does the checks and jobs that wait."""
    # When another site's page tries to connect, Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    workspace = session.whole_workspace()
    with worker.in_background(workspace, scheduler, _NEWCOMERS_HEAD_START if starter.under_way(workspace) else 0):
        yield
    close_all_processes()  # A server that a signal stops runs no `atexit` functions.


def error_shown(error: Exception) -> bool:
    """For errors in callbacks and dialogs, which `main` does not see."""
    if isinstance(error, GoldsmithError):
        st.error(escaped(str(error)))
    else:
        st.error("Goldsmith has hit a fault of its own. Your saved work is safe. The details are in the server's log.")
    return True


def _free_port(host: str, port: int | None) -> int:
    for candidate in [port] if port else range(_FIRST_PORT, _FIRST_PORT + 100):
        try:
            socket.create_server((host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
            return candidate
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                problem = f"Goldsmith can't listen on {host}, port {candidate}: {error.strerror}."
                raise InputError(problem, "Check --host and --port.") from None
    raise InputError(f"Port {port or _FIRST_PORT} is in use.", "Stop what is using it, or choose another with --port.")


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
