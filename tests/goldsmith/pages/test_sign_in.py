import pytest

from basics.errors import InputError
from goldsmith.pages.shell import oidc, session
from review_queue import OPERATOR, Workspace
from review_queue.people import accounts, sign_in
from support.pages.app import PASSWORD, checked, click, open_page, widget, words
from support.pages.team import chess, form_team, submitted

SIGN_IN = "Sign in to Goldsmith"


def tries(app, name, password):
    widget(app.text_input, "Name").set_value(name)
    widget(app.text_input, "Password").set_value(password)
    return click(app, "Sign in")


def test_wrong_passwords_are_refused_and_then_throttled(workspace):
    form_team(workspace)
    app = open_page("inbox")
    for _ in range(sign_in.FREE_TRIES):
        assert "The name or the password is wrong." in words(tries(app, "ana", "not it"))
    assert "Too many wrong passwords." in words(tries(app, "ana", PASSWORD))


def test_the_first_account_ends_working_alone(workspace):
    app = open_page("account")
    assert "you play every role" in words(app)
    form_team(workspace)
    assert SIGN_IN in words(checked(app.run()))


def test_a_disabled_account_cannot_finish_what_is_on_its_screen(workspace):
    form_team(workspace)
    submitted(workspace, chess())
    app = open_page("review", as_="ben", domain="retail", id="chess")
    accounts.set_disabled(workspace, OPERATOR, "ben")
    shown = words(click(app, "Skip"))
    assert SIGN_IN in shown and "chess" not in shown


def test_signing_out_revokes_the_token_and_leaves_nothing_for_the_next_person(workspace):
    form_team(workspace)
    app = open_page("account", {"something open": 1}, as_="ana")
    token = app.session_state[session.TOKEN]
    assert SIGN_IN in words(click(app, "Sign out"))
    assert sign_in.signed_in(workspace, token) is None and "something open" not in app.session_state
    assert "Signed in as ben" in words(click(tries(app, "ben", PASSWORD), "Continue"))


def test_a_new_password_must_be_typed_twice_after_the_old_one(workspace):
    form_team(workspace)
    app = open_page("account", as_="ana")
    for typed, told in [
        ((PASSWORD, "a longer new one", "a longer new two"), "The two new passwords differ."),
        (("not it", "a longer new one", "a longer new one"), "The current password is wrong."),
        ((PASSWORD, "short", "short"), "A password has 10"),
    ]:
        for field, value in zip(app.text_input, typed, strict=True):
            field.set_value(value)
        assert told in words(click(app, "Change the password"))


def test_a_page_is_kept_from_those_without_its_role(workspace):
    form_team(workspace)
    assert words(open_page("queue", as_="ana")) == "This page is for the reviewer role. An admin can grant it."


def test_serving_beyond_loopback_without_accounts_is_refused(goldsmith, tmp_path):
    Workspace(tmp_path).close()
    refused = goldsmith("serve", "--host", "0.0.0.0", "--workspace", tmp_path)
    assert refused.returncode == 2 and "This workspace has no accounts" in refused.stderr


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("[auth]\nclient_id = goldsmith", "line 2"),
        ('[auth]\nclient_id = "goldsmith"', "[auth] has no redirect_uri"),
        (
            '[auth]\nredirect_uri = "a"\ncookie_secret = "b"\n[auth.acme]\nclient_id = "c"',
            "[auth.acme] has no client_s",
        ),
        ('[auth]\nredirect_uri = "a"\ncookie_secret = "b"', "[auth] has no client_id"),
        ('[auth.my_org]\nclient_id = "c"', "Rename it [auth.my-org]"),
    ],
)
def test_a_mistake_in_the_oidc_settings_is_named(tmp_path, written, told):
    (tmp_path / "secrets.toml").write_text(written)
    with pytest.raises(InputError) as raised:
        oidc.check_settings(tmp_path / "secrets.toml")
    assert told in str(raised.value) and "secrets.toml" in str(raised.value)
