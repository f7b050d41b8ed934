"""Reading tables that a browser sent. They lie on disk only while they are read, as they may hold personal details."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from basics.errors import InputError

Upload: TypeAlias = tuple[str, bytes]
"""An upload is a file's name and its content."""


@contextmanager
def as_files(uploads: Sequence[Upload]) -> Iterator[list[Path]]:
    """Provide the uploads as files. An `InputError` from inside the block names the upload, and not its copy."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = []
        for number, (name, content) in enumerate(uploads):
            path = Path(scratch, str(number), Path(name).name)
            try:
                path.parent.mkdir()
                path.write_bytes(content)
            except (OSError, ValueError):
                raise InputError(
                    "This file can't be read under its name.", "Give it a short, plain one.", name
                ) from None
            paths.append(path)
        try:
            yield paths
        except InputError as error:
            raise InputError(error.problem, error.fix, Path(error.file).name, error.place) from None
