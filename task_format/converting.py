"""Writing a set of tasks in any format that Goldsmith reads."""

import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from basics.errors import InputError
from basics.text_files import replacing, write_file
from task_format.model import Task
from task_format.reading import is_template
from task_format.sheets import sheet_rows, to_csv, to_xlsx
from task_format.sheets.exporting import Layout
from task_format.tau2 import to_tau2
from task_format.writing import to_yaml

_ENDINGS = {".yaml": "yaml", ".yml": "yaml", ".json": "json", ".jsonl": "jsonl", ".csv": "csv", ".xlsx": "xlsx"}
_LONGEST_NAME = 80
_HASH_LENGTH = 8
# Names that Windows refuses, or that a folder of tasks passes over.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|node_modules.*", re.IGNORECASE)


def format_of(out: Path, to: str | None = None) -> str:
    """Return the format to write, from the name and from --to. It is `folder` for a YAML file a task."""
    ending = Path(out.name.lower().removesuffix(".gz")).suffix
    if out.is_dir() or (not ending and to in (None, "yaml")):
        if to not in (None, "yaml"):
            raise InputError(f"This is a folder, and {to} goes in one file.", "Name the file.", out)
        return "folder"
    if is_template(out.name):
        raise InputError("A file of this name is read as a template.", "Leave .template out of the name.", out)
    if to and ending in _ENDINGS and _ENDINGS[ending] != to.replace("tau2", "json"):
        raise InputError(f"A file that ends in {ending} can't hold {to}.", "Change the name or --to.", out)
    if not to and ending not in _ENDINGS:
        raise InputError(f"There is no format {ending}.", f"End the name in one of {', '.join(_ENDINGS)}.", out)
    return to or _ENDINGS[ending]


def dump_tasks(tasks: Iterable[Task], format: str, layout: Layout = "task") -> bytes:
    """Return the tasks as a file in `yaml`, `json`, `jsonl`, `tau2`, `csv` or `xlsx`."""
    return b"".join(_pieces(tasks, format, layout))


def write_tasks(tasks: Iterable[Task], out: Path, format: str, layout: Layout = "task", replace: bool = False) -> None:
    """Write the tasks to a file or a folder. If `tasks` raises, nothing is written."""
    if format == "folder":
        files = _yaml_files(tasks, out)
        if not replace:
            _refuse_existing(files)
        for file, content in files.items():
            write_file(file, content)
        return
    if not replace:
        _refuse_existing([out])
    with replacing(out) as stream:
        if out.suffix.lower() == ".gz":
            # Without a name and a time in it, the same tasks always give the same bytes.
            with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as packed:
                packed.writelines(_pieces(tasks, format, layout))
        else:
            stream.writelines(_pieces(tasks, format, layout))


def _pieces(tasks: Iterable[Task], format: str, layout: Layout) -> Iterator[bytes]:
    """Yield the file a task at a time. Only a sheet needs all the tasks in memory."""
    if format == "csv":
        yield to_csv(sheet_rows(list(tasks), layout))
    elif format == "xlsx":
        yield to_xlsx(sheet_rows(list(tasks), layout))
    elif format == "yaml":
        separator = b""
        for task in tasks:
            yield separator + to_yaml(task).encode()
            separator = b"---\n"
    elif format == "jsonl":
        for task in tasks:
            yield json.dumps(task.to_json(), ensure_ascii=False).encode() + b"\n"
    else:
        yield b"["
        separator = b""
        for task in tasks:
            value = to_tau2(task) if format == "tau2" else task.to_json()
            text = "\n" + json.dumps(value, ensure_ascii=False, indent=2)
            yield separator + text.replace("\n", "\n  ").encode()
            separator = b","
        yield b"\n]\n"


def _yaml_files(tasks: Iterable[Task], folder: Path) -> dict[Path, bytes]:
    texts = {(task.domain, task.id): to_yaml(task).encode() for task in tasks}
    has_several_domains = len({domain for domain, _ in texts}) > 1
    # On Windows and macOS, ids that differ only in letter case would name one file.
    counts = Counter((domain, id.casefold()) for domain, id in texts)
    files = {}
    for (domain, id), text in texts.items():
        parent = folder / _file_name(domain) if has_several_domains else folder
        name = _file_name(id, shared=counts[domain, id.casefold()] > 1)
        files[parent / f"{name}.yaml"] = text
    return files


def _refuse_existing(files: Iterable[Path]) -> None:
    for file in files:
        if file.exists():
            raise InputError("This file exists.", "Name another, or add --force to replace it.", file)


def _file_name(id: str, shared: bool = False) -> str:
    """Return the id itself where it is safe on every system, and otherwise what is safe of it with a hash."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "-", id).strip("-_")[:_LONGEST_NAME]
    if safe == id and not shared and not _RESERVED.fullmatch(id):
        return id
    return f"task-{safe}-{hashlib.sha256(id.encode()).hexdigest()[:_HASH_LENGTH]}"
