"""A name for the code that judges tasks. A stored result of any other version is stale.

The name is a hash of the syntax trees of that code, without docstrings, so comments and layout don't change it.
Parsing every file takes most of a second. So each file's hash is remembered, as bytecode is, under a hash of its bytes.
"""

import ast
import hashlib
import json
import os
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from parallel.kept_reports import cache_folder

_ROOT = Path(__file__).parent.parent
_PACKAGES = ("validation", "task_format", "domains", "basics")
_MEMO = "syntax-hashes-1.json"
"""Raise the number when `_syntax_of` changes."""


@cache
def checker_version() -> str:
    """Return the version of this package and of those below it that a check runs, released or not."""
    # The second place serves an installation that is read-only.
    memo_files = [Path(cache_from_source(__file__)).with_name(_MEMO), cache_folder() / _MEMO]
    remembered = _read_memos(memo_files)
    current = {}
    version = hashlib.sha256()
    for name in _source_files():
        source = (_ROOT / name).read_bytes()
        key = hashlib.sha256(source).hexdigest()
        current[key] = remembered.get(key) or syntax_hash(source)
        version.update(f"{name} {current[key]}\n".encode())
    if not current.keys() <= remembered.keys():
        _write_memo(memo_files, current)
    return version.hexdigest()[:16]


def syntax_hash(source: bytes) -> str:
    """Return a hash of Python source that its comments, docstrings and layout don't change."""
    return hashlib.sha256(ascii(_syntax_of(ast.parse(source))).encode()).hexdigest()


def _source_files() -> list[str]:
    names = []
    for package in _PACKAGES:
        names += [file.relative_to(_ROOT).as_posix() for file in (_ROOT / package).rglob("[!.]*.py")]
    return sorted(names)


def _syntax_of(node: object) -> object:
    """Unlike `ast.dump`, this leaves out empty fields, which each version of Python adds to."""
    if isinstance(node, list):
        return [_syntax_of(child) for child in node if not _is_docstring(child)]
    if not isinstance(node, ast.AST):
        return node
    parts: list[object] = [type(node).__name__]
    for name, value in ast.iter_fields(node):
        syntax = _syntax_of(value)
        if syntax is not None and syntax != []:
            parts.append((name, syntax))
    return parts


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _read_memos(files: list[Path]) -> dict[str, str]:
    remembered: dict[str, str] = {}
    for file in files:
        with suppress(OSError, ValueError):  # One that is missing or half-written is only written again.
            remembered.update(json.loads(file.read_bytes()))
    return remembered


def _write_memo(files: list[Path], hashes: dict[str, str]) -> None:
    for file in files:
        with suppress(OSError):
            os.makedirs(file.parent, exist_ok=True)
            file.write_text(json.dumps(hashes), "ascii")
            return
