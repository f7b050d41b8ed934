"""Writing a set of tasks in any format that Goldsmith reads."""

import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from basics.errors import InputError
from basics.text_files import replacing, write_file
from task_format.model import Task
from task_format.sheets import sheet_rows, to_csv, to_xlsx
from task_format.sheets.exporting import Layout
from task_format.tau2 import to_tau2
from task_format.writing import to_yaml

_ENDINGS = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".jsonl": "jsonl", ".csv": "csv", ".xlsx": "xlsx"}
# Names that Windows refuses, or that a folder of tasks passes over.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|node_modules.*", re.IGNORECASE)


def format_of(out: Path, to: str | None = None) -> str:
    """`folder`, for a YAML file a task, or the name of a format."""
    ending = Path(out.name.lower().removesuffix(".gz")).suffix
    if out.is_dir() or (not ending and to in (None, "yaml")):
        if to not in (None, "yaml"):
            raise InputError(f"This is a folder, and {to} goes in one file.", "Name the file.", out)
        return "folder"
    if to and ending in _ENDINGS and _ENDINGS[ending] != to.replace("tau2", "json"):
        raise InputError(f"A file that ends in {ending} can't hold {to}.", "Change the name or --to.", out)
    if not to and ending not in _ENDINGS:
        raise InputError(f"There is no format {ending}.", f"End the name in one of {', '.join(_ENDINGS)}.", out)
    return to or _ENDINGS[ending]


def dump_tasks(tasks: Iterable[Task], format: str, layout: Layout = "task") -> bytes:
    """In `yaml`, `json`, `jsonl`, `tau2`, `csv` or `xlsx`."""
    return b"".join(_pieces(tasks, format, layout))


def write_tasks(tasks: Iterable[Task], out: Path, format: str, layout: Layout = "task", replace: bool = False) -> None:
    """Only a sheet needs all the tasks in memory. If `tasks` raises, nothing is written."""
    if format == "folder":
        files = _yaml_files(tasks, out)
        _refuse_existing(() if replace else files)
        for file, content in files.items():
            write_file(file, content)
        return
    _refuse_existing(() if replace else [out])
    with replacing(out) as stream:
        packs = out.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) if packs else nullcontext(stream) as target:
            target.writelines(_pieces(tasks, format, layout))


def _pieces(tasks: Iterable[Task], format: str, layout: Layout) -> Iterator[bytes]:
    if format in ("csv", "xlsx"):
        yield (to_csv if format == "csv" else to_xlsx)(sheet_rows(list(tasks), layout))
    elif format == "yaml":
        yield from (("---\n" * (n > 0) + to_yaml(task)).encode() for n, task in enumerate(tasks))
    elif format == "jsonl":
        yield from (json.dumps(task.to_json(), ensure_ascii=False).encode() + b"\n" for task in tasks)
    else:
        yield b"["
        for n, task in enumerate(tasks):
            text = json.dumps(to_tau2(task) if format == "tau2" else task.to_json(), ensure_ascii=False, indent=2)
            yield ("," * (n > 0) + f"\n{text}".replace("\n", "\n  ")).encode()
        yield b"\n]\n"


def _yaml_files(tasks: Iterable[Task], folder: Path) -> dict[Path, bytes]:
    texts = {(task.domain, task.id): to_yaml(task).encode() for task in tasks}
    several = len({domain for domain, _ in texts}) > 1
    names = Counter((domain, id.casefold()) for domain, id in texts)
    return {
        folder / (_file_name(domain) * several) / f"{_file_name(id, names[domain, id.casefold()] > 1)}.yaml": text
        for (domain, id), text in texts.items()
    }


def _refuse_existing(files: Iterable[Path]) -> None:
    for file in files:
        if file.exists():
            raise InputError("This file exists.", "Name another, or add --force to replace it.", file)


def _file_name(id: str, shared: bool = False) -> str:
    """The id itself where it is safe on every system; otherwise what is safe of it, and a hash."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "-", id).strip("-_")[:80]
    if safe == id and not shared and not _RESERVED.fullmatch(id):
        return id
    return f"task-{safe}-{hashlib.sha256(id.encode()).hexdigest()[:8]}"
