"""Finding the files in a folder that may hold tasks."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from basics.errors import InputError
from task_format.tau2.table_files import tau_bench_data_beside

READINGS_FILE = "goldsmith-readings.jsonl"
"""The readings of the tasks in a folder are kept there under this name."""

_DATA_FILE = re.compile(r"(?:db|user_db|(?:.*\.)?schema)\.json(?:\.gz|\.txt)?", re.IGNORECASE)
# These start the names of hidden files, of the lock files of Microsoft Office, and of programs' own folders.
_HIDDEN = (".", "~$", "node_modules")
_LEFT_BY_WINDOWS = ("desktop.ini", "thumbs.db")


def files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path | InputError]:
    """Yield the user's files in a folder and its subfolders, in order of name, but for data, schemas and readings.

    `above` holds the folders that lead to this one, so that a link back to one of them is not followed for ever.
    """
    real = folder.resolve()
    if real in above:
        return
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield InputError(f"The folder can't be read ({error.strerror}).", "Check its permissions.", folder)
        return
    for path in paths:
        if path.name.startswith(_HIDDEN) or path.name.lower() in _LEFT_BY_WINDOWS:
            continue
        if os.path.isdir(path):
            # __pycache__ and __MACOSX are not the user's.
            if not path.name.startswith("__"):
                yield from files_in(path, (*above, real))
        elif not _DATA_FILE.fullmatch(path.name) and path.name != READINGS_FILE:
            yield path


def data_beside(file: Path) -> Path | None:
    """Return the data that lies beside a file of tasks, if there is any: a db.json, or τ-bench's tables."""
    for name in ("db.json", "db.json.gz"):
        if os.path.isfile(file.parent / name):
            return file.parent / name
    return tau_bench_data_beside(file)
