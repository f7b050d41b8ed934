"""Results as JSON Lines. A run appends each as it ends, so a kill loses only the trials under way."""

import json
import os
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from basics.errors import InputError
from basics.json_text import parse_json
from basics.text_files import Source, read_lines, unwritable
from task_format.detection import MAX_JSON_LINES_BYTES
from trials.results import TrialResult

_START = b'{"format":'


def holds_results(source: Source, name: str) -> bool:
    """Whether these are Goldsmith's own graded trials, and not conversations recorded elsewhere."""
    try:
        _, line = next(read_lines(source, name, MAX_JSON_LINES_BYTES), (0, ""))
        first = parse_json(line) if isinstance(line, str) else None
    except InputError:
        return False
    return isinstance(first, dict) and {"id", "turns", "passed"} <= first.keys()


def read_results(source: Source, name: str) -> list[TrialResult]:
    """The last line for each trial. A line that a kill cut short at the end of the file is passed over."""
    return list({result.id: result for result in _lines(source, name)}.values())


def _lines(source: Source, name: str) -> Iterator[TrialResult]:
    for number, line in read_lines(source, name, MAX_JSON_LINES_BYTES):
        if isinstance(line, InputError):
            raise line
        if not _is_torn(line.encode()):
            yield _result(line, name, number)


def require_results_or_nothing(file: Path) -> None:
    """Raise `InputError` if a file to which results are to be added holds something else."""
    if not file.is_file():
        return
    with file.open("rb") as stream:
        start = stream.read(len(_START))
    # A kill may have cut the first line short.
    if start.strip() and not _START.startswith(start) and not holds_results(file, str(file)):
        raise InputError("Trials can't be added to this file.", "Name another with --out.", file)


def result_line(result: TrialResult) -> str:
    """In ASCII, so that a kill can't cut a character in two."""
    return json.dumps(result.model_dump(mode="json"), separators=(",", ":"))


class Journal:
    """The file of a run. Raises `InputError` at once if it can't be written or holds something else."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.results: dict[str, TrialResult] = {}
        self.spent: dict[str, float] = defaultdict(float)
        """By trial, its lost attempts included."""
        try:
            require_results_or_nothing(file)
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a+b") as stream:
                for result in _lines(file, str(file)):
                    self._note(result)
                stream.seek(0)
                last = b""
                for last in stream:
                    if last.strip() and not last.removeprefix(BOM_UTF8).startswith(b"{"):
                        raise InputError("Trials can't be added to this file.", "Name another with --out.", file)
                if _is_torn(last):
                    stream.truncate(stream.tell() - len(last))
                elif last and not last.endswith(b"\n"):
                    stream.write(b"\n")
        except OSError as error:
            raise unwritable(self.file, error) from None

    def add(self, result: TrialResult) -> None:
        self._note(result)
        try:
            with self.file.open("ab") as stream:
                stream.write(f"{result_line(result)}\n".encode())
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise unwritable(self.file, error) from None

    def _note(self, result: TrialResult) -> None:
        self.results[result.id] = result
        self.spent[result.id] += result.spent


def _is_torn(line: bytes) -> bool:
    if not line or line.endswith(b"\n") or not (line.startswith(_START) or _START.startswith(line)):
        return False
    try:
        parse_json(line.decode(errors="replace"))
    except InputError:
        return True
    return False


def _result(line: str, name: str, number: int) -> TrialResult:
    place = f"line {number}"
    try:
        return TrialResult.model_validate(parse_json(line.rstrip("\n"), name, number))
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format",):
            raise InputError("This trial is in a newer format.", "Upgrade Goldsmith.", name, place) from None
        problem = f"This is not a trial's result ({'.'.join(map(str, first['loc'])) or 'the line'}: {first['msg']})."
        raise InputError(problem, "Remove the line, or name another file.", name, place) from None
