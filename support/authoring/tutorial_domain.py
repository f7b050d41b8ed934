"""The tutorial's domain, made from the files and the code that the tutorial itself shows."""

import re
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "python-tutorial.md"
_SAVED = re.compile(r"Save this as `([\w.]+)`:\n\n```\w+\n(.*?)```", re.DOTALL)
_ADDED = re.compile(r"the end of\s+`([\w./-]+\.py)`:\n\n```python\n(.*?)```", re.DOTALL)
_COMMAND = re.compile(r"^goldsmith (domain new car-hire .*)$", re.MULTILINE)


def tutorial_domain(parent: Path) -> Path:
    """Follow the tutorial up to its rule, and return the domain's folder."""
    text = TUTORIAL.read_text("utf-8")
    for name, content in _SAVED.findall(text):
        (parent / name).write_text(content, "utf-8")
    command = [Path(sys.executable).with_name("goldsmith"), *_COMMAND.search(text)[1].split()]
    subprocess.run(command, cwd=parent, check=True, capture_output=True)
    for name, code in _ADDED.findall(text):
        with (parent / name).open("a", encoding="utf-8") as file:
            file.write(f"\n\n{code}")
    return parent / "car-hire"
