"""Fixtures for the real parts that tests in several folders use."""

import shutil

import pytest

from support.trials.scripted_server import ScriptedServer


@pytest.fixture
def server(monkeypatch):
    for name in ("GOLDSMITH_MODEL", "GOLDSMITH_API_BASE", "GOLDSMITH_PRICE", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    with ScriptedServer() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from support.browser.workbench import chromium

    if not shutil.which("chromium"):
        pytest.skip("chromium is not on the PATH")
    with chromium() as started:
        yield started
