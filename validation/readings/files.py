"""Files of readings: JSON Lines, one reading a line."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import ValidationError

from basics.errors import InputError
from basics.text_files import Source, replacing
from basics.values import Json
from task_format import Task
from task_format.detection import documents_in
from task_format.folders import READINGS_FILE, files_in
from validation.readings.cases import TASK_KEY_LENGTH, task_key
from validation.readings.model import Reading

_KEYS = "A reading is one line of JSON with the keys task (or case), reader, writes, refused, answers and doubt."


class ReadingIndex:
    """A reading index finds the readings of a task among many, and remembers which were never asked for."""

    def __init__(self, readings: Iterable[Reading] = ()) -> None:
        self._by_task: dict[str, list[Reading]] = defaultdict(list)
        self._by_case: dict[str, list[Reading]] = defaultdict(list)
        self._unused: dict[int, Reading] = {}
        for reading in readings:
            self._unused[id(reading)] = reading
            if reading.task:
                self._by_task[reading.task].append(reading)
            else:
                self._by_case[reading.case[:TASK_KEY_LENGTH]].append(reading)

    def of(self, task: Task) -> list[Reading]:
        """Return the readings that name this task, or a case of it."""
        found = [reading for reading in self._by_task.get(task.id, ()) if reading.domain in ("", task.domain)]
        if self._by_case:
            found += self._by_case.get(task_key(task), ())
        for reading in found:
            self._unused.pop(id(reading), None)
        return found

    @property
    def unused(self) -> list[Reading]:
        """Return the readings of no task that was asked about."""
        return list(self._unused.values())


def stream_readings(source: Source, name: str) -> Iterator[Reading | InputError]:
    """Yield each reading of a file, or the error of its line. Raises `InputError` if the file can't be read."""
    for document in documents_in(source, name):
        if isinstance(document, InputError):
            yield document
        elif document.faults:
            yield from document.faults.values()
        else:
            try:
                yield reading_in(document.value, name, document.place)
            except InputError as error:
                yield error


def read_readings(source: Source | str, name: str = "") -> list[Reading]:
    """Return the readings in a file or an upload. Raises `InputError` at the first line that is none."""
    if isinstance(source, str):
        source = Path(source)
    readings = []
    for item in stream_readings(source, name or (str(source) if isinstance(source, Path) else READINGS_FILE)):
        if isinstance(item, InputError):
            raise item
        readings.append(item)
    return readings


def reading_in(value: Json, file: str = "", place: str = "") -> Reading:
    """Return the reading that a JSON value holds. Raises `InputError` with the key that is at fault."""
    if isinstance(value, dict) and {"custom_id", "response"} <= value.keys():
        fix = "Turn the file into readings with goldsmith read PATH --results FILE."
        raise InputError("This is a result of a batch.", fix, file, place)
    if not isinstance(value, dict):
        raise InputError("This is not a reading.", _KEYS, file, place)
    try:
        return Reading.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"])
        problem = first["msg"].removeprefix("Value error, ").replace("tuple", "list")
        if first["type"] == "missing":
            problem = "it is missing"
        raise InputError(f"This is not a reading ({f'{key}: ' if key else ''}{problem}).", _KEYS, file, place) from None


def readings_file_for(task_file: str | Path) -> Path:
    """Return where the readings of the tasks in this file are kept."""
    return Path(task_file).parent / READINGS_FILE


def readings_beside(path: Path) -> list[Reading]:
    """Return the readings that are kept beside a file of tasks, or anywhere in a folder of them."""
    task_files = files_in(path) if path.is_dir() else [path]
    files = dict.fromkeys(readings_file_for(file) for file in task_files if isinstance(file, Path))
    readings = []
    for file in files:
        if file.is_file():
            readings += read_readings(file)
    return readings


def write_readings(file: Path, readings: Iterable[Reading]) -> None:
    """Write the file whole or not at all."""
    with replacing(file) as stream:
        for reading in readings:
            line = json.dumps(reading.to_json(), ensure_ascii=False, separators=(",", ":"))
            stream.write(f"{line}\n".encode(errors="replace"))


def add_readings(file: Path, readings: Iterable[Reading]) -> None:
    """Add readings to a file, each in the place of its reader's earlier one of the same task.

    Raises `InputError`, and changes nothing, if the file holds anything but readings.
    """
    new = {(reading.domain, reading.task, reading.who): reading for reading in readings}
    kept = read_readings(file) if file.is_file() else []
    kept = [reading for reading in kept if (reading.domain, reading.task, reading.who) not in new]
    write_readings(file, sorted([*kept, *new.values()], key=lambda reading: (reading.domain, reading.task)))
