"""A domain's data against its schema, and references that lead nowhere."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from authoring.foreign_keys import Tables, foreign_keys
from basics.errors import InputError
from basics.findings import Finding, Location
from basics.values import Json, at_path, canonical
from domains.kit import Domain, Ref, State
from domains.kit.data_schema import FieldPath, fields_of, schema_of

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_LONGEST_PROBLEM = 200
"""The schema library quotes the whole value in its message, which can be a whole table."""
_LONGEST_REFERENCE = 80


class DataFault(NamedTuple):
    """A data fault is one value that breaks the schema or refers to nothing."""

    dangles: bool
    """A reference that leads nowhere, or else a value that the schema does not allow."""
    field: str
    """Faults of one field are reported together."""
    place: str
    problem: str


def data_faults(domain: Domain) -> Iterator[Finding]:
    """Report the faults of the starting data, once for each field."""
    if not domain.path_of("schema.json"):
        yield Finding("no-schema", "note", "There is no schema.json, so the data's shape is not checked.")
    by_field = defaultdict(list)
    for fault in DataChecker(domain).faults(domain.start, domain.start.base.tables):
        by_field[fault.dangles, fault.field].append(fault)
    for first, *rest in by_field.values():
        more = f" This field has {len(rest):,} more like it." if rest else ""
        message, place = f"{first.problem}{more}", f"data, {first.place}"
        location = Location(entry=first.field)
        if first.dangles:
            yield Finding(
                "dangling-reference", "error", message, "Correct the id, or add the record.", place, location=location
            )
        else:
            yield Finding(
                "data-breaks-schema", "error", message, "Correct the data, or schema.json.", place, location=location
            )


class DataChecker:
    """A data checker tests records against a domain's schema and its references."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    def faults(self, state: State, tables: Tables) -> Iterator[DataFault]:
        """Yield the faults in `tables`, which hold some or all of the state's records."""
        yield from self._misfits(tables, whole=tables is state.base.tables)
        for path, ref in self._references.items():
            for id, record in tables.get(path[0], {}).items():
                for value in at_path(record, path[2:]):
                    for target in value if isinstance(value, list | dict) else [value]:
                        if target not in (None, "") and not self._exists(state, ref, target):
                            field = ".".join(path[2:]).removesuffix(".*")
                            problem = f"{field} of {path[0]}/{id} is {target!r}, which is not an id in {ref.path}."
                            yield DataFault(True, f"{path[0]}.{field}", f"{path[0]}/{id}", problem)

    def _exists(self, state: State, ref: Ref, id: Json) -> bool:
        return ref.table in state.base.tables and isinstance(id, str) and bool(self.domain.resolve(state, ref, id))

    def _misfits(self, tables: Tables, whole: bool) -> Iterator[DataFault]:
        from referencing.exceptions import Unresolvable

        try:
            # Null and absent are the same to Goldsmith, so a record may fit the schema either way.
            errors = list(self._validator.iter_errors(canonical(tables)))
            if not errors:
                return
            with_nulls = self._validator.iter_errors(canonical(tables, keep_nulls=True))
            unfit = {tuple(error.absolute_path)[:2] for error in with_nulls}
        except (Unresolvable, RecursionError) as trouble:
            raise self._bad_schema(f"A $ref leads nowhere in this file: {str(trouble)[:_LONGEST_REFERENCE]}.") from None
        for error in errors:
            path = tuple(error.absolute_path)
            if path[:2] in unfit and (whole or len(path) > 1):
                place = "/".join(map(str, path)) or "the top level"
                problem = (
                    error.message if len(error.message) < _LONGEST_PROBLEM else f"it does not meet “{error.validator}”"
                )
                field = f"{path[:1]}{tuple(error.absolute_schema_path)}"
                yield DataFault(False, field, place, f"{place} does not fit the schema: {problem}.")

    @cached_property
    def _validator(self) -> "Validator":
        from jsonschema import Draft202012Validator, SchemaError, validators
        from referencing import Registry

        schema = schema_of(self.domain)
        kind = validators.validator_for(schema, Draft202012Validator)
        try:
            kind.check_schema(schema)
        except SchemaError as error:
            raise self._bad_schema(
                f"This is not a JSON Schema: {error.message[:_LONGEST_PROBLEM]}.", error.json_path
            ) from None
        return kind(schema, registry=Registry())  # An empty registry: a $ref is never fetched.

    def _bad_schema(self, problem: str, place: str = "") -> InputError:
        return InputError(problem, "Correct it there.", self.domain.path_of("schema.json") or "", place)

    @cached_property
    def _references(self) -> dict[FieldPath, Ref]:
        """Return the references that the values suggest, the owners in `domain.toml`, and the schema's `x-ref`s."""
        settings = self.domain.settings
        found: dict[FieldPath, str] = {
            (table, "*", field): target
            for (table, field), target in foreign_keys(self.domain.start.base.tables).items()
        }
        for table, own in settings.tables.items():
            if own.owner:
                found[table, "*", *own.owner.split(".")] = settings.customers
        for path, part in fields_of(self.domain).items():
            if len(path) > 2 and "x-ref" in part:
                # A reference on a list's items replaces one that was guessed for the list.
                if path[-1] == "*" and path[:-1] in found:
                    found[path[:-1]] = part["x-ref"]
                else:
                    found[path] = part["x-ref"]
        return {path: Ref(target) for path, target in found.items() if target}
