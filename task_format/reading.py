"""Reading tasks from a file, a folder or an upload. One bad task never hides the others."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeAlias

from basics.errors import InputError
from basics.text_files import Source
from domains.kit import Domain, load_domain
from task_format.detection import Dialect, dialect_of, documents_in, plain_name, syntax_of
from task_format.documents import Document
from task_format.entries import Item, Loaded, LoadedTask, TemplateFile
from task_format.finding_domains import DomainFinder, find_domain
from task_format.folders import data_beside, files_in
from task_format.model import Task
from task_format.native import native_task
from task_format.restoring import with_text_restored
from task_format.sheets import preview_workbook
from task_format.tau2.importing import TAU2_SOURCE, TAU_BENCH_SOURCE, tau2_task, tau_bench_task

PassOver: TypeAlias = Callable[[str], object]
"""Such a function is told the name of each file or sheet that is left unread because it holds no tasks."""

# This many values that are not tasks are remembered, in case a task follows them.
_MOST_WAITING_ERRORS = 100
# A number without quotes under one of these keys may be meant as text, which only the domain can tell.
_TYPED_BY_DOMAIN = frozenset({"arguments", "patch", "equals"})
_TASK_KEYS = "A task has an id, a domain, a prompt and a golden path."


def read_tasks(path: str | Path, domain: str | None = None, find: DomainFinder | None = None) -> Loaded:
    """Return the tasks in a file or a folder, and an error for each that can't be read. Nothing is raised.

    `domain` is for tasks that name none, and takes the place of a τ² file's default.
    """
    return Loaded.of(stream_tasks(Path(path), domain, find))


def parse_tasks(content: bytes, name: str, domain: str | None = None, find: DomainFinder | None = None) -> Loaded:
    """Return the tasks in an upload, as `read_tasks` does for a file. Nothing of the user's is read from disk."""
    return Loaded.of(_in_file(content, name, domain, find, in_folder=False, pass_over=_ignore))


def stream_tasks(
    path: Path, domain: str | None = None, find: DomainFinder | None = None, pass_over: PassOver | None = None
) -> Iterator[Item]:
    """Yield the tasks in a file or a folder one at a time. Pass the result through `without_duplicates`."""
    pass_over = pass_over or _ignore
    in_folder = os.path.isdir(path)
    files = files_in(path) if in_folder else [path]
    count = 0
    for file in files:
        count_before = count
        items: Iterable[Item] = []
        if isinstance(file, InputError):
            items = [file]
        elif is_template(file.name):
            items = [TemplateFile(file)]
        elif syntax_of(file.name) or not in_folder:
            items = _in_file(file, str(file), domain, find, in_folder, pass_over)
        for item in items:
            count += 1
            yield item
        if count == count_before:
            pass_over(str(file))
    if count == 0:
        yield InputError("There are no tasks in this folder.", "Name a task file, or a folder that holds some.", path)


def is_template(name: str) -> bool:
    """Return whether a file's name is that of a template."""
    return plain_name(name).endswith((".template.yaml", ".template.yml"))


def finder_for(source: Source, find: DomainFinder | None = None) -> DomainFinder:
    """Return a finder that asks `find`, and then looks around the file.

    A domain that has no data of its own gets the db.json beside the file.
    """
    near = None
    data_file = None
    if isinstance(source, Path):
        near = source.parent
        data_file = data_beside(source)

    @cache
    def finder(name: str) -> Domain:
        domain = None
        if find:
            with suppress(InputError):
                domain = find(name)
        domain = domain or find_domain(name, near)
        if data_file and domain.data_path is None:
            return load_domain(domain.folder, data_file)
        return domain

    return finder


def with_data_beside(items: Iterable[Item], file: Path) -> Iterator[Item]:
    """Yield the items, with each of τ²'s tasks set to run on the db.json that lies beside their file."""
    data_file = data_beside(file)
    for item in items:
        if data_file and isinstance(item, LoadedTask) and _is_tau(item.task):
            item = replace(item, data_file=data_file)
        yield item


def _ignore(name: str) -> None:
    pass


def _in_file(
    source: Source, name: str, domain: str | None, find: DomainFinder | None, in_folder: bool, pass_over: PassOver
) -> Iterator[Item]:
    try:
        find = finder_for(source, find)
        if syntax_of(name) == "sheet":
            items = _in_sheets(source, name, domain, find, in_folder, pass_over)
        else:
            items = _in_documents(source, name, domain, find, in_folder)
        if isinstance(source, Path):
            items = with_data_beside(items, source)
        yield from _without_repeated_errors(items)
    except InputError as error:
        yield error


def _without_repeated_errors(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, with an error that is about the whole file only once, though each task runs into it."""
    seen = set()
    for item in items:
        if isinstance(item, InputError) and not item.place:
            if item.args in seen:
                continue
            seen.add(item.args)
        yield item


def _in_sheets(
    source: Source, name: str, domain: str | None, find: DomainFinder, in_folder: bool, pass_over: PassOver
) -> Iterator[Item]:
    workbook = preview_workbook(source, name, domain, find=find)
    if in_folder and not any(preview.holds_tasks for preview in workbook.previews):
        return
    for title in workbook.passed_over:
        pass_over(f"sheet {title} of {name}")
    for preview in workbook.previews:
        yield from preview.items


def _in_documents(source: Source, name: str, domain: str | None, find: DomainFinder, in_folder: bool) -> Iterator[Item]:
    """Yield the tasks of a YAML or JSON file.

    A value that is not a task is an error only in a file of tasks: a folder may also hold data and results. Whether
    this is such a file is not known before its first task, so until then those errors wait.
    """
    waiting: list[InputError] = []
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
            yield from waiting
            waiting.clear()
            yield _loaded(document, dialect, position, domain, find)
        else:
            has_records = has_records or isinstance(document.value, dict) or syntax_of(name) == "json"
            if has_tasks or len(waiting) < _MOST_WAITING_ERRORS:
                waiting.append(document.error("This is not a task.", _TASK_KEYS))
    if has_tasks:
        yield from waiting
    elif not has_errors and not (in_folder and has_records):
        yield InputError("There are no tasks in this file.", _TASK_KEYS, name)


def _loaded(document: Document, dialect: Dialect, position: int, domain: str | None, find: DomainFinder) -> Item:
    try:
        return LoadedTask(_task(document, dialect, position, domain, find), document.file, document.place)
    except InputError as error:
        return error


def _task(document: Document, dialect: Dialect, position: int, domain: str | None, find: DomainFinder) -> Task:
    if dialect == "tau2":
        return tau2_task(document, domain, find)
    if dialect == "tau-bench":
        return tau_bench_task(document, domain, position)
    task = native_task(document, domain)
    if any(_TYPED_BY_DOMAIN.intersection(path) for path in document.bare):
        # A domain that can't be found is reported by whatever goes on to use the task.
        with suppress(InputError):
            return Task.model_validate(with_text_restored(task.to_json(), find(task.domain), document.bare))
    return task


def _is_tau(task: Task) -> bool:
    return task.domain.startswith("tau2-") or task.provenance.source in (TAU2_SOURCE, TAU_BENCH_SOURCE)
