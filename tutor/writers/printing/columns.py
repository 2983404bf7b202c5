"""Fitting a table to the page: wrap the header, then the cells, then use smaller type, and last cut it in parts."""

from dataclasses import dataclass, replace

from tutor.document.blocks import Table
from tutor.document.text import Inlines, Styled
from tutor.writers.printing.sizes import PAGE_WIDTH, FittedTable, text_width, word_width

PADDING = 0.55
"""On each side of a cell, in em."""
LARGEST_TYPE = 9.5
_SIZES = (LARGEST_TYPE, 8.5, 7.5)


@dataclass(frozen=True)
class Measured:
    cells: list[Inlines]
    alignment: str
    widths: tuple[float, float, float]
    """In em: with all wrapped, with the header wrapped, and with nothing wrapped."""


def fit(table: Table) -> list[FittedTable]:
    """Each part repeats the first column, which names the rows."""
    first, *rest = measured(table)
    if table.kind == "grid":
        return [
            replace(
                _table([first, *rest]), widths=[PAGE_WIDTH / (1 + len(rest))] * (1 + len(rest)), wraps=True, grid=True
            )
        ]
    if _size([first, *rest]):
        return [replace(_table([first, *rest]), starts=table.starts)]
    parts = [[first]]
    for column in rest:
        if len(parts[-1]) > 1 and _size([*parts[-1], column]) not in _SIZES[:2]:
            parts.append([first])
        parts[-1].append(column)
    return [_table(part) for part in parts]


def measured(table: Table) -> list[Measured]:
    columns = ([cell.inlines for cell in cells] for cells in zip(table.header, *table.rows, strict=True))
    return list(map(_measure, columns, table.alignments))


def _measure(cells: list[Inlines], alignment: str) -> Measured:
    header: Inlines = (Styled("strong", cells[0]),)
    least = max(map(word_width, [header, *cells[1:]]))
    body = max([least, *map(text_width, cells[1:])])
    whole = max(body, text_width(header))
    return Measured(cells, alignment, (least + 2 * PADDING, body + 2 * PADDING, whole + 2 * PADDING))


def _size(columns: list[Measured]) -> float | None:
    least = sum(column.widths[0] for column in columns)
    return next((size for size in _SIZES if least * size <= PAGE_WIDTH), None)


def _table(columns: list[Measured]) -> FittedTable:
    return within(columns, PAGE_WIDTH, _size(columns) or PAGE_WIDTH / sum(column.widths[0] for column in columns))


def within(columns: list[Measured], width: float, size: float) -> FittedTable:
    least, body, whole = ([column.widths[kind] for column in columns] for kind in range(3))
    room = width / size
    widths = _share(room, body, whole) if sum(body) <= room else _share(room, least, body)
    rows = [list(row) for row in zip(*(column.cells for column in columns), strict=True)]
    alignments = [column.alignment for column in columns]
    return FittedTable(rows, alignments, size, [width * size for width in widths], wraps=sum(whole) > room)


def _share(room: float, least: list[float], most: list[float]) -> list[float]:
    """The columns that lack little get it all, and the others share what is left."""
    widths = list(least)
    order = sorted(range(len(least)), key=lambda index: most[index] - least[index])
    for served, index in enumerate(order):
        widths[index] = min(most[index], least[index] + (room - sum(widths)) / (len(order) - served))
    return widths
