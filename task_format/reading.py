"""Reading tasks from a file, a folder or an upload. One bad task never hides the others."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from basics.errors import InputError
from basics.text_files import Source
from domains.kit import Domain, load_domain
from task_format.detection import Dialect, dialect_of, documents_in, syntax_of
from task_format.documents import Document
from task_format.entries import Item, Loaded, LoadedTask, TemplateFile
from task_format.finding_domains import DomainFinder, find_domain
from task_format.model import Task
from task_format.native import native_task
from task_format.restoring import with_text_restored
from task_format.sheets import preview_sheet
from task_format.tau2.importing import TAU2_SOURCE, TAU_BENCH_SOURCE, tau2_task, tau_bench_task

_DATA_FILE = re.compile(r"(?:db|user_db|(?:.*\.)?schema)\.json(?:\.gz)?", re.IGNORECASE)
_NOT_THE_USERS = (".", "~$", "__", "node_modules")
_TASK_KEYS = "A task has an id, a domain, a prompt and a golden path."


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
        elif is_template(file.name):
            items = [TemplateFile(file)]
        else:
            items = _in_file(file, str(file), domain, find, in_folder)
        for item in items:
            found = True
            yield item
    if not found:
        yield InputError("There are no tasks in this folder.", "Name a task file, or a folder that holds some.", path)


def is_template(name: str) -> bool:
    return name.lower().endswith((".template.yaml", ".template.yml"))


def finder_for(source: Source, find: DomainFinder | None = None) -> DomainFinder:
    """Finds domains with `find`, or else around the file; one that has no data gets the db.json beside the file."""
    near, data_file = (source.parent, _data_beside(source)) if isinstance(source, Path) else (None, None)

    @cache
    def found(name: str) -> Domain:
        domain = None
        if find:
            with suppress(InputError):
                domain = find(name)
        domain = domain or find_domain(name, near)
        return load_domain(domain.folder, data_file) if data_file and domain.data_path is None else domain

    return found


def with_data_beside(items: Iterable[Item], file: Path) -> Iterator[Item]:
    """τ²'s tasks run on the db.json that lies beside their file."""
    data_file = _data_beside(file)
    for item in items:
        yield (
            replace(item, data_file=data_file)
            if data_file and isinstance(item, LoadedTask) and _is_tau(item.task)
            else item
        )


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
    find = finder_for(source, find)
    try:
        if syntax_of(name) == "sheet":
            preview = preview_sheet(source, name, domain, find=find)
            items: Iterable[Item] = preview.items if preview.holds_tasks or not in_folder else ()
        else:
            items = _in_documents(source, name, domain, find, in_folder)
        yield from with_data_beside(items, source) if isinstance(source, Path) else items
    except InputError as error:
        yield error


def _in_documents(source: Source, name: str, domain: str | None, find: DomainFinder, in_folder: bool) -> Iterator[Item]:
    strangers: list[InputError] = []
    has_tasks = has_records = has_errors = False
    for position, document in enumerate(documents_in(source, name, in_folder)):
        if isinstance(document, InputError):
            has_errors = True
            yield document
        elif document.faults:
            has_errors = True
            yield from document.faults.values()
        elif dialect := dialect_of(document.value):
            has_tasks = True
            yield from strangers
            strangers = []
            try:
                yield LoadedTask(_task(document, dialect, position, domain, find), document.file, document.place)
            except InputError as error:
                yield error
        else:
            # It is an error only in a file of tasks, and whether this is one may not be known yet.
            has_records = has_records or isinstance(document.value, dict) or syntax_of(name) == "json"
            if has_tasks or len(strangers) < 100:
                strangers.append(document.error("This is not a task.", _TASK_KEYS))
    if has_tasks:
        yield from strangers
    elif not has_errors and not (in_folder and has_records):
        yield InputError("There are no tasks in this file.", _TASK_KEYS, name)


def _task(document: Document, dialect: Dialect, position: int, domain: str | None, find: DomainFinder) -> Task:
    if dialect == "tau2":
        return tau2_task(document, domain)
    if dialect == "tau-bench":
        return tau_bench_task(document, domain, position)
    task = native_task(document, domain)
    if any(key in path for path in document.bare for key in ("arguments", "patch", "equals")):
        with suppress(InputError):
            return Task.model_validate(with_text_restored(task.to_json(), find(task.domain), document.bare))
    return task


def _is_tau(task: Task) -> bool:
    return task.domain.startswith("tau2-") or task.provenance.source in (TAU2_SOURCE, TAU_BENCH_SOURCE)


def _data_beside(file: Path) -> Path | None:
    return next((path for name in ("db.json", "db.json.gz") if os.path.isfile(path := file.parent / name)), None)
