"""Driving the workbench as a person does: a real server, and a real browser."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from review_queue import Workspace
from review_queue.tasks import starter

PATIENCE = int(os.environ.get("GOLDSMITH_TEST_PATIENCE", 90))
"""Seconds. Only a failing test ever waits this long."""
expect.set_options(timeout=PATIENCE * 1000)

# Streamlit starts a rerun a moment after an event, so "not running" alone proves nothing. The page is settled when the
# last rerun that it asked for has finished, and nothing has changed for a few polls. Polls are counted, not timed,
# because a busy machine can stall the page for any length of time. A fold takes half a second to open, whatever the
# browser says of reduced motion, and its contents move until then.
_WATCH = """
const watch = window.goldsmithWatch = {waiting: false, quiet: 0};
const touch = () => { watch.quiet = 0; };
const RERUN = 11, FINISHED = 6, EARLY = 2;  // Of Streamlit's BackMsg and ForwardMsg.
function field(data, wanted) {
    const bytes = data instanceof Uint8Array ? data : new Uint8Array(data);
    let at = 0;
    const number = (value = 0, scale = 1) =>
        bytes[at] > 127 ? number(value + (bytes[at++] - 128) * scale, scale * 128) : value + bytes[at++] * scale;
    while (at < bytes.length) {
        const tag = number(), value = number();
        if (tag >> 3 === wanted) return value;
        if (tag % 8 === 2) at += value;
    }
}
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    if (!this.watched) {
        this.watched = true;
        this.addEventListener("message", (message) => {
            if (![undefined, EARLY].includes(field(message.data, FINISHED))) watch.waiting = false;
            touch();
        });
    }
    if (field(data, RERUN) !== undefined) watch.waiting = true;
    return send.call(this, data);
};
for (const kind of ["click", "keydown", "focusout"]) addEventListener(kind, touch, true);
new MutationObserver(touch).observe(document, {childList: true, subtree: true});
"""
_SETTLED = """() => {
    const app = document.querySelector('[data-testid="stApp"]'), watch = window.goldsmithWatch;
    const idle = app?.dataset.testScriptState === "notRunning" && app.dataset.testConnectionState === "CONNECTED"
        && !watch.waiting && !document.querySelector('[data-testid="stSkeleton"], [data-testid="stAppSkeleton"]');
    watch.quiet = idle ? watch.quiet + 1 : 0;
    return watch.quiet > 4 && !document.getAnimations().some((move) => move.effect.target.matches("details"));
}"""
# A picker's list closes at any scroll, and a picker at the window's edge scrolls as it opens. So it is brought to the
# middle first. A browser tells of a scroll only with its next frame, which is waited for.
_CENTRE = """async (part) => {
    part.scrollIntoView({block: "center", behavior: "instant"});
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
"""The shell is the same browser without its own toolbar to draw, which makes a test about a quarter quicker."""
_FLAGS = ["--disable-gpu", "--font-render-hinting=none", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(workspace, cwd=None, env=None, wait_for_starters=True, port=None):
    """Runs `goldsmith serve`, and yields its URL. Fails if the server logged a traceback."""
    port, log = port or free_port(), Path(f"{workspace}.log")
    command = [Path(sys.executable).with_name("goldsmith"), "serve", "--no-browser", "--port", str(port)]
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--workspace", workspace], stdout=output, stderr=output, cwd=cwd, env=os.environ | (env or {})
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while "Goldsmith is at" not in log.read_text() or not _listening(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        with Workspace(workspace, (env or {}).get("GOLDSMITH_DATABASE_URL")) as opened:
            while wait_for_starters and starter.under_way(opened):
                assert time.monotonic() < deadline + PATIENCE, log.read_text()
                time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()
    assert "Traceback" not in log.read_text(), log.read_text()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Visitor:
    """One person, with cookies of their own, on a laptop's screen. Every action waits until the page has settled."""

    def __init__(self, browser, url):
        self.url, self.outside = url, []
        self.context = browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_WATCH)
        self.context.on("request", self._note)
        self.page = self.context.new_page()

    def _note(self, request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            self.outside.append(request.url)

    def leave(self):
        self.context.close()
        assert self.outside == [], "the workbench asked for something outside this machine"

    def settle(self):
        self.page.wait_for_function(_SETTLED, polling=50)
        return self

    def open(self, path=""):
        self.page.goto(f"{self.url}/{path}")
        self.page.locator('[data-testid="stMain"] [data-testid="stElementContainer"]:visible').first.wait_for()
        return self.settle()

    def reload(self):
        return self.open(self.page.url.removeprefix(f"{self.url}/"))

    def new_tab(self, path=""):
        """The same person, in another tab of the same browser."""
        other = copy(self)
        other.page = self.context.new_page()
        return other.open(path)

    def box(self, label):
        return self.front.get_by_label(label, exact=True).and_(self.page.locator("input, textarea")).last

    def type(self, label, text, delay=0):
        """Adds to a box key by key, and does not leave it."""
        self.box(label).press("Control+End")
        self.page.keyboard.type(text, delay=delay)
        return self

    @property
    def front(self):
        """The dialog if one is open, or else the page. It is looked up afresh, as a dialog takes a moment to close."""
        return self.page.locator('[role="dialog"], body:not(:has([role="dialog"])) [data-testid="stMain"]')

    def within(self, key):
        """The container with this key."""
        return self.page.locator(f".st-key-{key}")

    def click(self, name, within=None, role="button"):
        """By the words on it."""
        pattern = re.compile(rf"^(\w+ icon |[a-z_]+ )?{re.escape(name)}$".replace("/", r"\/"))
        (within or self.front).get_by_role(role, name=pattern).filter(visible=True).first.click()
        return self.settle()

    def tab(self, name):
        return self.click(name, role="tab")

    def follow(self, name):
        """A link, in the page or the top bar."""
        return self.click(name, self.page, "link")

    def tick(self, label, within=None):
        """A checkbox, a radio's option, a segment or a fold."""
        (within or self.front).get_by_text(label, exact=True).filter(visible=True).first.click()
        return self.settle()

    def fill(self, label, text, within=None):
        field = (within or self.front).get_by_label(label, exact=True).and_(self.page.locator("input, textarea")).last
        field.fill(str(text))
        field.blur()
        return self.settle()

    def choose(self, label, option, within=None):
        """Types `option` into the last picker whose label starts so, and takes the first match."""
        pickers = (within or self.front).locator('[data-testid="stSelectbox"], [data-testid="stMultiSelect"]')
        labelled = self.page.get_by_test_id("stWidgetLabel").filter(has_text=re.compile(f"^{re.escape(label)}"))
        field = pickers.filter(has=labelled).last.locator("input")
        field.evaluate(_CENTRE)
        field.click()
        field.fill(option)
        options = self.page.get_by_role("option").filter(has_text=option)
        options.first.wait_for()
        listed = options.filter(has_not_text=re.compile("^Add: "))  # Some pickers also offer to add what was typed.
        (listed if listed.count() else options).first.click()
        self.settle()
        if self.page.get_by_role("listbox").count():
            self.page.keyboard.press("Tab")
        return self.settle()

    def shot(self, path):
        self.page.screenshot(path=path)
        return self

    def sees(self, text, within=None):
        expect((within or self.page).get_by_text(text).filter(visible=True).first).to_be_visible()
        return self

    def does_not_see(self, text, within=None):
        expect((within or self.page).get_by_text(text).filter(visible=True)).to_have_count(0)
        return self
