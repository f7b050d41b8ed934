"""τ-bench's data, which is a folder with a JSON file for each table, as the one file that a domain takes."""

import hashlib
from pathlib import Path

from basics.errors import InputError
from basics.text_files import read_json, write_to_cache
from domains.kit.data_files import data_text
from parallel.kept_reports import cache_folder


def tau_bench_data_beside(file: Path) -> Path | None:
    """Return the tables in `data/` beside a Python file of tasks as one file, or None if there are none."""
    folder = file.parent / "data"
    if file.suffix.lower() == ".py" and any(folder.glob("*.json")):
        return joined_tables(folder)
    return None


def joined_tables(folder: Path) -> Path:
    """Return a `db.json`, in the user's cache, that holds a folder's tables. Raises `InputError`."""
    tables = {}
    for file in sorted(folder.glob("[!.]*.json")):
        records = tables[file.stem] = read_json(file)
        if not isinstance(records, dict) or not all(isinstance(record, dict) for record in records.values()):
            raise InputError("This is not a table.", "Each file in the folder must map ids to records.", file)
    if not tables:
        raise InputError("There are no tables in this folder.", "Name a db.json, or τ-bench's data folder.", folder)
    text = data_text(tables)
    joined = cache_folder() / "data" / hashlib.sha256(text.encode()).hexdigest()[:16] / "db.json"
    if not joined.is_file():
        write_to_cache(joined, text)
    return joined
