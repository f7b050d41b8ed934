"""What `domain.toml` holds."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict

from domains.kit.equivalence import Equivalence


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TableSettings(_Section):
    """These settings say what a table's records are called, and whose they are."""

    noun: str = ""
    """One record, in words. The table's name without its last s, if not given."""
    owner: str = ""
    """The field that holds the id of the record's customer, or a list of such ids."""


class Identity(_Section):
    """An identity is one way to find a caller: a tool, and each argument's path in the customer's record."""

    tool: str
    needs: dict[str, str]


class Settings(_Section):
    """The settings are the keys of `domain.toml`. An extension inherits each key that it leaves out."""

    format: int = 1
    name: str
    title: str = ""
    description: str = ""
    extends: str = ""
    clock: datetime
    customers: str = ""
    """The table of customers, if the domain has any."""
    identity: tuple[Identity, ...] = ()
    tables: dict[str, TableSettings] = {}
    equivalence: Equivalence = Equivalence()
    restored_later: tuple[str, ...] = ()
    """The clauses of invariants that take several calls to restore, so that one allowed call may break them."""
    check_types: bool = True
    """Whether an argument of the wrong type is refused before the tool runs."""
    ships_data: bool = True
    """False for an extension that only runs on data given to it."""
