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
def own_helpers():
    """No later test meets the helper of a domain that this one wrapped."""
    yield
    close_connections()
