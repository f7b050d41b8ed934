"""The folder of a new domain: its name, and writing it whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from basics.errors import InputError
from domains.kit import built_in_domains


def name_of(folder: Path) -> str:
    """Return the name that a folder gives a domain."""
    return folder.resolve().name.replace("_", "-")


def check_name(name: str) -> None:
    """Raise `InputError` unless a text has the form of a domain's name."""
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,59}", name):
        fix = "Use up to 60 small letters, digits and hyphens, as in car-hire."
        raise InputError(f"“{name}” can't name a domain.", fix)


def check_name_and_folder(name: str, folder: Path) -> None:
    """Raise `InputError` unless a new domain can have this name and this folder."""
    check_name(name)
    if name in built_in_domains():
        raise InputError(f"{name} is a built-in domain.", f"Choose another name; `--extends {name}` builds on it.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("This exists already.", "Choose another name, or move it away.", folder)


@contextmanager
def drafting(folder: Path, files: Mapping[str, str]) -> Iterator[Path]:
    """Yield a draft folder that holds these files and `tasks/`. It becomes `folder` at the exit, if all went well."""
    # Beside its final place, so that a relative `extends` holds in both.
    draft = folder.resolve().with_name(f".{os.urandom(8).hex()}.partial")
    try:
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text(text, encoding="utf-8", newline="\n")
        (draft / "tasks").mkdir(exist_ok=True)
        yield draft
        if not folder.is_dir():
            draft.rename(folder)
        else:
            for path in list(draft.iterdir()):
                path.rename(folder / path.name)
    except OSError as error:
        raise InputError(f"The folder can't be written ({error.strerror}).", "Check the path.", folder) from None
    except InputError as error:
        raise InputError(error.problem, error.fix, error.file.replace(str(draft), str(folder)), error.place) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
