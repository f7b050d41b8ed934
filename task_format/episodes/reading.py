"""Reading episodes from a file, a folder or an upload. One bad episode never hides the others."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics.errors import InputError
from basics.json_text import parse_json
from basics.text_files import MAX_DATA_BYTES, Source, decode, read_bytes, read_lines
from task_format.detection import MAX_JSON_LINES_BYTES, syntax_of
from task_format.documents import Document
from task_format.episodes.native import episode_line, native_recording
from task_format.episodes.recording import Recording
from task_format.episodes.tau2 import Results
from task_format.episodes.tau_bench import tau_bench_recordings
from task_format.finding_domains import DomainFinder

_FORMATS = "Name τ²-bench results, τ-bench trajectories, or Goldsmith's own episodes or trials."
_MOST_STRANGERS = 100
"""A file of something else would otherwise give an error for each of its lines."""


@dataclass
class Recordings:
    """These are the episodes that could be read, and an error for each that could not."""

    entries: list[Recording] = field(default_factory=list)
    """In file order."""
    errors: list[InputError] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        """Return what a reader of the grades should know first: doubts about the file, and repeated trials."""
        warnings = [entry.warning for entry in self.entries if entry.warning]
        trials: dict[tuple[str, str | None, str, int], list[Recording]] = defaultdict(list)
        for entry in self.entries:
            trials[entry.file, entry.domain, entry.episode.task, entry.episode.trial].append(entry)
        for (file, _, task, trial), entries in trials.items():
            if len(entries) == 1:
                continue
            different = len({episode_line(entry.episode, "") for entry in entries})
            times = f"Task {task}, trial {trial} is in {file} {len(entries)} times"
            if different < len(entries):
                warnings.append(f"{times}. Copies of one conversation are counted once.")
            elif entries[0].task:
                # A line of our own format need not number its trial, so only another harness's numbers are a sign.
                warnings.append(f"{times}, as different conversations. Each is counted as a trial.")
        return warnings


def read_episodes(path: str | Path, domain: str | None = None, find: DomainFinder | None = None) -> Recordings:
    """Read a file or a folder, and never raise. `domain` replaces the default for τ² and τ-bench tasks."""
    path = Path(path)
    if os.path.isdir(path):
        return _collected(_in_folder(path, domain, find), str(path))
    return _collected(_in_file(path, str(path), domain, find), str(path))


def parse_episodes(
    content: bytes, name: str, domain: str | None = None, find: DomainFinder | None = None
) -> Recordings:
    """Do as `read_episodes` does, for an upload. It reads nothing of the user's from disk."""
    return _collected(_in_file(content, name, domain, find), name)


def _collected(items: Iterable[Recording | InputError], name: str) -> Recordings:
    found = Recordings()
    for item in items:
        if isinstance(item, InputError):
            found.errors.append(item)
        else:
            found.entries.append(item)
    if not found.entries and not found.errors:
        found.errors.append(InputError("There are no episodes here.", _FORMATS, name))
    return found


def _in_folder(folder: Path, domain: str | None, find: DomainFinder | None) -> Iterator[Recording | InputError]:
    """τ²'s results.json with its simulations; in any other folder, each file that holds episodes."""
    for file in _files_in(folder):
        if not file.name.startswith("db.json"):
            yield from _in_file(file, str(file), domain, find, among_others=True)


def _files_in(folder: Path) -> list[Path]:
    files = sorted(folder.glob("[!.]*"))
    return [file for file in files if syntax_of(file.name) in ("json", "jsonl") and not os.path.isdir(file)]


def _in_file(
    source: Source, name: str, domain: str | None, find: DomainFinder | None, among_others: bool = False
) -> Iterator[Recording | InputError]:
    data_file = _data_near(source.parent) if isinstance(source, Path) else None
    trajectories: list[Document] = []
    strangers: list[InputError] = []
    known = False
    try:
        for document in _documents(source, name):
            if isinstance(document, InputError):
                yield document
                continue
            keys = document.value.keys() if isinstance(document.value, dict) else set()
            if "traj" in keys:
                trajectories.append(document)
            elif (found := _recordings_in(document, source, domain, find)) is not None:
                yield from found if "turns" in keys else _with_data(found, data_file)
            else:
                if len(strangers) < _MOST_STRANGERS:
                    strangers.append(document.error("This is not an episode.", _FORMATS))
                continue
            known = True
        if trajectories:
            yield from _with_data(tau_bench_recordings(trajectories, domain), data_file)
    except InputError as error:
        yield error
    if known:
        yield from strangers
    elif strangers and not among_others:
        yield InputError("There are no episodes in this file.", _FORMATS, name)


def _recordings_in(
    document: Document, source: Source, domain: str | None, find: DomainFinder | None
) -> Iterable[Recording | InputError] | None:
    """Return what a document of our own or of τ²'s holds, or None if it is neither."""
    keys = document.value.keys() if isinstance(document.value, dict) else set()
    if "turns" in keys:
        return [_native(document)]
    if "simulations" in keys or {"info", "tasks"} <= keys:
        return _simulations(Results(document, domain, find), source)
    if {"task_id", "messages"} <= keys:
        return _each(Results(Document({}, document.file), domain), [document])
    return None


def _native(document: Document) -> Recording | InputError:
    try:
        return native_recording(document)
    except InputError as error:
        return error


def _simulations(results: Results, source: Source) -> Iterator[Recording | InputError]:
    yield from _each(results, results.simulations)
    if not results.simulations and isinstance(source, Path):
        for file in _files_in(source.parent / "simulations"):
            try:
                yield from _each(results, _documents(file, str(file)))
            except InputError as error:
                yield error


def _each(results: Results, documents: Iterable[Document | InputError]) -> Iterator[Recording | InputError]:
    for document in documents:
        try:
            yield document if isinstance(document, InputError) else results.recording(document)
        except InputError as error:
            yield error


def _documents(source: Source, name: str) -> Iterator[Document | InputError]:
    """A file is JSON Lines if its first line is a whole object, whatever it is called; else it is one JSON value."""
    if syntax_of(name) != "jsonl":
        text = decode(read_bytes(source, name, MAX_DATA_BYTES), name)
        first, _, rest = text.strip().partition("\n")
        if not (first.startswith("{") and first.rstrip().endswith("}") and rest.lstrip().startswith("{")):
            yield from _whole(text, name)
            return
    for position, (number, line) in enumerate(read_lines(source, name, MAX_JSON_LINES_BYTES)):
        if isinstance(line, InputError):
            yield line
        elif position == 0 and (line.lstrip().startswith("[") or line.strip() == "{"):
            yield from _whole(decode(read_bytes(source, name, MAX_DATA_BYTES), name), name)
            return
        else:
            try:
                yield Document(parse_json(line.rstrip("\n"), name, number), name, f"line {number}")
            except InputError as error:
                yield InputError(error.problem, error.fix, name, error.place or f"line {number}")


def _whole(text: str, name: str) -> list[Document]:
    if not text.strip():
        raise InputError("The file is empty.", "Check that it was saved.", name)
    value = parse_json(text, name)
    if isinstance(value, list):
        return [Document(item, name, f"episode {number}") for number, item in enumerate(value, 1)]
    return [Document(value, name)]


def _with_data(items: Iterable[Recording | InputError], data_file: Path | None) -> Iterator[Recording | InputError]:
    return (item if isinstance(item, InputError) else replace(item, data_file=data_file) for item in items)


def _data_near(folder: Path) -> Path | None:
    return next((path for name in ("db.json", "db.json.gz") if os.path.isfile(path := folder / name)), None)
