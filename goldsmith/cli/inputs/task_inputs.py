"""From PATH, --domain and --db to tasks with their loaded domains, for every command."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from basics.english.lists import first_few
from basics.errors import GoldsmithError, InputError
from domains.kit import Domain, load_domain
from domains.tau2_bridge import wrapping_of
from goldsmith.cli.progress import ProgressLine
from goldsmith.cli.terminal import printable
from task_format import LoadedTask, Task
from task_format.detection import syntax_of
from task_format.entries import Item, TemplateFile, without_duplicates
from task_format.finding_domains import DomainFinder, find_domain
from task_format.reading import finder_for, stream_tasks, with_data_beside
from task_format.sheets import Preview, preview_workbook
from task_format.tau2.table_files import joined_tables
from validation.batch import Batch


@dataclass(frozen=True, slots=True)
class Input:
    """An input is a task from a file, with its domain loaded."""

    entry: LoadedTask
    domain: Domain

    @property
    def task(self) -> Task:
        """Return the task itself."""
        return self.entry.task


class Domains:
    """Finds each domain once. Raises `InputError` at once if --domain or --db can't be used.

    `fallback` is asked for a domain that is not on disk, or has no data there.
    """

    def __init__(
        self, path: Path, domain: str | None = None, db: Path | None = None, fallback: DomainFinder | None = None
    ) -> None:
        self._fallback = fallback
        self._near = path if path.is_dir() else path.parent
        if db and db.is_dir():
            db = joined_tables(db)
        self._db = db
        self._found: dict[tuple[str, Path, Path | None], Domain | InputError] = {}
        self.given = self._given(domain) if domain else None
        self.default = self.given.name if self.given else None
        if db and not db.is_file():
            raise InputError("There is no such data file.", "Check the path.", db)

    def named(self, name: str, near: Path | None = None, data_file: Path | None = None) -> Domain:
        """Return the domain of this name. One that can't be used raises the same `InputError` each time."""
        key = (name, near or self._near, self._db or data_file)
        if key not in self._found:
            try:
                domain = self.given if self.given and self.given.name == name else self._find(name, key[1])
                # A db.json beside a τ² file is in τ²'s shape, and a wrapped domain has that data already.
                if self._db or (data_file and not wrapping_of(domain)):
                    domain = load_domain(domain.folder, key[2])
                self._found[key] = domain if domain.data_path else self._elsewhere(name) or domain
            except InputError as error:
                self._found[key] = error
        if isinstance(found := self._found[key], InputError):
            raise found.with_traceback(None)
        return found

    def of(self, entry: LoadedTask) -> Domain:
        """Return a task's domain, with its data loaded."""
        domain = self.named(entry.task.domain, Path(entry.file).parent, entry.data_file)
        _ = domain.start
        return domain

    def _given(self, domain: str) -> Domain:
        is_path = Path(domain).name != domain or domain.startswith(".")
        try:
            return load_domain(domain)
        except InputError:
            if is_path or Path(domain, "domain.toml").is_file():
                raise
        return self._find(domain, self._near)

    def _find(self, name: str, near: Path) -> Domain:
        try:
            return find_domain(name, near)
        except InputError as error:
            # An error with a file is about a domain that was found, and is broken.
            if error.file or (domain := self._elsewhere(name)) is None:
                raise
            return domain

    def _elsewhere(self, name: str) -> Domain | None:
        with suppress(GoldsmithError):
            return self._fallback(name) if self._fallback else None
        return None


def stream_inputs(
    path: Path,
    domain: str | None = None,
    db: Path | None = None,
    maps: Sequence[str] | None = None,
    sheet: str | None = None,
    fallback: DomainFinder | None = None,
) -> Iterator[Input | InputError]:
    """Yield one task at a time. A domain that can't be used is one error for each file, however many tasks it has."""
    domains = Domains(path, domain, db, fallback)
    unusable: set[tuple[str, str]] = set()
    others: set[str] = set()
    items = stream_entries(path, domains)
    if maps or sheet:
        items = items_of(sheet_previews(path, domains, maps, sheet))
    for item in without_duplicates(items):
        if isinstance(item, InputError):
            yield item
        elif isinstance(item, LoadedTask) and (key := (item.file, item.task.domain)) not in unusable:
            try:
                yield Input(item, domains.of(item))
            except InputError as error:
                unusable.add(key)
                yield error if error.file else InputError(error.problem, error.fix, item.file, item.place)
            others.add(item.task.domain)
            for note in item.notes:
                print(printable(f"Note: {item.where}: {note}"), file=sys.stderr)
    if domain and (others := others - {domains.default}):
        print(f"Note: tasks that name their own domain keep it ({', '.join(sorted(others))}).", file=sys.stderr)


def load_inputs(
    path: Path,
    domain: str | None = None,
    db: Path | None = None,
    maps: Sequence[str] | None = None,
    sheet: str | None = None,
) -> tuple[list[Input], list[InputError]]:
    """Return all the tasks at once, and apart from them the errors."""
    items = list(stream_inputs(path, domain, db, maps, sheet))
    return [i for i in items if isinstance(i, Input)], [i for i in items if isinstance(i, InputError)]


def fill(batch: Batch, inputs: Iterable[Input | InputError]) -> list[InputError]:
    """Puts the tasks in the batch, and returns what could not be used."""
    errors = []
    try:
        with ProgressLine("Read") as progress:
            for item in inputs:
                if isinstance(item, InputError):
                    errors.append(item)
                else:
                    batch.add(item.task, item.domain, item.entry.file, item.entry.place)
                    progress(len(batch))
    except InputError as error:
        errors.append(error)
    return errors


def exit_on(errors: Iterable[InputError], most: int = 200) -> None:
    """If there are errors, shows them and ends the command with status 2."""
    messages = list(dict.fromkeys(map(str, errors)))
    sys.stdout.flush()
    for message in messages[:most]:
        print(printable(message), file=sys.stderr)
    if len(messages) > most:
        print(f"There are {len(messages) - most:,} more errors.", file=sys.stderr)
    if messages:
        raise typer.Exit(2)


def stream_entries(path: Path, domains: Domains) -> Iterator[Item]:
    """Yield the tasks at a path, with each template file replaced by the tasks that it stands for."""
    passed_over: list[str] = []
    for item in stream_tasks(path, domains.default, domains.named, passed_over.append):
        if isinstance(item, TemplateFile):
            # Most runs meet no template, and should not wait for this import.
            from authoring.templates import expand_template

            yield from expand_template(item.file, str(item.file), domains.named)
        else:
            yield item
    _note_passed_over(passed_over)


def sheet_previews(path: Path, domains: Domains, maps: Sequence[str] | None, sheet: str | None) -> list[Preview]:
    """Return a preview of each sheet of tasks in the file, read as --map and --sheet say."""
    if syntax_of(path.name) != "sheet":
        raise InputError("--map and --sheet are for reading one CSV or Excel file.", "Leave them out.", path)
    mapping = {}
    for pair in maps or ():
        if "=" not in pair:
            raise InputError("--map needs a header and a field.", 'Write it like --map "Steps=golden".')
        header, _, field = pair.rpartition("=")
        mapping[header] = field.strip()
    workbook = preview_workbook(path, str(path), domains.default, mapping, sheet, finder_for(path, domains.named))
    _note_passed_over([f"sheet {title} of {path}" for title in workbook.passed_over])
    return [replace(preview, items=list(with_data_beside(preview.items, path))) for preview in workbook.previews]


def items_of(previews: Iterable[Preview]) -> Iterator[Item]:
    """Yield the tasks and the errors of all these sheets."""
    for preview in previews:
        yield from preview.items


def _note_passed_over(names: Sequence[str]) -> None:
    if names:
        print(printable(f"Note: no tasks were read from {first_few(names)}."), file=sys.stderr)
