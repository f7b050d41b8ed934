"""The whole workbench under Streamlit's AppTest: no server and no browser."""

import html
import re

from streamlit import config
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from goldsmith.pages.shell import session
from review_queue.people import sign_in

# A worker process imports the script that started it.
_ENTRY = "from goldsmith.pages.shell.navigation import main\nif __name__ == '__main__': main()"
PASSWORD = "correct horse battery"


def open_page(name="tasks", state=None, as_=None, **parameters):
    """`state` goes into the session state before the first run. `as_` names an account whose password is PASSWORD."""
    config.set_option("server.address", "127.0.0.1")
    app = AppTest.from_string(_ENTRY, default_timeout=120)
    app._page_hash = calc_hash(name)  # AppTest.switch_page knows only pages that are scripts.
    app.query_params.update(parameters)
    if as_:
        app.session_state[session.TOKEN] = sign_in.with_password(session.whole_workspace(), as_, PASSWORD)
    for key, value in (state or {}).items():
        app.session_state[key] = value
    return checked(app.run())


def checked(app):
    assert not app.exception, [(error.message, *error.stack_trace) for error in app.exception]
    return app


def plain(markdown):
    """A label or a message as it shows."""
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


def words(app):
    """All the text on the page but for widgets' labels."""
    bodies = [element.proto.body for element in app.get("html") if not re.match("<style|<script", element.proto.body)]
    texts = [html.unescape(re.sub(r"<[^>]+>", " ", body)) for body in bodies]
    texts += [plain(e.value) for kind in ("error", "warning", "info", "success", "markdown") for e in app.get(kind)]
    return " ".join(" ".join(texts).split())


def widget(widgets, label):
    """The last of `app.button`, `app.selectbox` and so on whose label or help starts so."""
    found = [one for one in widgets if plain(one.label or one.help).startswith(label)]
    assert found, f"no {label!r} among {[plain(one.label or one.help) for one in widgets]}"
    return found[-1]


def click(app, label):
    return checked(widget(app.button, label).click().run())


def choose(app, label, option):
    """The first option that holds these words."""
    picker = widget([*app.selectbox, *app.multiselect], label)
    matches = [shown for shown in picker.options if option in shown]
    assert matches, f"no {option!r} among {picker.options}"
    return checked(picker.select(matches[0]).run())


def in_dialog(app, opener, label=None):
    """Clicks `label` in the dialog that the button `opener` opens; with no label, sends what was entered there.

    AppTest always reruns the whole page, so a dialog stays open only while its button is clicked again.
    """
    next(button for button in app.button if plain(button.label) == opener).click()
    return click(app, label) if label else checked(app.run())
