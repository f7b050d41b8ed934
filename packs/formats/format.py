"""What every format is made of."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from basics.progress import Progress, unwatched
from basics.values import Json
from domains.kit import Domain
from packs.entries import Stored
from packs.pack import Pack, sha256
from task_format import Task


class Caveat(Stored):
    """Something that one task loses in one format."""

    domain: str
    task: str
    message: str


@dataclass
class Draft:
    """An export being written."""

    pack: Pack
    domains: Mapping[str, Domain]
    progress: Progress = unwatched
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[Caveat] = field(default_factory=list)
    front_matter: str = ""
    """What has to come first in the export's README."""
    _tried: set[tuple[str, str]] = field(default_factory=set)

    def tasks(self) -> Iterator[tuple[Task, Domain, Mapping[str, Task]]]:
        """Each task, with its domain and siblings."""
        return ((task, self.domains[task.domain], self.pack.siblings(task.domain)) for task in self.pack.tasks)

    def warn(self, task: Task, *messages: str) -> None:
        """A format calls this for every task that it has tried, with no message if nothing is lost."""
        self._tried.add((task.domain, task.id))
        self.progress(len(self._tried), len(self.pack.tasks))
        self.warnings += [Caveat(domain=task.domain, task=task.id, message=text) for text in dict.fromkeys(messages)]


@dataclass(frozen=True)
class Format:
    title: str
    usage: str
    """How to run or load it, in Markdown."""
    loses: tuple[str, ...]
    """The guarantees that no task keeps in this format."""
    write: Callable[[Draft], None]


def as_json(value: Json, indent: int | None = 1) -> bytes:
    separators = None if indent else (",", ":")
    return (json.dumps(value, indent=indent, separators=separators, ensure_ascii=False) + "\n").encode()


def slug(name: str) -> str:
    """A file name that no other name gives, even where capitals don't count."""
    plain = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60]
    return name if plain == name else f"{plain}-{sha256(name.encode())[:8]}".lstrip("-")
