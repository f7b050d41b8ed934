"""The readings that a command is given, and those that it finds and keeps beside the tasks."""

import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.errors import InputError
from goldsmith.cli.terminal import printable
from validation.batch import Member
from validation.readings import Reading
from validation.readings.files import ReadingIndex, add_readings, readings_file_for, stream_readings

_WORK_PER_SAVE = 20
"""Saving rewrites a whole file, so it waits until this many times as long as the last save took has passed."""


class Readings:
    """These are the readings in the files that a user names, and in the file beside each file of tasks."""

    def __init__(self, files: Sequence[Path] = ()) -> None:
        self.errors: list[InputError] = []
        self._named = {file.resolve() for file in files}
        self.given = ReadingIndex(reading for file in dict.fromkeys(files) for reading in self._read(file, named=True))
        self._beside: dict[str, ReadingIndex] = {}
        self._by_file: dict[Path, ReadingIndex] = {}

    def of(self, member: Member) -> list[Reading]:
        """Return all the readings of a task, lapsed ones included."""
        return [*self.beside(member), *self.given.of(member.task)]

    def beside(self, member: Member) -> list[Reading]:
        """Return the readings of a task that are kept beside its file."""
        if member.file not in self._beside:
            file = readings_file_for(member.file).resolve()
            if file not in self._by_file:
                is_new = file.is_file() and file not in self._named
                self._by_file[file] = ReadingIndex(self._read(readings_file_for(member.file)) if is_new else ())
            self._beside[member.file] = self._by_file[file]
        return self._beside[member.file].of(member.task)

    def note_unused(self) -> None:
        """Say which of the given readings are of no task that the command met."""
        if unused := self.given.unused:
            names = first_few([reading.task or f"case {reading.case}" for reading in unused])
            print(printable(f"Note: no task here matches {counted(len(unused), 'reading')}: {names}."), file=sys.stderr)

    def _read(self, file: Path, named: bool = False) -> list[Reading]:
        try:
            items = list(stream_readings(file, str(file)))
        except InputError as error:
            items = [error]
        if named and not items:
            items = [InputError("There are no readings in this file.", "Name a file that holds some.", file)]
        self.errors += [item for item in items if isinstance(item, InputError)]
        return [item for item in items if isinstance(item, Reading)]


class ReadingKeeper:
    """A keeper adds new readings to the files beside their tasks as they come, so that a stopped run loses none."""

    def __init__(self) -> None:
        self.files: dict[Path, None] = {}
        self._waiting: dict[Path, list[Reading]] = defaultdict(list)
        self._next_save = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._save()

    def add(self, member: Member, reading: Reading) -> None:
        """Keep a reading of this task."""
        file = readings_file_for(member.file)
        self.files[file] = None
        self._waiting[file].append(reading)
        if time.monotonic() >= self._next_save:
            self._save()

    def _save(self) -> None:
        began = time.monotonic()
        for file in list(self._waiting):
            add_readings(file, self._waiting[file])
            del self._waiting[file]
        self._next_save = began + (time.monotonic() - began) * _WORK_PER_SAVE
