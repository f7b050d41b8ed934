import pytest

from tests.trials.scripted_server import ScriptedServer


@pytest.fixture
def server(monkeypatch):
    for name in ("GOLDSMITH_MODEL", "GOLDSMITH_API_BASE", "GOLDSMITH_PRICE", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    with ScriptedServer() as running:
        yield running
