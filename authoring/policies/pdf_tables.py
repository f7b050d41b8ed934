"""Finding the tables of a PDF that are not ruled both ways, from the order of their lines.

Programs write a table cell by cell. So a cell begins wherever the next line is to the right of the last, and no lower.
The lines under it are its own until one returns to the left. A row's first cell is whatever stands level with its
second. Rows that follow each other make a table; a row by itself is only a line with a gap in it.
"""

import itertools
from dataclasses import replace
from functools import reduce
from typing import TypeAlias

from authoring.policies.pdf_lines import Line, joined

_Cell: TypeAlias = list[Line]
_Row: TypeAlias = list[_Cell]
_TALLEST_CELL = 12
"""In multiples of the type's size. A step that rises further is to the page's next column."""


def with_tables(lines: list[Line]) -> list[Line]:
    """Return the lines with each table as one. A table that runs over a page is joined, and has its header once."""
    found: list[Line] = []
    for is_row, group in itertools.groupby(_with_sparse_rows(_rows(lines)), key=lambda row: len(row) > 1):
        rows = list(group)
        if is_row and len(rows) > 1:
            found.append(_table(rows))
        else:
            found += [_level(row) for row in rows]
    whole: list[Line] = []
    for line in found:
        if whole and _runs_over_a_page(whole[-1], line):
            whole[-1] = replace(whole[-1], page=line.page, rows=whole[-1].rows + line.rows)
        else:
            whole.append(line)
    return [replace(line, rows=_with_one_header(line.rows)) for line in whole]


def _runs_over_a_page(first: Line, second: Line) -> bool:
    """Return whether two lines are the parts of one table, on different pages."""
    if not (first.rows and second.rows):
        return False
    return first.page < second.page and len(first.rows[0]) == len(second.rows[0])


def _with_one_header(rows: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    return rows[:1] + tuple(row for row in rows[1:] if row != rows[0])


def _rows(lines: list[Line]) -> list[_Row]:
    """Return the lines grouped into rows and cells. A line that is in no table is a row of one cell."""
    rows: list[_Row] = []
    for line in lines:
        row = rows[-1] if rows else []
        if row and _begins_a_cell(row[-1][-1], line):
            if len(row) == 1:
                _complete_first_cell(rows, line)
            row.append([line])
        elif len(row) > 1 and _is_just_above(row[-1][-1], line) and line.left > row[-2][0].right:
            row[-1].append(line)
        else:
            rows.append([[line]])
    return rows


def _with_sparse_rows(rows: list[_Row]) -> list[_Row]:
    """Return the rows, where first-column lines between two of them make a row too, whose other cells are empty."""
    found: list[_Row] = []
    loose: _Cell = []
    for row in rows:
        if len(row) == 1:
            loose += row[0]
            continue
        second = row[1][0]
        fits = all(line.size == second.size and line.right < second.left for line in loose)
        if loose and fits and found and len(found[-1]) == len(row):
            found.append([loose, [replace(second, text="")]])
        else:
            found += [[[line]] for line in loose]
        found.append(row)
        loose = []
    return found + [[[line]] for line in loose]


def _begins_a_cell(last: Line, line: Line) -> bool:
    if last.rows or line.rows or last.page != line.page:
        return False
    return line.left > last.right and last.top - last.size * _TALLEST_CELL < line.top < last.bottom


def _is_just_above(line: Line, below: Line) -> bool:
    return line.page == below.page and not below.rows and 0 < below.top - line.top < 2 * line.size


def _complete_first_cell(rows: list[_Row], second: Line) -> None:
    """Move the earlier lines of the last row's first cell into it. The cells may be level at the top, or centred."""
    [cell] = rows[-1]
    overhang = max(0, cell[-1].bottom - second.bottom)
    while len(rows) > 1 and len(rows[-2]) == 1:
        [[line]] = rows[-2]
        is_beside = line.right < second.left and line.top > second.top - overhang - line.size / 2
        if not (is_beside and _is_just_above(line, cell[0])):
            break
        cell.insert(0, line)
        del rows[-2]


def _words(cell: _Cell) -> str:
    return reduce(joined, (line.text for line in cell))


def _level(row: _Row) -> Line:
    """Return a row that is in no table as one line."""
    last = row[-1][-1]
    return replace(row[0][0], text=" ".join(map(_words, row)), right=last.right, bottom=last.bottom)


def _table(rows: list[_Row]) -> Line:
    """Return rows as one table. The fullest gives the columns, and a shorter row's cells each go to the nearest."""
    columns = [_middle(cell) for cell in max(rows, key=len)]
    table = []
    for row in rows:
        cells = [""] * len(columns)
        for position, cell in enumerate(row):
            if len(row) < len(columns):
                distances = [abs(column - _middle(cell)) for column in columns]
                position = distances.index(min(distances))
            cells[position] = f"{cells[position]} {_words(cell)}".strip()
        table.append(tuple(cells))
    first, last = rows[0][0][0], rows[-1][-1][-1]
    return Line("", last.page, first.top, last.bottom, rows=tuple(table))


def _middle(cell: _Cell) -> float:
    return (cell[0].left + cell[0].right) / 2
