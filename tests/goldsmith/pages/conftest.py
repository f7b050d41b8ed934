import pytest

from goldsmith.pages.shell import session
from review_queue import Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty workspace, which the pages use too."""
    monkeypatch.setenv("GOLDSMITH_WORKSPACE", str(tmp_path / "workspace"))
    Workspace().close()  # Made first, so that it gets no starter tasks.
    with session.whole_workspace() as opened:
        yield opened
