import pytest

from domains.tau2_bridge import connection


@pytest.fixture(scope="module", autouse=True)
def own_settings(tmp_path_factory):
    """No test reads or changes the user's settings, or meets a helper that another file started."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOLDSMITH_CONFIG", str(tmp_path_factory.mktemp("settings")))
        patch.delenv("GOLDSMITH_TAU2_PYTHON", raising=False)
        yield
    connection.close_connections()
