"""The OIDC providers in `secrets.toml`. Streamlit's own login talks to them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from basics.errors import InputError

_SHARED = ("redirect_uri", "cookie_secret")
_OF_EACH = ("client_id", "client_secret", "server_metadata_url")
_FIX = "Correct it as docs/servers.md shows under OIDC, or remove the file."


def providers() -> list[str | None]:
    """Return the providers' names as `st.login` takes them, with None for one that stands in `[auth]` itself."""
    return list(_providers(st.secrets.get("auth", {}))) if st.secrets.load_if_toml_exists() else []


def check_settings(path: Path) -> None:
    """Refuse a faulty file before the server starts. Streamlit would find the mistake only at a sign-in."""
    try:
        auth = tomllib.loads(path.read_text("utf-8")).get("auth")
    except FileNotFoundError:
        return
    except (OSError, ValueError) as error:
        raise InputError(f"The file can't be read: {error}.", _FIX, path) from None
    if not isinstance(auth, dict):
        raise InputError("The file has no [auth] section.", _FIX, path)
    for name in _providers(auth):
        if name and "_" in name:
            fix = f"Rename it [auth.{name.replace('_', '-')}]."
            raise InputError(f"The name of [auth.{name}] has an underscore, which Streamlit refuses.", fix, path)
    wanted = [(name, part, _OF_EACH) for name, part in (_providers(auth) or {None: auth}).items()]
    for name, part, keys in [(None, auth, _SHARED), *wanted]:
        if missing := [key for key in keys if not part.get(key)]:
            raise InputError(f"[auth{f'.{name}' if name else ''}] has no {missing[0]}.", _FIX, path)


def _providers(auth: Mapping[str, Any]) -> dict[str | None, Mapping[str, Any]]:
    parts: dict[str | None, Any] = {None: auth} | dict(auth)
    return {name: part for name, part in parts.items() if isinstance(part, Mapping) and "client_id" in part}
