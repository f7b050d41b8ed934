"""Writing a domain's db.json, for the scripts that generate one."""

import json
from collections.abc import Mapping
from pathlib import Path

from basics.text_files import write_file
from basics.values import Json

_compact = json.JSONEncoder(separators=(",", ":")).encode


def data_text(tables: Mapping[str, Mapping[str, Json]]) -> str:
    """Return JSON with one record a line, so that a change reads well in a diff."""
    blocks = []
    for name, records in tables.items():
        lines = ",\n".join(f"{_compact(id)}:{_compact(record)}" for id, record in records.items())
        blocks.append(f"{_compact(name)}:{{\n{lines}\n}}")
    return "{" + ",\n".join(blocks) + "}\n"


def write_data(folder: Path, tables: Mapping[str, Mapping[str, Json]]) -> None:
    """Write the tables as the folder's db.json."""
    write_file(folder / "db.json", data_text(tables))
