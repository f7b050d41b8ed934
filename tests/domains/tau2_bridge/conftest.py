import pytest

from domains.tau2_bridge import connection


@pytest.fixture(scope="module", autouse=True)
def own_helpers():
    """No test meets a helper that another file started."""
    yield
    connection.close_connections()
