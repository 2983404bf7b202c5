"""Tell the row of column names from the titles above it and the values below it."""

import re
from itertools import compress, count, pairwise, zip_longest
from string import ascii_lowercase

from tutor.messages import Message, Reading, doubt, refusal
from tutor.table.grid import Layout, Record, place
from tutor.table.limits import MAX_TITLE_ROWS
from tutor.table.numbers import is_number
from tutor.table.spelling import listing

_SAMPLE_ROWS = 300
_LONGEST_PART = len("(10)")
_NO_HEADER = Reading(Message("table.reading.no_header"), "no_header")
_HEADER = Reading(Message("table.reading.header"), "header")
_TRANSPOSE = Reading(Message("table.reading.transpose"), "transpose")
_NO_TRANSPOSE = Reading(Message("table.reading.no_transpose"), "no_transpose")


def _values_and_names(rows: list[Record]) -> tuple[list[str], list[str]]:
    """The cells of the first row that look like values, and those that look like names.

    A value recurs below, or is a number above numbers. Any other cell above numbers or repeats is a name.
    """
    values, names, numbered = [], [], _is_numbered(rows[0])
    for index, cell in enumerate(rows[0].cells):
        if not cell or (numbered and is_number(cell)):
            continue
        column = [cells[index] for _, cells in rows[1:_SAMPLE_ROWS] if index < len(cells) and cells[index]]
        distinct = set(column)
        numeric = 2 * sum(map(is_number, distinct)) > len(distinct)
        if cell in distinct or (numeric and is_number(cell)):
            values.append(cell)
        elif numeric or len(distinct) < len(column):
            names.append(cell)
    return values, names


def starts_with_names(rows: list[Record]) -> bool:
    values, names = _values_and_names(rows)
    return bool(names) and not values


def starts_with_values(rows: list[Record]) -> bool:
    return bool(_values_and_names(rows)[0])


def _is_numbered(row: Record) -> bool:
    """Whether the columns are called 0, 1, 2 or 1, 2, 3, as a program names them."""
    numbers = [cell for cell in row.cells if is_number(cell)]
    return len(numbers) > 1 and any(numbers == [str(n + start) for n in range(len(numbers))] for start in (0, 1))


def is_comment(row: Record) -> bool:
    first = row.cells[0]
    return first.startswith(("# ", "##", "//", "% ")) or (first.startswith("#") and not first[1:2].isdigit())


def _is_set_apart(rows: list[Record]) -> bool:
    return len(rows) > 2 and rows[1].line > rows[0].line + 1 and rows[2].line == rows[1].line + 1


def _is_marked(row: Record) -> bool:
    """As a comment, or as a caption such as "Source:" and its text."""
    first = row.cells[0]
    return (is_comment(row) and first != "#") or (first.endswith((":", "：")) and not any(row.cells[2:]))


def find_header(rows: list[Record]) -> int:
    """The index of the first row that could name the columns, if it does not hold values.

    Such a row fills every column but the first with different names, and is neither marked nor set apart. Failing that,
    the header is the first row of several cells, and its faults are reported.
    """
    top = rows[:MAX_TITLE_ROWS]
    filled = [set(compress(count(), row.cells)) for row in top]
    wide = [index for index, columns in enumerate(filled) if len(columns) > 1]
    for index in wide:
        names = [cell for cell in top[index].cells if cell]
        below = set().union(*filled[index + 1 :])
        complete = set(sorted(below)[1:]) <= filled[index] and len(set(names)) == len(names)
        if complete and not _is_marked(top[index]) and not _is_set_apart(top[index:]):
            if index == wide[0] or starts_with_names(rows[index:]):
                return index
            break
    return _widest(top, wide)


def _widest(rows: list[Record], wide: list[int]) -> int:
    """The first of the `wide` rows that is not a comment above names, and reaches as far as the row below it."""
    for index in wide:
        reach = [max(compress(count(), row.cells)) for row in rows[index : index + 2]]
        is_title = _is_marked(rows[index]) or reach[0] < reach[-1]
        if not (is_title and rows[index + 1 :] and not starts_with_values(rows[index + 1 :])):
            return index
    return 0


def with_parts(header: Record, below: Record, file: str) -> Record | None:
    """One header from two rows, where 四 is merged above its parts 1 and 2: these become 四(1) and 四(2)."""
    pairs = [(name, cell * (cell != name)) for name, cell in zip_longest(header.cells, below.cells, fillvalue="")]
    is_merged = any(cell and not name for (_, before), (name, cell) in pairwise(pairs) if before)
    if pairs[0][1] or not is_merged or any(len(cell) > _LONGEST_PART for _, cell in pairs):
        return None
    names, above, parts = [], "", 0
    for name, cell in pairs:
        if name:
            above, parts = re.split("[、(（]", name)[0], 0
        if (part := cell.strip("()（）.")) and part not in (str(parts + 1), ascii_lowercase[parts : parts + 1]):
            raise refusal("sheet.second_header", place=place(file, below.line), text=cell)
        parts += bool(part)
        names.append(f"{above}({part})" if part else name)
    return Record(header.line, names)


def check_header(header: Record, body: list[Record], name: str, layout: Layout) -> list[str]:
    """Stop if the first row may not be the column names, or comes twice. Returns notices."""
    others = [row for row in body if row.cells != header.cells]
    if not layout.header and others:
        _ask_about_first_row([header, *others], name, layout)
    if len(others) < len(body) and not starts_with_values([header, *others]):
        again = next(row.line for row in body if row.cells == header.cells)
        raise refusal("table.header.repeated", place=place(name, again))
    if len(body) > 5 and len(_values_and_names(body)[1]) == len(body[0].cells):
        return [Message("table.header.odd_row", place=place(name, body[0].line))]
    return []


def _may_be_sideways(rows: list[Record]) -> bool:
    """Different words run down the first column, and some row holds one kind of value, as a feature does."""
    firsts = [row.cells[0] for row in rows]
    if len(set(firsts)) < len(firsts) or any(map(is_number, firsts)):
        return False
    kinds = ({is_number(cell) for cell in row.cells[1:] if any(map(str.isalnum, cell))} for row in rows[1:])
    return not all(len(kind) > 1 for kind in kinds)


def _ask_about_first_row(rows: list[Record], name: str, layout: Layout) -> None:
    cells = [cell for cell in rows[0].cells if cell]
    values, names = _values_and_names(rows)
    if names:  # A column called Y may well hold Y and N.
        values = [cell for cell in values if not (len(cell) == 1 and cell.isupper() and all(map(str.isupper, cells)))]
    like_data = bool(values) or (_is_numbered(rows[0]) and not names)
    names_down = not layout.upright and _may_be_sideways(rows)
    slots = {"place": place(name, rows[0].line), "cells": listing(cells, 3)}
    if names_down and len(cells) > len(rows) + 1:
        readings = [_TRANSPOSE, _NO_TRANSPOSE, *[_NO_HEADER] * like_data]
        raise doubt(Message("table.doubt.sideways", file=name), readings)
    if like_data:
        readings = [_NO_HEADER, *[_HEADER] * (len(set(cells)) == len(cells)), *[_TRANSPOSE] * names_down]
        raise doubt(Message("table.doubt.header", **slots), readings)
    like_title = _is_marked(rows[0]) or _is_set_apart(rows)
    if like_title and rows[2:] and not any(map(is_number, rows[1].cells)) and not starts_with_values(rows[1:]):
        raise doubt(Message("table.doubt.title", **slots), [_HEADER])
