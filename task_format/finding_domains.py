"""Finding the domain that a task names. A name in a task is never used as a path, since a domain is code."""

import stat
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from basics.errors import InputError
from basics.text_encodings import choosing_encoding
from basics.text_files import read_toml
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.loading import is_built_in
from domains.tau2_bridge import SUPPORTED_TAU2_DOMAINS
from task_format.documents import closest

DomainFinder: TypeAlias = Callable[[str], Domain]
"""A domain finder returns the domain of a name, and raises `InputError` if there is none."""

# All of τ²'s domains start alike, so only a very near name is a misspelling.
_TYPO_LIKENESS = 0.9
_OPEN_TO_ALL = stat.S_ISVTX | stat.S_IWOTH


def find_domain(name: str, near: Path | None = None) -> Domain:
    """Return a built-in domain or, given the tasks' folder, the user's own: in or above it, or in ./domains."""
    built_in = built_in_domains()
    if name in built_in:
        return load_domain(name)
    folders = []
    if near:
        # In a checkout of Goldsmith, ./domains holds the built-in domains, and tau2-telecom is not our telecom.
        folders = [folder for folder in _folders_around(near.resolve()) if not is_built_in(folder)]
    for wanted in dict.fromkeys((name, name.removeprefix("tau2-"))):
        for folder in folders:
            if wanted in (folder.name, folder.name.replace("_", "-")) or wanted == _declared_name(folder):
                return load_domain(folder)
    known = [*built_in, *(folder.name for folder in folders)]
    if name.startswith("tau2-") and not closest(name, known, _TYPO_LIKENESS):
        problem = f"τ²-bench's domain {name.removeprefix('tau2-')} is not built into Goldsmith."
        raise InputError(problem, SUPPORTED_TAU2_DOMAINS)
    meant = closest(name, known)
    fix = f"Did you mean {meant}?" if meant else f"Use one of {', '.join(known)}, or name its folder with --domain."
    raise InputError(f"There is no domain {name}.", fix)


def _folders_around(near: Path) -> list[Path]:
    found: list[Path] = []
    for folder in (near, *near.parents):
        found += _domains(folder, "domain.toml") + _domains(folder, "*/domain.toml")
        found += _domains(folder, "domains/*/domain.toml")
    return list(dict.fromkeys(found + _domains(Path.cwd(), "domains/*/domain.toml")))


def _domains(folder: Path, pattern: str) -> list[Path]:
    try:
        # Anyone can put code in a folder such as /tmp, so what lies there is not taken for the user's own.
        if pattern != "domain.toml" and folder.stat().st_mode & _OPEN_TO_ALL == _OPEN_TO_ALL:
            return []
        return sorted(file.parent for file in folder.glob(pattern))
    except OSError:
        return []


def _declared_name(folder: Path) -> object:
    try:
        # The folder is only looked at, so the user is not told which encoding was guessed for it.
        with choosing_encoding(None):
            return read_toml(folder / "domain.toml").get("name")
    except InputError:
        return None
