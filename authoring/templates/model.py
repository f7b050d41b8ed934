"""What a template is."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from basics.values import Json
from task_format.model import Model

FORMAT = 1
MAX_RECORDS = 60
MAX_CASES = 9999
MAX_ID = 190
"""This leaves room in a task's id for the number of its case."""
DERIVED = "derived"
"""The blank for a value that Goldsmith works out."""

Ids: TypeAlias = Mapping[str, str]
"""One case: for each of a template's records, the id that fills it."""


class Role(Model):
    """A role is a record that differs from case to case."""

    table: str = ""
    """Where the table's records have owners, one of the customer's own."""
    inside: str = ""
    """In place of a table, a list or a map in an earlier record: `order.items`."""
    key: str = ""
    """For `inside` a list, the field that holds an entry's id."""
    id: str = ""
    """A blank, where an earlier record names this one: `<line.plan_id>`. A case does not list it."""
    others: bool = False
    """It is somebody else's, not the customer's."""
    where: tuple[str, ...] = ()
    """Conditions on this record and the earlier ones."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.table) == bool(self.inside):
            raise ValueError("a record needs either `table` or `inside`")
        return self


class Template(Model):
    """A template is a task with blanks, the records that fill them, and the cases chosen so far."""

    format: Literal[1] = 1
    template: Annotated[str, Field(min_length=1, max_length=MAX_ID)]
    """Its id, which starts the id of each of its tasks."""
    domain: Annotated[str, Field(min_length=1, max_length=200)]
    records: Annotated[dict[str, Role], Field(min_length=1, max_length=MAX_RECORDS)]
    values: dict[str, str] = Field(default_factory=dict)
    """Sums over the records."""
    wording: dict[str, Annotated[tuple[Any, ...], Field(min_length=1)]] = Field(default_factory=dict)
    """Alternatives, which the cases take in turn."""
    task: dict[str, Any]
    """A task with blanks, and without an id or a domain."""
    original: dict[str, str] = Field(default_factory=dict)
    """The case of the task that the template was made from. It makes no task, and its customer is not used again."""
    cases: dict[int, dict[str, str]] = Field(default_factory=dict)
    """By number, so that deleting one changes no other."""

    def task_id(self, number: int) -> str:
        """Return the id of the task that a case makes."""
        return f"{self.template}-{number:02}"

    def wording_of(self, number: int) -> dict[str, Json]:
        """Return the alternative of each wording that a case takes."""
        return {name: options[(number - 1) % len(options)] for name, options in self.wording.items()}
