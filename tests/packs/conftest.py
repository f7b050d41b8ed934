import pytest

from domains.kit import load_domain
from domains.tau2_bridge.connection import close_connections
from support.domains.form_domains import gym
from support.packs.samples import CANCELLING, PHONES, built, mixed


@pytest.fixture(scope="session")
def phones():
    return load_domain(PHONES)


@pytest.fixture(scope="session")
def mixed_pack(tmp_path_factory):
    return mixed(tmp_path_factory.mktemp("shop"))


@pytest.fixture(scope="session")
def gym_pack(tmp_path_factory):
    return built([CANCELLING], load_domain(gym(tmp_path_factory.mktemp("gym")))).pack


@pytest.fixture
def own_settings(tmp_path, monkeypatch):
    """For wrapping a domain without touching the user's settings."""
    monkeypatch.setenv("GOLDSMITH_CONFIG", str(tmp_path / "settings"))
    # A spare process that an earlier test started would still read the other settings.
    monkeypatch.setattr("packs.admission.run_one", lambda work, domain, item: work(domain, item))
    yield
    close_connections()
