"""Edits to a domain's tables: replacing, adding, growing and removing one, and handing one out for editing."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from copy import deepcopy

from authoring.domain_edits import ChangedMeanwhile, Files
from authoring.domain_edits.definitions import called
from authoring.domain_edits.differences import fields_in
from authoring.domain_edits.settings import SETTINGS_FILE, settings_file
from authoring.foreign_keys import Tables, foreign_keys
from authoring.form_building.places import base_vocabulary, formulas_of
from authoring.new_domain.drafted_tools import ToolDrafter
from authoring.new_domain.growing import grown
from authoring.new_domain.layout import Layout
from authoring.new_domain.reshaping import distant_owners, with_names, with_owner
from authoring.new_domain.scaffolding import json_text
from authoring.new_domain.schemas import schema_for
from authoring.new_domain.tables import id_field, read_tables, snake_case
from authoring.new_domain.uploads import Upload, as_files
from basics.english.lists import listed
from basics.errors import InputError
from basics.text_files import decode
from basics.values import Json, at_path, thaw
from domains.form_kit import Definition, LabelForm, RuleForm, ToolForm, forms_of, forms_text
from domains.form_kit.formulas import Apply, Constant, walk
from domains.form_kit.parsing import parsed
from domains.kit import Domain
from domains.kit.data_schema import FieldPath, fields_of, schema_of
from domains.kit.loading import FORMS_FILE
from task_format.sheets.workbooks import to_xlsx

_DATA_FILE, _SCHEMA_FILE = "db.json", "schema.json"


def layout_of(domain: Domain) -> Layout:
    """Return a domain's tables, with the links that its schema and its settings state."""
    tables = thaw(domain.start.data())
    links = {}
    for table, settings in domain.settings.tables.items():
        if settings.owner and domain.settings.customers:
            links[table, settings.owner] = domain.settings.customers
    for path, part in fields_of(domain).items():
        if not path:
            continue
        table, *inside = path
        fields = [name for name in inside if name != "*"]
        if table in tables and len(fields) == 1 and part.get("x-ref") in tables:
            links[table, fields[0]] = part["x-ref"]
    return Layout(tables, links, domain.settings.customers)


def table_file_name(domain: Domain, table: str) -> str:
    """Return the name of the file in which a table is edited: a workbook, or JSON where a sheet could not hold it."""
    return f"{table}.xlsx" if _fits_a_sheet(domain, table) else f"{table}.json"


def table_content(domain: Domain, table: str) -> bytes:
    """Return the content of that file."""
    records = domain.start.data()[table]
    if not _fits_a_sheet(domain, table):
        return json_text({table: records}).encode()
    fields = fields_in(records)
    rows = [[record.get(field) for field in fields] for record in records.values()]
    return to_xlsx([fields, *rows], "Records")


def _fits_a_sheet(domain: Domain, table: str) -> bool:
    """Return whether a table reads back from a sheet: it has plain values, under plain names, beside its ids."""
    records = domain.start.data()[table]
    values = (value for record in records.values() for value in record.values())
    has_plain_names = all(name == snake_case(name) for name in (table, *fields_in(records)))
    return bool(id_field(records)) and has_plain_names and all(isinstance(one, str | int | float) for one in values)


def uploaded_tables(domain: Domain, uploads: Sequence[Upload], names: Mapping[str, str] | None = None) -> Layout:
    """Return only the uploaded tables, read with the types and ids of the domain's own.

    `names` gives the domain's name for each table that the upload calls something else.
    """
    present = domain.start.data()
    names = {**{name: name for name in present}, **(names or {})}
    fields: dict[FieldPath, Json] = {}
    ids = {}
    for uploaded, name in names.items():
        fields |= {(uploaded, *path[1:]): part for path, part in fields_of(domain).items() if path[:1] == (name,)}
        if own_id := id_field(present.get(name, {})):
            ids[uploaded] = own_id
    with as_files(uploads) as paths:
        read = read_tables(paths, fields, ids)
    tables = {names.get(uploaded, uploaded): records for uploaded, records in read.items()}
    if len(tables) < len(read):
        raise InputError("Two of these tables would take the place of the same one.", "Choose another for one.")
    return _with_owners(domain, tables)


def likely_place(domain: Domain, name: str, records: Mapping[str, Json]) -> str:
    """Return the table that an uploaded one is to replace: that of its name, or one with most of its columns."""
    present = domain.start.data()
    if name in present:
        return name
    fields = set(fields_in(records))
    for table in present:
        own = set(fields_in(present[table]))
        shares_most_columns = len(fields & own) > len(fields | own) / 2
        if shares_most_columns and id_field(present[table]) in fields:
            return table
    return name


def with_tables(domain: Domain, seen: Domain, tables: Tables) -> Files:
    """Put tables in the place of those of the same name. The schema and the settings learn of what is new in them."""
    latest, as_seen = domain.start.data(), seen.start.data()
    for name in tables:
        if latest.get(name) != as_seen.get(name):
            raise ChangedMeanwhile(f"the table {name}")
    data = {**latest, **tables}
    schema = deepcopy(schema_of(domain))
    if unknown := [name for name in tables if (name,) not in fields_of(domain)]:
        schema = schema_for(data, unknown, schema)
    fresh = schema_for(data, tables)
    for name in tables:
        _widen(_record_schema(schema, name), _record_schema(fresh, name), tables[name])
    files = {_DATA_FILE: json_text(data).encode()}
    if schema != schema_of(domain):
        files[_SCHEMA_FILE] = json_text(schema).encode()
    if added := [name for name in tables if name not in latest and name not in domain.settings.tables]:
        files |= _with_table_settings(domain, ToolDrafter(data, schema, domain.settings.customers), added)
    return files


def with_grown_table(domain: Domain, table: str, size: int) -> Files:
    """Grow a table to this many records, with copies of its own."""
    # The same seed would make up the same people as the last time that the table grew.
    return {_DATA_FILE: json_text(grown(layout_of(domain), table, size, seed=size).tables).encode()}


def going_with(domain: Domain, table: str) -> list[Definition]:
    """Return the look-ups and labels that go when a table does. Raise `InputError` if anything else needs it."""
    if table == domain.settings.customers:
        raise InputError(f"The people who call are in {table}.", "Replace it instead.")
    if domain.parent or any(name.endswith(".py") for name in domain.files):
        raise InputError("This domain has Python that may need the table.", "Download the folder, and remove it there.")
    links = layout_of(domain).links
    needing = [f"the table {other}" for (other, _), target in links.items() if target == table and other != table]
    going: list[Definition] = []
    for definition in forms_of(domain).definitions:
        if table not in _tables_named(domain, definition):
            continue
        if isinstance(definition, LabelForm) or (isinstance(definition, ToolForm) and definition.kind == "read"):
            going.append(definition)
        else:
            needing.append(called(definition))
    if needing:
        raise InputError(f"{table} is needed by {listed(needing)}.", "Change or remove that first.")
    return going


def without_table(domain: Domain, seen: Domain, table: str) -> Files:
    """Remove a table, with its look-ups and labels."""
    data = dict(domain.start.data())
    going = going_with(domain, table)
    if data.pop(table, None) != seen.start.data().get(table) or going != going_with(seen, table):
        raise ChangedMeanwhile(f"the table {table}, or what uses it,")
    forms = forms_of(domain)
    for definition in going:
        forms = forms.without(definition)
    schema = deepcopy(schema_of(domain))
    schema.get("properties", {}).pop(table, None)
    text = decode(domain.files[SETTINGS_FILE], SETTINGS_FILE)
    expected = tomllib.loads(text)
    if expected.get("tables", {}).pop(table, None) is not None:
        text = re.sub(rf'(?m)^"?{re.escape(table)}"? *= *{{.*\n?', "", text)
    texts = {_DATA_FILE: json_text(data), _SCHEMA_FILE: json_text(schema), FORMS_FILE: forms_text(forms)}
    return {name: content.encode() for name, content in texts.items()} | settings_file(text, expected)


def _with_owners(domain: Domain, tables: Tables) -> Layout:
    """Return these tables with the links among them. Records get their customer where only a link leads to one."""
    present = layout_of(domain)
    data = {**present.tables, **tables}
    guessed = {column: target for column, target in foreign_keys(data).items() if column[0] not in present.tables}
    links = {}
    for (table, field), target in {**present.links, **guessed}.items():
        if field in fields_in(data.get(table, {})):
            links[table, field] = target
    layout = Layout(data, links, present.customers)
    for owner in distant_owners(layout):
        if owner.table not in present.tables or (owner.table, owner.field) in present.links:
            layout = with_owner(layout, owner)
    return with_names(layout, {name: "" for name in data if name not in tables})


def _record_schema(schema: Json, table: str) -> Json:
    return next(iter(at_path(schema, ["properties", table, "additionalProperties"])), {})


def _widen(schema: Json, fresh: Json, records: Mapping[str, Json]) -> None:
    """Make the schema of a table's records allow their new columns, new values and empty cells."""
    if not isinstance(schema, dict) or not isinstance(schema.get("properties"), dict):
        return
    for field, described in fresh.get("properties", {}).items():
        part = schema["properties"].setdefault(field, described)
        if isinstance(part, dict) and isinstance(part.get("enum"), list):
            values = dict.fromkeys(one for one in at_path(records, ["*", field]) if isinstance(one, str))
            part["enum"] += [value for value in values if value not in part["enum"]]
    if "required" in schema:
        schema["required"] = [field for field in schema["required"] if field in fresh.get("required", ())]


def _with_table_settings(domain: Domain, drafter: ToolDrafter, tables: list[str]) -> Files:
    """Say what the records of new tables are called, and whose they are."""
    text = decode(domain.files[SETTINGS_FILE], SETTINGS_FILE)
    expected = tomllib.loads(text)
    added = drafter.table_settings(tables)
    expected.setdefault("tables", {}).update(tomllib.loads(added)["tables"])
    if header := re.search(r"(?m)^\[tables] *\r?\n", text):
        text = text[: header.start()] + added.lstrip() + text[header.end() :]
    else:
        text += added
    return settings_file(text, expected)


def _tables_named(domain: Domain, definition: Definition) -> set[str]:
    named: set[str] = set()
    formulas: list[str] = []
    if isinstance(definition, LabelForm):
        named = {definition.name.partition(".")[0]}
    elif isinstance(definition, RuleForm):
        named, formulas = {definition.table}, definition.formulas
    elif isinstance(definition, ToolForm):
        named = {argument.table for argument in definition.arguments} | {effect.table for effect in definition.effects}
        if definition.finds:
            named.add(definition.finds.table)
        formulas = [formula for _, formula, _ in formulas_of(base_vocabulary(domain), definition) if formula]
    for formula in formulas:
        for part in walk(parsed(formula)):
            match part:
                case Apply("record" | "records", (Constant(str(table)), *_)):
                    named.add(table)
    return named
