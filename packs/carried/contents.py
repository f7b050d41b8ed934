"""Reading what an export's package holds beside its code."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from basics.values import Json
from domains.kit import Domain
from domains.kit.loading import load_folder

LINEAGES = "domains.json"
"""This file maps each domain's name to its folder under `domains/`, after the folders of those that it extends."""
PACKAGE_FOLDER = Path(__file__).resolve().parents[2]
_PACKAGE = __name__.partition(".")[0]


def read_carried(file: str) -> Json:
    """Return the content of one of the package's JSON files."""
    return json.loads((PACKAGE_FOLDER / file).read_text("utf-8"))


@cache
def carried_domain(name: str, data_file: str | None = None) -> Domain:
    """Return a carried domain, with the data in one of the package's files if one is named."""
    domain = None
    for folder in read_carried(LINEAGES)[name]:
        domain = load_folder(PACKAGE_FOLDER / "domains" / folder, domain, f"{_PACKAGE}.domains.{folder}")
    assert domain
    if data_file:
        return replace(domain, data_file=PACKAGE_FOLDER / data_file)
    return domain
