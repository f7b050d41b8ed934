"""A pack as read from its file. Reading runs none of its code."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from basics.errors import InputError
from basics.values import Json
from packs.archives import ASK_AGAIN, check_size, unzipped
from packs.entries import Entry, Evidence, Stored, TaskKey
from packs.manifest import (
    CARD,
    CHANGELOG,
    EVIDENCE,
    EXPECTED,
    FORMAT,
    MANIFEST,
    TASKS,
    Manifest,
    PackedDomain,
    version_numbers,
)
from task_format import Task

M = TypeVar("M", bound=BaseModel)


class Expected(Stored):
    """A task's end state, as the records that its golden path changes."""

    domain: str
    task: str
    changes: dict[str, Json]


@dataclass(frozen=True, eq=False, repr=False)
class Pack:
    content: bytes
    files: Mapping[str, bytes]
    manifest: Manifest
    source: str
    """What to call it in messages."""

    @property
    def title(self) -> str:
        return f"{self.manifest.name} {self.manifest.version}"

    @property
    def version_numbers(self) -> tuple[int, ...]:
        return version_numbers(self.manifest.version)

    @property
    def file_name(self) -> str:
        return f"{self.manifest.name}-{self.manifest.version}.zip"

    @property
    def digest(self) -> str:
        """The SHA-256 of the manifest, and so of everything. Zipping the files again does not change it."""
        return sha256(self.files[MANIFEST])

    @property
    def card(self) -> str:
        return self._file(CARD).decode(errors="replace")

    @property
    def changelog(self) -> str:
        """Return what each version changed, as Markdown. It is empty in a pack from before there were changelogs."""
        return self.files.get(CHANGELOG, b"").decode(errors="replace")

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        return tuple(self._lines(TASKS, Task))

    @cached_property
    def expected(self) -> dict[TaskKey, dict[str, Json]]:
        return {(line.domain, line.task): line.changes for line in self._lines(EXPECTED, Expected)}

    @cached_property
    def evidence(self) -> dict[TaskKey, Evidence]:
        return {(line.report.domain, line.report.task): line for line in self._lines(EVIDENCE, Evidence)}

    @property
    def self_reviewed(self) -> bool:
        return any(evidence.self_reviewed for evidence in self.evidence.values())

    @cached_property
    def splits(self) -> dict[TaskKey, str]:
        return {(listed.domain, listed.id): listed.split for listed in self.manifest.tasks}

    @property
    def entries(self) -> list[Entry]:
        self.require_intact()
        return [Entry(task=task, **dict(self.evidence[task.domain, task.id])) for task in self.tasks]

    def siblings(self, domain: str) -> dict[str, Task]:
        return self._by_domain.get(domain, {})

    @cached_property
    def _by_domain(self) -> dict[str, dict[str, Task]]:
        tasks: dict[str, dict[str, Task]] = {}
        for task in self.tasks:
            tasks.setdefault(task.domain, {})[task.id] = task
        return tasks

    def files_of(self, domain: PackedDomain) -> dict[str, bytes]:
        start = f"domains/{domain.folder}/"
        return {name.removeprefix(start): content for name, content in self.files.items() if name.startswith(start)}

    @cached_property
    def damage(self) -> list[str]:
        """Every way in which the files differ from the manifest."""
        listed = self.manifest.files
        problems = [f"{name} is missing." for name in listed if name not in self.files]
        for name, content in self.files.items():
            if name != MANIFEST and name not in listed:
                problems.append(f"{name} is not in the manifest.")
            elif name != MANIFEST and sha256(content) != listed[name]:
                problems.append(f"{name} was changed: it does not have the hash in the manifest.")
        return problems or list(self._disagreements())

    def require_intact(self) -> None:
        if self.damage:
            raise InputError(f"This pack is damaged. {' '.join(self.damage[:3])}", ASK_AGAIN, self.source)

    def _disagreements(self) -> Iterator[str]:
        keys = [(task.domain, task.id) for task in self.tasks]
        revisions = [(task.domain, task.id, task.revision) for task in self.tasks]
        if not keys or len(set(keys)) < len(keys):
            yield f"{TASKS} holds no task, or one task twice."
        if revisions != [(listed.domain, listed.id, listed.revision) for listed in self.manifest.tasks]:
            yield f"{TASKS} does not hold the revisions that the manifest lists."
        for name, held in ((EXPECTED, self.expected), (EVIDENCE, self.evidence)):
            if held.keys() != set(keys):
                yield f"{name} does not have one line for each task."
        folders: set[str | None] = {None}
        for domain in self.manifest.domains:
            whole = "domain.toml" in self.files_of(domain) and (not domain.data or domain.data in self.files)
            if not whole or domain.parent not in folders or domain.folder in folders:
                yield f"The domain {domain.name} is not all there."
            folders.add(domain.folder)
        for name in sorted(self._by_domain.keys() - {d.name for d in self.manifest.domains if d.has_tasks}):
            yield f"The domain {name} is missing."

    def _file(self, name: str) -> bytes:
        if name not in self.files:
            raise InputError(f"{name} is missing from this pack.", ASK_AGAIN, self.source)
        return self.files[name]

    def _lines(self, name: str, model: type[M]) -> Iterator[M]:
        for number, line in enumerate(self._file(name).splitlines(), 1):
            yield _parsed(line, model, self.source, f"{name}, line {number}")


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_pack(source: bytes | Path, name: str = "the pack") -> Pack:
    """From its bytes or its file. Hashes are compared by `damage`, `require_intact` and `verify_pack`."""
    if isinstance(source, Path):
        name = str(source)
        try:
            check_size(source.stat().st_size, name)
            source = source.read_bytes()
        except OSError as error:
            raise InputError(f"The file can't be read ({error.strerror}).", "Name a pack's .zip file.", name) from None
    check_size(len(source), name)
    files = _out_of_their_folder(unzipped(source, name))
    try:
        format = json.loads(files[MANIFEST])["format"]
    except (KeyError, TypeError, ValueError, RecursionError):
        fix = "Use the .zip file that Goldsmith built, not one of its exports."
        raise InputError(f"This is not a pack: it has no readable {MANIFEST}.", fix, name) from None
    if format != FORMAT:
        problem = f"This pack is in format {str(format)[:20]}, and this Goldsmith reads format {FORMAT}."
        raise InputError(problem, "Upgrade Goldsmith to use it.", name, MANIFEST)
    return Pack(source, files, _parsed(files[MANIFEST], Manifest, name, MANIFEST), name)


def _out_of_their_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    """A pack that was unpacked and zipped again has its files inside one folder."""
    if MANIFEST not in files and len({name.partition("/")[0] for name in files}) == 1:
        return {name.partition("/")[2]: content for name, content in files.items()}
    return files


def _parsed(content: bytes, model: type[M], file: str, place: str) -> M:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{'.'.join(map(str, first['loc'])) or 'This'} can't be read: {first['msg']}."
        fix = "Upgrade Goldsmith if a later release built this pack; otherwise ask its sender for it again."
        raise InputError(problem, fix, file, place) from None
