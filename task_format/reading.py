"""Reading tasks from a file, a folder or an upload. One bad task never hides the others."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from domains.kit import InputError
from domains.kit.text_files import Source
from task_format.detection import dialect_of, documents_in, syntax_of
from task_format.documents import Document
from task_format.finding_domains import DomainFinder
from task_format.model import Task
from task_format.native import native_task
from task_format.tau2.importing import tau2_task, tau_bench_task

_DATA_FILE = re.compile(r"(?:db|user_db|(?:.*\.)?schema)\.json(?:\.gz)?", re.IGNORECASE)
_TEMPLATE = re.compile(r".*\.template\.ya?ml", re.IGNORECASE)
_NOT_THE_USERS = (".", "~$", "__", "node_modules")
_TASK_KEYS = "A task has an id, a domain, a prompt and a golden path."


@dataclass(frozen=True, slots=True)
class Entry:
    task: Task
    file: str
    place: str = ""
    """Where in the file: "line 3", "entry 2", "row 5"."""
    data_file: Path | None = None
    """The db.json beside a τ² file."""

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.file, self.place)))


@dataclass(frozen=True, slots=True)
class TemplateFile:
    """A `*.template.yaml`: it stands for tasks, but this layer can't make them."""

    file: Path


Item: TypeAlias = Entry | InputError | TemplateFile


@dataclass
class Loaded:
    entries: list[Entry] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    templates: list[Path] = field(default_factory=list)

    @property
    def tasks(self) -> list[Task]:
        return [entry.task for entry in self.entries]

    @classmethod
    def of(cls, items: Iterable[Item]) -> "Loaded":
        loaded = cls()
        for item in without_duplicates(items):
            if isinstance(item, Entry):
                loaded.entries.append(item)
            elif isinstance(item, InputError):
                loaded.errors.append(item)
            else:
                loaded.templates.append(item.file)
        return loaded


def read_tasks(path: str | Path, domain: str | None = None, find: DomainFinder | None = None) -> Loaded:
    """Never raises. `domain` is for tasks that name none, and takes the place of a τ² file's default."""
    return Loaded.of(stream_tasks(Path(path), domain, find))


def parse_tasks(content: bytes, name: str, domain: str | None = None, find: DomainFinder | None = None) -> Loaded:
    """As `read_tasks`, for an upload. It reads nothing of the user's from disk."""
    return Loaded.of(_in_file(content, name, domain, find, in_folder=False))


def stream_tasks(path: Path, domain: str | None = None, find: DomainFinder | None = None) -> Iterator[Item]:
    """One task at a time. Pass the result through `without_duplicates`."""
    in_folder, found = os.path.isdir(path), False
    for file in _files_in(path) if in_folder else [path]:
        if isinstance(file, InputError):
            items: Iterable[Item] = [file]
        elif _TEMPLATE.fullmatch(file.name):
            items = [TemplateFile(file)]
        else:
            items = _in_file(file, str(file), domain, find, in_folder)
        for item in items:
            found = True
            yield item
    if not found:
        yield InputError("There are no tasks in this folder.", "Name a task file, or a folder that holds some.", path)


def without_duplicates(items: Iterable[Item]) -> Iterator[Item]:
    """A second task with the same domain and id becomes an error."""
    seen: dict[tuple[str, str], str] = {}
    for item in items:
        if isinstance(item, Entry):
            if (key := (item.task.domain, item.task.id)) in seen:
                problem = f"The task id “{item.task.id}” is also in {seen[key]}."
                yield InputError(problem, "Give each task its own id.", item.file, item.place)
                continue
            seen[key] = item.where
        yield item


def _files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path | InputError]:
    if (real := folder.resolve()) in above:
        return
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield InputError(f"The folder can't be read ({error.strerror}).", "Check its permissions.", folder)
        return
    for path in paths:
        if path.name.startswith(_NOT_THE_USERS) and (path.name[0] != "_" or os.path.isdir(path)):
            continue
        if os.path.isdir(path):
            yield from _files_in(path, (*above, real))
        elif syntax_of(path.name) and not _DATA_FILE.fullmatch(path.name):
            yield path


def _in_file(
    source: Source, name: str, domain: str | None, find: DomainFinder | None, in_folder: bool
) -> Iterator[Item]:
    data_file = _data_beside(source) if isinstance(source, Path) else None
    strangers: list[InputError] = []
    has_tasks = has_records = has_errors = False
    try:
        for position, document in enumerate(documents_in(source, name, in_folder)):
            if isinstance(document, InputError):
                has_errors = True
                yield document
                continue
            if dialect_of(document.value):
                has_tasks = True
                yield from strangers
                strangers = []
                yield _entry(document, position, domain, find, data_file)
                continue
            # It is an error only in a file of tasks, and whether this is one may not be known yet.
            has_records = has_records or isinstance(document.value, dict) or syntax_of(name) == "json"
            if has_tasks or len(strangers) < 100:
                strangers.append(document.error("This is not a task.", _TASK_KEYS))
    except InputError as error:
        has_errors = True
        yield error
    if has_tasks:
        yield from strangers
    elif not has_errors and not (in_folder and has_records):
        yield InputError("There are no tasks in this file.", _TASK_KEYS, name)


def _entry(
    document: Document, position: int, domain: str | None, find: DomainFinder | None, data_file: Path | None
) -> Entry | InputError:
    dialect = dialect_of(document.value)
    try:
        if dialect == "tau2":
            task = tau2_task(document, domain)
        elif dialect == "tau-bench":
            task = tau_bench_task(document, domain, position)
        else:
            task = native_task(document, domain)
    except InputError as error:
        return error
    is_tau = dialect != "goldsmith" or task.domain.startswith("tau2-")
    return Entry(task, document.file, document.place, data_file if is_tau else None)


def _data_beside(file: Path) -> Path | None:
    return next((path for name in ("db.json", "db.json.gz") if os.path.isfile(path := file.parent / name)), None)
