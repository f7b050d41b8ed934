"""A pytest plug-in for CI, where a skipped test is a failed one."""

import pytest

_NOT_OURS_TO_INSTALL = ("τ²-bench's data", "tolokaforge", "GOLDSMITH_TEST_")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    for report in reporter.stats.get("skipped", ()) if reporter else ():
        if not any(excuse in str(report.longrepr[-1]) for excuse in _NOT_OURS_TO_INSTALL):
            reporter.write_line(f"\n{report.nodeid} may not be skipped here. {report.longrepr[-1]}", red=True)
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
