import pytest

from authoring.new_domain import new_domain
from domains.kit import load_domain


@pytest.fixture
def gym(tmp_path):
    """Makes the sample domain, with edits: a file's name, the text to replace (none to append), and the new text."""

    def make(*edits):
        folder = new_domain(tmp_path / "gym").folder
        for name, old, new in edits:
            text = (folder / name).read_text() if (folder / name).exists() else ""
            assert old in text
            (folder / name).write_text(text.replace(old, new, 1) if old else f"{text}\n{new}\n")
        return load_domain(folder)

    return make
