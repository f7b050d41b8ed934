"""What every format is made of."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from basics.progress import Progress, unwatched
from basics.values import Json
from domains.kit import Domain
from packs.carrying import carry
from packs.entries import Stored
from packs.pack import Pack, sha256
from task_format import Task


class Caveat(Stored):
    """A caveat is something that one task loses in one format."""

    domain: str
    task: str
    message: str


@dataclass
class Draft:
    """A draft is an export that is being written."""

    pack: Pack
    domains: Mapping[str, Domain]
    progress: Progress = unwatched
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[Caveat] = field(default_factory=list)
    usage: list[str] = field(default_factory=list)
    """Paragraphs on running this one export, which come before the format's own in its README."""
    front_matter: str = ""
    """What has to come first in the export's README."""
    shows_card: bool = False
    """Whether the README holds the whole data card, for a site that shows no other file."""
    _tried: set[tuple[str, str]] = field(default_factory=set)

    def carried(self, domains: Mapping[str, Domain], entry: str, package: str) -> dict[str, bytes]:
        """Return the files of a package that runs these domains' tools, and note the libraries that those need."""
        code = carry(domains, entry)
        needs = f"The tools need {', '.join(code.libraries)}, which must be installed where they run."
        if code.libraries and needs not in self.usage:
            self.usage.append(needs)
        return {f"{package}/{file}": content for file, content in code.files.items()}

    def warn(self, task: Task, *messages: str) -> None:
        """Note what a task loses, and count it as tried. With no message, it loses nothing."""
        self._tried.add((task.domain, task.id))
        self.progress(len(self._tried), len(self.pack.tasks))
        self.warnings += [Caveat(domain=task.domain, task=task.id, message=text) for text in dict.fromkeys(messages)]


@dataclass(frozen=True)
class Format:
    """A format writes a pack's tasks for one harness."""

    title: str
    usage: str
    """How to run or load it, in Markdown."""
    loses: tuple[str, ...]
    """The guarantees that no task keeps in this format."""
    write: Callable[[Draft], None]


def as_json(value: Json, indent: int | None = 1) -> bytes:
    """Return the content of a JSON file, on one line if there is no indent."""
    separators = None if indent else (",", ":")
    return (json.dumps(value, indent=indent, separators=separators, ensure_ascii=False) + "\n").encode()


def slug(name: str) -> str:
    """Return a file name that no other name gives, even where capitals don't count."""
    plain = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60]
    return name if plain == name else f"{plain}-{sha256(name.encode())[:8]}".lstrip("-")
