"""Where the starter tasks are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# The wheel carries data/ inside this package, so as not to take the name `data`; a checkout has it alongside.
STARTER_FOLDER = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
