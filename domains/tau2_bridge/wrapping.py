"""What a wrapped domain's `tau2.json` holds."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from basics.errors import InputError
from basics.json_text import parse_json
from basics.text_files import decode
from basics.values import Json, canonical_json, thaw
from domains.kit import Actor, Domain, State
from domains.kit.tools import ToolKind
from domains.tau2_bridge.helper.layout import Layout

WRAPPING_FILE = "tau2.json"


class ToolDescription(BaseModel):
    """A tool description is one tool of τ²'s, or one method that a set-up or an assertion may call."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    name: str
    actor: Actor
    kind: ToolKind
    description: str
    parameters: dict[str, Any]
    """This is the JSON Schema of its arguments, with `x-ref` on each that is taken for an id."""


class Wrapping(BaseModel):
    """A wrapping describes a τ² domain well enough to load it without τ². It names no path of any machine."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    format: Literal[1] = 1
    name: str
    """The domain is registered in τ² under this name."""
    options: dict[str, Any] = {}
    """Its factory is called with these keywords."""
    code: str
    """This hash of the domain's code makes a change there a new version here."""
    data: str
    """This is the `data_digest` of the tables that τ² had."""
    layouts: dict[Actor, Layout]
    """There is a layout for the agent's database, and one for the customer's if that is another."""
    tools: tuple[ToolDescription, ...]

    def as_text(self) -> str:
        """Return the content of `tau2.json`."""
        return json.dumps(self.model_dump(mode="json"), ensure_ascii=False, indent=2) + "\n"

    def databases(self, state: State) -> dict[Actor, Json]:
        """Return a state's databases in τ²'s own shape, by side."""
        tables = state.data()
        return {side: thaw(layout.nested(tables)) for side, layout in self.layouts.items()}

    def has_own_data(self, domain: Domain) -> bool:
        """Return whether a domain's data has been changed from that which τ² had."""
        return data_digest(domain.start.data()) != self.data


def data_digest(tables: Json) -> str:
    """Return a hash of some tables."""
    return hashlib.sha256(canonical_json(tables).encode()).hexdigest()[:16]


def parse_wrapping(content: bytes, file: Path) -> Wrapping:
    """Return the wrapping in a `tau2.json`. Raises `InputError`."""
    try:
        return Wrapping.model_validate(parse_json(decode(content, file), file))
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(map(str, first["loc"]))
        raise InputError(f"{first['msg']}.", "Correct it there, or wrap the domain again.", file, place) from None


@lru_cache(maxsize=32)
def wrapping_of(domain: Domain) -> Wrapping | None:
    """Return the wrapping of a domain or of the one that it extends, or None if it is not wrapped."""
    if WRAPPING_FILE in domain.files and b"tau2_bridge" in domain.files.get("tools.py", b""):
        return parse_wrapping(domain.files[WRAPPING_FILE], domain.folder / WRAPPING_FILE)
    return wrapping_of(domain.parent) if domain.parent else None
