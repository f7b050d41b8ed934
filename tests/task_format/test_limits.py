import pytest

from support.task_format import past_limits
from task_format import read_tasks


@pytest.mark.parametrize("name", past_limits.FILES)
def test_a_file_past_a_limit_is_refused_with_the_limit(tmp_path, name):
    loaded = read_tasks(file := past_limits.write(name, tmp_path))
    file.unlink()
    assert not loaded.entries
    assert [past_limits.FILES[name][1] in error.problem for error in loaded.errors] == [True], loaded.errors
