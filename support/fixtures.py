"""Fixtures for the real parts that tests in several folders use."""

import pytest

from support.trials.scripted_server import ScriptedServer


@pytest.fixture
def server(monkeypatch):
    for name in ("MODEL", "API_BASE", "PRICE", "TEMPERATURE", "REASONING_EFFORT", "CONTEXT_SIZE"):
        monkeypatch.delenv(f"GOLDSMITH_{name}", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with ScriptedServer() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from support.browser.workbench import CHROMIUM, chromium

    if not CHROMIUM:
        pytest.skip("chromium is not on the PATH")
    with chromium() as started:
        yield started
