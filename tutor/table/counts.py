"""Counted tables: a column of weights, or a column of counts for each class."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from tutor.dataset import Column, Rows, Weights
from tutor.messages import refusal
from tutor.table.columns import ColumnReader
from tutor.table.grid import Cells
from tutor.table.numbers import is_ratio, read_amounts
from tutor.table.spelling import fold, narrow, quote

Counted = TypeVar("Counted", bound=Rows)


def read_weights(cells: Cells, decimal: str | None) -> list[Fraction]:
    """Each is written as 30, 0.24, 24/100 or 24%."""
    values = read_amounts(cells, decimal)
    for text in dict.fromkeys(cells.texts):
        if values.get(text, -1) < 0:
            raise refusal("table.weight.unreadable", place=cells.place(text), text=quote(text))
    return [values[text] for text in cells.texts]


def are_decimal(texts: Sequence[str]) -> bool:
    """24/100 is as good as a decimal, but 1/8 was meant as a fraction."""
    return all(narrow(text).partition("/")[2].strip().rstrip("0") == "1" for text in texts if is_ratio(text))


class Counts:
    """Takes the lines that weigh nothing out of a reader's grid, so that their cells count for nothing either."""

    def __init__(self, reader: ColumnReader, names: Sequence[str]) -> None:
        grid = reader.grid
        self.names = tuple(names)
        columns = [grid.column(name) for name in names]
        self.decimal = all(are_decimal(cells.texts) for cells in columns)
        lines = zip(*(read_weights(cells, reader.options.decimal) for cells in columns), strict=True)
        self.lines = {index: line for index, line in enumerate(lines) if any(line)}
        if not self.lines:
            raise refusal("table.weight.nothing", file=grid.name)
        rows, numbers = zip(*((grid.rows[index], grid.lines[index]) for index in self.lines), strict=True)
        reader.grid = replace(grid, rows=rows, lines=numbers)

    def weigh(self, table: Counted) -> Counted:
        lines = table.labels if table.label_column is not None else [str(index + 1) for index in self.lines]
        return weighed(table, list(self.lines.values()), Weights((), self.names, tuple(lines), self.decimal))


def weighed(table: Counted, counts: Sequence[Sequence[Fraction]], about: Weights) -> Counted:
    """`about` has a label for each line, and no values yet.

    Under class counts, each line becomes a row for each class that it has, and these fill the target.
    """
    places, classes, values = zip(
        *(
            (place, name, value)
            for place, line in enumerate(counts)
            for name, value in zip(about.columns, line, strict=True)
            if value
        ),
        strict=True,
    )
    weights = replace(about, values=values, lines=tuple(about.lines[place] for place in places))
    if not weights.by_class:
        return replace(table, labels=weights.lines, weights=weights)
    assert table.target
    return replace(
        table,
        labels=tuple(f"{line} ({name})" for line, name in zip(weights.lines, classes, strict=True)),
        features=tuple(replace(c, values=tuple(c.values[place] for place in places)) for c in table.features),
        target=Column(table.target.name, False, classes),
        weights=weights,
    )


def class_name(header: Sequence[str]) -> str:
    """For the target of a table of class counts, which has no column of its own."""
    names = ("类别", "结果") if re.search("[一-鿿]", "".join(header)) else ("class", "outcome")
    taken = set(map(fold, header))
    for name in names:
        if name not in taken:
            return name
    raise refusal("table.weight.no_name", column=quote(names[0]))
