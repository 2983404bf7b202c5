"""A last row that adds up the others."""

from dataclasses import replace

from tutor.messages import Message, TutorError
from tutor.table.grid import Cells, Grid, place
from tutor.table.numbers import is_number, is_ratio, read_amounts
from tutor.table.spelling import fold

_TOTALS = ("total", "totals", "grand total", "sum", "σ", "∑", "合计", "总计", "合計", "總計", "总和", "共计", "小计")
_MEANS = ("mean", "average", "平均")


def without_totals(grid: Grid, decimal: str | None) -> Grid:
    """The row must be called a total or have no first cell, so that no example is dropped for a chance sum."""
    last, where = grid.rows[-1], place(grid.name, grid.lines[-1])
    amounts = [name for name, cell in zip(grid.header, last, strict=True) if is_number(cell) or is_ratio(cell)]
    words = [fold(cell).rstrip(":") for cell in last if any(map(str.isalpha, cell)) and not is_number(cell)]
    named = bool(words) and set(words) <= set(_TOTALS)
    unnamed = not words and not last[0] and len(amounts) > 1 and all(row[0] for row in grid.rows[:-1])
    if (named or unnamed) and amounts and grid.rows[2:] and all(_adds_up(grid.column(n), decimal) for n in amounts):
        notices = (*grid.notices, Message("table.header.totals_left_out", place=where))
        return replace(grid, rows=grid.rows[:-1], lines=grid.lines[:-1], notices=notices)
    if fold(last[0]).rstrip(":") in _TOTALS + _MEANS and [row[0] for row in grid.rows].count(last[0]) == 1:
        return replace(grid, notices=(*grid.notices, Message("table.header.totals", place=where)))
    return grid


def _adds_up(cells: Cells, decimal: str | None) -> bool:
    try:
        values = read_amounts(cells, decimal)
    except TutorError:  # The column's reader will report it.
        return False
    return sum(values.get(text, 0) for text in cells.texts[:-1]) == values[cells.texts[-1]]
