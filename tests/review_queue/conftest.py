import pytest

from support.review_queue.office import Office


@pytest.fixture
def workspace(new_workspace):
    return new_workspace()


@pytest.fixture
def office(workspace):
    return Office(workspace)
