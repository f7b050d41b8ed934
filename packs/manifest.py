"""A pack's name, version and settings, and the list of what it holds."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from basics.errors import InputError
from packs.entries import Stored

FORMAT = 1
MANIFEST, CARD, TASKS, EXPECTED, EVIDENCE = (
    "manifest.json",
    "README.md",
    "tasks.jsonl",
    "expected.jsonl",
    "evidence.jsonl",
)
CHANGELOG = "CHANGELOG.md"
_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,78}[A-Za-z0-9])?"
_VERSION = r"(?:0|[1-9][0-9]{0,8})(?:\.(?:0|[1-9][0-9]{0,8})){2}"
_SPLIT = r"[a-z][a-z0-9_]{0,39}"
SafeName = Annotated[str, Field(pattern=f"^{_NAME}$")]
SplitName = Annotated[str, Field(pattern=f"^{_SPLIT}$")]


class Options(Stored):
    """What the builder chooses. A later version starts from the options of the one before."""

    description: str = ""
    licence: str = ""
    splits: dict[str, float] = Field(default={"test": 1.0})
    """Each split's share of the tasks, in any unit."""
    seed: int = 0
    pseudonymous: bool = False


class PackedDomain(Stored):
    """One folder under `domains/`."""

    name: str
    folder: SafeName
    version: str
    parent: SafeName | None = None
    """The folder of the domain that it extends."""
    data: str | None = None
    """The file of data that is used instead of its own."""
    has_tasks: bool = True


class Listed(Stored):
    domain: str
    id: str
    revision: str
    split: SplitName


class Manifest(Stored):
    format: int = FORMAT
    name: SafeName
    version: Annotated[str, Field(pattern=f"^{_VERSION}$")]
    canary: Annotated[str, Field(pattern=r"^goldsmith-canary:[0-9a-f-]{36}$")]
    """Later versions inherit it, from an imported pack too, and write it as it is into Markdown and YAML."""
    options: Options
    goldsmith: str
    """The release that built it."""
    checker: str
    domains: tuple[PackedDomain, ...]
    """Each after the one that it extends."""
    tasks: tuple[Listed, ...]
    withdrawn: tuple[Listed, ...] = ()
    """Tasks of earlier versions, kept so that one that comes back returns to its split."""
    files: dict[str, str] = Field(default={})
    """The SHA-256 of every other file."""


def check_name(name: str) -> None:
    if not re.fullmatch(_NAME, name):
        fix = "Use up to 80 letters, digits, dots and dashes, as in retail-refunds."
        raise InputError(f"“{name}” can't be the name of a pack." if name else "A pack needs a name.", fix)


def version_numbers(version: str) -> tuple[int, ...]:
    if not re.fullmatch(_VERSION, version):
        raise InputError(f"“{version}” is not a version.", "Write three numbers, as in 1.0.0.")
    return tuple(map(int, version.split(".")))


def check_splits(splits: dict[str, float]) -> None:
    for name, share in splits.items():
        # Hugging Face keeps the name "all" for the union of the splits.
        if not re.fullmatch(_SPLIT, name) or name == "all":
            raise InputError(
                f"“{name}” can't be the name of a split.", "Use a short word in small letters, as in test."
            )
        if not 0 < share < float("inf"):
            raise InputError(f"The split {name} has the share {share:g}.", "Give it a number above 0.")
    if not splits:
        raise InputError("A pack needs a split.", "Write, for one, train=80, test=20.")


def parse_splits(text: str) -> dict[str, float]:
    """Reads `train=80, test=20`. A name alone has the share 1."""
    splits: dict[str, float] = {}
    for part in filter(None, map(str.strip, re.split(r"[,;]", text))):
        match = re.fullmatch(r"([^\s=:]+)(?:[\s=:]+(\d*\.?\d+)\s*%?)?", part)
        if not match or match[1].lower() in splits:
            raise InputError(f"“{part}” can't be read as a split.", "Name each once, as in train=80, test=20.")
        splits[match[1].lower()] = float(match[2] or 1)
    check_splits(splits)
    return splits


def splits_text(splits: dict[str, float]) -> str:
    """As `parse_splits` reads it."""
    shares = {name: f"{Decimal(repr(share)).normalize():f}" for name, share in splits.items()}
    return next(iter(splits)) if list(shares.values()) == ["1"] else ", ".join(map("=".join, shares.items()))
