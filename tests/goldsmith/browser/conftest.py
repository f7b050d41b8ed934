import pytest

from support.browser.workbench import Visitor, serving


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    """Override this to fill the workspace before the server starts."""
    return tmp_path_factory.mktemp("browser") / "workspace"


@pytest.fixture(scope="module")
def url(workspace_folder):
    with serving(workspace_folder) as address:
        yield address


@pytest.fixture
def visit(browser, url, tmp_path):
    """`visit(path)` is a new person at that page. A last screenshot of each is left in the test's folder."""
    visitors = []

    def arrive(path=""):
        visitors.append(Visitor(browser, url))
        return visitors[-1].open(path)

    yield arrive
    for number, visitor in enumerate(visitors):
        visitor.shot(tmp_path / f"visitor-{number}.png").leave()
