import pytest

from support.parallel.traps import Shop


@pytest.fixture(scope="session")
def cluster():
    """Two worker processes on this machine's own address. Each is started again if it dies."""
    from distributed import LocalCluster

    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, silence_logs=50, **quiet) as running:
        yield running.scheduler_address


@pytest.fixture(params=["local", pytest.param("cluster", marks=pytest.mark.slow)])
def scheduler(request):
    return request.getfixturevalue("cluster") if request.param == "cluster" else None


@pytest.fixture
def spread_out(scheduler):
    """The flags that give the work to other processes."""
    return ["--scheduler", scheduler] if scheduler else ["--cores", "2"]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("GOLDSMITH_CACHE", str(tmp_path / "cache"))
    return Shop(tmp_path)
