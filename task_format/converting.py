"""Writing a set of tasks in any format that Goldsmith reads."""

import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from domains.kit import InputError
from domains.kit.text_files import replacing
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


def dump_tasks(tasks: Sequence[Task], format: str, layout: Layout = "task") -> bytes:
    """In `yaml`, `json`, `jsonl`, `tau2`, `csv` or `xlsx`."""
    if format in ("csv", "xlsx"):
        return (to_csv if format == "csv" else to_xlsx)(sheet_rows(tasks, layout))
    if format == "yaml":
        return "---\n".join(map(to_yaml, tasks)).encode()
    if format == "jsonl":
        return "".join(json.dumps(task.to_json(), ensure_ascii=False) + "\n" for task in tasks).encode()
    values = [to_tau2(task) if format == "tau2" else task.to_json() for task in tasks]
    return (json.dumps(values, ensure_ascii=False, indent=2) + "\n").encode()


def write_tasks(tasks: Sequence[Task], out: Path, format: str, layout: Layout = "task", replace: bool = False) -> None:
    if format == "folder":
        several = len({task.domain for task in tasks}) > 1
        names = Counter((task.domain, task.id.casefold()) for task in tasks)
        files = {}
        for task in tasks:
            name = _file_name(task.id, names[task.domain, task.id.casefold()] > 1)
            files[out / (_file_name(task.domain) if several else "") / f"{name}.yaml"] = to_yaml(task).encode()
    else:
        content = dump_tasks(tasks, format, layout)
        files = {out: gzip.compress(content, mtime=0) if out.suffix.lower() == ".gz" else content}
    for file in files:
        if not replace and file.exists():
            raise InputError("This file exists.", "Name another, or add --force to replace it.", file)
    for file, content in files.items():
        with replacing(file) as stream:
            stream.write(content)


def _file_name(id: str, shared: bool = False) -> str:
    """The id itself where it is safe on every system; otherwise what is safe of it, and a hash."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "-", id).strip("-_")[:80]
    if safe == id and not shared and not _RESERVED.fullmatch(id):
        return id
    return f"task-{safe}-{hashlib.sha256(id.encode()).hexdigest()[:8]}"
