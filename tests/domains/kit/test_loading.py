import os
import shutil
import sys

from domains.kit import load_domain
from support.review_queue.office import LAMPS


def test_an_edit_of_the_same_size_in_the_same_second_takes_effect(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    folder = shutil.copytree(LAMPS, tmp_path / "lamps", ignore=shutil.ignore_patterns("__pycache__"))
    tools = folder / "tools.py"
    source = tools.read_text()
    for part, words in ((0.25, "Paint a lamp."), (0.5, "Paint a lump.")):
        tools.write_text(source.replace("Paint a lamp.", words))
        os.utime(tools, (1_700_000_000 + part,) * 2)
        assert load_domain(folder).tools["paint"].function.__doc__.startswith(words)
