"""From the flags of `domain new` to a user's tables, corrected, made anonymous and grown."""

from collections.abc import Sequence
from pathlib import Path

from authoring.new_domain.growing import grown
from authoring.new_domain.layout import COLUMN_TYPES, Column, ColumnType, Corrections, Layout, read_layout
from authoring.new_domain.made_up import with_made_up_details
from basics.errors import InputError


def layout_from_flags(
    data: Sequence[Path],
    customers: str | None,
    types: Sequence[str],
    ids: Sequence[str],
    links: Sequence[str],
    made_up: bool,
    grow: Sequence[str],
) -> Layout:
    """Return the tables in `data` as the flags describe them."""
    corrections = Corrections(
        types={_column(name): _type(value) for name, value in _pairs(types, "--type claims.amount=number")},
        ids=dict(_pairs(ids, "--id claims=reference")),
        links={_column(name): table for name, table in _pairs(links, "--link claims.holder=customers")},
        customers=customers,
    )
    layout = read_layout(data, corrections)
    if made_up:
        layout = with_made_up_details(layout)
    for table, size in _pairs(grow, "--grow customers=200"):
        if not size.isdecimal():
            raise InputError(f"“{size}” is not a number of records.", "Write it like --grow customers=200.")
        layout = grown(layout, table, int(size))
    return layout


def _pairs(flags: Sequence[str], example: str) -> list[tuple[str, str]]:
    pairs = []
    for flag in flags:
        name, equals, value = flag.partition("=")
        if not name or not equals:
            raise InputError(f"“{flag}” needs a name, an equals sign and a value.", f"Write it like {example}.")
        pairs.append((name, value))
    return pairs


def _column(name: str) -> Column:
    table, _, path = name.partition(".")
    if not path:
        raise InputError(f"“{name}” does not name a column.", "Write its table first, as in claims.amount.")
    return table, path


def _type(name: str) -> ColumnType:
    for known in COLUMN_TYPES:
        if name == known:
            return known
    raise InputError(f"“{name}” is not a type.", f"Use one of {', '.join(COLUMN_TYPES)}.")
