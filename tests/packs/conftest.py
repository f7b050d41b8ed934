import pytest

from domains.kit import load_domain
from support.packs.samples import PHONES, mixed


@pytest.fixture(scope="session")
def phones():
    return load_domain(PHONES)


@pytest.fixture(scope="session")
def mixed_pack(tmp_path_factory):
    return mixed(tmp_path_factory.mktemp("shop"))
