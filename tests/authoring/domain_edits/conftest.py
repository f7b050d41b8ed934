import pytest

from domains.kit import load_domain
from packs.archives import write_files


@pytest.fixture
def after(tmp_path_factory):
    """Return a copy of a domain with some files written over its own."""

    def edited(domain, files):
        folder = tmp_path_factory.mktemp("edited")
        write_files({**(domain.files if domain else {}), **files}, folder)
        return load_domain(folder)

    return edited
